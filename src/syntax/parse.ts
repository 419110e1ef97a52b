import { InputError, type Place } from "../errors.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Formula } from "../logic/formula.ts";
import { treeOf } from "./precedence.ts";
import { Fault, tokensOf } from "./tokens.ts";

const MAX_FORMULA_LENGTH = 100_000;

/** The place of an offset in a text that itself starts at `start`. */
function placeOf(text: string, offset: number, start: Place): Place {
  const lines = text.slice(0, offset).split("\n");
  const firstColumn = lines.length === 1 ? (start.column ?? 1) : 1;
  return {
    file: start.file ?? "formula",
    line: (start.line ?? 1) + lines.length - 1,
    column: firstColumn + [...lines[lines.length - 1]].length,
  };
}

/**
 * Reads a formula. With a vocabulary its names, arities and types are checked, and PDDL names may be in any case.
 * Without one, an argument that no quantifier binds is taken for a constant. `place` is where the text starts.
 */
export function parseFormula(text: string, vocabulary?: Vocabulary, place: Place = {}): Formula {
  if (text.length > MAX_FORMULA_LENGTH) {
    const [length, limit] = [text.length, MAX_FORMULA_LENGTH].map((number) => number.toLocaleString("en"));
    throw new InputError(`the formula has ${length} characters; the limit is ${limit}`, place);
  }
  try {
    return treeOf(tokensOf(text), vocabulary);
  } catch (error) {
    throw error instanceof Fault ? new InputError(error.message, placeOf(text, error.at, place)) : error;
  }
}
