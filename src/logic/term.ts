// Building terms. Their types are declared beside Formula, since each holds the other.
import type {
  Aggregate,
  Argument,
  Arithmetic,
  ArithmeticOperator,
  Call,
  Comparator,
  Delta,
  Formula,
  FunctionName,
  Holds,
  Numeral,
  Signal,
  Tally,
  Term,
  TermComparison,
  Threshold,
  TimeWindow,
} from "./formula.ts";

export function numeral(value: number): Numeral {
  return { kind: "number", value };
}

export function signal(name: string, args?: readonly Argument[]): Signal {
  return { kind: "signal", name, ...(args && { args }) };
}

export function arithmetic(operator: ArithmeticOperator, left: Term, right: Term): Arithmetic {
  return { kind: "arithmetic", operator, left, right };
}

export function call(name: FunctionName, ...operands: Term[]): Call {
  return { kind: "call", name, operands };
}

export function tally(
  operator: Tally["operator"],
  formula: Formula,
  { given, window, over }: Pick<Tally, "given" | "window" | "over"> = {},
): Tally {
  return {
    kind: "tally",
    operator,
    formula,
    ...(given && { given }),
    ...(window && { window }),
    ...(over && { over }),
  };
}

export function holds(formula: Formula): Holds {
  return { kind: "holds", formula };
}

export function aggregate(operator: Aggregate["operator"], operand: Term, window?: TimeWindow): Aggregate {
  return { kind: "aggregate", operator, operand, ...(window && { window }) };
}

export function delta(operand: Term, lag?: number): Delta {
  return { kind: "delta", operand, ...(lag !== undefined && { lag }) };
}

/** The comparator that says the same once the sides are exchanged. */
const CONVERSES = { "<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!=" } as const;

/** The atom that compares two terms. A signal that is bounded by a number becomes a `Threshold`. */
export function comparison(first: Term | number, comparator: Comparator, second: Term | number): Formula {
  const [left, right] = [first, second].map((side) => (typeof side === "number" ? numeral(side) : side));
  if (comparator !== "=" && comparator !== "!=") {
    if (left.kind === "number" && right.kind === "signal") return comparison(right, CONVERSES[comparator], left);
    if (left.kind === "signal" && right.kind === "number") {
      const { name, args } = left;
      return { kind: "threshold", signal: name, ...(args && { args }), comparison: comparator, value: right.value };
    }
  }
  return { kind: "comparison", comparator, left, right };
}

/** A threshold in the general form. */
export function asComparison(formula: Threshold | TermComparison): TermComparison {
  if (formula.kind === "comparison") return formula;
  const [left, right] = [signal(formula.signal, formula.args), numeral(formula.value)];
  return { kind: "comparison", comparator: formula.comparison, left, right };
}

/** Whether the term is written `-a`. */
export function isNegation(term: Term): boolean {
  if (term.kind !== "arithmetic" || term.operator !== "-") return false;
  return term.left.kind === "number" && term.left.value === 0 && term.right.kind !== "number";
}
