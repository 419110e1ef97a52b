import { CleanSum, mean } from "../arithmetic.ts";
import { satisfies } from "./evaluate.ts";
import type { Formula } from "./formula.ts";
import type { Trace } from "./trace.ts";

export interface Metrics {
  /** The sum of the scores of the traces that satisfy the formula. */
  readonly score: number;
  /** The sum of |score| over the misclassified traces. */
  readonly cost: number;
  readonly accuracy: number;
  /** The mean of the accuracies on the classes that occur. */
  readonly balancedAccuracy: number;
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly trueNegatives: number;
  readonly falseNegatives: number;
}

/** Traces without a score, or with score 0, are ignored. */
export function metricsOfVerdicts(traces: readonly Pick<Trace, "score">[], verdicts: readonly boolean[]): Metrics {
  const [total, cost] = [new CleanSum(), new CleanSum()];
  let [truePositives, falsePositives, trueNegatives, falseNegatives, found] = [0, 0, 0, 0, 0];
  for (let i = 0; i < traces.length; i++) {
    const { score } = traces[i];
    if (!score) continue;
    if (verdicts[i]) total.add(score);
    if (!verdicts[i] === score > 0) cost.add(Math.abs(score));
    if (score < 0 && verdicts[i]) falsePositives++;
    else if (score < 0) trueNegatives++;
    else if (!verdicts[i]) falseNegatives++;
    else {
      truePositives++;
      found += score;
    }
  }
  const recalls = [truePositives / (truePositives + falseNegatives), trueNegatives / (trueNegatives + falsePositives)];
  const right = truePositives + trueNegatives;
  return {
    // Sides that were scaled to weigh the same cancel only up to rounding.
    score: Math.abs(total.value) < 4 * Number.EPSILON * found ? 0 : total.value,
    cost: cost.value,
    accuracy: right / Math.max(1, right + falseNegatives + falsePositives),
    balancedAccuracy: mean(recalls.filter((recall) => !Number.isNaN(recall))),
    truePositives,
    falsePositives,
    trueNegatives,
    falseNegatives,
  };
}

export function verdictsOf(formula: Formula, traces: readonly Trace[]): boolean[] {
  return traces.map((trace) => satisfies(formula, trace));
}

export function measure(formula: Formula, traces: readonly Trace[]): Metrics {
  return metricsOfVerdicts(traces, verdictsOf(formula, traces));
}
