import { InputError } from "../../errors.ts";
import { type Dataset, rangeOfNumber, type Vocabulary } from "../../logic/dataset.ts";
import { writtenOut } from "../../logic/definitions.ts";
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { type Part, partsOf } from "../../logic/parts.ts";
import { robustness } from "../../logic/robustness.ts";
import { inComparison, signalsOf } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { validateOptions } from "../../option-table.ts";
import { type Reason, reasonFor } from "../../reasons/reason.ts";
import { pickOf } from "../../result/chosen.ts";
import { confusionOfPairs } from "../../result/confusion.ts";
import { type Classes, type Decision, decide } from "../../result/decide.ts";
import { refuseOtherData, withRangesOf } from "../../result/model-data.ts";
import { labelsOfModel } from "../../result/model-labels.ts";
import { withPredicatesOf } from "../../result/model-predicates.ts";
import { refuseOtherRate } from "../../result/model-rate.ts";
import { withTimingOf } from "../../result/model-timing.ts";
import type { Confusion, Result, Scorecard } from "../../result/result.ts";
import { scorerOf } from "../../result/scorecard.ts";
import { definitionsIn } from "../../syntax/definition.ts";
import { parseFormula, parseTerm } from "../../syntax/parse.ts";
import { actualLabels } from "./actual-labels.ts";
import { CLASSIFY_OPTIONS, type ClassifyOptions } from "./options.ts";
import { reasonOfVerdict, type ScorecardVerdict, verdictOf } from "./scorecard-verdict.ts";

/** The fields of a `ScorecardVerdict` are there if the scorecard decided. */
export interface Labelled extends Decision, Reason, Partial<ScorecardVerdict> {
  readonly name: string;
  readonly part: Part;
  /** How many of the labels' formulas hold. A two-class model and a scorecard always give "one". */
  readonly applies: "one" | "none" | "several";
  /** The label that the data gives. */
  readonly actual?: string;
  /** On signals: that of the formula of `label`, or of a two-class model's only formula. */
  readonly robustness?: number;
}

export interface Classification {
  /** What decided. */
  readonly classifier: Result["classifier"];
  readonly formulas: readonly { readonly label: string; readonly formula: string; readonly english: string }[];
  /** Only if it decided. */
  readonly scorecard?: Pick<Scorecard, "labels" | "terms" | "base">;
  readonly traces: readonly Labelled[];
  /** For each part whose traces have labels of their own. */
  readonly confusion: Partial<Record<Part, Confusion>>;
  readonly warnings: readonly string[];
}

type Judge = (trace: Trace) => Decision & Reason & Partial<ScorecardVerdict>;

/** The label's own formula, or a two-class model's only one. */
function formulaOf(classes: Classes, label: string): Formula {
  return (classes.get(label) ?? [...classes.values()][0]).formula;
}

function formulaJudge(classes: Classes, labels: readonly string[], vocabulary: Vocabulary): Judge {
  const decisionOn = (trace: Trace): Decision => {
    if (classes.size === labels.length) return decide(classes, trace, vocabulary);
    const label = labels[satisfies(formulaOf(classes, labels[0]), trace) ? 0 : 1];
    return { label, matches: [label] };
  };
  return (trace) => {
    const decision = decisionOn(trace);
    return { ...decision, ...reasonFor(formulaOf(classes, decision.label), trace) };
  };
}

function scorecardJudge(scorecard: Scorecard, vocabulary: Vocabulary): Judge {
  const score = scorerOf(scorecard, vocabulary);
  return (trace) => {
    const scoring = score(trace);
    const [{ label }, verdict] = [scoring, verdictOf(scorecard, scoring)];
    return { label, matches: [label], ...reasonOfVerdict(label, verdict), ...verdict };
  };
}

/** Reads texts of the model over the new data's vocabulary, or says what the data lacks. */
function fitted(texts: readonly string[], parse: typeof parseFormula, dataset: Dataset): Formula[] {
  const [{ vocabulary }, file] = [dataset, dataset.origin?.path];
  const used = new Set(texts.flatMap((text) => [...signalsOf(parse(text, undefined, { file: "the model" }))]));
  const missing = [...used].filter((name) => !rangeOfNumber(vocabulary, name)).map((name) => `"${name}"`);
  if (missing.length > 0) {
    const remedy = "--signal-names gives the columns new names, in their order";
    throw new InputError(`the model needs signals that are missing: ${missing.join(", ")}; ${remedy}`, { file });
  }
  try {
    return texts.map((text) => parse(text, vocabulary));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`the model does not fit: ${error.reason}`, { file }) : error;
  }
}

function scorecardToUse({ scorecard, classifier }: Result, options: ClassifyOptions): Scorecard | undefined {
  validateOptions(CLASSIFY_OPTIONS, options);
  if ((options.using ?? classifier) !== "scorecard") return undefined;
  if (scorecard) return scorecard;
  throw new InputError("the model has no scorecard; learn one with --max-terms, or classify --using formulas");
}

/** Labels each trace with a saved result's scorecard or its `best` formulas. Read the traces with `loadDataFor`. */
export function classify(model: Result, given: Dataset, options: ClassifyOptions = {}): Classification {
  const scorecard = scorecardToUse(model, options);
  refuseOtherData(model, given.vocabulary, given.origin?.path);
  const data = withPredicatesOf(model.data, given);
  const vocabulary = withRangesOf(model, data.vocabulary);
  const dataset = { ...withTimingOf(model, data, scorecard ? "picks and terms" : "picks"), vocabulary };
  const labels = labelsOfModel(model);
  const entries = (model.classes ? labels : [labels[0]]).flatMap((label) => {
    const classifier = model.classes?.[label] ?? model;
    return scorecard && !classifier.best ? [] : { ...pickOf(classifier, label), label };
  });
  const picks = fitted(
    entries.map(({ formula }) => formula),
    parseFormula,
    dataset,
  );
  const terms =
    scorecard &&
    fitted(
      scorecard.terms.map(({ term }) => term),
      (...args) => inComparison(parseTerm(...args)),
      dataset,
    );
  const definitions = vocabulary.kind === "signals" ? definitionsIn(model.data.predicates) : [];
  refuseOtherRate(
    model.data,
    (terms ?? picks).map((each) => writtenOut(each, definitions)),
    dataset,
  );
  const classes: Classes = new Map(entries.map(({ label, train }, i) => [label, { formula: picks[i], train }]));
  const judge = scorecard ? scorecardJudge(scorecard, vocabulary) : formulaJudge(classes, labels, vocabulary);
  const actualOf = actualLabels(model, dataset);
  const hasMargins = vocabulary.kind === "signals" && entries.length === (model.classes ? labels.length : 1);
  const labelOne = (trace: Trace, part: Part): Labelled => {
    const { label, matches, ...why } = judge(trace);
    const applies = matches.length > 1 ? "several" : matches.length === 1 ? "one" : "none";
    const margin = hasMargins && { robustness: robustness(formulaOf(classes, label), trace, vocabulary) };
    return { name: trace.name, part, label, applies, matches, actual: actualOf(trace), ...margin, ...why };
  };
  const parts = partsOf(dataset).map(([part, traces]) => [part, traces.map((trace) => labelOne(trace, part))] as const);
  const confusions = parts.flatMap(([part, traces]) => {
    const pairs = traces.flatMap(({ actual, label }) => (actual === undefined ? [] : [[actual, label] as const]));
    return pairs.length > 0 ? [[part, confusionOfPairs(labels, pairs)] as const] : [];
  });
  const absent = model.data.signals.filter(({ name }) => !vocabulary.signals.has(name));
  return {
    classifier: scorecard ? "scorecard" : "formulas",
    formulas: entries.map(({ label, formula, english }) => ({ label, formula, english })),
    ...(scorecard && { scorecard: { labels: scorecard.labels, terms: scorecard.terms, base: scorecard.base } }),
    traces: parts.flatMap(([, traces]) => traces),
    confusion: Object.fromEntries(confusions),
    warnings: [...data.warnings, ...absent.map(({ name }) => `the signal "${name}" is missing; no formula needs it`)],
  };
}
