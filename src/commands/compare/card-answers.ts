// The scorecard as a learner: one card, fitted without any search, answers all tables.
import type { Dataset } from "../../logic/dataset.ts";
import { termValue } from "../../logic/evaluate.ts";
import { type Formula, junction, type Term } from "../../logic/formula.ts";
import { arithmetic, comparison, numeral } from "../../logic/term.ts";
import type { Trace } from "../../logic/trace.ts";
import { entryOf } from "../../result/entry.ts";
import type { Scorecard } from "../../result/result.ts";
import { scorerOf } from "../../result/scorecard.ts";
import { LocalRunner } from "../../run/local-runner.ts";
import { parseTerm } from "../../syntax/parse.ts";
import { repeatsTraining } from "../../task/identity.ts";
import { LEARN } from "../../tuning.ts";
import { splitOf } from "../../validation/split.ts";
import { learnTerms, scorecardOf } from "../learn/terms.ts";
import { type Answer, type RunOptions, secondsEach, type TableQuestion } from "./answers.ts";

async function fitCard(dataset: Dataset, options: RunOptions): Promise<Scorecard | undefined> {
  const { maxTerms = LEARN.maxTerms, timeout = Infinity, seed } = options;
  const runner = new LocalRunner(options);
  options.onProgress?.({ phase: "scorecard", fraction: 0 });
  const run = { options, signal: options.signal, deadline: performance.now() + 1000 * timeout };
  const terms = learnTerms(dataset, { comparisons: false, maxTerms }, splitOf(dataset, 0, seed), run, runner);
  const { card } = await terms.finally(() => runner.close());
  return card && scorecardOf(card, dataset);
}

/** Holds where the card gives this label and all its terms have values. It adds up as the card does, so ties fall alike. */
function formulaOf({ labels, terms, base }: Scorecard, parsed: readonly Term[], own: string): Formula {
  const totalOf = (label: string): Term =>
    terms.reduce<Term>((total, { points: { [label]: points } }, i) => {
      if (points === 0) return total;
      return arithmetic(points > 0 ? "+" : "-", total, arithmetic("*", numeral(Math.abs(points)), parsed[i]));
    }, numeral(base[label]));
  const wins = labels.flatMap((other, place) =>
    other === own ? [] : comparison(totalOf(own), place < labels.indexOf(own) ? ">" : ">=", totalOf(other)),
  );
  return junction("&", wins);
}

/** Undefined if interrupted, or if there is no card. */
export async function cardAnswers(
  dataset: Dataset,
  questions: readonly TableQuestion[],
  options: RunOptions,
): Promise<Answer[] | undefined> {
  const start = performance.now();
  const scorecard = await fitCard(dataset, options);
  const seconds = secondsEach(start, questions);
  if (!scorecard) return undefined;
  const { vocabulary } = dataset;
  const parsed = scorecard.terms.map(({ term }) => parseTerm(term, vocabulary));
  const score = scorerOf(scorecard, vocabulary);
  // The formulas repeat each term for each label, so their verdicts are read off the card.
  const read = (trace: Trace): { given: string; isWhole: boolean } => {
    const { label, values } = score(trace);
    const hasValue = (term: Term, i: number): boolean =>
      values[i] !== scorecard.terms[i].usual || Number.isFinite(termValue(term, trace));
    return { given: label, isWhole: parsed.every(hasValue) };
  };
  const [train, test] = [dataset.train, dataset.test ?? []].map((traces) => traces.map(read));
  const repeats = repeatsTraining(dataset.train, dataset.test ?? []);
  return questions.map(({ label = scorecard.labels[0], dataset: sided }) => {
    const formula = formulaOf(scorecard, parsed, label);
    const holding = (part: typeof train): boolean[] => part.map(({ given, isWhole }) => isWhole && given === label);
    const best = entryOf(formula, sided, { train: holding(train), test: holding(test), repeats });
    const verdicts = test.map(({ given }) => given === label);
    return { run: { seed: options.seed, seconds, best, scorecard }, formula, verdicts };
  });
}
