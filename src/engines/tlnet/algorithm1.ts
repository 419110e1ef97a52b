// Algorithm 1 of the TLNet paper (Yuasa, Sreenivas and Tran), with none of the default method's departures.

import { sum } from "../../arithmetic.ts";
import { seededRandom } from "../../random.ts";
import type { Task } from "../../task/task.ts";
import { TLNET } from "../../tuning.ts";
import { openBackend } from "./backends.ts";
import { networkOf, type Predicate } from "./clauses.ts";
import type { Explanation } from "./explain.ts";
import { listFeatures } from "./features.ts";
import { profiled, profileOf, similarityOf, unnarrowed } from "./filter.ts";
import { inputsOf } from "./inputs.ts";
import { mapWeights, normalised, type Weights } from "./network.ts";
import { Objective } from "./objective.ts";
import { sparePlaces, without } from "./pruning.ts";
import type { Settings } from "./settings.ts";
import { LEAST_WEIGHT, PLAIN_WEIGHTS, randomWeights, type Trainer, train } from "./training.ts";
import { TruthTable } from "./truth-table.ts";

/** Training holds a weight that would be 0 at the least weight, give or take the renormalising. */
const ZERO = 10 * LEAST_WEIGHT;

/** Each example's label, times the number of identical traces that it stands for. The paper has no scores. */
const labelCounts = ({ examples }: Task): number[] => examples.map(({ weight, count }) => Math.sign(weight) * count);

function filteredPredicates(task: Task, settings: Settings, table: TruthTable): readonly Predicate[] {
  const features = listFeatures(task, settings.maxQuantifiers);
  // The features of plans are not the user's, and most of them repeat another.
  const predicates: readonly Predicate[] =
    task.vocabulary.kind === "plans"
      ? profiled(features, table, false)
      : features.map((formula) => ({ formula, size: 1 }));
  const labels = labelCounts(task);
  const passes = ({ formula }: Predicate): boolean =>
    similarityOf(profileOf(formula, table), labels) <= settings.similarity;
  return unnarrowed(settings.uses("filter") ? predicates.filter(passes) : predicates, task.vocabulary);
}

/** Every step of every trace takes part in each step of training. */
function fullBatchTrainer(task: Task, settings: Settings, predicates: readonly Predicate[]): Trainer {
  const formulas = predicates.map(({ formula }) => formula);
  const inputs = task.examples.map(({ trace }) => inputsOf(formulas, trace, task.vocabulary));
  const scores = labelCounts(task);
  const traces = sum(scores.map(Math.abs));
  const { zeta, lambdaTemporal, lambdaDisjunctive } = settings.loss;
  return {
    backend: openBackend(settings.backend, inputs),
    scores,
    batchSize: Infinity,
    // The paper sums over the traces where the trainer takes their mean, so its whole loss is divided by their number.
    loss: { zeta, lambdaTemporal: lambdaTemporal / traces, lambdaDisjunctive: lambdaDisjunctive / traces },
    coordinates: PLAIN_WEIGHTS,
    random: seededRandom(settings.seed ?? 0),
  };
}

function prunedWeights(trainer: Trainer, width: number, settings: Settings): Weights {
  const {
    trainSteps,
    last,
    pruneRounds = TLNET.paperPruning.rounds,
    pruneWeights = TLNET.paperPruning.weights,
  } = settings;
  const optimised = (start: Weights): Weights =>
    normalised(mapWeights(train(trainer, start, trainSteps, last), (weight) => (weight < ZERO ? 0 : weight)));
  let weights = optimised(randomWeights(width, trainer.random));
  for (let round = 0; settings.uses("pruning") && round < pruneRounds; round++) {
    const smallest = sparePlaces(weights).slice(0, pruneWeights);
    if (smallest.length === 0) break;
    weights = optimised(normalised(without(weights, smallest)));
  }
  return weights;
}

export function algorithm1(task: Task, settings: Settings): Explanation {
  const objective = new Objective(new TruthTable(task.examples), settings);
  const predicates = filteredPredicates(task, settings, objective.table);
  if (predicates.length === 0) return { network: networkOf([[], []]), softness: settings.last, objective };
  const weights = prunedWeights(fullBatchTrainer(task, settings, predicates), predicates.length, settings);
  return { network: { predicates, weights }, softness: settings.last, objective };
}
