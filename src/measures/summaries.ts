// The ways to sum up a series over a window, each as a term and as a quick computation of that term.

import { peakOf } from "../logic/extremes.ts";
import type { Term, TimeWindow } from "../logic/formula.ts";
import { aggregate, call, comparison, tally } from "../logic/term.ts";
import { roundestBetween } from "../thresholds/round-numbers.ts";
import { SIGNAL_TERMS } from "../tuning.ts";
import type { Stretch } from "./timing.ts";

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export type Summary =
  | { readonly kind: "mean" | "magnitude" | "max" | "min" }
  | { readonly kind: "above" | "below"; readonly threshold: number };

export function summaryTerm(summary: Summary, series: Term, window?: TimeWindow): Term {
  if ("threshold" in summary) {
    return tally("share", comparison(series, summary.kind === "above" ? ">" : "<", summary.threshold), { window });
  }
  if (summary.kind === "magnitude") return aggregate("mean", call("abs", series), window);
  return aggregate(summary.kind, series, window);
}

function sum(values: Float64Array, start: number, end: number): number {
  let total = 0;
  for (let i = start; i < end; i++) total += values[i];
  return total;
}

function magnitude(values: Float64Array, start: number, end: number): number {
  let total = 0;
  for (let i = start; i < end; i++) total += Math.abs(values[i]);
  return total;
}

/** Arithmetic on huge values can overflow. */
export function isSummable(values: Float64Array): boolean {
  return Number.isFinite(magnitude(values, 0, values.length));
}

function writeMeans(
  total: typeof sum,
  series: readonly Float64Array[],
  { starts, ends }: Stretch,
  column: Float64Array,
): void {
  for (let i = 0; i < column.length; i++) column[i] = total(series[i], starts[i], ends[i]) / (ends[i] - starts[i]);
}

function writePeaks(
  sign: number,
  series: readonly Float64Array[],
  { starts, ends }: Stretch,
  column: Float64Array,
): void {
  for (let i = 0; i < column.length; i++) column[i] = sign * peakOf(series[i], sign, starts[i], ends[i]);
}

/** Stretches overlap, so each trace is counted once, from its start. */
function writeShares(
  sign: number,
  threshold: number,
  series: readonly Float64Array[],
  stretches: readonly Stretch[],
  columns: readonly Float64Array[],
): void {
  const bound = sign * threshold;
  const before = new Int32Array(series.reduce((most, { length }) => Math.max(most, length), 0) + 1);
  for (let i = 0; i < series.length; i++) {
    const values = series[i];
    for (let step = 0, count = 0; step < values.length; step++) {
      count += +(sign * values[step] > bound);
      before[step + 1] = count;
    }
    for (let k = 0; k < stretches.length; k++) {
      const { starts, ends } = stretches[k];
      columns[k][i] = (before[ends[i]] - before[starts[i]]) / (ends[i] - starts[i]);
    }
  }
}

/** For each stretch, the value of the summary's term on each trace's series. */
export function summarise(
  summary: Summary,
  series: readonly Float64Array[],
  stretches: readonly Stretch[],
): Map<Stretch, Float64Array> {
  const { kind } = summary;
  const all = new Float64Array(stretches.length * series.length);
  const columns = stretches.map((_, k) => all.subarray(k * series.length, (k + 1) * series.length));
  if ("threshold" in summary) writeShares(kind === "above" ? 1 : -1, summary.threshold, series, stretches, columns);
  for (const [k, stretch] of stretches.entries()) {
    if (kind === "max" || kind === "min") writePeaks(kind === "max" ? 1 : -1, series, stretch, columns[k]);
    if (kind === "mean" || kind === "magnitude")
      writeMeans(kind === "mean" ? sum : magnitude, series, stretch, columns[k]);
  }
  return new Map(stretches.map((stretch, k) => [stretch, columns[k]]));
}

/** Values from all over the traces, sorted. Steps of the golden ratio fall in with no period. */
export function sortedSample(values: readonly Float64Array[]): Float64Array {
  const sample = new Float64Array(SIGNAL_TERMS.sampleSize);
  for (let i = 0; i < sample.length; i++) {
    const some = values[Math.floor((i * values.length) / sample.length)];
    sample[i] = some[Math.floor(((i * GOLDEN_RATIO) % 1) * some.length)];
  }
  return sample.sort();
}

/** A round number near a quantile. Where many values are equal there, it lies in the next gap towards the median. */
function thresholdNear(sorted: Float64Array, quantile: number): number | undefined {
  const reach = Math.min(quantile, 1 - quantile, 0.2) * 0.6;
  const [low, high] = [-reach, reach].map((offset) => sorted[Math.floor((quantile + offset) * sorted.length)]);
  if (low < high) return roundestBetween(low, high);
  const [before, after] = [sorted.findLast((value) => value < low), sorted.find((value) => value > low)];
  if (after !== undefined && (quantile <= 0.5 || before === undefined)) return roundestBetween(low, after);
  return before === undefined ? undefined : roundestBetween(before, low);
}

/** The summaries that suit a series, given a sorted sample of its values. */
export function summariesOf(sorted: Float64Array): Summary[] {
  const shares = new Map<number, Summary>();
  for (const quantile of SIGNAL_TERMS.quantiles) {
    const threshold = thresholdNear(sorted, quantile);
    if (threshold !== undefined) shares.set(threshold, { kind: quantile < 0.5 ? "below" : "above", threshold });
  }
  const magnitudes: Summary[] = sorted[0] < 0 && sorted[sorted.length - 1] > 0 ? [{ kind: "magnitude" }] : [];
  return [{ kind: "mean" }, { kind: "max" }, { kind: "min" }, ...magnitudes, ...shares.values()];
}
