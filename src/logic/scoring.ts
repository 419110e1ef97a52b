import { InputError, unknownName } from "../errors.ts";
import type { Dataset, Sides } from "./dataset.ts";
import type { Trace } from "./trace.ts";

export function labelsOf(traces: readonly Pick<Trace, "label">[]): string[] {
  return [...new Set(traces.flatMap(({ label }) => label ?? []))].sort();
}

/** Traces of neither side get no score. The larger side is scaled down to weigh as the smaller. */
function scoredBy({ positive, negative }: Sides, traces: readonly Trace[]): Trace[] {
  const isNegative = (label?: string): boolean =>
    label !== undefined && label !== positive && label === (negative ?? label);
  const positives = traces.filter(({ label }) => label === positive).length;
  const negatives = traces.filter(({ label }) => isNegative(label)).length;
  const smallerSide = Math.min(positives, negatives) || Math.max(positives, negatives);
  return traces.map((trace) => {
    if (trace.label === positive) return { ...trace, score: smallerSide / positives };
    return { ...trace, score: isNegative(trace.label) ? -smallerSide / negatives : undefined };
  });
}

/** Scores that follow from the labels, in place of any others. All traces are kept. */
export function withSides(dataset: Dataset, sides: Sides): Dataset {
  const { train, test } = dataset;
  return { ...dataset, sides, train: scoredBy(sides, train), test: test && scoredBy(sides, test) };
}

/** Where both sides are named, the data without the traces of other labels. */
export function withoutOtherLabels(dataset: Dataset): Dataset {
  const { positive, negative } = dataset.sides ?? {};
  if (negative === undefined) return dataset;
  const isKept = ({ label }: Trace): boolean => [positive, negative, undefined].includes(label);
  const test = dataset.test?.filter(isKept);
  return { ...dataset, train: dataset.train.filter(isKept), test: test?.length ? test : undefined };
}

/** The one of `labels` that is meant. Letter case counts only where it tells two labels apart. */
export function spellingOf(wanted: string, labels: readonly string[]): string | undefined {
  if (labels.includes(wanted)) return wanted;
  const alike = labels.filter((label) => label.toLowerCase() === wanted.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** One label against all others, in place of any scores. With `negative`, the traces of third labels are left out. */
export function withPositive(dataset: Dataset, positive: string, negative?: string): Dataset {
  const labels = labelsOf(dataset.train);
  if (labels.length === 0) throw new InputError(`--positive ${positive} needs labels, and these traces have none`);
  const spelled = (wanted: string): string => {
    const label = spellingOf(wanted, labels);
    if (label === undefined) throw unknownName("label", wanted, labels);
    return label;
  };
  const sides: Sides = { positive: spelled(positive), ...(negative !== undefined && { negative: spelled(negative) }) };
  if (sides.positive === sides.negative)
    throw new InputError(`--positive and --negative both name "${sides.positive}"`);
  return withoutOtherLabels(withSides(dataset, sides));
}

export function isScored(traces: readonly Trace[]): boolean {
  return traces.some(({ score }) => score !== undefined);
}

/** The labels that are each learned against the rest. Traces with scores ask one question, and have none. */
export function labelsToLearn({ train }: Dataset): string[] {
  return isScored(train) ? [] : labelsOf(train);
}

/** Whether the positive traces weigh as much in all as the negative ones, up to rounding. */
export function weighsEvenly(traces: readonly Trace[]): boolean {
  const totalOf = (measure: (score: number) => number): number =>
    traces.reduce((sum, { score = 0 }) => sum + measure(score), 0);
  return Math.abs(totalOf((score) => score)) <= 1e-9 * totalOf(Math.abs);
}

/** The labels of a two-class question: the positive one first. */
export function sideLabelsOf(sides?: Sides): [positive: string, negative: string] {
  return sides ? [sides.positive, sides.negative ?? `not ${sides.positive}`] : ["positive", "negative"];
}

/** The labels that a classifier of this data chooses from. */
export function classLabelsOf({ train, sides }: Dataset): string[] {
  return isScored(train) ? sideLabelsOf(sides) : labelsOf(train);
}

/** Of the labels of two sides, the one that a trace's score stands for. */
export function sideOf({ score }: Trace, [positive, negative]: readonly string[]): string | undefined {
  return score ? (score > 0 ? positive : negative) : undefined;
}

/** Which of the labels of `classLabelsOf` a trace has, if any. */
export function classOf(dataset: Dataset): (trace: Trace) => string | undefined {
  if (!isScored(dataset.train)) return ({ label }) => label;
  const labels = classLabelsOf(dataset);
  return (trace) => sideOf(trace, labels);
}
