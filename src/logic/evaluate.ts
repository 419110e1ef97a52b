import { cached } from "../cached.ts";
import { InputError } from "../errors.ts";
import { compareExisting, existing } from "./arithmetic.ts";
import { type Binder, type Formula, type Quantified, quantified, type Term, type TermComparison } from "./formula.ts";
import { leafTimeline } from "./leaves.ts";
import type { Binding } from "./reference.ts";
import { applyBinary, applyUnary } from "./span-operators.ts";
import { clip, contains, intersection, NEVER, type Spans, spansWhere, union } from "./spans.ts";
import { bindersOf, childrenOf, inComparison, isJunction } from "./structure.ts";
import { type Compiled, compileTerm } from "./term-series.ts";
import { objectsOf, type Trace } from "./trace.ts";
import { unrolledFor } from "./unrolling.ts";

/** The most assignments of objects to nested variables that one trace may ask for. */
const MAX_ASSIGNMENTS = 100_000_000;

function quantifiedSpans(formula: Quantified, trace: Trace, scope: readonly string[]): Compiled<Spans> {
  const body = compileSpans(formula.body, trace, [...scope, formula.variable]);
  const universal = formula.quantifier === "forall";
  return (objects) => {
    let result = universal ? [0, trace.length] : NEVER;
    for (const object of objectsOf(trace, formula.type)) {
      objects[scope.length] = object;
      result = (universal ? intersection : union)(result, body(objects));
      if (universal && result.length === 0) break;
    }
    return result;
  };
}

/** Where the comparison holds among the first `length` positions. */
function comparisonSpans(
  formula: TermComparison,
  trace: Trace,
  scope: readonly string[],
  length: number,
): Compiled<Spans> {
  const sides = [formula.left, formula.right].map((side) => compileTerm(side, { trace, scope, length, compileSpans }));
  return (objects) => {
    const [left, right] = [sides[0](objects), sides[1](objects)];
    return spansWhere(length, (i) => compareExisting(left[i], formula.comparator, right[i]));
  };
}

function compileSpans(formula: Formula, trace: Trace, scope: readonly string[]): Compiled<Spans> {
  switch (formula.kind) {
    case "weighted":
      return compileSpans(formula.operand, trace, scope);
    case "unary": {
      const operand = compileSpans(formula.operand, trace, scope);
      return (objects) => applyUnary(formula.operator, operand(objects), trace, formula.window);
    }
    case "binary": {
      const left = compileSpans(formula.left, trace, scope);
      const right = compileSpans(formula.right, trace, scope);
      return (objects) => {
        const f = left(objects);
        if (f.length === 0 && formula.operator === "&") return NEVER;
        if (f.length === 0 && formula.operator === "->") return [0, trace.length];
        return applyBinary(formula.operator, f, right(objects), trace, formula.window);
      };
    }
    case "quantified":
      return quantifiedSpans(formula, trace, scope);
    case "comparison":
      return comparisonSpans(formula, trace, scope, trace.length);
    default:
      return leafTimeline(formula, trace, scope);
  }
}

/** Only one position matters outside all temporal operators but `X`, so quantifiers and connectives can stop early there. */
function compileVerdict(formula: Formula, trace: Trace, scope: readonly string[], position = 0): Compiled<boolean> {
  if (formula.kind === "quantified") {
    const body = compileVerdict(formula.body, trace, [...scope, formula.variable], position);
    const decisive = formula.quantifier === "exists";
    const domain = objectsOf(trace, formula.type);
    return (objects) => {
      for (const object of domain) {
        objects[scope.length] = object;
        if (body(objects) === decisive) return decisive;
      }
      return !decisive;
    };
  }
  if (isJunction(formula)) {
    const left = compileVerdict(formula.left, trace, scope, position);
    const decisive = formula.operator === "|";
    let right: Compiled<boolean> | undefined;
    return (objects) => {
      if (left(objects) === decisive) return decisive;
      right ??= compileVerdict(formula.right, trace, scope, position);
      return right(objects);
    };
  }
  if (formula.kind === "unary" && formula.operator === "!") {
    const operand = compileVerdict(formula.operand, trace, scope, position);
    return (objects) => !operand(objects);
  }
  if (formula.kind === "unary" && formula.operator === "X" && position + 1 < trace.length)
    return compileVerdict(formula.operand, trace, scope, position + 1);
  const spans =
    formula.kind === "comparison"
      ? comparisonSpans(formula, trace, scope, position + 1)
      : compileSpans(formula, trace, scope);
  return position === 0 ? (objects) => spans(objects)[0] === 0 : (objects) => contains(spans(objects), position);
}

/** The most assignments of objects to nested variables, given how many objects each type has. */
export function assignmentCount(formula: Formula, sizeOfType: (type: string) => number): number {
  const binders = bindersOf(formula);
  return childrenOf(formula).reduce((most, child, i) => {
    const binder = binders[i];
    return Math.max(most, assignmentCount(child, sizeOfType) * (binder ? sizeOfType(binder.type) : 1));
  }, 1);
}

const depths = new WeakMap<Formula, number>();

export function refuseTooManyAssignments(formula: Formula, trace: Trace): void {
  const objects = trace.universe.names.length;
  if (objects === 0) return;
  const depth = cached(depths, formula, () => Math.log2(assignmentCount(formula, () => 2)));
  if (objects ** depth <= MAX_ASSIGNMENTS) return;
  const count = assignmentCount(formula, (type) => objectsOf(trace, type).length);
  if (count <= MAX_ASSIGNMENTS) return;
  const [needed, limit] = [count, MAX_ASSIGNMENTS].map((number) => number.toLocaleString("en"));
  throw new InputError(`the formula needs ${needed} assignments of objects; the limit is ${limit}`, {
    file: trace.name,
  });
}

const scopeOf = (binding?: Binding): string[] => (binding ? [...binding.keys()] : []);
const tupleOf = (binding?: Binding): number[] => (binding ? [...binding.values()] : []);

/** The positions of the trace at which the formula holds. Of a lasso, those of its first round. */
export function truthSpans(formula: Formula, trace: Trace, binding?: Binding): Spans {
  refuseTooManyAssignments(formula, trace);
  const spans = compileSpans(formula, unrolledFor(formula, trace), scopeOf(binding));
  return clip(spans(tupleOf(binding)), trace.length);
}

/**
 * The same for each tuple of objects of the variables, with the formula compiled once. It writes to the tuple. Of a
 * lasso, the positions are those of `unrolledFor`.
 */
export function openSpans(formula: Formula, trace: Trace, variables: readonly Binder[]): Compiled<Spans> {
  const closed = variables.reduce((body, { variable, type }) => quantified("forall", variable, type, body), formula);
  refuseTooManyAssignments(closed, trace);
  return compileSpans(
    formula,
    unrolledFor(formula, trace),
    variables.map(({ variable }) => variable),
  );
}

/** Whether the formula holds at position 0. Takes time by the number of changes in the trace, not by its length. */
export function satisfies(formula: Formula, trace: Trace, binding?: Binding): boolean {
  refuseTooManyAssignments(formula, trace);
  return compileVerdict(formula, unrolledFor(formula, trace), scopeOf(binding))(tupleOf(binding));
}

const comparisons = new WeakMap<Term, Formula>();

/** The term's values at the first `length` positions. One that is not finite does not exist. Do not write to them. */
export function termSeries(term: Term, trace: Trace, binding?: Binding, length = trace.length): Float64Array {
  const formula = cached(comparisons, term, () => inComparison(term));
  refuseTooManyAssignments(formula, trace);
  const setting = { trace: unrolledFor(formula, trace), scope: scopeOf(binding), length, compileSpans };
  return compileTerm(term, setting)(tupleOf(binding));
}

/** The term's value at position 0; NaN if it does not exist. */
export function termValue(term: Term, trace: Trace, binding?: Binding): number {
  return termValueAt(term, trace, 0, binding);
}

/** The same at any position. */
export function termValueAt(term: Term, trace: Trace, at: number, binding?: Binding): number {
  return existing(termSeries(term, trace, binding, at + 1)[at]);
}
