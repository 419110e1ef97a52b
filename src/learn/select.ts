import type { Trace } from "../logic/trace.ts";
import type { Candidate } from "./candidates.ts";

/** The cheapest first, then the smallest. */
export function rankByScore(candidates: readonly Candidate[]): Candidate[] {
  return candidates.toSorted(
    (a, b) => a.metrics.cost - b.metrics.cost || a.operators - b.operators || a.quantifiers - b.quantifiers,
  );
}

const BITS_AN_OPERATOR = 2.5;

/** The bits that it takes to state the formula and then its exceptions. */
function descriptionLength({ metrics, operators }: Candidate, traces: readonly Trace[]): number {
  const total = traces.reduce((sum, { score = 0 }) => sum + Math.abs(score), 0);
  const error = Math.min(0.5, metrics.cost / total);
  const entropy = error === 0 ? 0 : -error * Math.log2(error) - (1 - error) * Math.log2(1 - error);
  return traces.length * entropy + BITS_AN_OPERATOR * operators;
}

/** The likeliest to be right on unseen traces first. */
export function rankByGenerality(candidates: readonly Candidate[], traces: readonly Trace[]): Candidate[] {
  const lengths = new Map(candidates.map((candidate) => [candidate, descriptionLength(candidate, traces)]));
  return rankByScore(candidates).sort((a, b) => (lengths.get(a) as number) - (lengths.get(b) as number));
}

export function estimateAccuracy({ metrics, operators }: Candidate, traces: readonly Trace[]): number {
  return (metrics.balancedAccuracy * traces.length + 0.5 * (2 + operators)) / (traces.length + 2 + operators);
}
