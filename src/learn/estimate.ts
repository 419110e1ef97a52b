import { entropy } from "../logic/metrics.ts";
import type { Candidate } from "./candidates.ts";

/** About as many bits of the labels as one operator or quantifier can explain by luck. docs/search.md has the method. */
const LUCKY_BITS = 2;

/** The balanced training accuracy, pulled towards chance unless the formula explains far more than luck could. */
export function estimateAccuracy({ metrics, operators, quantifiers }: Omit<Candidate, "formula" | "verdicts">): number {
  const { balancedAccuracy, truePositives, falseNegatives, trueNegatives, falsePositives } = metrics;
  const [positives, negatives] = [truePositives + falseNegatives, trueNegatives + falsePositives];
  // So many traces in two equal classes would give a balanced accuracy as steady as this one.
  const traces = (4 * positives * negatives) / (positives + negatives);
  const explained = traces * (1 - entropy(balancedAccuracy));
  const lucky = LUCKY_BITS * Math.max(1, operators + quantifiers);
  return 0.5 + ((balancedAccuracy - 0.5) * explained ** 2) / (explained ** 2 + lucky ** 2);
}
