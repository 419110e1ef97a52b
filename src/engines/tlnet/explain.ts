import { sampleOf, stepCount } from "../../learn/sample.ts";
import type { Task } from "../../learn/task.ts";
import { type Random, seededRandom } from "../../random.ts";
import { backendFactory } from "./backends.ts";
import { literalsOf, type Network, networkOf, type Predicate, type Structure, structureOf } from "./clauses.ts";
import { listFeatures } from "./features.ts";
import { type Candidate, candidatesOf, narrowed } from "./filter.ts";
import { inputsOf, thinned } from "./inputs.ts";
import { mapWeights, normalised, type Softness, sum } from "./network.ts";
import { lowest, Objective } from "./objective.ts";
import { keepHeaviest, pruneGreedily, pruningRounds, withoutZeros } from "./pruning.ts";
import { repair, withTunedThresholds } from "./repair.ts";
import { type Settings, SOUND } from "./settings.ts";
import { randomWeights, type Trainer, train } from "./training.ts";
import { TruthTable } from "./truth-table.ts";
import { withoutVacuousClauses } from "./vacuous.ts";

/** Larger data is sampled down to about so many steps, but not below so many traces. */
const SAMPLE = { steps: 600_000, fewest: 200, most: 4000 };
const BATCH_SIZE = 96;
const REFIT_STEPS = 30;
/** A literal that the formula needs stays visible in it. */
const LEAST_FINAL_WEIGHT = 0.01;

export interface Explanation {
  readonly network: Network;
  readonly softness: Softness;
  /** On all the task's examples. */
  readonly objective: Objective;
}

interface Run {
  readonly task: Task;
  readonly settings: Settings;
  readonly objective: Objective;
  readonly random: Random;
  /** Hears of each formula that pruning and repair pass through. */
  onVisit(structure: Structure, cost: number): void;
}

function visit({ objective, onVisit }: Run, structure: Structure): void {
  onVisit(structure, objective.table.costOf(structure));
}

function trainerOf({ task, settings, random }: Run, predicates: readonly Predicate[]): Trainer {
  const formulas = predicates.map(({ formula }) => formula);
  const inputs = task.examples.map(({ trace }) => thinned(inputsOf(formulas, trace, task.vocabulary)));
  const scores = task.examples.map(({ weight }) => weight);
  return {
    backend: backendFactory(settings.backend)(inputs),
    scores,
    batchSize: BATCH_SIZE,
    loss: settings.loss,
    random,
  };
}

/** The training and pruning of the paper's Algorithm 1, or a baseline's pruning in place of its loop. */
function trainAndPrune(run: Run, predicates: readonly Predicate[]): Network {
  const { settings, objective, random } = run;
  const { baseline, trainSteps, first, last, closing } = settings;
  const trainer = trainerOf(run, predicates);
  let trained = train(trainer, randomWeights(predicates.length, random), trainSteps, first, last);
  if (closing) trained = train(trainer, trained, Math.ceil(trainSteps / 2), last, closing);
  if (baseline === "greedy") return { predicates, weights: pruneGreedily(trainer, withoutZeros(trained), last) };
  if (baseline) return { predicates, weights: keepHeaviest(trained, baseline === "top-3" ? 3 : 5) };
  if (!settings.uses("pruning")) return { predicates, weights: withoutZeros(trained) };
  const networks: Network[] = [];
  for (const [sometime, always] of pruningRounds(trainer, trained, settings)) {
    // A matrix sums to 1 even where the data needs no such half.
    const choices = [
      [sometime, always],
      [sometime, []],
      [[], always],
    ].map((weights) => withoutVacuousClauses({ predicates, weights }));
    networks.push(lowest(choices, (network) => objective.rate(structureOf(network))));
    visit(run, structureOf(networks[networks.length - 1]));
  }
  return lowest(networks, (network) => objective.rate(structureOf(network)));
}

function attempt(run: Run, inputs: readonly Candidate[], candidates: readonly Candidate[]): Network {
  const network = trainAndPrune(run, inputs);
  if (!run.settings.uses("repair")) return network;
  const structure = repair(
    structureOf(withoutVacuousClauses(network)),
    literalsOf(candidates),
    literalsOf(inputs),
    run.objective,
  );
  visit(run, structure);
  return networkOf(structure);
}

/** The filter can drop a predicate that matters only beside another, so a formula that errs gets a rival without it. */
function bestAttempt(run: Run, candidates: readonly Candidate[]): Network {
  const { settings, objective } = run;
  const [unfiltered, filtered] = [
    candidates,
    candidates.filter(({ similarity }) => similarity <= settings.similarity),
  ].map((some) => narrowed(some, settings.width, objective.table));
  if (!settings.uses("filter") || filtered.length === 0) return attempt(run, unfiltered, candidates);
  const network = attempt(run, filtered, candidates);
  const errs = objective.table.costOf(structureOf(network)) > objective.price;
  if (!errs || unfiltered.every((candidate) => filtered.includes(candidate))) return network;
  return lowest([network, attempt(run, unfiltered, candidates)], (each) => objective.rate(structureOf(each)));
}

/** Learns the importance of the literals of a finished structure. */
function refitted(run: Run, structure: Structure, softness: Softness): Network {
  const { predicates, weights } = networkOf(structure);
  if (weights.every((matrix) => matrix.flat().filter(Boolean).length <= 1)) return { predicates, weights };
  const trained = train(trainerOf(run, predicates), weights, REFIT_STEPS, run.settings.first, softness);
  return {
    predicates,
    weights: normalised(mapWeights(trained, (weight) => weight && Math.max(LEAST_FINAL_WEIGHT, weight))),
  };
}

export function explain(whole: Task, settings: Settings, onVisit: Run["onVisit"]): Explanation {
  const affordable = Math.floor((SAMPLE.steps * whole.examples.length) / stepCount(whole.examples));
  const examples = sampleOf(whole.examples, Math.max(SAMPLE.fewest, Math.min(SAMPLE.most, affordable)));
  const objectiveOn = (some: Task["examples"]): Objective =>
    new Objective(new TruthTable(some), sum(some.map(({ count }) => count)), settings);
  const task = { ...whole, examples };
  const run = { task, settings, objective: objectiveOn(examples), random: seededRandom(settings.seed ?? 0), onVisit };
  const objective = examples === whole.examples ? run.objective : objectiveOn(whole.examples);
  const softness = settings.uses("sharpening") ? SOUND : settings.last;
  const candidates = candidatesOf(listFeatures(task, settings.maxQuantifiers), run.objective.table);
  const network = candidates.length > 0 ? bestAttempt(run, candidates) : networkOf([[], []]);
  if (!settings.uses("repair")) return { network, softness, objective };
  return {
    network: refitted(run, withTunedThresholds(structureOf(network), objective), softness),
    softness,
    objective,
  };
}
