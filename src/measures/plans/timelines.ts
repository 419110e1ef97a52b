import { append, type Spans, union } from "../../logic/spans.ts";

/**
 * Where a condition holds, for each trace and tuple of objects for which it ever does. The key has the trace and the
 * objects as its digits, in the radix of the survey.
 */
export type Timelines = ReadonlyMap<number, Spans>;

/** Uniting them one by one would take quadratic time. */
function unionOfAll(parts: readonly Spans[]): Spans {
  if (parts.length <= 8) return parts.reduce(union);
  const count = parts.reduce((total, spans) => total + spans.length / 2, 0);
  const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
  let filled = 0;
  for (const spans of parts) {
    for (let i = 0; i < spans.length; i += 2) {
      starts[filled] = spans[i];
      ends[filled++] = spans[i + 1];
    }
  }
  // How often a position is covered does not depend on which start goes with which end.
  starts.sort();
  ends.sort();
  const united: number[] = [];
  for (let i = 0; i < count; i++) append(united, starts[i], ends[i]);
  return united;
}

/** Gathers timelines, and unites the spans that come under one key. */
export class TimelinesBuilder {
  readonly #timelines = new Map<number, Spans>();
  readonly #repeated = new Map<number, Spans[]>();

  add(key: number, spans: Spans): void {
    if (spans.length === 0) return;
    const first = this.#timelines.get(key);
    if (!first) this.#timelines.set(key, spans);
    else if (first !== spans && !this.#repeated.get(key)?.push(spans)) this.#repeated.set(key, [first, spans]);
  }

  finish(): Timelines {
    for (const [key, parts] of this.#repeated) this.#timelines.set(key, unionOfAll(parts));
    return this.#timelines;
  }
}
