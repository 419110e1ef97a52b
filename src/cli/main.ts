import { Command, CommanderError } from "commander";
import { packageManifest } from "../assets.ts";
import { isUsersFault } from "../errors.ts";
import { SMALL_ADDRESS_SPACE } from "../simd.ts";
import { type CommandSpec, EXIT } from "./command.ts";
import { printable, whenOutputFails, write } from "./streams.ts";
import { addCommand } from "./wiring.ts";

type Commands = readonly (readonly [name: string, load: () => Promise<{ default: CommandSpec }>])[];

async function main(commands: Commands): Promise<void> {
  const { version, description } = packageManifest();
  const program = new Command("tracelaw").description(description).version(version).exitOverride();
  program.configureOutput({ writeOut: (text) => write("stdout", text), writeErr: (text) => write("stderr", text) });
  const wanted = commands.filter(([name]) => name === process.argv[2]);
  for (const [name, load] of wanted.length > 0 ? wanted : commands) addCommand(program, name, (await load()).default);
  await program.parseAsync();
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const isUsers = isUsersFault(error);
  write(
    "stderr",
    isUsers ? `error: ${printable(error.message)}\n` : `internal error: ${(error as Error)?.stack ?? error}\n`,
  );
  return isUsers ? EXIT.badInput : EXIT.internalError;
}

async function runAgainWith(flag: string): Promise<number> {
  const { spawn } = await import("node:child_process");
  const child = spawn(process.execPath, [flag, ...process.argv.slice(1)], { stdio: "inherit" });
  // A scheduler's signal reaches only this process. One that a terminal sends to both counts once.
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) =>
    child.on("exit", (code) => resolve(code ?? (child.killed ? EXIT.interrupted : EXIT.internalError))),
  );
}

export function runCommandLine(commands: Commands): void {
  whenOutputFails((error) => process.exit(exitCodeOf(error)));
  main(commands).catch(async (error: unknown) => {
    const needsFlag = `${error}`.endsWith(SMALL_ADDRESS_SPACE) && !process.execArgv.includes(SMALL_ADDRESS_SPACE);
    process.exitCode = needsFlag ? await runAgainWith(SMALL_ADDRESS_SPACE) : exitCodeOf(error);
  });
}
