// An axis sorts the steps of all traces into a few bins. The peak of a series over a run of bins is then the critical
// value of a clause: `F[a,b] f` on the axis of time, `F (x > a & f)` on that of x, and `(x > a) U f` on that of x's low.

import { binary, type Formula, TRUE } from "../../logic/formula.ts";
import type { Direction } from "../../logic/threshold.ts";
import { sideOfWindow, timeAt } from "../../logic/windows.ts";
import { roundestBetween } from "../../thresholds/round-numbers.ts";
import { timeGrid } from "../../thresholds/time-scale.ts";
import { STL } from "../../tuning.ts";
import { readSource } from "./leaves.ts";
import type { Setup } from "./setup.ts";
import { labelOf, literal, type Source } from "./shapes.ts";
import { eachTrace } from "./views.ts";

/** The bins from `first` to `last`, and the clause which says that its operand holds in one of them. */
export interface Stretch {
  readonly first: number;
  readonly last: number;
  clause(operand: Formula): Formula;
}

export interface Axis {
  readonly name: string;
  readonly binCount: number;
  /** For each step, trace after trace. */
  readonly bins: Uint8Array;
  readonly stretches: readonly Stretch[];
}

/** Bin 2k is the instant of the k-th grid time, and bin 2k + 1 the time between it and the next. */
export function timeAxis(setup: Setup, parts: number): Axis {
  const grid = timeGrid(setup.scale, parts);
  const instants = grid.map((time) => [time, time] as const);
  const bins = eachTrace(setup, new Uint8Array(setup.steps), (trace, part) => {
    const sideAt = (i: number, k: number): number => sideOfWindow(timeAt(trace, 0), timeAt(trace, i), instants[k]);
    for (let i = 0, k = 0; i < part.length; i++) {
      while (k + 1 < grid.length && sideAt(i, k + 1) >= 0) k++;
      part[i] = k + 1 < grid.length ? 2 * k + sideAt(i, k) : 2 * k;
    }
  });
  const stretches = grid.flatMap((from, i) =>
    grid.slice(i).map((to, offset) => ({
      first: 2 * i,
      last: 2 * (i + offset),
      clause: (operand: Formula) => (to === 0 ? operand : setup.temporal("F", operand, [from, to])),
    })),
  );
  const reached = stretches.filter(({ clause }) => setup.emptyWindows.shareOfAClass(clause(TRUE)) <= STL.mostEmpty);
  return { name: "time", binCount: 2 * grid.length - 1, bins, stretches: reached };
}

/** Levels that split the values about evenly, with two more in the tails, where events are. */
function levelsOf(values: Float64Array, count: number): number[] {
  const stride = Math.ceil(values.length / 4096);
  const sorted = Float64Array.from(
    { length: Math.floor(values.length / stride) },
    (_, i) => values[i * stride + (i % stride)],
  )
    .filter(Number.isFinite)
    .sort();
  const shares = [STL.tail, ...Array.from({ length: count - 2 }, (_, i) => (i + 0.5) / (count - 2)), 1 - STL.tail];
  const levels = shares.flatMap((share) => {
    const at = sorted[Math.floor(share * sorted.length)];
    const above = sorted.find((value) => value > at);
    const below = sorted.findLast((value) => value < at);
    if (above !== undefined) return roundestBetween(at, above);
    return below === undefined ? [] : roundestBetween(below, at);
  });
  return [...new Set(levels)].sort((a, b) => a - b);
}

function levelledAxis(values: Float64Array, levels: readonly number[]): Pick<Axis, "bins" | "binCount"> {
  const bins = new Uint8Array(values.length);
  for (let i = 0; i < bins.length; i++) {
    let bin = 0;
    while (bin < levels.length && values[i] > levels[bin]) bin++;
    bins[i] = bin;
  }
  return { bins, binCount: levels.length + 1 };
}

export function guardAxis(setup: Setup, source: Source, levelCount: number): Axis {
  const values = eachTrace(setup, new Float64Array(setup.steps), (trace, part) => readSource(source, 1, trace, part));
  const levels = levelsOf(values, levelCount);
  const stretches: Stretch[] = [];
  for (let first = 0; first <= levels.length; first++) {
    for (let last = first; last <= levels.length - (first === 0 ? 1 : 0); last++) {
      const above = (): Formula => literal(source, 1, levels[first - 1]);
      const below = (): Formula => literal(source, -1, -levels[last]);
      const guard = first === 0 ? below : last === levels.length ? above : () => binary("&", above(), below());
      stretches.push({ first, last, clause: (operand) => setup.temporal("F", binary("&", guard(), operand)) });
    }
  }
  return { name: `while ${labelOf(source)}`, ...levelledAxis(values, levels), stretches };
}

export function untilAxis(setup: Setup, source: Source, direction: Direction, levelCount: number): Axis {
  const lows = eachTrace(setup, new Float64Array(setup.steps), (trace, part) => {
    readSource(source, direction, trace, part);
    for (let i = 0, low = Infinity; i < part.length; i++) {
      const value = part[i];
      part[i] = low;
      low = Math.min(low, value);
    }
  });
  const levels = levelsOf(lows, levelCount);
  const stretches = levels.map((level, i) => ({
    first: i + 1,
    last: levels.length,
    clause: (operand: Formula) => binary("U", literal(source, direction, level), operand),
  }));
  return { name: `until ${labelOf(source)}`, ...levelledAxis(lows, levels), stretches };
}

export function keeping(axis: Axis, isKept: (stretch: Stretch) => boolean): Axis {
  return { ...axis, stretches: axis.stretches.filter(isKept) };
}
