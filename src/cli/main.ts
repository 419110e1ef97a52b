#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { assetPath } from "../assets.ts";
import { isUsersFault } from "../errors.ts";
import { type CommandSpec, EXIT } from "./command.ts";
import { addCommand } from "./wiring.ts";

const COMMANDS = [
  "learn",
  "check",
  "validate",
  "classify",
  "compare",
  "mine",
  "export",
  "report",
  "generate",
  "worker",
];

async function main(): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(assetPath("package.json"), "utf8"));
  const program = new Command("tracelaw").description(description).version(version).exitOverride();
  const wanted = COMMANDS.includes(process.argv[2]) ? [process.argv[2]] : COMMANDS;
  for (const name of wanted) {
    const module: { default: CommandSpec } = await import(`./commands/${name}.ts`);
    addCommand(program, name, module.default);
  }
  await program.parseAsync();
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const isUsers = isUsersFault(error);
  process.stderr.write(isUsers ? `error: ${error.message}\n` : `internal error: ${(error as Error)?.stack ?? error}\n`);
  return isUsers ? EXIT.badInput : EXIT.internalError;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : exitCodeOf(error)),
);
main().catch((error: unknown) => {
  process.exitCode = exitCodeOf(error);
});
