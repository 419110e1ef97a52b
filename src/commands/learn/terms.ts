// Runs the unit that learns from terms, and turns its card into that of the result.
import type { Dataset } from "../../logic/dataset.ts";
import type { TermComparison } from "../../logic/formula.ts";
import { classLabelsOf, classOf, isScored, weighsEvenly } from "../../logic/scoring.ts";
import { inComparison } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { confusionOfPairs } from "../../result/confusion.ts";
import type { Confusion, Scorecard } from "../../result/result.ts";
import { scorerOf } from "../../result/scorecard.ts";
import type { PrintedCard, ScorecardDetails, ScorecardUnit } from "../../scorecard/unit-shape.ts";
import type { Runner } from "../../search/unit.ts";
import { termToEnglish } from "../../syntax/english.ts";
import { parseTerm } from "../../syntax/parse.ts";
import { printTerm } from "../../syntax/print.ts";
import { taskOf } from "../../task/language.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import type { Split } from "../../validation/split.ts";
import { pause } from "../../work-meter.ts";
import type { Extras } from "./extras.ts";
import { type Question, type Run, until } from "./questions.ts";

const NO_TERMS: ScorecardDetails = { heldOut: [], comparisons: [] };

/** In between, the searches can hand out their next units. */
const TRACES_AT_A_TIME = 5000;

export async function scorecardOf(card: PrintedCard, dataset: Dataset): Promise<Scorecard> {
  const { train, test, vocabulary } = dataset;
  const labels = classLabelsOf(dataset);
  const byLabel = (points: readonly number[]): Record<string, number> =>
    Object.fromEntries(labels.map((label, i) => [label, points[i]]));
  const terms = card.terms.map(({ term: text, points, usual }) => {
    const { left: term } = withTypedNames(inComparison(parseTerm(text, vocabulary)), vocabulary) as TermComparison;
    return { term: printTerm(term), english: termToEnglish(term, { vocabulary }), points: byLabel(points), usual };
  });
  const printed = { labels, terms, base: byLabel(card.base) };
  const [score, actualOf] = [scorerOf(printed, vocabulary), classOf(dataset)];
  const confusionOn = async (traces: readonly Trace[]): Promise<Confusion> => {
    const pairs: [string, string][] = [];
    for (const trace of traces) {
      const actual = actualOf(trace);
      if (actual !== undefined && pairs.push([actual, score(trace).label]) % TRACES_AT_A_TIME === 0) await pause();
    }
    return confusionOfPairs(labels, pairs);
  };
  const isTested = test?.some((trace) => actualOf(trace) !== undefined);
  return { ...printed, train: await confusionOn(train), ...(test && isTested && { test: await confusionOn(test) }) };
}

/** What the deadline or the user cuts short is left empty. */
export async function learnTerms(
  dataset: Dataset,
  { comparisons, maxTerms }: Pick<Extras, "comparisons" | "maxTerms">,
  { rows, folds, turns }: Split,
  run: Pick<Run, "options" | "signal" | "deadline">,
  runner: Pick<Runner, "run">,
): Promise<ScorecardDetails> {
  const { options } = run;
  if (!comparisons && maxTerms === 0) return NO_TERMS;
  const isTwoSided = isScored(dataset.train);
  const examples = rows.map(({ trace }) => ({ trace, weight: 1, count: 1 }));
  const task = taskOf(dataset, examples, options);
  const unit: ScorecardUnit = {
    kind: "scorecard",
    labels: rows.map(({ label }) => label),
    weights: rows.map(({ trace }) => (isTwoSided ? Math.abs(trace.score as number) : 1)),
    folds,
    turns,
    questions: comparisons ? (isTwoSided ? 1 : classLabelsOf(dataset).length) : 0,
    scored: isTwoSided && !weighsEvenly(dataset.train),
    ...(options.keepPositives && { keepPositives: true }),
    maxTerms,
    maxOps: options.maxOps,
    maxQuantifiers: options.maxQuantifiers,
  };
  // The pool bounds its own work, so only a timeout or a queue is worth a copy of the traces.
  const inline = options.timeout === undefined && options.queue === undefined;
  const result = await until(run.deadline, run.signal, (signal) =>
    runner.run({ task, unit, bound: Infinity, inline, signal, onFind: () => {} }),
  );
  return (result?.details as ScorecardDetails | undefined) ?? NO_TERMS;
}

/** Has each question offered its comparisons once they are there. `part` is 0 for all traces, and then counts the folds. */
export function awaitComparisons(
  questions: readonly Question[],
  dataset: Dataset,
  terms: Promise<ScorecardDetails>,
  part: number,
): void {
  const labels = classLabelsOf(dataset);
  for (const question of questions) {
    const { label, selection } = question;
    question.compared = terms.then(({ comparisons }) =>
      selection.offerComparisons(comparisons[part]?.[label === undefined ? 0 : labels.indexOf(label)] ?? []),
    );
    // A failure is raised by the search that waits for it.
    question.compared.catch(() => {});
  }
}
