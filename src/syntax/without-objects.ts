import type { Formula } from "../logic/formula.ts";
import { mapChildren } from "../logic/structure.ts";
import { comparison, signal } from "../logic/term.ts";

/** Read without a vocabulary, `x = y` speaks of constants. Where there are no objects, it compares two signals. */
export function withSignalsForConstants(formula: Formula): Formula {
  if (formula.kind !== "equality") return mapChildren(formula, withSignalsForConstants);
  const { left, right } = formula;
  return left.kind === "object" && right.kind === "object"
    ? comparison(signal(left.name), "=", signal(right.name))
    : formula;
}
