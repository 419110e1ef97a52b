import { type Range, rangeOfNumber, type Vocabulary } from "./dataset.ts";
import { refuseTooManyAssignments, termSeries, truthSpans } from "./evaluate.ts";
import type { Formula, Leaf, Quantified, TermComparison } from "./formula.ts";
import { differenceRange, marginOf, rangeOfTerm } from "./margins.ts";
import type { Binding } from "./reference.ts";
import { binarySeries, unarySeries, windowedSeries } from "./series.ts";
import { fillSpans } from "./spans.ts";
import { operandsOf } from "./structure.ts";
import { signal } from "./term.ts";
import { objectsOf, type Trace } from "./trace.ts";

const clamp = (value: number): number => Math.max(-1, Math.min(1, value));

/** A margin as a share of the widest one with its sign in training: from -1 to 1. */
function normalisedMargin(margin: number, { min, max }: Range): number {
  const widest = margin >= 0 ? max : -min;
  return clamp(margin / (widest > 0 ? widest : max - min || 1));
}

function marginsOf(leaf: Leaf, { trace, vocabulary, binding }: Scene): Float64Array | undefined {
  if (leaf.kind === "atom") {
    const range = vocabulary.namedPredicates.get(leaf.name);
    return range && trace.margins?.get(leaf.name)?.map((margin) => normalisedMargin(margin, range));
  }
  if (leaf.kind !== "threshold") return undefined;
  const margin = (value: number): number => marginOf(value, leaf.comparison, leaf.value);
  const { min, max } = rangeOfNumber(vocabulary, leaf.signal) ?? { min: leaf.value, max: leaf.value };
  const range = { min: Math.min(margin(min), margin(max)), max: Math.max(margin(min), margin(max)) };
  const values = termSeries(signal(leaf.signal, leaf.args), trace, binding);
  return values.map((value) => (Number.isNaN(value) ? -1 : normalisedMargin(margin(value), range)));
}

interface Scene {
  readonly trace: Trace;
  readonly vocabulary: Vocabulary;
  readonly binding: Binding;
}

function leafSeries(leaf: Leaf, scene: Scene): Float64Array {
  return marginsOf(leaf, scene) ?? truthSeries(leaf, scene);
}

function truthSeries(formula: Formula, { trace, binding }: Scene): Float64Array {
  const values = new Float64Array(trace.length).fill(-1);
  const spans = truthSpans(formula, trace, binding);
  fillSpans(values, spans, 1);
  return values;
}

/** Normalised as a threshold is, if both sides have a range. Otherwise a margin m gives m / (1 + |m|). */
function comparisonSeries({ comparator, left, right }: TermComparison, scene: Scene): Float64Array {
  const [a, b] = [left, right].map((side) => termSeries(side, scene.trace, scene.binding));
  const [first, second] = (comparator[0] === "<" ? [right, left] : [left, right]).map((side) =>
    rangeOfTerm(side, scene.vocabulary),
  );
  const range = first && second && differenceRange(first, second);
  const isScaled = range && Number.isFinite(range.max - range.min);
  const isOrder = comparator !== "=" && comparator !== "!=";
  return a.map((value, i) => {
    if (!Number.isFinite(value) || !Number.isFinite(b[i])) return -1;
    const margin = marginOf(value, comparator, b[i]);
    if (!Number.isFinite(margin) || (!isOrder && value === b[i])) return Math.sign(margin);
    if (!isScaled) return margin / (1 + Math.abs(margin));
    return isOrder ? normalisedMargin(margin, range) : clamp(margin / (Math.max(range.max, -range.min) || 1));
  });
}

/** Keeps the sign of an operand whose weight is 0. */
const LEAST_WEIGHT = 1e-9;

/** A lighter operand counts for less where it decides the verdict, and is slower to set the margin where it does not. */
function junctionSeries(operator: "&" | "|", formula: Formula, scene: Scene): Float64Array {
  const operands = operandsOf(operator, formula);
  const weights = operands.map((operand) => (operand.kind === "weighted" ? Math.max(LEAST_WEIGHT, operand.weight) : 1));
  const heaviest = Math.max(...weights);
  const decisive = operator === "|" ? 1 : -1;
  const result = new Float64Array(scene.trace.length).fill(-decisive);
  operands.forEach((operand, index) => {
    const values = seriesOf(operand.kind === "weighted" ? operand.operand : operand, scene);
    const share = weights[index] / heaviest;
    const scaled = share === 1 ? values : values.map((value) => (value * decisive > 0 ? value * share : value / share));
    binarySeries(operator, result, scaled, result.length);
  });
  return result;
}

function quantifiedSeries({ quantifier, variable, type, body }: Quantified, scene: Scene): Float64Array {
  const result = new Float64Array(scene.trace.length).fill(quantifier === "forall" ? 1 : -1);
  for (const object of objectsOf(scene.trace, type)) {
    const values = seriesOf(body, { ...scene, binding: new Map(scene.binding).set(variable, object) });
    binarySeries(quantifier === "forall" ? "&" : "|", result, values, result.length);
  }
  return result;
}

function seriesOf(formula: Formula, scene: Scene): Float64Array {
  switch (formula.kind) {
    case "weighted":
      return seriesOf(formula.operand, scene).map((value) => clamp(value * Math.max(LEAST_WEIGHT, formula.weight)));
    case "unary": {
      const values = seriesOf(formula.operand, scene);
      unarySeries(formula.operator, values, scene.trace, formula.window);
      // An empty window, or a step off the trace, leaves an infinity.
      for (let i = 0; i < values.length; i++) values[i] = clamp(values[i]);
      return values;
    }
    case "binary": {
      if (formula.operator === "&" || formula.operator === "|") return junctionSeries(formula.operator, formula, scene);
      const values = seriesOf(formula.left, scene);
      const right = seriesOf(formula.right, scene);
      if (formula.window) windowedSeries(formula.operator, values, right, scene.trace, formula.window);
      else binarySeries(formula.operator, values, right, values.length);
      return formula.window ? values.map(clamp) : values;
    }
    case "comparison":
      return comparisonSeries(formula, scene);
    case "quantified":
      return quantifiedSeries(formula, scene);
    default:
      return leafSeries(formula, scene);
  }
}

/** The robustness at each position. */
export function robustnessSeries(formula: Formula, trace: Trace, vocabulary: Vocabulary): Float64Array {
  refuseTooManyAssignments(formula, trace);
  const scene = { trace, vocabulary, binding: new Map() };
  // A lasso has no numbers, and so no margins.
  return trace.loop === undefined ? seriesOf(formula, scene) : truthSeries(formula, scene);
}

/** From -1 to 1: above 0 only if the trace satisfies the formula, and below 0 only if it does not. */
export function robustness(formula: Formula, trace: Trace, vocabulary: Vocabulary): number {
  // Adding 0 turns -0 into 0.
  return robustnessSeries(formula, trace, vocabulary)[0] + 0;
}
