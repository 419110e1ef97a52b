// Learns the formulas anew without each fold that is held out.
import type { Dataset } from "../../logic/dataset.ts";
import { isScored, weighsEvenly } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";
import { seededRandom } from "../../random.ts";
import type { ScorecardDetails } from "../../scorecard/unit-shape.ts";
import { LEARN, NESTED_RULES } from "../../tuning.ts";
import type { Split } from "../../validation/split.ts";
import { standardErrorOf } from "../../validation/statistics.ts";
import { type Question, questionsOf, type Run, searchAll, shareOfTime } from "./questions.ts";
import { awaitComparisons } from "./terms.ts";
import { inOrder } from "./threads.ts";

/** What is being made of all the training traces. */
export interface Learned {
  readonly dataset: Dataset;
  readonly questions: readonly Question[];
  readonly split: Split;
  readonly terms: Promise<ScorecardDetails>;
  /** Settles once the questions have their picks. */
  readonly searched: Promise<void>;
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
  { dataset, split, terms, searched, questions: main }: Learned,
  run: Run,
  isBeside: boolean,
): Promise<FoldAnswer | undefined> {
  const questions = questionsOf(trainingPart(dataset, split, fold), run.options);
  awaitComparisons(questions, dataset, terms, fold + 1);
  const byLabel = new Map(main.map((question) => [question.label, question]));
  if (main.length > NESTED_RULES.manyLabels) {
    await searched;
    for (const each of questions) each.skipsNested = !byLabel.get(each.label)?.selection.hasNested;
  }
  await searchAll(questions, { ...run, budget: (run.budget * LEARN.validationShare) / split.turns }, isBeside);
  await searched;
  if (!questions.some((each) => isStarved(each, byLabel.get(each.label)))) return { questions, isSpent: false };
  if (run.budget === Infinity) return undefined;
  await searchAll(questions, run, isBeside);
  return { questions, isSpent: questions.some(({ outcome }) => outcome.stop === "budget") };
}

export interface Folds {
  /** To be asked in the order of the folds. */
  answerOf(fold: number): Promise<FoldAnswer | undefined>;
  /** Ends the searches that are under way. */
  close(): void;
}

/** Threads that the main searches leave free begin the first folds at once, though these may turn out to be needless. */
export function openFolds(learned: Learned, run: Run): Folds {
  const { turns } = learned.split;
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, run.signal ?? controller.signal]);
  const quiet = { ...run, signal, improved: () => {}, onProgress: undefined };
  const threads = run.runner.capacity();
  const isEarly = turns > 0 && run.sideBySide() && learned.questions.length < threads;
  const start = (fold: number, isBeside: boolean): Promise<FoldAnswer | undefined> =>
    learnWithout(fold, learned, { ...quiet, deadline: shareOfTime(run, turns - fold) }, isBeside);
  const answerOf = inOrder(run, turns, start, { isBeside: isEarly, ahead: threads - 1 });
  // A failure is raised when the answer is asked for.
  if (isEarly) answerOf(0).catch(() => {});
  return { answerOf, close: () => controller.abort() };
}
