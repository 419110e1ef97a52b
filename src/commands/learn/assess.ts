// Cross-validation of the whole procedure: each fold is held out in turn, and search, pick and scorecard are made anew
// without it.
import type { Dataset } from "../../logic/dataset.ts";
import { satisfies } from "../../logic/evaluate.ts";
import { classLabelsOf, isScored, weighsEvenly } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";
import { seededRandom } from "../../random.ts";
import { decide } from "../../result/decide.ts";
import type { Assessment } from "../../result/result.ts";
import type { Task } from "../../task/task.ts";
import { LEARN } from "../../tuning.ts";
import { type Contest, prefersScorecard, trialsOfChoice } from "../../validation/choice.ts";
import type { Split } from "../../validation/split.ts";
import { balancedAccuracyOf, intervalOf, pValueOf, standardErrorOf, type Trial } from "../../validation/statistics.ts";
import { type Question, questionsOf, type Run, searchAll, shareOfTime } from "./questions.ts";
import type { Terms } from "./terms.ts";
import { inOrder } from "./threads.ts";

/** Gives a trace the number of a label. */
type Labeller = (trace: Trace) => number;

function labellerOf(questions: readonly Question[], dataset: Dataset): Labeller {
  const picks = questions.flatMap(({ label, selection, outcome }) => {
    const pick = selection.pick(outcome);
    return pick ? [[label as string, { formula: pick.formula, train: pick.metrics }] as const] : [];
  });
  if (picks.length === 0) return () => -1;
  if (isScored(dataset.train)) return (trace) => (satisfies(picks[0][1].formula, trace) ? 0 : 1);
  const [classes, labels] = [new Map(picks), classLabelsOf(dataset)];
  return (trace) => labels.indexOf(decide(classes, trace, dataset.vocabulary).label);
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
  readonly labelOf: Labeller;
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
  const part = trainingPart(dataset, split, fold);
  const questions = questionsOf(part, run.options);
  const labels = classLabelsOf(dataset);
  for (const { label, selection } of questions) {
    selection.offerComparisons(terms.comparisons[fold + 1]?.[label === undefined ? 0 : labels.indexOf(label)] ?? []);
  }
  await searchAll(questions, { ...run, budget: (run.budget * LEARN.validationShare) / split.turns }, shared);
  const needsMore = questions.some((each) =>
    isStarved(
      each,
      main.find(({ label }) => label === each.label),
    ),
  );
  if (needsMore && run.budget === Infinity) return undefined;
  if (needsMore) await searchAll(questions, run, shared);
  const isSpent = needsMore && questions.some(({ outcome }) => outcome.stop === "budget");
  return { labelOf: labellerOf(questions, dataset), isSpent };
}

function trialsOf({ rows, folds, groups, turns }: Split, labelOf: (row: number) => number): Trial[] {
  return rows.flatMap(({ label }, row) =>
    folds[row] < turns ? { actual: label, given: labelOf(row), fold: folds[row], group: groups[row] } : [],
  );
}

/**
 * The formulas' trials, unless they have lost or run out of time. A fold that is still to do is credited with the `fitted`
 * answers, from formulas that were learned from it, which no held-out run can be expected to beat.
 */
async function formulaTrials(
  learned: Learned,
  fitted: readonly Trial[],
  hasLost: (formulas: readonly Trial[]) => boolean,
  run: Run,
): Promise<Trial[] | "lost" | "unfinished"> {
  const { rows, folds, turns } = learned.split;
  const heldOut = rows.filter((_, row) => folds[row] < turns);
  let trials = [...fitted];
  if (hasLost(trials)) return "lost";
  const isLate = (): boolean => performance.now() >= run.deadline;
  if (isLate()) return "unfinished";
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, run.signal ?? controller.signal]);
  const quiet = { ...run, signal, improved: () => {}, onProgress: undefined };
  const start = (fold: number, shared?: Task): Promise<FoldAnswer | undefined> =>
    learnWithout(fold, learned, { ...quiet, deadline: shareOfTime(run, turns - fold) }, shared);
  let [fold, spent] = [0, 0];
  try {
    for await (const answer of inOrder(run, turns, start)) {
      if (signal.aborted || !answer) return "unfinished";
      const { labelOf, isSpent } = answer;
      trials = trials.map((trial, i) => (trial.fold === fold ? { ...trial, given: labelOf(heldOut[i].trace) } : trial));
      fold++;
      run.onProgress?.({ phase: "cross-validation", fraction: fold / turns });
      if (fold < turns && hasLost(trials)) return "lost";
      if (isSpent && ++spent === LEARN.mostSpentFolds) return trials.filter((trial) => trial.fold < fold);
      if (fold < turns && isLate()) return "unfinished";
    }
  } finally {
    controller.abort();
  }
  return trials;
}

export interface Learned {
  readonly dataset: Dataset;
  readonly questions: readonly Question[];
  readonly split: Split;
  readonly terms: Terms;
}

/** Chooses between the formulas and the scorecard, and says what to expect of the choice. Undefined if interrupted. */
export async function assess(learned: Learned, run: Run): Promise<Omit<Assessment, "scorecard"> | undefined> {
  const { dataset, questions, split, terms } = learned;
  if (split.turns === 0) return { classifier: "formulas" };
  const scorecard = terms.scorecard && trialsOf(split, (row) => terms.heldOut[row]);
  const labelOf = labellerOf(questions, dataset);
  const fitted = trialsOf(split, (row) => labelOf(split.rows[row].trace));
  const contestOf = (formulas: readonly Trial[]): Contest | undefined =>
    scorecard && split.rows.length >= LEARN.fewestForScorecard
      ? { fitted, formulas, scorecard, isSingle: questions.length === 1 }
      : undefined;
  const hasLost = (formulas: readonly Trial[]): boolean => {
    const contest = contestOf(formulas);
    return contest !== undefined && prefersScorecard(contest);
  };
  const outcome = await formulaTrials(learned, fitted, hasLost, run);
  if (run.signal?.aborted) return undefined;
  if (outcome === "unfinished") return { classifier: "formulas" };
  const formulas = outcome === "lost" ? undefined : outcome;
  const contest = formulas && contestOf(formulas);
  const trials = contest ? trialsOfChoice(contest) : ((formulas ?? scorecard) as Trial[]);
  const pValue = pValueOf(trials);
  return {
    classifier: !formulas || hasLost(formulas) ? "scorecard" : "formulas",
    estimatedAccuracy: balancedAccuracyOf(trials),
    estimatedInterval: intervalOf(trials),
    significant: pValue <= LEARN.significance,
    validation: {
      folds: new Set(split.folds).size,
      by: split.by,
      heldOut: trials.length,
      ...(formulas && { formulas: balancedAccuracyOf(formulas) }),
      ...(scorecard && { scorecard: balancedAccuracyOf(scorecard) }),
      chance: 1 / new Set(trials.map(({ actual }) => actual)).size,
      pValue,
    },
  };
}
