import type { TimeWindow } from "../logic/formula.ts";
import type { Trace } from "../logic/trace.ts";
import { positionsWithin, sideOfWindow, timeAt } from "../logic/windows.ts";
import { tidyNumber } from "../thresholds/round-numbers.ts";
import { timeScaleOf } from "../thresholds/time-scale.ts";
import { SIGNAL_TERMS } from "../tuning.ts";

/** A part of every trace: the whole at level 0, about a half at level 1, a quarter at level 2, and so on. */
export interface Stretch {
  readonly level: number;
  readonly window?: TimeWindow;
  /** For each trace, its first position and the one after its last. None is empty. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export interface Timing {
  /** The time of a number of ticks. */
  readonly time: (ticks: number) => number;
  /** Whether each state comes exactly one tick after the last. Only then is `delta[d]` sure to find a state d earlier. */
  readonly isSteady: boolean;
  /** The ticks that nine traces in ten last. */
  readonly duration: number;
  readonly stretches: readonly Stretch[];
}

/** The smallest round whole number that is at least `size`. */
function roundCount(size: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(size)));
  const counts = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].map((digits) => tidyNumber(digits * power));
  return counts.find((count) => Number.isInteger(count) && count >= size) as number;
}

/** For each level from 1, windows that overlap by half and cover the duration, in ticks; at last single ticks. */
function halvings(duration: number): TimeWindow[][] {
  const levels: TimeWindow[][] = [];
  for (let level = 1; level <= SIGNAL_TERMS.fineLevels; level++) {
    const width = duration / 2 ** level;
    if (width < 2) return [...levels, Array.from({ length: duration + 1 }, (_, i) => [i, i])];
    const half = roundCount(width / 2);
    levels.push(Array.from({ length: Math.ceil(duration / half) - 1 }, (_, i) => [i * half, (i + 2) * half]));
  }
  return levels;
}

function stretchOf(traces: readonly Trace[], level: number, window?: TimeWindow): Stretch {
  const [starts, ends] = [new Int32Array(traces.length), new Int32Array(traces.length)];
  for (const [i, trace] of traces.entries()) [starts[i], ends[i]] = positionsWithin(trace, window);
  return { level, window, starts, ends };
}

export function timingOf(traces: readonly Trace[]): Timing {
  const { tick } = timeScaleOf(traces.map((trace) => ({ trace, weight: 1, count: 1 })));
  const time = (ticks: number): number => tidyNumber(ticks * tick);
  const durations = Float64Array.from(traces, (trace) =>
    Math.floor((timeAt(trace, trace.length - 1) - timeAt(trace, 0)) / tick + 1e-6),
  ).sort();
  const step: TimeWindow = [tick, tick];
  const isSteady = [...new Set(traces.map(({ times }) => times))].every((times) =>
    times ? times.every((now, i) => i === 0 || sideOfWindow(times[i - 1], now, step) === 0) : tick === 1,
  );
  // A window that some trace does not reach would measure its length.
  const parts = halvings(durations[0])
    .flatMap((windows, i) => windows.map(([from, to]) => stretchOf(traces, i + 1, [time(from), time(to)])))
    .filter(({ starts, ends }) => starts.every((start, i) => start < ends[i]));
  const duration = durations[Math.floor(traces.length / 10)];
  return { time, isSteady, duration, stretches: [stretchOf(traces, 0), ...parts] };
}
