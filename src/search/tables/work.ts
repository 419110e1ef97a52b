import { assignmentsIn } from "../../logic/trace.ts";
import { listAtoms } from "../../space/atoms.ts";
import { rowBytes } from "../../space/rows.ts";
import type { Task } from "../../task/task.ts";

export interface Tally {
  readonly tables: number;
  readonly heads: number;
  readonly pairs: number;
  readonly temporalRoots: number;
  readonly foldSteps: number;
  readonly sieveSteps: number;
}

/** The kernel's counts as work. The factors are nanoseconds on one machine; they decide how far a budget reaches. */
export function workOf(
  tally: Partial<Tally>,
  { tableBytes, headBytes }: { tableBytes: number; headBytes: number },
): number {
  const { tables = 0, heads = 0, pairs = 0, temporalRoots = 0, foldSteps = 0, sieveSteps = 0 } = tally;
  const nanoseconds =
    tables * (70 + 0.13 * tableBytes) +
    heads * (12 + 0.1 * headBytes) +
    pairs * 5 +
    temporalRoots * (7 + 0.025 * tableBytes) +
    foldSteps * 0.6 +
    sieveSteps * 0.9;
  return nanoseconds / 1000;
}

/** The size of a cell before its rows are merged. */
export function rawExtent(task: Task, types: readonly string[]): { assignments: number; steps: number; atoms: number } {
  let [assignments, steps] = [0, 0];
  for (const { trace } of task.examples) {
    const own = assignmentsIn(trace, types);
    assignments += own;
    steps += own * trace.length;
  }
  return { assignments, steps, atoms: listAtoms(task, types).length };
}

/** The work of reading a cell's atoms off the traces. */
export function setupWork(task: Task, { assignments, steps, atoms }: ReturnType<typeof rawExtent>): number {
  return 200 + assignments * (3 + 0.04 * atoms) + atoms * (0.7 * task.examples.length + 0.0002 * steps);
}

/** The most memory that a cell's rows and verdict trees take while they are built. */
export function layoutBytes({ assignments, atoms }: ReturnType<typeof rawExtent>): number {
  return rowBytes(assignments, atoms) + 100 * assignments;
}
