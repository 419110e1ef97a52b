import { sum } from "../arithmetic.ts";
import { SCORECARD } from "../tuning.ts";

/** The traces that a card is fitted on, class after class. */
export interface Sample {
  /** The number of each trace. */
  readonly traces: Int32Array;
  /** How many labels there are in all. */
  readonly labelCount: number;
  /** The labels that occur among them, ascending. */
  readonly labels: readonly number[];
  /** For each trace, its label's place in `labels`. */
  readonly classes: Int32Array;
  /** They sum to 1. */
  readonly weights: Float64Array;
}

export function sampleOf(rows: readonly number[], labelOf: readonly number[], weightOf?: ArrayLike<number>): Sample {
  const weight = (trace: number): number => weightOf?.[trace] ?? 1;
  const counted = rows.filter((trace) => weight(trace) > 0);
  const labels = [...new Set(counted.map((trace) => labelOf[trace]))].sort((a, b) => a - b);
  const members = labels.map((label) => counted.filter((trace) => labelOf[trace] === label));
  const fewest = Math.min(...members.map(({ length }) => length));
  const shares = members.map(({ length }) => Math.min(Math.sqrt(length / fewest), SCORECARD.mostClassWeight));
  const whole = sum(shares);
  const weights = members.flatMap((traces, place) => {
    const total = sum(traces.map(weight));
    return traces.map((trace) => (weight(trace) / total) * (shares[place] / whole));
  });
  return {
    traces: Int32Array.from(members.flat()),
    labelCount: labelOf.reduce((most, label) => Math.max(most, label), 0) + 1,
    labels,
    classes: Int32Array.from(members.flatMap((traces, place) => traces.map(() => place))),
    weights: Float64Array.from(weights),
  };
}
