// Single comparisons for the front, such as `share(X do:sail given do:sail) < 0.06`.

import { Beam } from "../beam.ts";
import { paretoFront, valuesAt } from "../lists.ts";
import type { Formula } from "../logic/formula.ts";
import { comparison } from "../logic/term.ts";
import { bestCut, statisticOf, totalOf } from "../thresholds/cuts.ts";
import { COMPARISONS } from "../tuning.ts";
import type { Measure, TermPool } from "./pool.ts";

/** `term > cut` or `term < cut`, for the term at `index` of a pool. */
export interface TermCut {
  readonly index: number;
  readonly comparator: "<" | ">";
  readonly cut: number;
  /** The sum of |weight| over the rows that it gets wrong. */
  readonly cost: number;
}

export function cutFormula(pool: TermPool, { index, comparator, cut }: TermCut): Formula {
  return comparison(pool[index].term(), comparator, cut);
}

/** The correlation of a term with the sign of `shares`, whose sizes sum to 1/2 on each side. */
function correlationOf({ values }: Measure, rows: Int32Array, shares: Float64Array): number {
  const origin = values[rows[0]];
  let mean = 0;
  let squares = 0;
  let covariance = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]] - origin;
    const share = Math.abs(shares[i]);
    mean += share * value;
    squares += share * value * value;
    covariance += shares[i] * value;
  }
  const variance = squares - mean * mean;
  return variance > 0 ? covariance / Math.sqrt(variance) : 0;
}

/** A count is compared with a whole number. */
function plainCut(measure: Measure, comparator: "<" | ">", cut: number): number {
  const term = measure.term();
  if (term.kind !== "tally" || term.operator !== "count") return cut;
  return comparator === ">" ? Math.floor(cut) : Math.ceil(cut);
}

/** The best, and then each that no other beats in both cost and complexity. */
function worthOffering(pool: TermPool, ranked: readonly TermCut[]): TermCut[] {
  const front = paretoFront(
    ranked,
    ({ index }) => pool[index].complexity,
    ({ cost }) => cost,
  );
  return [...new Set([...ranked.slice(0, 1), ...front])];
}

/**
 * The few comparisons that tell the rows of positive weight from those of negative weight, with round cuts in wide gaps.
 * The first is the likeliest to be right on unseen traces. `weights` has a score for every trace of the pool, and
 * `reliabilities` how far its terms can be trusted, such as a plan's length.
 */
export function bestComparisons(
  pool: TermPool,
  traces: readonly number[],
  weights: ArrayLike<number>,
  reliabilities?: ArrayLike<number>,
  keepsPositives = false,
): TermCut[] {
  const { shortlist, mostSorted, bitsPerMistake, correlationShare, complexityPrice, fewTraces } = COMPARISONS;
  const rows = new Int32Array(traces.filter((trace) => weights[trace] !== 0));
  const scores = valuesAt(weights, rows);
  const [positive, negative] = [totalOf(scores, 1), totalOf(scores, -1)];
  if (positive === 0 || negative === 0) return [];
  const trusted = scores.map((score, i) => score * (reliabilities?.[rows[i]] ?? 1));
  const sides = [totalOf(trusted, -1), totalOf(trusted, 1)];
  const shares = trusted.map((score) => score / sides[+(score > 0)] / 2);
  const price = complexityPrice * Math.sqrt(Math.min(1, fewTraces / rows.length));
  const best = new Beam<{ index: number; correlation: number; fee: number }>(
    Math.min(shortlist, Math.ceil(mostSorted / rows.length)),
  );
  for (let index = 0; index < pool.length; index++) {
    const correlation = correlationOf(pool[index], rows, shares);
    const fee = price * pool[index].complexity;
    const loss = fee - Math.abs(correlation);
    if (correlation !== 0 && loss < best.bar()) best.consider({ index, correlation, fee }, loss);
  }
  // The engines search the crisp formulas themselves.
  const leaders = best.items.filter(({ index }) => pool[index].term().kind !== "holds");
  const mistake = (positive + negative) / rows.length;
  const blindCost = keepsPositives ? negative : Math.min(positive, negative);
  const stakes = keepsPositives ? scores.map((score) => (score > 0 ? positive + negative : score)) : scores;
  const opposite = stakes.map((score) => -score);
  const rated = leaders.flatMap(({ index, correlation, fee }) => {
    const feature = statisticOf(valuesAt(pool[index].values, rows));
    const { value, cost, bits } = bestCut(feature, correlation > 0 ? stakes : opposite, () => bitsPerMistake / mistake);
    if (cost >= blindCost * (1 - 1e-9)) return [];
    const separation = 1 - (cost + (mistake * bits) / bitsPerMistake) / blindCost;
    const merit = correlationShare * Math.abs(correlation) + (1 - correlationShare) * separation - fee;
    return { index, comparator: correlation > 0 ? (">" as const) : ("<" as const), cut: value, cost, merit };
  });
  return worthOffering(
    pool,
    rated.sort((a, b) => b.merit - a.merit),
  ).map(({ index, comparator, cut, cost }) => ({
    index,
    comparator,
    cut: plainCut(pool[index], comparator, cut),
    cost,
  }));
}
