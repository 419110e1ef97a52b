import type { Binary, Comparison, Formula, Term, Unary } from "./formula.ts";
import { contains } from "./spans.ts";
import { objectsOf, type Trace } from "./trace.ts";
import { sideOfWindow, timeAt } from "./windows.ts";

/** The object that each variable stands for. */
export type Binding = ReadonlyMap<string, number>;

export function compare(value: number, comparison: Comparison, threshold: number): boolean {
  if (comparison === "<") return value < threshold;
  if (comparison === "<=") return value <= threshold;
  return comparison === ">" ? value > threshold : value >= threshold;
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}

/** The meaning of a formula at position i, straight from the definitions. Slow: it is what fast paths are tested on. */
export function referenceHolds(formula: Formula, trace: Trace, i = 0, binding: Binding = new Map()): boolean {
  const at = (operand: Formula) => (j: number) => referenceHolds(operand, trace, j, binding);
  const matches = (term: Term, object: number): boolean =>
    term.kind === "wildcard" ||
    (term.kind === "variable" ? binding.get(term.name) === object : trace.universe.names[object] === term.name);
  switch (formula.kind) {
    case "constant":
      return formula.value;
    case "atom":
      return (trace.relations[formula.source].get(formula.name) ?? []).some(
        (fact) => formula.args.every((term, k) => matches(term, fact.args[k])) && contains(fact.spans, i),
      );
    case "equality":
      return trace.universe.names.some((_, object) => matches(formula.left, object) && matches(formula.right, object));
    case "threshold":
      return compare(trace.signals?.get(formula.signal)?.[i] ?? Number.NaN, formula.comparison, formula.value);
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

function unaryHolds({ operator, window }: Unary, trace: Trace, i: number, f: Truth): boolean {
  const inWindow = (j: number): boolean => !window || sideOfWindow(timeAt(trace, i), timeAt(trace, j), window) === 0;
  switch (operator) {
    case "!":
      return !f(i);
    case "X":
      return i + 1 < trace.length && f(i + 1);
    case "WX":
      return i + 1 === trace.length || f(i + 1);
    case "Y":
      return i > 0 && f(i - 1);
    case "F":
      return range(i, trace.length).filter(inWindow).some(f);
    case "G":
      return range(i, trace.length).filter(inWindow).every(f);
    case "O":
      return range(0, i + 1).some(f);
    case "H":
      return range(0, i + 1).every(f);
  }
}

function binaryHolds({ operator }: Binary, trace: Trace, i: number, f: Truth, g: Truth): boolean {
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
      return range(i, trace.length).some((j) => g(j) && range(i, j).every(f));
    case "R":
      return range(i, trace.length).every((j) => g(j) || range(i, j).some(f));
    case "S":
      return range(0, i + 1).some((j) => g(j) && range(j + 1, i + 1).every(f));
  }
}
