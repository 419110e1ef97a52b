// Which traces may go to another thread. Larger data takes longer to copy than a sample of it takes to search.
import { cached } from "../../cached.ts";
import type { Trace } from "../../logic/trace.ts";
import type { Task } from "../../task/task.ts";
import { LEARN } from "../../tuning.ts";

/** A fold never has more traces. The bulk is in values of a signal, and takes about 0.15 s to copy. */
export const MOST_COPIED = { traces: LEARN.mostInAFold + LEARN.mostRows, bulk: 4_000_000 };
/** A fact is an object with two lists, where a signal's values are copied as one block. */
const VALUES_A_FACT = 40;

function bulkOf({ length, signals, relations }: Trace): number {
  let facts = 0;
  for (const byName of Object.values(relations)) for (const relation of byName.values()) facts += relation.length;
  return length * Math.max(1, signals?.size ?? 0) + VALUES_A_FACT * facts;
}

/** Of more than `most` traces, whether a random part of that size is. */
export function isQuickToCopy(traces: readonly Trace[], most: number): boolean {
  const stride = Math.max(1, traces.length / most);
  let bulk = 0;
  for (let place = 0; place < traces.length; place += stride) bulk += bulkOf(traces[Math.floor(place)]);
  return bulk <= MOST_COPIED.bulk;
}

const verdicts = new WeakMap<Task, boolean>();

export function fitsACopy(task: Task): boolean {
  const { examples } = task;
  if (examples.length === 0 || examples.length > MOST_COPIED.traces) return false;
  return cached(verdicts, task, () =>
    isQuickToCopy(
      examples.map(({ trace }) => trace),
      Infinity,
    ),
  );
}
