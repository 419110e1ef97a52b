import type { TimeWindow } from "./formula.ts";
import type { Trace } from "./trace.ts";
import { sideOfWindow, timeAt } from "./windows.ts";

/** The first position that lies on the given side of a window opened at position 0, or further on. */
function firstAtSide(trace: Trace, window: TimeWindow, side: 0 | 1): number {
  let low = 0;
  let high = trace.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sideOfWindow(timeAt(trace, 0), timeAt(trace, middle), window) < side) low = middle + 1;
    else high = middle;
  }
  return low;
}

type Positions = readonly [start: number, end: number];

/** The last answer, since the next trace usually has the same clock. */
let last:
  | (Pick<Trace, "times" | "length"> & { readonly window: TimeWindow; readonly positions: Positions })
  | undefined;

/** The positions in a window opened at position 0, the end excluded. */
export function positionsWithin(trace: Trace, window?: TimeWindow): Positions {
  const { times, length } = trace;
  if (!window) return [0, length];
  if (last?.window !== window || last.times !== times || last.length !== length) {
    last = { times, length, window, positions: [firstAtSide(trace, window, 0), firstAtSide(trace, window, 1)] };
  }
  return last.positions;
}

/**
 * The largest of `sign * value` over some steps, or -Infinity if there are none. It is the critical value of
 * `F (sign * x > c)` there: the formula holds exactly if c is below it. `mask` has a bit for each step that counts.
 */
export function peakOf(values: Float64Array, sign: number, start: number, end: number, mask?: Int32Array): number {
  let peak = -Infinity;
  for (let i = start; i < end; i++) {
    if (sign * values[i] > peak && (!mask || (mask[i >> 5] >> i) & 1)) peak = sign * values[i];
  }
  return peak;
}
