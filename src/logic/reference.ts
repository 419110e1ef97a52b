import { ARITHMETIC, compare, compareExisting, existing, FUNCTIONS, shareOf } from "./arithmetic.ts";
import { ExactMean } from "./exact-mean.ts";
import { valueAt } from "./fluents.ts";
import type { Argument, Binary, Formula, Signal, Tally, Term, TimeWindow, Unary } from "./formula.ts";
import { periodOf, stateAt } from "./lasso.ts";
import { contains } from "./spans.ts";
import { signal } from "./term.ts";
import { objectsOf, type Trace } from "./trace.ts";
import { lagOn } from "./unrolling.ts";
import { isAboutLag, missOfLag, sideOfWindow, timeAt } from "./windows.ts";

/** The object that each variable stands for. */
export type Binding = ReadonlyMap<string, number>;

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}

/** Where an operator at position i may stop looking. On a lasso, a whole round after everything in it has begun to repeat. */
function endFor(formula: Unary | Binary, trace: Trace, i: number): number {
  if (trace.loop === undefined) return trace.length;
  return Math.max(i + Math.ceil(formula.window?.[0] ?? 0), trace.loop + lagOn(formula, trace)) + periodOf(trace);
}

function statesAhead(trace: Trace, i: number, window?: TimeWindow, end = trace.length): number[] {
  return range(i, end).filter((j) => !window || sideOfWindow(timeAt(trace, i), timeAt(trace, j), window) === 0);
}

function statesBehind(trace: Trace, i: number, window?: TimeWindow): number[] {
  return range(0, i + 1).filter((j) => !window || sideOfWindow(timeAt(trace, j), timeAt(trace, i), window) === 0);
}

/** The state that `delta` compares with: the one before, or the nearest to `lag` earlier if that is near enough. */
function stateBefore(trace: Trace, i: number, lag?: number): number | undefined {
  if (i === 0) return undefined;
  if (lag === undefined) return i - 1;
  const miss = (j: number): number => missOfLag(trace, j, i, lag);
  const nearest = range(0, i).reduce((best, j) => (miss(j) <= miss(best) ? j : best));
  return isAboutLag(trace, nearest, i, lag) ? nearest : undefined;
}

function isMatch(argument: Argument, object: number, trace: Trace, binding: Binding): boolean {
  if (argument.kind === "wildcard") return true;
  return argument.kind === "variable"
    ? binding.get(argument.name) === object
    : trace.universe.names[object] === argument.name;
}

function numberAt({ name, args = [] }: Signal, trace: Trace, i: number, binding: Binding): number {
  const series = trace.fluents
    ?.get(name)
    ?.find((each) => args.every((argument, k) => isMatch(argument, each.args[k], trace, binding)));
  return series ? valueAt(series, i) : (trace.signals?.get(name)?.[i] ?? Number.NaN);
}

/**
 * The meaning of a formula at position i, straight from the definitions. A lasso has every position from 0 on. Slow: it is
 * what fast paths are tested on.
 */
export function referenceHolds(formula: Formula, trace: Trace, i = 0, binding: Binding = new Map()): boolean {
  const at = (operand: Formula) => (j: number) => referenceHolds(operand, trace, j, binding);
  const matches = (argument: Argument, object: number): boolean => isMatch(argument, object, trace, binding);
  switch (formula.kind) {
    case "constant":
      return formula.value;
    case "atom":
      return (trace.relations[formula.source].get(formula.name) ?? []).some(
        (fact) =>
          formula.args.every((argument, k) => matches(argument, fact.args[k])) &&
          contains(fact.spans, stateAt(trace, i)),
      );
    case "equality":
      return trace.universe.names.some((_, object) => matches(formula.left, object) && matches(formula.right, object));
    case "threshold":
      return compare(
        numberAt(signal(formula.signal, formula.args), trace, i, binding),
        formula.comparison,
        formula.value,
      );
    case "comparison": {
      // That refuses the terms that have no meaning on a lasso.
      if (trace.loop !== undefined) lagOn(formula, trace);
      const [left, right] = [formula.left, formula.right].map((side) => referenceValue(side, trace, i, binding));
      return compareExisting(left, formula.comparator, right);
    }
    case "weighted":
      return at(formula.operand)(i);
    case "unary":
      return unaryHolds(formula, trace, i, at(formula.operand));
    case "binary":
      return binaryHolds(formula, trace, i, at(formula.left), at(formula.right));
    case "quantified":
      return objectsOf(trace, formula.type)[formula.quantifier === "forall" ? "every" : "some"]((object) =>
        referenceHolds(formula.body, trace, i, new Map(binding).set(formula.variable, object)),
      );
  }
}

type Truth = (position: number) => boolean;

function unaryHolds(formula: Unary, trace: Trace, i: number, f: Truth): boolean {
  const { operator, window } = formula;
  const isLast = trace.loop === undefined && i + 1 === trace.length;
  switch (operator) {
    case "!":
      return !f(i);
    case "X":
      return !isLast && f(i + 1);
    case "WX":
      return isLast || f(i + 1);
    case "Y":
      return i > 0 && f(i - 1);
    case "F":
      return statesAhead(trace, i, window, endFor(formula, trace, i)).some(f);
    case "G":
      return statesAhead(trace, i, window, endFor(formula, trace, i)).every(f);
    case "O":
      return statesBehind(trace, i, window).some(f);
    case "H":
      return statesBehind(trace, i, window).every(f);
  }
}

function binaryHolds(formula: Binary, trace: Trace, i: number, f: Truth, g: Truth): boolean {
  const { operator, window } = formula;
  const ahead = (): number[] => statesAhead(trace, i, window, endFor(formula, trace, i));
  switch (operator) {
    case "&":
      return f(i) && g(i);
    case "|":
      return f(i) || g(i);
    case "->":
      return !f(i) || g(i);
    case "<->":
      return f(i) === g(i);
    case "U":
      return ahead().some((j) => g(j) && range(i, j).every(f));
    case "W":
      return ahead().every((j) => f(j) || range(i, j + 1).some(g));
    case "R":
      return ahead().every((j) => g(j) || range(i, j).some(f));
    case "S":
      return statesBehind(trace, i, window).some((j) => g(j) && range(j + 1, i + 1).every(f));
  }
}

/** The value of a term at position i, straight from the definitions; NaN if it does not exist. */
export function referenceValue(term: Term, trace: Trace, i = 0, binding: Binding = new Map()): number {
  return existing(computed(term, trace, i, binding));
}

function computed(term: Term, trace: Trace, i: number, binding: Binding): number {
  const at = (operand: Term, j = i): number => computed(operand, trace, j, binding);
  switch (term.kind) {
    case "number":
      return term.value;
    case "signal":
      return numberAt(term, trace, i, binding);
    case "arithmetic":
      return ARITHMETIC[term.operator](at(term.left), at(term.right));
    case "call":
      return FUNCTIONS[term.name].apply(term.operands.map((operand) => at(operand)));
    case "holds":
      return referenceHolds(term.formula, trace, i, binding) ? 1 : 0;
    case "tally":
      return tallied(term, trace, i, binding);
    case "aggregate": {
      const all = statesAhead(trace, i, term.window).map((j) => existing(at(term.operand, j)));
      const values = all.filter(Number.isFinite);
      if (term.operator === "mean") return values.reduce((mean, value) => mean.add(value), new ExactMean()).value();
      return values.length === 0 ? Number.NaN : FUNCTIONS[term.operator].apply(values);
    }
    case "delta": {
      const then = stateBefore(trace, i, term.lag);
      return then === undefined ? 0 : at(term.operand) - at(term.operand, then);
    }
  }
}

function tallied({ operator, formula, given, window, over }: Tally, trace: Trace, i: number, binding: Binding): number {
  const cases: [number, Binding][] = over
    ? objectsOf(trace, over.type).map((object) => [i, new Map(binding).set(over.variable, object)])
    : statesAhead(trace, i, window).map((j) => [j, binding]);
  const whole = cases.filter((each) => !given || referenceHolds(given, trace, ...each));
  const part = whole.filter((each) => referenceHolds(formula, trace, ...each));
  return operator === "count" ? part.length : shareOf(part.length, whole.length);
}
