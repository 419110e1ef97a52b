import type { TimeWindow } from "./formula.ts";
import type { Trace } from "./trace.ts";

export function timeAt(trace: Pick<Trace, "times">, position: number): number {
  return trace.times ? trace.times[position] : position;
}

/** Where time `then` lies for a window opened at `now`: -1 before it, 0 inside, 1 after it. */
export function sideOfWindow(now: number, then: number, [from, to]: TimeWindow): -1 | 0 | 1 {
  // Decimal times are not exact in binary: 0.4 - 0.1 must still lie within [0, 0.3].
  const elapsed = then - now;
  const slack = 1e-9 * elapsed + 4 * Number.EPSILON * Math.max(Math.abs(now), Math.abs(then));
  if (elapsed < from - slack) return -1;
  return elapsed > to + slack ? 1 : 0;
}

/** For each position, the positions in its window: from `starts[i]` up to, not including, `ends[i]`. */
export function windowRanges(
  trace: Pick<Trace, "times" | "length">,
  window: TimeWindow,
): { starts: Int32Array; ends: Int32Array } {
  const starts = new Int32Array(trace.length);
  const ends = new Int32Array(trace.length);
  for (let i = 0, start = 0, end = 0; i < trace.length; i++) {
    const now = timeAt(trace, i);
    start = Math.max(start, i);
    while (start < trace.length && sideOfWindow(now, timeAt(trace, start), window) < 0) start++;
    end = Math.max(end, start);
    while (end < trace.length && sideOfWindow(now, timeAt(trace, end), window) <= 0) end++;
    starts[i] = start;
    ends[i] = end;
  }
  return { starts, ends };
}
