// How near a formula comes to a value that it lacks. This only chooses what a reason shows; no claim rests on it.
import { compareExisting } from "../logic/arithmetic.ts";
import { termSeries } from "../logic/evaluate.ts";
import {
  type Binary,
  type Formula,
  type Leaf,
  type Quantified,
  type TermComparison,
  WILDCARD,
} from "../logic/formula.ts";
import { leafTimeline } from "../logic/leaves.ts";
import type { Binding } from "../logic/reference.ts";
import { binarySeries, unarySeries, windowedSeries } from "../logic/series.ts";
import { complement, type Spans } from "../logic/spans.ts";
import { flatChildrenOf, freeVariables, mapArguments } from "../logic/structure.ts";
import { asComparison } from "../logic/term.ts";
import { objectsOf, type Trace } from "../logic/trace.ts";

/** An atom that has the value only at another step gets at most this. */
export const AT_ANOTHER_STEP = 0.05;
/** A comparison that just misses, or a part whose objects are left open. */
const HALFWAY = 0.5;
/** Work is counted in steps, and each choice of objects costs so many besides those of the trace. */
const STEPS_PER_CHOICE = 100;
/** Beyond this work, inner variables are read as `_`. */
const STEPS_FOR_INNER_OBJECTS = 15_000;
/** Of more objects than this, the later ones are not looked at. */
const MOST_OBJECTS = 500;

interface Aim {
  readonly trace: Trace;
  readonly wanted: boolean;
  readonly binding: Binding;
  readonly allowance: number;
}

/** For each step: 1 where the formula has the wanted value, and less the further it is from that. */
type Degrees = Float64Array;

function fadingFrom(spans: Spans, length: number): Degrees {
  const degrees = new Float64Array(length);
  for (let i = 0; i <= spans.length && spans.length > 0; i += 2) {
    const [from, to] = [spans[i - 1] ?? -Infinity, spans[i] ?? Infinity];
    for (let step = Math.max(0, from), end = Math.min(to, length); step < end; step++) {
      degrees[step] = AT_ANOTHER_STEP / Math.min(step - from + 1, to - step);
    }
    if (i < spans.length) degrees.fill(1, to, spans[i + 1]);
  }
  return degrees;
}

function ofComparison({ left, comparator, right }: TermComparison, { trace, wanted, binding }: Aim): Degrees {
  const [values, bounds] = [left, right].map((side) => termSeries(side, trace, binding));
  const scale = (right.kind === "number" && Math.abs(right.value)) || 1;
  const degrees = new Float64Array(trace.length);
  for (let i = 0; i < degrees.length; i++) {
    const isReached = compareExisting(values[i], comparator, bounds[i]) === wanted;
    degrees[i] = isReached ? 1 : HALFWAY / (1 + Math.abs(values[i] - bounds[i]) / scale) || 0;
  }
  return degrees;
}

function ofLeaf(formula: Leaf | TermComparison, aim: Aim): Degrees {
  const { trace, wanted, binding } = aim;
  const isOpen = aim.allowance === 0 && [...freeVariables(formula)].some((name) => !binding.has(name));
  if (isOpen && (formula.kind !== "atom" || !wanted)) return new Float64Array(trace.length).fill(HALFWAY);
  if (formula.kind === "threshold" || formula.kind === "comparison") return ofComparison(asComparison(formula), aim);
  const leaf = isOpen
    ? mapArguments(formula, (each) => (each.kind === "variable" && !binding.has(each.name) ? WILDCARD : each))
    : formula;
  const spans = leafTimeline(leaf, trace, [...binding.keys()])([...binding.values()]);
  return fadingFrom(wanted ? spans : complement(spans, trace.length), trace.length);
}

/** Where all parts are needed, each one that is there counts. Where one would do, the nearest counts. */
function joined(parts: readonly Degrees[], needsAll: boolean, length: number): Degrees {
  const [first = new Float64Array(length).fill(Number(needsAll)), ...rest] = parts;
  for (const part of rest) {
    for (let i = 0; i < length; i++) first[i] = needsAll ? first[i] + part[i] : Math.max(first[i], part[i]);
  }
  if (needsAll && rest.length > 0) for (let i = 0; i < length; i++) first[i] /= parts.length;
  return first;
}

/** Applies an operator of real values, in place, to the first of its operands. */
function through(operands: readonly Degrees[], { wanted, trace }: Aim, apply: () => void): Degrees {
  if (!wanted) for (const each of operands) unarySeries("!", each, trace);
  apply();
  const [result] = operands;
  for (let i = 0; i < result.length; i++) result[i] = Math.min(1, Math.max(0, wanted ? result[i] : -result[i]));
  return result;
}

function ofBinary(formula: Binary, aim: Aim): Degrees {
  const { operator, left, right, window } = formula;
  const { trace, wanted } = aim;
  const of = (operand: Formula, value = wanted): Degrees => degreesOf(operand, { ...aim, wanted: value });
  if (operator === "->") {
    const premise = of(left, !wanted);
    // A rule that applies is nearer to being broken than one that does not, so its premise counts twice.
    return joined(wanted ? [premise, of(right)] : [premise.slice(), premise, of(right)], !wanted, trace.length);
  }
  if (operator === "<->") {
    const ways = [true, false].map((value) =>
      joined([of(left, value), of(right, value === wanted)], true, trace.length),
    );
    return joined(ways, false, trace.length);
  }
  const operands = flatChildrenOf(formula).map((operand) => of(operand));
  if (operator === "&" || operator === "|") return joined(operands, wanted === (operator === "&"), trace.length);
  const [f, g] = operands;
  return through(operands, aim, () =>
    window ? windowedSeries(operator, f, g, trace, window) : binarySeries(operator, f, g, trace.length),
  );
}

/** The body for one object, of so many that share the allowance. */
function forObject(object: number, count: number, { variable, body }: Quantified, aim: Aim): Degrees {
  const binding = new Map(aim.binding).set(variable, object);
  return degreesOf(body, { ...aim, binding, allowance: aim.allowance / count });
}

function ofQuantified(formula: Quantified, aim: Aim): Degrees {
  const { trace, wanted, allowance } = aim;
  const objects = objectsOf(trace, formula.type);
  if (objects.length * (trace.length + STEPS_PER_CHOICE) <= allowance) {
    const parts = objects.map((object) => forObject(object, objects.length, formula, aim));
    return joined(parts, wanted === (formula.quantifier === "forall"), trace.length);
  }
  const binding = new Map(aim.binding);
  binding.delete(formula.variable);
  return degreesOf(formula.body, { ...aim, binding, allowance: 0 });
}

function degreesOf(formula: Formula, aim: Aim): Degrees {
  if (formula.kind === "weighted") return degreesOf(formula.operand, aim);
  if (formula.kind === "quantified") return ofQuantified(formula, aim);
  if (formula.kind === "binary") return ofBinary(formula, aim);
  if (formula.kind !== "unary") return ofLeaf(formula, aim);
  const { operator, operand, window } = formula;
  if (operator === "!") return degreesOf(operand, { ...aim, wanted: !aim.wanted });
  const degrees = degreesOf(operand, aim);
  return through([degrees], aim, () => unarySeries(operator, degrees, aim.trace, window));
}

/** How near the formula comes to being true at each step, from 0 to 1. */
export function nearnessToTrue(formula: Formula, trace: Trace, binding: Binding): Float64Array {
  return degreesOf(formula, { trace, wanted: true, binding, allowance: STEPS_FOR_INNER_OBJECTS });
}

export interface NearestObject {
  readonly object: number;
  /** False if all come equally close, or if not all were looked at. */
  readonly standsOut: boolean;
}

/** Of a quantifier that has objects, but no witness or counterexample at this step: the one closest to being that. */
export function nearestObject(formula: Quantified, trace: Trace, binding: Binding, at: number): NearestObject {
  const all = objectsOf(trace, formula.type);
  const objects = all.slice(0, MOST_OBJECTS);
  if (objects.length === 1) return { object: objects[0], standsOut: false };
  const aim = { trace, wanted: formula.quantifier === "exists", binding, allowance: STEPS_FOR_INNER_OBJECTS };
  const degrees = objects.map((object) => forObject(object, objects.length, formula, aim)[at]);
  const best = Math.max(...degrees);
  return {
    object: objects[degrees.indexOf(best)],
    standsOut: all.length <= MOST_OBJECTS && degrees.some((degree) => degree < best),
  };
}
