/** The one formula type that every engine yields: immutable and JSON-safe. */
export type Formula = Constant | Atom | Equality | Threshold | TermComparison | Unary | Binary | Weighted | Quantified;
export type Leaf = Constant | Atom | Equality | Threshold;

export type Argument = { readonly kind: "variable" | "object"; readonly name: string } | { readonly kind: "wildcard" };
/** Where an atom looks: `p(x)`, `goal:p(x)` or `do:a(x)`. */
export type AtomSource = "state" | "goal" | "action";
export type Comparison = "<" | "<=" | ">" | ">=";
export type Comparator = Comparison | "=" | "!=";
export type UnaryOperator = "!" | "X" | "WX" | "F" | "G" | "Y" | "O" | "H";
export type BinaryOperator = "&" | "|" | "->" | "<->" | "U" | "W" | "R" | "S";
export type Quantifier = "forall" | "exists";
export type TimeWindow = readonly [from: number, to: number];

/** `inf` as the end of a window. JSON has no Infinity. */
export const UNBOUNDED = Number.MAX_VALUE;

export interface Constant {
  readonly kind: "constant";
  readonly value: boolean;
}

/** A proposition or named predicate is a state atom without arguments. `do:a` without any matches every `a` step. */
export interface Atom {
  readonly kind: "atom";
  readonly source: AtomSource;
  readonly name: string;
  readonly args: readonly Argument[];
}

export interface Equality {
  readonly kind: "equality";
  readonly left: Argument;
  readonly right: Argument;
}

/** The normal form of a signal that is bounded by a number. */
export interface Threshold {
  readonly kind: "threshold";
  readonly signal: string;
  /** Present, if only empty, for a fluent. Its value may not exist, so `!(a > 1)` is not `a <= 1`. */
  readonly args?: readonly Argument[];
  readonly comparison: Comparison;
  readonly value: number;
}

/** Any other comparison of two terms. Build it with `comparison`. */
export interface TermComparison {
  readonly kind: "comparison";
  readonly comparator: Comparator;
  readonly left: Term;
  readonly right: Term;
}

export interface Unary {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operand: Formula;
  /** Only on F, G, O and H. */
  readonly window?: TimeWindow;
}

export interface Binary {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Formula;
  readonly right: Formula;
  /** Only on U and S. */
  readonly window?: TimeWindow;
}

export interface Weighted {
  readonly kind: "weighted";
  readonly weight: number;
  readonly operand: Formula;
}

export interface Quantified {
  readonly kind: "quantified";
  readonly quantifier: Quantifier;
  readonly variable: string;
  readonly type: string;
  readonly body: Formula;
}

/** A number in each state of a trace, or none where its value does not exist. Immutable and JSON-safe. */
export type Term = Numeral | Signal | Arithmetic | Call | Tally | Holds | Aggregate | Delta;

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "^";
export type FunctionName =
  | ("abs" | "sqrt" | "exp" | "log" | "sin" | "cos" | "tan" | "floor" | "ceil" | "sign")
  | ("dist" | "norm" | "hypot" | "atan2" | "min" | "max");

export interface Numeral {
  readonly kind: "number";
  readonly value: number;
}

export interface Signal {
  readonly kind: "signal";
  readonly name: string;
  /** Present, if only empty, for a fluent. Never a wildcard. */
  readonly args?: readonly Argument[];
}

/** `-a` is `0 - a`. */
export interface Arithmetic {
  readonly kind: "arithmetic";
  readonly operator: ArithmeticOperator;
  readonly left: Term;
  readonly right: Term;
}

/** A function of values in one state. Here `min` and `max` have two operands or more. */
export interface Call {
  readonly kind: "call";
  readonly name: FunctionName;
  readonly operands: readonly Term[];
}

export interface Binder {
  readonly variable: string;
  readonly type: string;
}

/** `count` or `share`: over the states from this one on, or with `over` over the objects of a type in this state. */
export interface Tally {
  readonly kind: "tally";
  readonly operator: "count" | "share";
  readonly formula: Formula;
  /** Only on `share`. */
  readonly given?: Formula;
  /** Never together with `over`. */
  readonly window?: TimeWindow;
  readonly over?: Binder;
}

export interface Holds {
  readonly kind: "holds";
  readonly formula: Formula;
}

/** Over the states from this one on in which the operand exists. */
export interface Aggregate {
  readonly kind: "aggregate";
  readonly operator: "max" | "min" | "mean";
  readonly operand: Term;
  readonly window?: TimeWindow;
}

export interface Delta {
  readonly kind: "delta";
  readonly operand: Term;
  /** Above 0, in the units of a window. Without it, one step. */
  readonly lag?: number;
}

export const TRUE: Constant = { kind: "constant", value: true };
export const FALSE: Constant = { kind: "constant", value: false };
export const WILDCARD: Argument = { kind: "wildcard" };

export function atom(name: string, args: readonly Argument[] = [], source: AtomSource = "state"): Atom {
  return { kind: "atom", source, name, args };
}

export function unary(operator: UnaryOperator, operand: Formula, window?: TimeWindow): Unary {
  return window ? { kind: "unary", operator, operand, window } : { kind: "unary", operator, operand };
}

export function binary(operator: BinaryOperator, left: Formula, right: Formula, window?: TimeWindow): Binary {
  return window ? { kind: "binary", operator, left, right, window } : { kind: "binary", operator, left, right };
}

export function quantified(quantifier: Quantifier, variable: string, type: string, body: Formula): Quantified {
  return { kind: "quantified", quantifier, variable, type, body };
}

/** One quantifier for each binder, the first outermost. */
export function withBinders(quantifier: Quantifier, binders: readonly Binder[], body: Formula): Formula {
  return binders.reduceRight((inner, { variable, type }) => quantified(quantifier, variable, type, inner), body);
}

/** `f W g` without `W`. */
export function asRelease({ left, right }: Binary): Binary {
  return binary("R", right, binary("|", left, right));
}

/** An n-ary `&` or `|`, nested to the left as the parser nests it. */
export function junction(operator: "&" | "|", operands: readonly Formula[]): Formula {
  if (operands.length === 0) return operator === "&" ? TRUE : FALSE;
  return operands.reduce((left, right) => binary(operator, left, right));
}
