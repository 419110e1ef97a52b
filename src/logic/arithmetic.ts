// Arithmetic within one state. NaN stands for a value that does not exist, and spreads to whatever is made of it.
import type { ArithmeticOperator, Comparator, FunctionName } from "./formula.ts";

export const ARITHMETIC: Readonly<Record<ArithmeticOperator, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => (Number.isNaN(a) ? a : a ** b),
};

interface Builtin {
  /** Says what it takes, if not that many operands. */
  readonly objection?: (count: number) => string | false;
  readonly apply: (values: readonly number[]) => number;
}

function norm(values: readonly number[]): number {
  let squares = 0;
  for (const value of values) squares += value * value;
  return Math.sqrt(squares);
}

function distance(values: readonly number[]): number {
  let squares = 0;
  for (let half = values.length / 2, i = 0; i < half; i++) {
    const gap = values[i] - values[half + i];
    squares += gap * gap;
  }
  return Math.sqrt(squares);
}

function ofOne(apply: (value: number) => number): Builtin {
  return { objection: (count) => count !== 1 && "one argument", apply: (values) => apply(values[0]) };
}

export const FUNCTIONS: Readonly<Record<FunctionName, Builtin>> = {
  dist: { objection: (count) => count % 2 === 1 && "the coordinates of two points", apply: distance },
  norm: { apply: norm },
  hypot: { apply: norm },
  min: { apply: (values) => values.reduce((a, b) => Math.min(a, b)) },
  max: { apply: (values) => values.reduce((a, b) => Math.max(a, b)) },
  atan2: { objection: (count) => count !== 2 && "two arguments", apply: (values) => Math.atan2(values[0], values[1]) },
  abs: ofOne(Math.abs),
  sqrt: ofOne(Math.sqrt),
  exp: ofOne(Math.exp),
  log: ofOne(Math.log),
  sin: ofOne(Math.sin),
  cos: ofOne(Math.cos),
  tan: ofOne(Math.tan),
  floor: ofOne(Math.floor),
  ceil: ofOne(Math.ceil),
  sign: ofOne(Math.sign),
};

export function compare(left: number, comparator: Comparator, right: number): boolean {
  if (comparator === "<") return left < right;
  if (comparator === "<=") return left <= right;
  if (comparator === ">") return left > right;
  if (comparator === ">=") return left >= right;
  return (left === right) === (comparator === "=");
}

/** A result that is not finite, as after a division by zero, does not exist either. Adding 0 turns -0 into 0. */
export function existing(value: number): number {
  return Number.isFinite(value) ? value + 0 : Number.NaN;
}

/** False unless both values exist, even for `!=`. */
export function compareExisting(left: number, comparator: Comparator, right: number): boolean {
  return Number.isFinite(left) && Number.isFinite(right) && compare(left, comparator, right);
}

export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
