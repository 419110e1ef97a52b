// The series that the terms on signals sum up: a signal, its slopes and bends at many time scales, and pairs of signals.

import type { Term } from "../logic/formula.ts";
import { aggregate, arithmetic, delta, signal } from "../logic/term.ts";
import { SIGNAL_TERMS } from "../tuning.ts";
import type { Timing } from "./timing.ts";

export interface Series {
  /** It has a value in every state of every trace, however short. */
  readonly term: Term;
  readonly complexity: number;
  /** Where the data is too large for all series, those of lower rank are kept. */
  readonly rank: number;
  /** For this many ticks a lag reaches back before the trace begins, and the series is 0. */
  readonly idle: number;
  /** Whether its mean says something in itself, and so is taken over the narrowest windows too. */
  readonly isPlain?: boolean;
}

interface Scale {
  readonly ticks: number;
  /** Scales of rank 0 lie far apart, and those of ranks 1 and 2 fill the gaps. No two are ranked quite alike. */
  readonly rank: number;
}

/** 1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, ... */
function ticksAt(place: number): number {
  return place === 0 ? 1 : [2, 3, 5, 8, 12][(place - 1) % 5] * 10 ** Math.floor((place - 1) / 5);
}

function scalesUpTo(most: number): Scale[] {
  const scales: Scale[] = [];
  for (let place = 0; ticksAt(place) <= most; place++) {
    scales.push({ ticks: ticksAt(place), rank: [0, 2, 1, 2][place % 4] + place / 1000 });
  }
  return scales;
}

function laggedSeries(x: Term, { time, duration }: Timing): Series[] {
  const change = (operand: Term, ticks: number): Term => delta(operand, ticks === 1 ? undefined : time(ticks));
  return scalesUpTo(duration / 2.5).flatMap(({ ticks, rank }, place) => {
    const slope = change(x, ticks);
    const smoothSlope = change(aggregate("mean", x, [0, time(ticks - 1)]), ticks);
    const [isShort, longer] = [ticks <= duration / 4, ticksAt(place + 2)];
    return [
      ticks > 1 && { term: slope, complexity: 1, rank: 1 + rank, idle: ticks, isPlain: true },
      ticks > 1 && isShort && { term: change(slope, ticks), complexity: 2, rank: 2 + rank, idle: ticks },
      longer <= duration / 2.5 && { term: change(slope, longer), complexity: 2, rank: 3 + rank, idle: longer },
      ticks > 1 && isShort && { term: smoothSlope, complexity: 2, rank: 3 + rank, idle: ticks },
      ticks > 1 && isShort && { term: change(smoothSlope, ticks), complexity: 3, rank: 3 + rank, idle: ticks },
    ].filter((series) => series !== false);
  });
}

/** What stands in for lags on an uneven clock. */
function averagedSeries(x: Term, { time, duration }: Timing): Series[] {
  return scalesUpTo(duration / 4)
    .filter(({ ticks }) => ticks > 1)
    .flatMap(({ ticks, rank }) => {
      const ahead = (operand: Term): Term => aggregate("mean", operand, [0, time(ticks)]);
      return [ahead(delta(x)), arithmetic("-", x, ahead(x))].map((term, i) => ({
        term,
        complexity: 2,
        rank: 1 + i + rank,
        idle: 0,
      }));
    });
}

function swingSeries(x: Term, { time, duration }: Timing): Series[] {
  return scalesUpTo(duration / 4)
    .filter(({ ticks, rank }) => ticks > 1 && rank < 2)
    .map(({ ticks, rank }) => {
      const [top, bottom] = (["max", "min"] as const).map((peak) => aggregate(peak, x, [0, time(ticks)]));
      return { term: arithmetic("-", top, bottom), complexity: 3, rank: 4 + rank, idle: 0 };
    });
}

function pairSeries(signals: readonly Term[]): Series[] {
  if (signals.length > SIGNAL_TERMS.pairedSignals) return [];
  return signals.flatMap((x, i) =>
    signals.slice(i + 1).flatMap((y) =>
      (["-", "*"] as const).map((operator) => ({
        term: arithmetic(operator, x, y),
        complexity: 2,
        rank: 3,
        idle: 0,
      })),
    ),
  );
}

export function seriesOf(names: readonly string[], timing: Timing): Series[] {
  const signals = names.map((name) => signal(name));
  const single = signals.flatMap((x) => [
    { term: x, complexity: 0, rank: 0, idle: 0, isPlain: true },
    { term: delta(x), complexity: 1, rank: 0.5, idle: 0, isPlain: true },
    { term: delta(delta(x)), complexity: 2, rank: 2, idle: 0 },
    ...(timing.isSteady ? laggedSeries(x, timing) : averagedSeries(x, timing)),
    ...swingSeries(x, timing),
  ]);
  return [...single, ...pairSeries(signals)];
}
