// The operators that the body of a hole may have, each with its window.
import {
  type Binary,
  type BinaryOperator,
  binary,
  type Formula,
  type TimeWindow,
  type Unary,
  type UnaryOperator,
  unary,
} from "../../logic/formula.ts";
import { PROPERTIES, withWindows } from "../../logic/operators.ts";
import type { Language } from "../../task/task.ts";

export interface Connector {
  readonly operator: UnaryOperator | BinaryOperator;
  readonly window?: TimeWindow;
}

export const isBinary = ({ operator }: Connector): boolean => PROPERTIES[operator].arity === 2;
export const isTemporal = ({ operator }: Connector): boolean => PROPERTIES[operator].looks !== undefined;

/** The Boolean connectives first, so that they win ties. */
export function connectorsOf({ operators, windows }: Language): Connector[] {
  return withWindows(operators, windows)
    .map((each) => (each.window ? { ...each, operator: each.operator[0] } : each) as Connector)
    .sort((a, b) => Number(isTemporal(a)) - Number(isTemporal(b)));
}

export function connect({ operator, window }: Connector, left: Formula, right?: Formula): Unary | Binary {
  return right ? binary(operator as BinaryOperator, left, right) : unary(operator as UnaryOperator, left, window);
}
