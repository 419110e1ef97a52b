// Learns the formulas anew without each fold that is held out.
import type { Dataset } from "../../logic/dataset.ts";
import { classLabelsOf, isScored, weighsEvenly } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";
import { seededRandom } from "../../random.ts";
import type { Task } from "../../task/task.ts";
import { LEARN, NESTED_RULES } from "../../tuning.ts";
import type { Split } from "../../validation/split.ts";
import { standardErrorOf } from "../../validation/statistics.ts";
import { type Question, questionsOf, type Run, searchAll, shareOfTime } from "./questions.ts";
import type { Terms } from "./terms.ts";
import { inOrder } from "./threads.ts";

/** What was made of all the training traces. */
export interface Learned {
  readonly dataset: Dataset;
  readonly questions: readonly Question[];
  readonly split: Split;
  readonly terms: Terms;
}

/** The training traces without a fold's problems. Of very many, a random part teaches as much. */
function trainingPart(dataset: Dataset, { rows, folds, by }: Split, fold: number): Dataset {
  const keyOf = (trace: Trace): unknown => (by === "problem" ? (trace.problem ?? trace) : trace);
  const heldOut = new Set(rows.filter((_, i) => folds[i] === fold).map(({ trace }) => keyOf(trace)));
  const [dealt, random] = [new Set(rows.map(({ trace }) => trace)), seededRandom(fold)];
  const share = LEARN.mostInAFold / dataset.train.length;
  const train = dataset.train.filter((trace) => !heldOut.has(keyOf(trace)) && (dealt.has(trace) || random() < share));
  return { ...dataset, train: isScored(train) && weighsEvenly(dataset.train) ? evened(train) : train, test: undefined };
}

/** Sides that weighed the same in the whole do so in the part. */
function evened(traces: readonly Trace[]): Trace[] {
  const totalOf = (sign: number): number => traces.reduce((sum, { score = 0 }) => sum + Math.max(0, sign * score), 0);
  const [positive, negative] = [totalOf(1), totalOf(-1)];
  return traces.map((trace) =>
    trace.score && trace.score < 0 ? { ...trace, score: (trace.score * positive) / negative } : trace,
  );
}

/** Whether a fold's search ran out before it fitted its traces nearly as well as the main search fitted all of them. */
function isStarved(fold: Question, main?: Question): boolean {
  const { selection, outcome } = fold;
  if (!main || !selection.kind.isAllOrNothing || !["budget", "timeout"].includes(outcome.stop)) return false;
  const [own, whole] = [fold, main].map((each) => each.selection.pick(each.outcome)?.metrics.balancedAccuracy ?? 0);
  return whole - own > LEARN.starvedErrors * standardErrorOf(own, selection.dataset.train.length);
}

interface FoldAnswer {
  readonly questions: readonly Question[];
  /** It was given the whole budget, and spent it. */
  readonly isSpent: boolean;
}

/**
 * A fold that starves on its share of the budget gets all of it, as the main search did. Time cannot be made up for, so
 * one that starves under a timeout has no answer.
 */
async function learnWithout(
  fold: number,
  { dataset, split, terms, questions: main }: Learned,
  run: Run,
  shared?: Task,
): Promise<FoldAnswer | undefined> {
  const questions = questionsOf(trainingPart(dataset, split, fold), run.options);
  const labels = classLabelsOf(dataset);
  for (const { label, selection } of questions) {
    selection.offerComparisons(terms.comparisons[fold + 1]?.[label === undefined ? 0 : labels.indexOf(label)] ?? []);
  }
  const byLabel = new Map(main.map((question) => [question.label, question]));
  if (main.length > NESTED_RULES.manyLabels)
    for (const each of questions) each.skipsNested = !byLabel.get(each.label)?.selection.hasNested;
  await searchAll(questions, { ...run, budget: (run.budget * LEARN.validationShare) / split.turns }, shared);
  if (!questions.some((each) => isStarved(each, byLabel.get(each.label)))) return { questions, isSpent: false };
  if (run.budget === Infinity) return undefined;
  await searchAll(questions, run, shared);
  return { questions, isSpent: questions.some(({ outcome }) => outcome.stop === "budget") };
}

/** In the order of the folds. The searches that are under way end once no more answers are asked for. */
export async function* foldAnswers(learned: Learned, run: Run): AsyncGenerator<FoldAnswer | undefined> {
  const { turns } = learned.split;
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, run.signal ?? controller.signal]);
  const quiet = { ...run, signal, improved: () => {}, onProgress: undefined };
  try {
    yield* inOrder(run, turns, (fold, shared) =>
      learnWithout(fold, learned, { ...quiet, deadline: shareOfTime(run, turns - fold) }, shared),
    );
  } finally {
    controller.abort();
  }
}
