import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { scratch } from "./cli.ts";

const WAIT_MS = 30_000;

export function fakeSolver(script: string) {
  return `"${process.execPath}" "${join(scratch({ "my solver.cjs": script }), "my solver.cjs")}"`;
}

/** A solver that never answers. It outlasts every wait for it, so it is only gone in time if it was killed. */
export function stuckSolver() {
  const note = join(scratch(), "note.json");
  const solver = fakeSolver(`
    require("fs").writeFileSync(${JSON.stringify(note)}, JSON.stringify({ pid: process.pid, file: process.argv[2] }));
    setTimeout(() => {}, ${3 * WAIT_MS});`);
  // The note is empty for a moment, and then it does not parse.
  const started = () => vi.waitFor(() => JSON.parse(readFileSync(note, "utf8")), WAIT_MS);
  return { solver, started };
}

export const expectGone = (pid: number) => expect(() => process.kill(pid, 0)).toThrow("ESRCH");

export const untilGone = (pid: number) => vi.waitFor(() => expectGone(pid), WAIT_MS);
