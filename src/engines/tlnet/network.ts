import { sum } from "../../arithmetic.ts";

/** One row for each clause; one column for each predicate, then one for each negation. It sums to 1 or has no rows. */
export type Matrix = readonly (readonly number[])[];

/** The matrix under F, and the matrix under G. */
export type Weights = readonly Matrix[];

export interface Softness {
  /** The scale of the soft operators: they turn into min and max as it falls to 0. */
  readonly sigma: number;
  /** How far each input moves from its robustness (0) to its truth value (1). */
  readonly sharpness: number;
}

/** For each predicate, its robustness at each step of one trace: from -1 to 1, and never 0. */
export type TraceInputs = readonly Float32Array[];

/** The derivative of the loss by the network's output on one trace. */
export type Slope = (trace: number, output: number) => number;

/** The network on fixed traces, which `batch` picks by index. The weights have at least one row. */
export interface Backend {
  outputs(weights: Weights, softness: Softness, batch: readonly number[]): number[];
  gradient(weights: Weights, softness: Softness, batch: readonly number[], slope: Slope): Weights;
}

export function mapWeights(
  weights: Weights,
  change: (weight: number, half: number, row: number, column: number) => number,
): Weights {
  return weights.map((matrix, half) => matrix.map((row, i) => row.map((weight, j) => change(weight, half, i, j))));
}

/** Scales each matrix to sum to 1, and drops its empty rows. */
export function normalised(weights: Weights): Weights {
  return weights.map((matrix) => {
    const total = sum(matrix.map(sum));
    return matrix.filter((row) => sum(row) > 0).map((row) => row.map((weight) => weight / total));
  });
}
