// The operators on real values, with min for "and" and max for "or". All work in place, in time linear in the trace,
// on the first `length` values of a buffer.
import type { BinaryOperator, TimeWindow, UnaryOperator } from "./formula.ts";
import type { Trace } from "./trace.ts";
import { windowRanges } from "./windows.ts";

type Clock = Pick<Trace, "times" | "length">;

/** The window's ranges on the last clock seen, which the next trace usually shares. */
const lastRanges = new WeakMap<TimeWindow, Clock & ReturnType<typeof windowRanges>>();

function rangesOf({ times, length }: Clock, window: TimeWindow): ReturnType<typeof windowRanges> {
  let known = lastRanges.get(window);
  if (!known || known.times !== times || known.length !== length) {
    known = { times, length, ...windowRanges({ times, length }, window) };
    lastRanges.set(window, known);
  }
  return known;
}

export function negate(values: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) values[i] = -values[i];
}

/** Suffix maxima serve every window that starts before `pivot`, so each value is read twice at most. */
function maxWithin(values: Float64Array, clock: Clock, window: TimeWindow): void {
  const { starts, ends } = rangesOf(clock, window);
  let pivot = 0;
  let read = 0;
  let sincePivot = -Infinity;
  for (let i = 0; i < clock.length; i++) {
    const start = starts[i];
    const end = ends[i];
    if (start >= pivot) {
      for (let j = end - 2; j >= start; j--) values[j] = Math.max(values[j], values[j + 1]);
      pivot = read = end;
      sincePivot = -Infinity;
    }
    for (; read < end; read++) sincePivot = Math.max(sincePivot, values[read]);
    values[i] = start < end ? Math.max(values[start], sincePivot) : -Infinity;
  }
}

const DUALS = { WX: "X", G: "F", H: "O" } as const;

export function unarySeries(operator: UnaryOperator, values: Float64Array, clock: Clock, window?: TimeWindow): void {
  const { length } = clock;
  if (operator === "!") {
    negate(values, length);
  } else if (operator === "X") {
    values.copyWithin(0, 1, length)[length - 1] = -Infinity;
  } else if (operator === "Y") {
    values.copyWithin(1, 0, length - 1)[0] = -Infinity;
  } else if (operator === "O") {
    for (let i = 1; i < length; i++) values[i] = Math.max(values[i], values[i - 1]);
  } else if (operator !== "F") {
    negate(values, length);
    unarySeries(DUALS[operator], values, clock, window);
    negate(values, length);
  } else if (window) {
    maxWithin(values, clock, window);
  } else {
    for (let i = length - 2; i >= 0; i--) values[i] = Math.max(values[i], values[i + 1]);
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
