import { sum } from "../../arithmetic.ts";
import { mapWeights, type Slope, type Weights } from "./network.ts";
import type { NeuralOptions } from "./options.ts";

export type LossSettings = Required<Pick<NeuralOptions, "zeta" | "lambdaTemporal" | "lambdaDisjunctive">>;

/** The slope of the mean of exp(-zeta label output) over a batch, each trace weighed by its score. */
export function lossSlope(scores: readonly number[], batch: readonly number[], zeta: number): Slope {
  const total = sum(batch.map((trace) => Math.abs(scores[trace])));
  return (trace, output) => ((-zeta * scores[trace]) / total) * Math.exp(-zeta * Math.sign(scores[trace]) * output);
}

/**
 * The gradient of both regularisers. The temporal one sums, over the predicates, the product of a predicate's weight
 * under F and under G, each that of its heavier literal. The disjunctive one sums the dot products of all pairs of rows.
 */
export function regulariserGradient(weights: Weights, settings: LossSettings): Weights {
  const columnSums = weights.map((matrix) => matrix[0]?.map((_, j) => sum(matrix.map((row) => row[j]))) ?? []);
  return mapWeights(weights, (weight, half, _, column) => {
    const [own, other] = [columnSums[half], columnSums[1 - half]];
    const opposite = (column + own.length / 2) % own.length;
    const isHeavier = own[column] > own[opposite] || (own[column] === own[opposite] && column < opposite);
    const temporal = isHeavier && other.length > 0 ? Math.max(other[column], other[opposite]) : 0;
    return settings.lambdaTemporal * temporal + settings.lambdaDisjunctive * (own[column] - weight);
  });
}
