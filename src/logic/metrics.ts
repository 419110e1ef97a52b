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

/** A sum without the rounding noise of its terms: ten times 0.1 is 1. */
class CleanSum {
  #total = 0;
  #lost = 0;

  add(term: number): void {
    const total = this.#total;
    const next = total + term;
    this.#lost += Math.abs(total) >= Math.abs(term) ? total - next + term : term - next + total;
    this.#total = next;
  }

  get value(): number {
    return Number((this.#total + this.#lost).toPrecision(15));
  }
}

export function cleanSum(terms: readonly number[]): number {
  const total = new CleanSum();
  for (const term of terms) total.add(term);
  return total.value;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** In bits, of a coin that shows heads at this rate. */
export function entropy(rate: number): number {
  return rate <= 0 || rate >= 1 ? 0 : -rate * Math.log2(rate) - (1 - rate) * Math.log2(1 - rate);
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
