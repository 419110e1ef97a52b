import { sum } from "../../arithmetic.ts";
import { type Random, randomBelow } from "../../random.ts";
import { TLNET } from "../../tuning.ts";
import { type LossSettings, lossSlope, regulariserGradient } from "./loss.ts";
import { type Backend, mapWeights, normalised, type Softness, type Weights } from "./network.ts";

/** What the optimiser moves in place of a weight. */
export interface Coordinates {
  readonly learningRate: number;
  /** The derivative of the weight by its coordinate. */
  stretch(weight: number): number;
  lowered(weight: number, move: number): number;
}

/** A step changes a weight by a share of its size, so none reaches 0. */
export const LOG_WEIGHTS: Coordinates = {
  learningRate: TLNET.learningRate,
  stretch: (weight) => weight,
  lowered: (weight, move) => weight * Math.exp(-move),
};

export const PLAIN_WEIGHTS: Coordinates = {
  learningRate: TLNET.paperLearningRate,
  stretch: () => 1,
  lowered: (weight, move) => weight - move,
};

export interface Trainer {
  readonly backend: Backend;
  /** Of each of the backend's traces; the sign is its label. */
  readonly scores: readonly number[];
  readonly batchSize: number;
  readonly loss: LossSettings;
  readonly coordinates: Coordinates;
  readonly random: Random;
}

const [MEAN_DECAY, SQUARE_DECAY] = TLNET.decays;
const LEAST_DEVIATION = 1e-7;
/** Training leaves a weight at least this large; only pruning makes it 0. */
export const LEAST_WEIGHT = 1e-6;

export function randomWeights(width: number, random: Random): Weights {
  const row = (): number[] => Array.from({ length: 2 * width }, () => Math.exp(2 * random()));
  return normalised([0, 1].map(() => Array.from({ length: width }, row)));
}

function drawBatch({ scores, batchSize, random }: Trainer): number[] {
  if (scores.length <= batchSize) return [...scores.keys()];
  return Array.from({ length: batchSize }, () => randomBelow(random, scores.length));
}

/** The gradient of the loss on one batch, by the coordinates. */
function gradientAt(trainer: Trainer, weights: Weights, softness: Softness): Weights {
  const { backend, scores, loss, coordinates } = trainer;
  const batch = drawBatch(trainer);
  const fit = backend.gradient(weights, softness, batch, lossSlope(scores, batch, loss.zeta));
  const penalty = regulariserGradient(weights, loss);
  const total = mapWeights(fit, (slope, h, i, j) => slope + penalty[h][i][j]);
  // Renormalising undoes the part of a step that only scales a matrix.
  const products = mapWeights(weights, (weight, h, i, j) => weight * total[h][i][j]);
  const scaling = products.map((matrix) => sum(matrix.map(sum)));
  return mapWeights(weights, (weight, h, i, j) => {
    const stretch = coordinates.stretch(weight);
    return stretch * total[h][i][j] - stretch * scaling[h];
  });
}

/**
 * Adam, while the softness moves evenly from one setting to another. After each step the weights are positive and each
 * matrix sums to 1; pruned weights stay 0.
 */
export function train(trainer: Trainer, start: Weights, steps: number, from: Softness, to = from): Weights {
  const { learningRate, lowered } = trainer.coordinates;
  let weights = start;
  let means = mapWeights(start, () => 0);
  let squares = means;
  for (let step = 1; step <= steps; step++) {
    const between = (key: keyof Softness): number => from[key] + ((to[key] - from[key]) * step) / steps;
    const gradient = gradientAt(trainer, weights, { sigma: between("sigma"), sharpness: between("sharpness") });
    means = mapWeights(means, (old, h, i, j) => old + (1 - MEAN_DECAY) * (gradient[h][i][j] - old));
    squares = mapWeights(squares, (old, h, i, j) => old + (1 - SQUARE_DECAY) * (gradient[h][i][j] ** 2 - old));
    const rate = (learningRate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
    const moved = mapWeights(weights, (weight, h, i, j) => {
      const move = (rate * means[h][i][j]) / (Math.sqrt(squares[h][i][j]) + LEAST_DEVIATION);
      return weight && Math.max(LEAST_WEIGHT, lowered(weight, move));
    });
    weights = normalised(moved);
  }
  return weights;
}
