import type { TimeWindow } from "./formula.ts";
import type { Trace } from "./trace.ts";

export type Clock = Pick<Trace, "times" | "length" | "loop">;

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

/** For each position, the positions from `starts[i]` up to, not including, `ends[i]`. */
export interface Ranges {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** The positions in the window of each of the first `count` positions. Without a window, all from there on. */
export function windowRanges(clock: Clock, window?: TimeWindow, count = clock.length): Ranges {
  const starts = new Int32Array(count);
  const ends = new Int32Array(count);
  if (!window) return { starts: starts.map((_, i) => i), ends: ends.fill(clock.length) };
  for (let i = 0, start = 0, end = 0; i < count; i++) {
    const now = timeAt(clock, i);
    start = Math.max(start, i);
    while (start < clock.length && sideOfWindow(now, timeAt(clock, start), window) < 0) start++;
    end = Math.max(end, start);
    while (end < clock.length && sideOfWindow(now, timeAt(clock, end), window) <= 0) end++;
    starts[i] = start;
    ends[i] = end;
  }
  return { starts, ends };
}

/** `make`, remembering for each key what it gave on the last clock. The next trace usually has the same one. */
export function perClock<Key extends object, Value>(
  make: (clock: Clock, key: Key, count: number) => Value,
): (clock: Clock, key: Key, count?: number) => Value {
  const known = new WeakMap<Key, Clock & { readonly count: number; readonly value: Value }>();
  return (clock, key, count = clock.length) => {
    const { times, length } = clock;
    let last = known.get(key);
    if (!last || last.times !== times || last.length !== length || last.count !== count) {
      last = { times, length, count, value: make(clock, key, count) };
      known.set(key, last);
    }
    return last.value;
  };
}

/** With time running backwards, so that a window on the past becomes one on the future. */
export function mirrorClock({ times, length }: Clock): Clock {
  return { length, times: times?.map((_, i) => -times[length - 1 - i]) };
}

/** Real clocks jitter and drift, so a state that is about `lag` earlier serves. It must lie in this window. */
export function windowOfLag(lag: number): TimeWindow {
  return [0.8 * lag, 1.2 * lag];
}

/** By how much position `then` misses being `lag` before position `now`. */
export function missOfLag(clock: Clock, then: number, now: number, lag: number): number {
  return Math.abs(timeAt(clock, now) - timeAt(clock, then) - lag);
}

/** Whether the miss is also below half a step. A little is taken off, so that rounding does not decide an exact half. */
export function isAboutLag(clock: Clock, then: number, now: number, lag: number): boolean {
  const [from, to] = [timeAt(clock, then), timeAt(clock, now)];
  const step = (to - from) / (now - then);
  return missOfLag(clock, then, now, lag) < 0.499 * step && sideOfWindow(from, to, windowOfLag(lag)) === 0;
}

/** For each of the first `count` positions, the one that is `lag` earlier, or else one step; -1 if there is none. */
export function earlierPositions(clock: Clock, lag: number | undefined, count: number): Int32Array {
  const positions = new Int32Array(count);
  if (lag === undefined) return positions.map((_, i) => i - 1);
  positions[0] = -1;
  for (let i = 1, then = 0; i < count; i++) {
    while (then + 1 < i && missOfLag(clock, then + 1, i, lag) <= missOfLag(clock, then, i, lag)) then++;
    positions[i] = isAboutLag(clock, then, i, lag) ? then : -1;
  }
  return positions;
}

/** The first position from `at` on that lies on the given side of a window opened there, or further on. */
function firstAtSide(clock: Clock, at: number, window: TimeWindow, side: 0 | 1): number {
  let low = at;
  let high = clock.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sideOfWindow(timeAt(clock, at), timeAt(clock, middle), window) < side) low = middle + 1;
    else high = middle;
  }
  return low;
}

type Positions = readonly [start: number, end: number];

/** The positions that an operator at one position looks at, the end excluded. */
export function reachOf(clock: Clock, at: number, direction: "ahead" | "behind", window?: TimeWindow): Positions {
  if (!window) return direction === "ahead" ? [at, clock.length] : [0, at + 1];
  if (direction === "ahead") return [firstAtSide(clock, at, window, 0), firstAtSide(clock, at, window, 1)];
  const [from, to] = reachOf(mirrorClock(clock), clock.length - 1 - at, "ahead", window);
  return [clock.length - to, clock.length - from];
}

/** The last answer, since the next trace usually has the same clock. */
let last: (Clock & { readonly window: TimeWindow; readonly positions: Positions }) | undefined;

/** The positions in a window opened at position 0, the end excluded. */
export function positionsWithin(trace: Trace, window?: TimeWindow): Positions {
  const { times, length } = trace;
  if (!window) return [0, length];
  if (last?.window !== window || last.times !== times || last.length !== length) {
    last = { times, length, window, positions: reachOf(trace, 0, "ahead", window) };
  }
  return last.positions;
}
