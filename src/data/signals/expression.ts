import { InputError, type Place, unknownName } from "../../errors.ts";

/** The values of one trace's signal, by name. */
export type Signals = (name: string) => Float64Array;
/** Computes a quantity at every step of a trace. Callers never write to the result. */
export type Quantity = (signals: Signals, length: number) => Float64Array;
/** A margin above 0 means that the condition holds, and below 0 that it does not; `holds` settles 0. */
export type Condition = (signals: Signals, length: number) => { margins: Float64Array; holds: Uint8Array };

type Pairwise = (a: number, b: number) => number;

export const ARITHMETIC: Readonly<Record<string, Pairwise>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};

export function constant(value: number): Quantity {
  return (_, length) => new Float64Array(length).fill(value);
}

function zip(operation: Pairwise, left: Float64Array, right: Float64Array): Float64Array {
  const result = new Float64Array(left.length);
  for (let i = 0; i < result.length; i++) result[i] = operation(left[i], right[i]);
  return result;
}

export function combined(operation: Pairwise, left: Quantity, right: Quantity): Quantity {
  return (signals, length) => zip(operation, left(signals, length), right(signals, length));
}

function mapped(operation: (value: number) => number, operand: Quantity): Quantity {
  return (signals, length) => {
    const values = operand(signals, length);
    return zip(operation, values, values);
  };
}

function norm(args: readonly Quantity[]): Quantity {
  const addSquare: Pairwise = (sum, value) => sum + value * value;
  return mapped(
    Math.sqrt,
    args.reduce((sum, arg) => combined(addSquare, sum, arg), constant(0)),
  );
}

function distance(args: readonly Quantity[]): Quantity {
  const half = args.length / 2;
  return norm(args.slice(half).map((to, i) => combined(ARITHMETIC["-"], args[i], to)));
}

interface Builtin {
  /** Says what it takes, if not that many arguments. */
  readonly objection?: (count: number) => string | false;
  readonly apply: (args: readonly Quantity[]) => Quantity;
}

const ONE_PLACE = ["abs", "sqrt", "exp", "log", "sin", "cos", "tan", "floor", "ceil", "sign"] as const;

const BUILTINS = new Map<string, Builtin>([
  ["dist", { objection: (count) => count % 2 === 1 && "the coordinates of two points", apply: distance }],
  ["norm", { apply: norm }],
  ["hypot", { apply: norm }],
  ["min", { apply: (args) => args.reduce((a, b) => combined(Math.min, a, b)) }],
  ["max", { apply: (args) => args.reduce((a, b) => combined(Math.max, a, b)) }],
  ["atan2", { objection: (count) => count !== 2 && "two arguments", apply: ([y, x]) => combined(Math.atan2, y, x) }],
  ...ONE_PLACE.map((name): [string, Builtin] => [
    name,
    { objection: (count) => count !== 1 && "one argument", apply: ([arg]) => mapped(Math[name], arg) },
  ]),
]);

export function call(name: string, args: readonly Quantity[], place: Place): Quantity {
  const builtin = BUILTINS.get(name);
  if (!builtin) throw unknownName("function", name, BUILTINS.keys(), place);
  const objection = builtin.objection?.(args.length);
  if (objection) throw new InputError(`${name} takes ${objection}, but is given ${args.length}`, place);
  return builtin.apply(args);
}

export function negation(operand: Condition): Condition {
  return (signals, length) => {
    const { margins, holds } = operand(signals, length);
    return { margins: margins.map((margin) => -margin), holds: holds.map((bit) => 1 - bit) };
  };
}

/** Equal values have no margin to measure, so they get 1. */
const closeness: Pairwise = (a, b) => (a === b ? 1 : -Math.abs(a - b));

export function comparison(symbol: string, left: Quantity, right: Quantity): Condition {
  if (symbol === "!=") return negation(comparison("=", left, right));
  const [larger, smaller] = "<≤".includes(symbol[0]) ? [right, left] : [left, right];
  const margin = combined(symbol[0] === "=" ? closeness : ARITHMETIC["-"], larger, smaller);
  const isStrict = symbol === "<" || symbol === ">";
  return (signals, length) => {
    const margins = margin(signals, length);
    const holds = new Uint8Array(length);
    for (let i = 0; i < length; i++) holds[i] = (isStrict ? margins[i] > 0 : margins[i] >= 0) ? 1 : 0;
    return { margins, holds };
  };
}

/** `Math.min` joins by "and", and `Math.max` by "or". */
export function joined(pick: Pairwise, operands: readonly Condition[]): Condition {
  return operands.reduce((left, right) => (signals, length) => {
    const [a, b] = [left(signals, length), right(signals, length)];
    return { margins: zip(pick, a.margins, b.margins), holds: a.holds.map((bit, i) => pick(bit, b.holds[i])) };
  });
}
