import { sum } from "../../logic/metrics.ts";
import { type Random, randomBelow } from "../../random.ts";
import { type LossSettings, lossSlope, regulariserGradient } from "./loss.ts";
import { type Backend, mapWeights, normalised, type Softness, type Weights } from "./network.ts";

export interface Trainer {
  readonly backend: Backend;
  /** Of each of the backend's traces; the sign is its label. */
  readonly scores: readonly number[];
  readonly batchSize: number;
  readonly loss: LossSettings;
  readonly random: Random;
}

const LEARNING_RATE = 0.2;
const [MEAN_DECAY, SQUARE_DECAY] = [0.8, 0.99];
const LEAST_DEVIATION = 1e-7;
/** Training leaves a weight at least this large; only pruning makes it 0. */
const LEAST_WEIGHT = 1e-6;

export function randomWeights(width: number, random: Random): Weights {
  const row = (): number[] => Array.from({ length: 2 * width }, () => Math.exp(2 * random()));
  return normalised([0, 1].map(() => Array.from({ length: width }, row)));
}

function drawBatch({ scores, batchSize, random }: Trainer): number[] {
  if (scores.length <= batchSize) return [...scores.keys()];
  return Array.from({ length: batchSize }, () => randomBelow(random, scores.length));
}

/** Adam on the logarithms of the weights, which keeps them positive and pruned ones at 0. */
export class Optimiser {
  weights: Weights;
  readonly #trainer: Trainer;
  #means: Weights;
  #squares: Weights;
  #steps = 0;

  constructor(trainer: Trainer, weights: Weights) {
    this.weights = weights;
    this.#trainer = trainer;
    this.#means = this.#squares = mapWeights(weights, () => 0);
  }

  step(softness: Softness): void {
    const gradient = this.#logGradient(softness);
    this.#steps++;
    this.#means = mapWeights(this.#means, (mean, h, i, j) => mean + (1 - MEAN_DECAY) * (gradient[h][i][j] - mean));
    this.#squares = mapWeights(
      this.#squares,
      (old, h, i, j) => old + (1 - SQUARE_DECAY) * (gradient[h][i][j] ** 2 - old),
    );
    const rate = (LEARNING_RATE * Math.sqrt(1 - SQUARE_DECAY ** this.#steps)) / (1 - MEAN_DECAY ** this.#steps);
    this.weights = normalised(
      mapWeights(this.weights, (weight, h, i, j) => {
        const move = (rate * this.#means[h][i][j]) / (Math.sqrt(this.#squares[h][i][j]) + LEAST_DEVIATION);
        return weight && Math.max(LEAST_WEIGHT, weight * Math.exp(-move));
      }),
    );
  }

  #logGradient(softness: Softness): Weights {
    const { backend, scores, loss } = this.#trainer;
    const batch = drawBatch(this.#trainer);
    const fit = backend.gradient(this.weights, softness, batch, lossSlope(scores, batch, loss.zeta));
    const penalty = regulariserGradient(this.weights, loss);
    const scaled = mapWeights(this.weights, (weight, h, i, j) => weight * (fit[h][i][j] + penalty[h][i][j]));
    // Renormalising undoes the part of a step that only scales a matrix.
    const scaling = scaled.map((matrix) => sum(matrix.map(sum)));
    return mapWeights(this.weights, (weight, h, i, j) => scaled[h][i][j] - weight * scaling[h]);
  }
}

/** Trains while the softness moves evenly from one setting to another. */
export function train(trainer: Trainer, weights: Weights, steps: number, from: Softness, to = from): Weights {
  const optimiser = new Optimiser(trainer, weights);
  for (let step = 1; step <= steps; step++) {
    const between = (key: keyof Softness): number => from[key] + ((to[key] - from[key]) * step) / steps;
    optimiser.step({ sigma: between("sigma"), sharpness: between("sharpness") });
  }
  return optimiser.weights;
}
