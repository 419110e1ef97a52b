import { sum } from "../../arithmetic.ts";
import { TLNET } from "../../tuning.ts";
import { mapWeights, normalised, type Softness, type Weights } from "./network.ts";
import type { Settings } from "./settings.ts";
import { type Trainer, train } from "./training.ts";

interface WeightPlace {
  readonly half: number;
  readonly row: number;
  readonly column: number;
}

/** The places of the weights that are not 0, the lightest first. */
function placesOf(weights: Weights): WeightPlace[] {
  return weights
    .flatMap((matrix, half) =>
      matrix.flatMap((entries, row) => entries.map((weight, column) => ({ half, row, column, weight }))),
    )
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => a.weight - b.weight);
}

/** Keeps every row, so that places stay valid. */
export function without(weights: Weights, places: readonly WeightPlace[]): Weights {
  const copy = weights.map((matrix) => matrix.map((row) => [...row]));
  for (const { half, row, column } of places) copy[half][row][column] = 0;
  return copy;
}

export function withoutZeros(weights: Weights): Weights {
  const largest = weights.map((matrix) => Math.max(...matrix.flat()));
  return normalised(mapWeights(weights, (weight, half) => (weight < TLNET.zeroShare * largest[half] ? 0 : weight)));
}

/** The weights that pruning may remove, the lightest first. A matrix must sum to 1, so each keeps its heaviest. */
export function sparePlaces(weights: Weights): WeightPlace[] {
  const places = placesOf(weights);
  const heaviest = weights.map((_, half) => places.findLast((place) => place.half === half));
  return places.filter((place) => !heaviest.includes(place));
}

/** The weights after each round of pruning and training again. */
export function* pruningRounds(trainer: Trainer, trained: Weights, settings: Settings): Generator<Weights> {
  const { pruneRounds = Infinity, pruneWeights, trainSteps, last } = settings;
  let weights = withoutZeros(trained);
  yield weights;
  for (let round = 0; round < pruneRounds; round++) {
    const spare = sparePlaces(weights);
    if (spare.length === 0) return;
    const lightest = spare.slice(0, pruneWeights ?? Math.ceil(TLNET.prunedShare * spare.length));
    const steps = Math.ceil(TLNET.stepsARound * trainSteps);
    weights = withoutZeros(train(trainer, normalised(without(weights, lightest)), steps, last));
    yield weights;
  }
}

export function keepHeaviest(weights: Weights, count: number): Weights {
  return normalised(without(weights, placesOf(weights).slice(0, -count)));
}

/** Removes each weight, the lightest first, unless the network then does worse on its training traces. */
export function pruneGreedily({ backend, scores }: Trainer, trained: Weights, softness: Softness): Weights {
  const costOf = (weights: Weights): number => {
    const outputs = backend.outputs(normalised(weights), softness, [...scores.keys()]);
    return sum(scores.filter((score, i) => score > 0 !== outputs[i] > 0).map(Math.abs));
  };
  let weights = trained;
  const allowed = costOf(weights);
  for (const place of placesOf(trained)) {
    const smaller = without(weights, [place]);
    if (placesOf(smaller).length > 0 && costOf(smaller) <= allowed) weights = smaller;
  }
  return normalised(weights);
}
