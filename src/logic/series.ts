// The operators on real values, with min for "and" and max for "or". All work in place, in time linear in the trace,
// on the first `length` values of a buffer.
import type { BinaryOperator, TimeWindow, UnaryOperator } from "./formula.ts";
import { PROPERTIES } from "./operators.ts";
import { type Clock, mirrorClock, perClock, type Ranges, windowRanges } from "./windows.ts";

const rangesOf = perClock<TimeWindow, Ranges>(windowRanges);

/** F for sign 1, G for -1. Suffix peaks serve every window that starts before `pivot`, so no value is read thrice. */
export function peaksOver(values: Float64Array, sign: number, { starts, ends }: Ranges): void {
  const { length } = starts;
  let pivot = 0;
  let read = 0;
  let sincePivot = -Infinity;
  for (let i = 0; i < length; i++) {
    const start = starts[i];
    const end = ends[i];
    if (start >= pivot) {
      for (let j = end - 1, peak = -Infinity; j >= start; j--) values[j] = peak = Math.max(sign * values[j], peak);
      pivot = read = end;
      sincePivot = -Infinity;
    }
    for (; read < end; read++) sincePivot = Math.max(sign * values[read], sincePivot);
    values[i] = sign * (start < end ? Math.max(values[start], sincePivot) : -Infinity);
  }
}

/** The peak of `sign * value` so far, going forwards (step 1) or backwards. */
function runningPeaks(values: Float64Array, sign: number, length: number, step: 1 | -1): void {
  for (let left = length, i = step > 0 ? 0 : length - 1, peak = -Infinity; left > 0; left--, i += step) {
    peak = Math.max(sign * values[i], peak);
    values[i] = sign * peak;
  }
}

export function unarySeries(operator: UnaryOperator, values: Float64Array, clock: Clock, window?: TimeWindow): void {
  const { length } = clock;
  const sign = PROPERTIES[operator].universal ? -1 : 1;
  if (operator === "!") for (let i = 0; i < length; i++) values[i] = -values[i];
  else if (operator === "X" || operator === "WX") values.copyWithin(0, 1, length)[length - 1] = -sign * Infinity;
  else if (operator === "Y") values.copyWithin(1, 0, length - 1)[0] = -Infinity;
  else if (!window) runningPeaks(values, sign, length, operator === "O" || operator === "H" ? 1 : -1);
  else if (operator === "F" || operator === "G") peaksOver(values, sign, rangesOf(clock, window));
  else {
    const backwards = values.subarray(0, length).reverse();
    peaksOver(backwards, sign, windowRanges(mirrorClock(clock), window));
    backwards.reverse();
  }
}

const STEPS: Record<BinaryOperator, (f: Float64Array, g: Float64Array, length: number) => void> = {
  "&": (f, g, length) => {
    for (let i = 0; i < length; i++) f[i] = Math.min(f[i], g[i]);
  },
  "|": (f, g, length) => {
    for (let i = 0; i < length; i++) f[i] = Math.max(f[i], g[i]);
  },
  "->": (f, g, length) => {
    for (let i = 0; i < length; i++) f[i] = Math.max(-f[i], g[i]);
  },
  "<->": (f, g, length) => {
    for (let i = 0; i < length; i++) f[i] = Math.min(Math.max(-f[i], g[i]), Math.max(f[i], -g[i]));
  },
  U: (f, g, length) => {
    for (let i = length - 1, next = -Infinity; i >= 0; i--) f[i] = next = Math.max(g[i], Math.min(f[i], next));
  },
  W: (f, g, length) => {
    for (let i = length - 1, next = Infinity; i >= 0; i--) f[i] = next = Math.max(g[i], Math.min(f[i], next));
  },
  R: (f, g, length) => {
    for (let i = length - 1, next = Infinity; i >= 0; i--) f[i] = next = Math.min(g[i], Math.max(f[i], next));
  },
  S: (f, g, length) => {
    for (let i = 0, last = -Infinity; i < length; i++) f[i] = last = Math.max(g[i], Math.min(f[i], last));
  },
};

/** Leaves the result in `left`. */
export function binarySeries(operator: BinaryOperator, left: Float64Array, right: Float64Array, length: number): void {
  STEPS[operator](left, right, length);
}

/** `U` or `S` with a window: f lasts until it opens, g comes within it, and from its start f lasts until g. */
export function windowedSeries(
  operator: BinaryOperator,
  f: Float64Array,
  g: Float64Array,
  clock: Clock,
  window: TimeWindow,
): void {
  if (operator === "S") {
    windowedSeries("U", f.reverse(), g.reverse(), mirrorClock(clock), window);
    f.reverse();
    return;
  }
  const { starts, ends } = windowRanges(clock, window);
  const until = f.slice();
  STEPS.U(until, g, clock.length);
  peaksOver(f, -1, { starts: starts.map((_, i) => i), ends: starts });
  peaksOver(g, 1, { starts, ends });
  for (let i = 0; i < clock.length; i++) f[i] = Math.min(f[i], g[i], until[starts[i]] ?? -Infinity);
}
