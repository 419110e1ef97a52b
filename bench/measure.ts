import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { sharedPath } from "../test/support/shared-data.ts";

export interface Run {
  readonly seconds: number;
  /** Of all threads, those of V8 included. */
  readonly cpuSeconds: number;
  readonly peakMb: number;
  readonly status: number | null;
  readonly stdout: string;
}

/** Times a whole process. GNU time reads its peak memory. */
export function timeProcess(command: string, args: readonly string[]): Run {
  const start = performance.now();
  const run = spawnSync("/usr/bin/time", ["-f", "\n%M %U %S", command, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (run.error) throw run.error;
  const seconds = (performance.now() - start) / 1000;
  const [kilobytes, user, system] = (run.stderr.trim().split("\n").at(-1) as string).split(" ").map(Number);
  return {
    seconds,
    cpuSeconds: user + system,
    peakMb: kilobytes / 1024,
    status: run.status,
    stdout: run.stdout,
  };
}

/** Times one command of some build of tracelaw. */
export type Timer = (...args: string[]) => Run;

function timerOf(cli: string): Timer {
  return (...args) => timeProcess(process.execPath, [resolve(cli), ...args]);
}

/** A failed run has no figure worth printing. */
function succeeding(time: Timer): Timer {
  return (...args) => {
    const run = time(...args);
    if (run.status !== 0) throw new Error(`tracelaw ${args.join(" ")} exited with ${run.status}`);
    return run;
  };
}

export const timeTracelaw = timerOf("dist/cli.cjs");
export const timeSuccess = succeeding(timeTracelaw);

/** The columns for another build, whose cli.cjs RELEASED names. Without it there are none. */
export function ofReleased<Cell>(cells: (timeSuccess: Timer, timeTracelaw: Timer) => Cell[]): Cell[] {
  const cli = process.env.RELEASED;
  return cli ? cells(succeeding(timerOf(cli)), timerOf(cli)) : [];
}

/** ONLY is a regular expression for the names of the cases to run. */
export function isWanted(name: string): boolean {
  return new RegExp(process.env.ONLY ?? "").test(name);
}

export function costText({ seconds, peakMb }: Run): string {
  return `${seconds.toFixed(2)} s, ${peakMb.toFixed(0)} MB`;
}

/** The run of median duration. */
export function medianRun(times: number, run: () => Run): Run {
  return Array.from({ length: times }, run).sort((a, b) => a.seconds - b.seconds)[Math.floor(times / 2)];
}

export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"));
}

/** A folder of the reference data, or undefined, with a note, where that is absent. */
export function referenceData(...parts: string[]): string | undefined {
  const path = sharedPath(...parts);
  if (existsSync(path)) return path;
  console.log(`\nskipped: no reference data for ${parts.join("/")}`);
  return undefined;
}

export function foldersIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

const scratchRoot = mkdtempSync(join(tmpdir(), "tracelaw-bench-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratchRoot, "run-"));
}
