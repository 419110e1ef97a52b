import { LEARN_OPTIONS, type LearnOptions, refuseIdleLearnOptions } from "../../engines/options.ts";
import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { hasLoops } from "../../logic/lasso.ts";
import { pickOptions, validateOptions } from "../../option-table.ts";
import type { Assessment, Result } from "../../result/result.ts";
import { openExecution } from "../../run/open-execution.ts";
import { startBaseline } from "../../select/start-baseline.ts";
import { budgetOf } from "../../task/bounds.ts";
import { RUN_CONTROL, type RunControl } from "../../task/run-control.ts";
import { LEARN, TOP } from "../../tuning.ts";
import { splitOf } from "../../validation/split.ts";
import { pause } from "../../work-meter.ts";
import { assess } from "./assess.ts";
import { explainOtherwise } from "./explanations.ts";
import { extrasOf } from "./extras.ts";
import { openFolds } from "./folds.ts";
import { kindOf } from "./kinds.ts";
import { proposerFor } from "./nested.ts";
import { questionsOf, type Run, searchAll } from "./questions.ts";
import { resultOf } from "./result-of.ts";
import { awaitComparisons, learnTerms, scorecardOf } from "./terms.ts";
import { threadsOf } from "./threads.ts";

/**
 * Learns formulas that separate the positive training traces from the negative ones, or one for each label. By default
 * it also fits a scorecard, and measures both by cross-validation.
 */
export async function learn(data: Dataset, given: LearnOptions & RunControl = {}): Promise<Result> {
  validateOptions<LearnOptions>(LEARN_OPTIONS, given, RUN_CONTROL);
  const wanted = pickOptions<LearnOptions>(LEARN_OPTIONS, given);
  const [dataset, options] = kindOf(wanted, data.vocabulary).prepared?.(data, wanted) ?? [data, wanted];
  refuseIdleLearnOptions(options);
  if (options.resume && options.out === undefined) {
    throw new InputError("--resume needs the --out file of the run to go on with");
  }
  const start = performance.now();
  const time = 1000 * (options.timeout ?? Infinity);
  const wantsOthers = (options.top ?? 1) > 1;
  const after = (share: number): number => start + share * time * (wantsOthers ? 1 - TOP.time : 1);
  const questions = questionsOf(dataset, options);
  const tasks = questions.map(({ selection }) => selection.built.task);
  const extras = extrasOf(questions[0].selection, options, hasLoops(dataset));
  let assessment: Assessment = { classifier: "formulas" };
  const resultSoFar = (): Result => resultOf(dataset, options.engine ?? "auto", questions, assessment);
  const propose = extras.nested ? await proposerFor(dataset, options, questions.length) : undefined;
  const execution = await openExecution(options, tasks, resultSoFar);
  const threads = threadsOf(dataset, options, execution.runner);
  const { signal, onProgress } = given;
  const budget = budgetOf(tasks[0], options.timeout);
  const run: Run = {
    ...threads,
    options,
    improved: execution.improved,
    propose,
    signal,
    onProgress,
    budget,
    deadline: after(1),
  };
  const finish = async (isAssessed: boolean): Promise<Result> => {
    if (wantsOthers) await explainOtherwise(questions, extras, { ...run, deadline: start + time });
    const isInterrupted = !isAssessed || (wantsOthers && signal?.aborted);
    return execution.finish({ ...resultSoFar(), ...(isInterrupted && { stop: "interrupted" }) });
  };
  try {
    given.onStart?.();
    if (!extras.comparisons && extras.maxTerms + extras.folds === 0) {
      await searchAll(questions, run);
      return await finish(true);
    }
    if (extras.folds > 0) for (const each of questions) each.startBaseline = startBaseline(each.selection.dataset);
    const split = splitOf(dataset, extras.folds, options.seed);
    if (extras.folds > 0 && split.turns === 0) assessment = { ...assessment, unmeasured: true };
    const terms = learnTerms(
      dataset,
      extras,
      split,
      { ...run, deadline: after(LEARN.termsTime) },
      run.aside ?? run.runner,
    );
    awaitComparisons(questions, dataset, terms, 0);
    // Terms that are learned aside only have to be handed over.
    await (run.aside ? pause() : terms);
    const searched = searchAll(questions, {
      ...run,
      deadline: after(split.turns > 0 ? 1 / (1 + LEARN.validationShare) : 1),
    });
    const carded = terms.then(async ({ card }) => {
      const scorecard = card && (await scorecardOf(card, dataset));
      assessment = { ...(scorecard && { scorecard }), ...assessment };
    });
    const learned = { dataset, questions, split, terms, searched };
    const folds = openFolds(learned, run);
    const verdict = await Promise.all([carded, searched])
      .then(() => assess(learned, folds, run))
      .finally(folds.close);
    assessment = { ...assessment, ...verdict };
    return await finish(verdict !== undefined);
  } finally {
    await execution.close();
  }
}
