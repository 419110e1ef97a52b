import { type Command, Option } from "commander";
import { flagOf, type OptionSpec, validateOptions } from "../option-table.ts";
import { hanging } from "../report/lines.ts";
import { type CommandSpec, EXIT } from "./command.ts";
import { printable, write } from "./streams.ts";

/** Text that is no number stays text, so that validation can quote it. */
function toNumber(text: string): number | string {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

function toList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").flatMap((item) => item.trim() || [])];
}

function optionOf(name: string, spec: OptionSpec): Option {
  const isNumeric = spec.kind === "integer" || spec.kind === "number";
  const placeholder = spec.placeholder ?? (isNumeric ? "n" : spec.kind === "list" ? "list" : "name");
  const choices = "choices" in spec && spec.choices ? ` [${spec.choices.join(spec.kind === "list" ? "," : "|")}]` : "";
  const option = new Option(`${flagOf(name)}${spec.kind === "switch" ? "" : ` <${placeholder}>`}`, spec.help + choices);
  if (isNumeric) option.argParser(toNumber);
  if (spec.kind === "list") option.argParser(toList);
  if (spec.kind === "repeated") option.argParser((text, earlier: string[] = []) => [...earlier, text]);
  return option;
}

export function addCommand(program: Command, name: string, spec: CommandSpec): void {
  const command = program.command(name).description(spec.summary);
  if (spec.arguments) command.arguments(spec.arguments);
  for (const [option, optionSpec] of Object.entries(spec.options)) command.addOption(optionOf(option, optionSpec));
  command
    .option("--json", spec.streams ? "print JSON lines, as always" : "print one JSON document")
    .action(async () => {
      const { json, ...options } = command.opts();
      validateOptions(spec.options, options);
      const say = (line: string): void => write(json ? "stderr" : "stdout", `${printable(line)}\n`);
      const output = await spec.run(command.processedArgs, options as never, say);
      if (!output) return;
      for (const warning of output.warnings ?? [])
        write("stderr", `${hanging("warning: ", printable(warning)).join("\n")}\n`);
      write("stdout", `${json ? JSON.stringify(output.json, null, 2) : printable(await output.text())}\n`);
      if (output.failure) throw output.failure;
      process.exitCode = output.exitCode ?? EXIT.done;
    });
}
