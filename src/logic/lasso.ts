// A lasso is an infinite trace: after its last state comes state `loop` again, for ever. It has many spellings.
import { cached } from "../cached.ts";
import { InputError } from "../errors.ts";
import type { Dataset } from "./dataset.ts";
import { append, clip, intersection, type Spans, shift } from "./spans.ts";
import { allFactsOf, mapSpans, type Trace } from "./trace.ts";

export type Frame = Pick<Trace, "length" | "loop">;

/** The most steps that may be added to a spelling. */
const MAX_UNROLLED = 10_000_000;

export function isLasso({ loop }: Frame): boolean {
  return loop !== undefined;
}

export function hasLoops({ train, test = [] }: Pick<Dataset, "train" | "test">): boolean {
  return train.some(isLasso) || test.some(isLasso);
}

/** The number of states that repeat; 0 for a finite trace. */
export function periodOf({ length, loop = length }: Frame): number {
  return length - loop;
}

/** Which of the trace's states stands at a position. */
export function stateAt({ length, loop }: Frame, position: number): number {
  return loop === undefined || position < length ? position : loop + ((position - loop) % (length - loop));
}

/** The spans as they go on for so many more steps of a lasso. */
export function continued(spans: Spans, { length, loop = length }: Frame, steps: number): Spans {
  if (steps > MAX_UNROLLED) {
    const limit = MAX_UNROLLED.toLocaleString("en");
    throw new InputError(`the formula looks more than ${limit} steps past the end of a looping trace, the limit`);
  }
  const [period, end] = [length - loop, length + steps];
  const round = intersection(spans, [loop, length]);
  const result = [...clip(spans, length)];
  if (round[1] - round[0] === period) return result.with(-1, end);
  for (let by = period; round.length > 0 && loop + by < end; by += period) {
    for (let i = 0; i < round.length; i += 2) append(result, round[i] + by, Math.min(end, round[i + 1] + by));
  }
  return result;
}

function respelled(trace: Trace, by: number, length: number, change: (spans: Spans) => Spans): Trace {
  return { ...trace, length, loop: (trace.loop as number) + by, relations: mapSpans(trace, change) };
}

const unrollings = new WeakMap<Trace, Map<number, Trace>>();

/** The same lasso with its loop starting so many steps later. A finite trace stays as it is. */
export function unrolled(trace: Trace, steps: number): Trace {
  if (trace.loop === undefined || steps === 0) return trace;
  return cached(
    cached(unrollings, trace, () => new Map()),
    steps,
    () => respelled(trace, steps, trace.length + steps, (spans) => continued(spans, trace, steps)),
  );
}

/** The first position from which the spans are the same a period later, as far as the trace shows. */
function repeatsFrom(spans: Spans, period: number, length: number): number {
  const [now, later] = [clip(spans, length - period), shift(clip(spans, length), -period, length)];
  let [i, j] = [now.length - 1, later.length - 1];
  for (; i >= 0 && now[i] === later[j]; i--) j--;
  return Math.max(now[i] ?? 0, later[j] ?? 0);
}

/** The one spelling of a lasso that has the shortest loop, and starts it earliest. */
export function shortest(trace: Trace): Trace {
  const { length, loop } = trace;
  if (loop === undefined) return trace;
  const facts = allFactsOf(trace);
  const isPeriod = (steps: number): boolean =>
    (length - loop) % steps === 0 && facts.every(({ spans }) => repeatsFrom(spans, steps, length) <= loop);
  let period = 1;
  while (!isPeriod(period)) period++;
  const start = facts.reduce((last, { spans }) => Math.max(last, repeatsFrom(spans, period, length)), 0);
  const end = start + period;
  return end === length ? trace : respelled(trace, start - loop, end, (spans) => clip(spans, end));
}
