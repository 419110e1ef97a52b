// Cross-validation of the whole procedure: what the formulas and the scorecard make of traces that they were learned without.
import type { Dataset } from "../../logic/dataset.ts";
import { satisfies } from "../../logic/evaluate.ts";
import { classLabelsOf, isScored } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";
import { decide } from "../../result/decide.ts";
import type { Assessment } from "../../result/result.ts";
import { LEARN } from "../../tuning.ts";
import { type Contest, prefersScorecard, trialsOfChoice } from "../../validation/choice.ts";
import type { Split } from "../../validation/split.ts";
import { balancedAccuracyOf, intervalOf, pValueOf, type Trial } from "../../validation/statistics.ts";
import type { Folds, Learned } from "./folds.ts";
import { picksOf, type Question, type Run } from "./questions.ts";

/** Gives a trace the number of a label. */
function labellerOf(questions: readonly Question[], dataset: Dataset): (trace: Trace) => number {
  const picks = picksOf(questions);
  const [first] = picks.values();
  if (!first) return () => -1;
  if (isScored(dataset.train)) return (trace) => (satisfies(first.formula, trace) ? 0 : 1);
  const labels = classLabelsOf(dataset);
  return (trace) => labels.indexOf(decide(picks, trace, dataset.vocabulary).label);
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
  { answerOf }: Folds,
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
  let [fold, spent] = [0, 0];
  while (fold < turns) {
    const answer = await answerOf(fold);
    if (run.signal?.aborted || !answer) return "unfinished";
    const labelOf = labellerOf(answer.questions, learned.dataset);
    trials = trials.map((trial, i) => (trial.fold === fold ? { ...trial, given: labelOf(heldOut[i].trace) } : trial));
    fold++;
    run.onProgress?.({ phase: "cross-validation", fraction: fold / turns });
    if (fold < turns && hasLost(trials)) return "lost";
    if (answer.isSpent && ++spent === LEARN.mostSpentFolds) return trials.filter((trial) => trial.fold < fold);
    if (fold < turns && isLate()) return "unfinished";
  }
  return trials;
}

/** Chooses between the formulas and the scorecard, and says what to expect of the choice. Undefined if interrupted. */
export async function assess(
  learned: Learned,
  folds: Folds,
  run: Run,
): Promise<Omit<Assessment, "scorecard"> | undefined> {
  const { dataset, questions, split } = learned;
  if (split.turns === 0) return { classifier: "formulas" };
  const { card, heldOut } = await learned.terms;
  const scorecard = card && trialsOf(split, (row) => heldOut[row]);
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
  const outcome = await formulaTrials(learned, folds, fitted, hasLost, run);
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
