// What one run of a learner says to each table of a comparison.
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import { verdictsOf } from "../../logic/metrics.ts";
import { labelsToLearn, withPositive } from "../../logic/scoring.ts";
import type { Entry } from "../../result/result.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { requireTwoClasses } from "../../task/build-task.ts";
import type { RunControl } from "../../task/run-control.ts";
import { learn } from "../learn/learn.ts";
import type { LearnerRun } from "./comparison.ts";

/** The two-class question of one table. */
export interface TableQuestion {
  readonly label?: string;
  readonly dataset: Dataset;
}

export interface Answer {
  readonly run: LearnerRun;
  readonly formula: Formula;
  /** On each test trace. */
  readonly verdicts: readonly boolean[];
}

export type RunOptions = LearnOptions & RunControl & { readonly seed: number };

export function questionsIn(dataset: Dataset): TableQuestion[] {
  const labels = labelsToLearn(dataset);
  // As keys, the labels take the order of a result's classes, in which 2 comes before 10.
  const byLabel = Object.fromEntries(labels.map((label) => [label, { label, dataset: withPositive(dataset, label) }]));
  const questions = labels.length > 0 ? Object.values(byLabel) : [{ dataset }];
  for (const question of questions) requireTwoClasses(question.dataset);
  return questions;
}

/** One run answers all questions, and each gets an equal share of its time. */
export function secondsEach(start: number, questions: readonly TableQuestion[]): number {
  return (performance.now() - start) / 1000 / questions.length;
}

/** Undefined if interrupted. The test traces measure the formulas, so the run makes no estimate and no scorecard. */
export async function formulaAnswers(
  dataset: Dataset,
  questions: readonly TableQuestion[],
  options: RunOptions,
): Promise<Answer[] | undefined> {
  const start = performance.now();
  const result = await learn(dataset, { ...options, maxTerms: 0, folds: 0 });
  const seconds = secondsEach(start, questions);
  if (result.stop === "interrupted") return undefined;
  return questions.map(({ label }) => {
    const best = (label === undefined ? result : result.classes?.[label])?.best as Entry;
    const formula = parseFormula(best.formula, dataset.vocabulary);
    return { run: { seed: options.seed, seconds, best }, formula, verdicts: verdictsOf(formula, dataset.test ?? []) };
  });
}
