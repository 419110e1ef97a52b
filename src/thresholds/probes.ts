import { improve } from "../beam.ts";
import type { Argument, Threshold, TimeWindow } from "../logic/formula.ts";
import { THRESHOLDS } from "../tuning.ts";
import { bestCut, type Cut, type Statistic, statisticOf, totalOf } from "./cuts.ts";

/** F or G, perhaps within a window, over `signal > c` (direction 1) or `signal < c`, with c still open. */
export interface Probe {
  readonly signal: string;
  readonly args?: readonly Argument[];
  readonly direction: 1 | -1;
  readonly window?: TimeWindow;
  readonly statistic: Statistic;
}

export interface Split extends Cut {
  readonly probe: Probe;
}

type Team = { readonly team: Split[]; readonly loss: number };

/** The probe with these critical values, and its opposite. */
export function bothWays(probe: Omit<Probe, "statistic">, peaks: Float64Array): Probe[] {
  const statistic = statisticOf(peaks);
  const opposite = { ...statistic, values: peaks.map((peak) => -peak), order: statistic.order.toReversed() };
  return [
    { ...probe, statistic },
    { ...probe, direction: probe.direction > 0 ? -1 : 1, statistic: opposite },
  ];
}

export function thresholdOf({ probe: { signal, args, direction }, value }: Split): Threshold {
  const comparison = direction > 0 ? ">" : "<";
  return { kind: "threshold", signal, ...(args && { args }), comparison, value: direction * value + 0 };
}

/** Among many errors one more hardly matters, and a wider gap gives a shorter number. */
const priceAt = (errors: number): number => THRESHOLDS.bitsAnError / (1 + errors / THRESHOLDS.manyErrors);

/** The best split by each probe, the best first. Weights are in errors. */
export function splitsOf(probes: readonly Probe[], weights: Float64Array): Split[] {
  return probes
    .map((probe) => ({ probe, ...bestCut(probe.statistic, weights, priceAt) }))
    .sort((a, b) => THRESHOLDS.bitsAnError * (a.cost - b.cost) + a.bits - b.bits);
}

/** Splits that do well together under `&` (side 1) or `|` (side -1): added greedily, then each refitted to the rest. */
function teamOf(probes: readonly Probe[], weights: Float64Array, side: 1 | -1): Team {
  const isOpen = (team: Split[], i: number): boolean =>
    team.every(({ probe, value }) => probe.statistic.values[i] > value === side > 0);
  const leftBy = (team: Split[]): Float64Array => weights.map((weight, i) => (isOpen(team, i) ? weight : 0));
  const costOf = (team: Split[]): number =>
    weights.reduce((sum, weight, i) => sum + (isOpen(team, i) === weight * side > 0 ? 0 : Math.abs(weight)), 0);
  const tilted = weights.map((weight) => (weight * side > 0 ? THRESHOLDS.tilt * weight : weight));
  const rated = (team: Split[]): Team => ({ team, loss: costOf(team) });
  const enlarged = ({ team, loss }: Team): Team[] => {
    if (loss === 0) return [];
    const grown = [...team, splitsOf(probes, leftBy(team))[0]];
    for (const [i, { probe }] of grown.entries()) grown[i] = splitsOf([probe], leftBy(grown.toSpliced(i, 1)))[0];
    return [rated(grown)];
  };
  return improve(rated([splitsOf(probes, tilted)[0]]), { edits: [enlarged], rounds: THRESHOLDS.mostConjuncts - 1 });
}

/** The better team, the best lone split, the other team, and then the other lone splits that beat a constant. */
export function usefulSplits(probes: readonly Probe[], weights: Float64Array): Split[] {
  if (probes.length === 0) return [];
  const constantCost = Math.min(totalOf(weights, 1), totalOf(weights, -1));
  const [first, second] = [teamOf(probes, weights, 1), teamOf(probes, weights, -1)].sort((a, b) => a.loss - b.loss);
  const [best, ...others] = splitsOf(probes, weights);
  return [
    ...first.team,
    best,
    ...second.team,
    ...others.filter(({ cost }) => cost < THRESHOLDS.usefulCost * constantCost),
  ];
}
