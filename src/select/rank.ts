import { cleanSum } from "../arithmetic.ts";
import { atomCount } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { chargedSize, priceOfSize, type Size } from "../search/price.ts";
import type { Candidate } from "./candidates.ts";
import { type Contender, prefersComparison } from "./comparison-or-formula.ts";
import { awkwardness } from "./plainest.ts";

type Figure = (candidate: Candidate) => number;

function sortedBy(candidates: readonly Candidate[], loss: Figure, length: Figure = () => 0): Candidate[] {
  return candidates.toSorted(
    (a, b) =>
      loss(a) - loss(b) ||
      a.operators - b.operators ||
      a.metrics.cost - b.metrics.cost ||
      a.quantifiers - b.quantifiers ||
      length(a) - length(b) ||
      awkwardness(a.formula) - awkwardness(b.formula),
  );
}

function scored(traces: readonly Trace[]): { count: number; total: number } {
  let [count, total] = [0, 0];
  for (const { score } of traces) {
    if (!score) continue;
    count++;
    total += Math.abs(score);
  }
  return { count, total };
}

function chargeOf(candidate: Candidate): Size {
  return chargedSize(candidate.formula, candidate.metrics.cost, candidate.pricedAs ?? candidate);
}

export function contenderOf(candidate: Candidate, traces: readonly Trace[]): Contender {
  const { count, total } = scored(traces);
  const verdicts = count === traces.length ? candidate.verdicts : candidate.verdicts.filter((_, i) => traces[i].score);
  return { ...chargeOf(candidate), verdicts, mistakes: (count * candidate.metrics.cost) / total };
}

/** Mistakes on average traces, plus the price of size. */
export function generalLossOn(traces: readonly Trace[]): Figure {
  const { count, total } = scored(traces);
  return (candidate) => (count * candidate.metrics.cost) / total + priceOfSize(count, chargeOf(candidate));
}

/** The cheapest first, then the smallest. Of separators with equally many operators, that with the fewest atoms. */
export function rankByScore(candidates: readonly Candidate[]): Candidate[] {
  const atomsOf = ({ formula, metrics }: Candidate): number => (metrics.cost === 0 ? atomCount(formula) : 0);
  return sortedBy(candidates, ({ metrics }) => metrics.cost, atomsOf);
}

/** The smallest of those that get at most this share of the total score wrong first, then the others by score. */
export function rankByTolerance(
  candidates: readonly Candidate[],
  traces: readonly Trace[],
  share: number,
): Candidate[] {
  const tolerated = share * scored(traces).total;
  return sortedBy(candidates, ({ metrics }) => Math.max(tolerated, metrics.cost));
}

/**
 * The likeliest to be right on unseen traces first: by mistakes plus a price on size. Formulas that score no more than
 * `true` or `false` come last, since with a rare class they make few mistakes and explain nothing. Of the comparisons of
 * terms, only the first may come before the formulas.
 */
export function rankByGenerality(
  candidates: readonly Candidate[],
  traces: readonly Trace[],
  comparisons: readonly Candidate[] = [],
): Candidate[] {
  const scoreOfTrue = cleanSum(traces.map(({ score = 0 }) => score));
  const ranked = sortedBy(candidates, generalLossOn(traces));
  const isBlind = ({ metrics }: Candidate): boolean => metrics.score <= Math.max(0, scoreOfTrue);
  const [formula, ...others] = ranked.sort((a, b) => Number(isBlind(a)) - Number(isBlind(b)));
  const [comparison, ...rest] = comparisons;
  if (!comparison || !formula) return [...ranked, ...comparisons];
  const contender = (candidate: Candidate): Contender => contenderOf(candidate, traces);
  const leads =
    !isBlind(comparison) && (isBlind(formula) || prefersComparison(contender(comparison), contender(formula)));
  return [...(leads ? [comparison, formula] : [formula, comparison]), ...others, ...rest];
}
