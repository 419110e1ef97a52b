import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { hasLoops } from "../../logic/lasso.ts";
import { isScored } from "../../logic/scoring.ts";
import { pickOptions, validateOptions } from "../../option-table.ts";
import { FORMAT_VERSION } from "../../result/result.ts";
import { summarise } from "../../result/summary.ts";
import { RUN_CONTROL, type RunControl } from "../../task/run-control.ts";
import { type Answer, formulaAnswers, questionsIn, type RunOptions } from "./answers.ts";
import { cardAnswers } from "./card-answers.ts";
import type { Comparison } from "./comparison.ts";
import { withTestPart } from "./hold-out.ts";
import { COMPARE_OPTIONS, type CompareOptions, learnersOf, optionsFor, SCORECARD } from "./options.ts";
import { openComparisonFile } from "./save.ts";
import { tabulate } from "./tabulate.ts";

const NO_CARD = "no scorecard was fitted: the data and the options allow no term, or --timeout came first";

/**
 * For each learner and seed, an answer to each question; and the seeds that all learners finished. A learner that has no
 * answer is left out.
 */
async function runSeeds(
  learners: readonly string[],
  options: CompareOptions & { readonly seeds: number },
  { signal, onProgress: report }: RunControl,
  answer: (learner: string, options: RunOptions) => Promise<Answer[] | undefined>,
): Promise<{ answers: Map<string, Answer[][]>; finished: number[] }> {
  const answers = new Map(learners.map((learner): [string, Answer[][]] => [learner, []]));
  const finished: number[] = [];
  while (finished.length < options.seeds) {
    const seed = ((options.seed ?? 0) + finished.length) % 2 ** 31;
    for (const [learner, runs] of answers) {
      const fraction = (finished.length + learners.indexOf(learner) / learners.length) / options.seeds;
      const onProgress: RunControl["onProgress"] =
        report && ((progress) => report({ ...progress, phase: `${learner}, seed ${seed}`, fraction }));
      const run =
        !signal?.aborted && (await answer(learner, { ...optionsFor(learner, options), seed, signal, onProgress }));
      if (run) runs.push(run);
      else if (signal?.aborted) return { answers, finished };
      else answers.delete(learner);
    }
    finished.push(seed);
  }
  return { answers, finished };
}

/** Runs each learner with each seed, and measures them alike. If interrupted, it keeps the seeds that all finished. */
export async function compare(given: Dataset, settings: CompareOptions & RunControl = {}): Promise<Comparison> {
  validateOptions<CompareOptions>(COMPARE_OPTIONS, settings, RUN_CONTROL);
  const options = pickOptions<CompareOptions>(COMPARE_OPTIONS, settings);
  const { seeds = 3, seed: firstSeed = 0, out } = options;
  const learners = learnersOf(options, hasLoops(given));
  // A wrong path must not cost the user the whole run.
  const save = out === undefined ? undefined : await openComparisonFile(out);
  // Data of one class is refused as that, and not for having too few traces to hold out.
  questionsIn(given);
  const dataset = withTestPart(given, firstSeed);
  if (!isScored(dataset.test ?? []) && dataset.test?.every(({ label }) => label === undefined)) {
    throw new InputError("a comparison needs test traces with labels or scores", { file: dataset.origin?.path });
  }
  const questions = questionsIn(dataset);
  const { answers, finished } = await runSeeds(learners, { ...options, seeds }, settings, (learner, own) =>
    (learner === SCORECARD ? cardAnswers : formulaAnswers)(dataset, questions, own),
  );
  if (answers.size === 0) throw new InputError(NO_CARD, { file: dataset.origin?.path });
  const tables = (finished.length > 0 ? questions : []).map(({ label, dataset: sided }, question) => {
    const own = (runs: Answer[][]): Answer[] => runs.slice(0, finished.length).map((run) => run[question]);
    const table = tabulate(sided, new Map([...answers].map(([learner, runs]) => [learner, own(runs)])));
    return label === undefined ? table : { label, ...table };
  });
  const comparison: Comparison = {
    version: FORMAT_VERSION,
    kind: "comparison",
    data: summarise(dataset),
    seeds: finished,
    ...(finished.length < seeds && { interrupted: true }),
    tables,
    warnings: [...dataset.warnings, ...(answers.size < learners.length ? [NO_CARD] : [])],
  };
  return save && finished.length > 0 ? save(comparison) : comparison;
}
