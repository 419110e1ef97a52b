// A process of its own between tracelaw and an outside solver. A thread that is stopped, or a process that is killed,
// cannot clean up after itself; but its channel to the guard closes, and the guard then ends the solver.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface SolverRequest {
  readonly argv: readonly string[];
  readonly wcnf: string;
}

export interface SolverOutput {
  readonly stdout: string;
  readonly stderr: string;
  /** How the solver ended, or why it did not start. */
  readonly ending: string;
}

const folder = mkdtempSync(join(tmpdir(), "tracelaw-wcnf-"));
// In a process group of its own, a wrapper script can be ended together with what it started.
const detached = process.platform !== "win32";
let solver: ChildProcess | undefined;

function solve({ argv: [program, ...args], wcnf }: SolverRequest): Promise<SolverOutput> {
  return new Promise((resolve, reject) => {
    const file = join(folder, "instance.wcnf");
    writeFileSync(file, wcnf);
    const output = { stdout: "", stderr: "" };
    solver = spawn(program, [...args, file], { detached, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of ["stdout", "stderr"] as const) {
      solver[stream]?.setEncoding("latin1").on("data", (text: string) => {
        output[stream] += text;
      });
    }
    solver.on("error", reject).on("close", (status, signal) => {
      solver = undefined;
      resolve({ ...output, ending: signal ?? `exit status ${status}` });
    });
  });
}

function killSolver(): void {
  const pid = solver?.pid;
  solver = undefined;
  if (pid) process.kill(detached ? -pid : pid, "SIGKILL");
}

/** Waits for the solver to end. In a container whose first process collects no orphans, it would stay a zombie. */
async function leave(): Promise<void> {
  const ended = solver?.exitCode === null && solver.signalCode === null && once(solver, "exit");
  killSolver();
  await ended;
  process.exit();
}

process.on("message", async (request: SolverRequest) => {
  const output = await solve(request).catch(({ message }: Error) => ({ stdout: "", stderr: "", ending: message }));
  if (process.connected) process.send?.(output);
});
process.on("exit", () => {
  rmSync(folder, { recursive: true, force: true });
  killSolver();
});
for (const event of ["disconnect", "SIGTERM"]) process.on(event, leave);
