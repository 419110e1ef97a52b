import { ARITHMETIC } from "./arithmetic.ts";
import { type Range, rangeOfNumber, type Vocabulary } from "./dataset.ts";
import type { Comparator, Term } from "./formula.ts";

/** Above 0 only if the comparison holds, and below 0 only if not. Equal values have no gap to measure, so `=` gives 1. */
export function marginOf(left: number, comparator: Comparator, right: number): number {
  if (comparator === ">" || comparator === ">=") return left - right;
  if (comparator === "<" || comparator === "<=") return right - left;
  return (comparator === "=" ? 1 : -1) * (left === right ? 1 : -Math.abs(left - right));
}

const spanning = (...values: number[]): Range => ({ min: Math.min(...values), max: Math.max(...values) });

export function differenceRange(a: Range, b: Range): Range {
  return { min: a.min - b.max, max: a.max - b.min };
}

/** Bounds on a term that follow from the ranges of the signals in training, where some do. */
export function rangeOfTerm(term: Term, vocabulary: Vocabulary): Range | undefined {
  switch (term.kind) {
    case "number":
      return spanning(term.value);
    case "signal":
      return rangeOfNumber(vocabulary, term.name);
    case "holds":
    case "tally":
      return term.kind === "tally" && term.operator === "count" ? undefined : spanning(0, 1);
    case "aggregate":
      return rangeOfTerm(term.operand, vocabulary);
    case "delta": {
      const range = rangeOfTerm(term.operand, vocabulary);
      return range && differenceRange(range, range);
    }
    case "call": {
      const range = term.name === "abs" ? rangeOfTerm(term.operands[0], vocabulary) : undefined;
      return range && { min: Math.max(0, range.min, -range.max), max: Math.max(-range.min, range.max) };
    }
    case "arithmetic": {
      const [a, b] = [rangeOfTerm(term.left, vocabulary), rangeOfTerm(term.right, vocabulary)];
      if (!a || !b || term.operator === "^" || (term.operator === "/" && b.min <= 0 && b.max >= 0)) return undefined;
      const apply = ARITHMETIC[term.operator];
      return spanning(apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max));
    }
  }
}
