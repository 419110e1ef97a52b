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
import type { SearchOptions } from "../../task/options.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import type { Split } from "../../validation/split.ts";
import { pause } from "../../work-meter.ts";
import type { Extras } from "./extras.ts";
import { type Run, until } from "./questions.ts";

export interface Terms extends Omit<ScorecardDetails, "card"> {
  readonly scorecard?: Scorecard;
}

const NO_TERMS: Terms = { heldOut: [], comparisons: [] };

/** In between, the searches can hand out their next units. */
const TRACES_AT_A_TIME = 5000;

async function scorecardOf(card: PrintedCard, dataset: Dataset): Promise<Scorecard> {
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

export async function learnTerms(
  dataset: Dataset,
  options: SearchOptions,
  { comparisons, maxTerms }: Omit<Extras, "nested">,
  { rows, folds, turns }: Split,
  run: { readonly runner: Pick<Runner, "run">; readonly signal: AbortSignal },
): Promise<Terms> {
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
  const { details } = await run.runner.run({
    task,
    unit,
    bound: Infinity,
    inline,
    signal: run.signal,
    onFind: () => {},
  });
  const { card, ...rest } = details as ScorecardDetails;
  return { ...rest, scorecard: card && (await scorecardOf(card, dataset)) };
}

/**
 * The searches wait only for the comparisons, so the card is fitted aside where that pays. Both parts then make the pool
 * of terms. What the deadline or the user cuts short is left empty.
 */
export function beginTerms(
  dataset: Dataset,
  extras: Extras,
  split: Split,
  { options, deadline, signal: given, runner, aside }: Run,
): { comparisons: Promise<Terms["comparisons"]>; card: Promise<Omit<Terms, "comparisons">> } {
  const begin = async (wanted: Extras, on: Pick<Runner, "run">): Promise<Terms> =>
    (await until(deadline, given, (signal) => learnTerms(dataset, options, wanted, split, { runner: on, signal }))) ??
    NO_TERMS;
  const card = aside && extras.maxTerms > 0 ? begin({ ...extras, comparisons: false }, aside) : undefined;
  const rest = begin(card ? { ...extras, maxTerms: 0 } : extras, runner);
  return { comparisons: rest.then(({ comparisons }) => comparisons), card: card ?? rest };
}
