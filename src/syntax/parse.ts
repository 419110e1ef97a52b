import { InputError, type Place } from "../errors.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Formula, Term } from "../logic/formula.ts";
import { formulaOf, termOf } from "./meaning.ts";
import { type Tree, treeOf } from "./precedence.ts";
import type { Variable } from "./resolve.ts";
import { type Dialect, Fault, tokensOf } from "./tokens.ts";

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

export function read<Read>(text: string, dialect: Dialect, place: Place, meaningOf: (tree: Tree) => Read): Read {
  if (text.length > MAX_FORMULA_LENGTH) {
    const [length, limit] = [text.length, MAX_FORMULA_LENGTH].map((number) => number.toLocaleString("en"));
    throw new InputError(`the formula has ${length} characters; the limit is ${limit}`, place);
  }
  try {
    return meaningOf(treeOf(tokensOf(text, dialect)));
  } catch (error) {
    throw error instanceof Fault ? new InputError(error.message, placeOf(text, error.at, place)) : error;
  }
}

/**
 * Reads a formula. With a vocabulary its names, arities and types are checked, and PDDL names may be in any case.
 * Without one, an argument that no quantifier binds is taken for a constant. `place` is where the text starts.
 */
export function parseFormula(text: string, vocabulary?: Vocabulary, place: Place = {}): Formula {
  return read(text, "formula", place, (tree) => formulaOf(tree, { vocabulary, scope: [] }));
}

/** Reads a term, as `parseFormula` reads a formula. */
export function parseTerm(text: string, vocabulary?: Vocabulary, place: Place = {}): Term {
  return read(text, "formula", { file: "term", ...place }, (tree) => termOf(tree, { vocabulary, scope: [] }));
}

/** Reads a formula in which these variables are bound. */
export function parseOpenFormula(
  text: string,
  scope: readonly Variable[],
  vocabulary?: Vocabulary,
  place: Place = {},
): Formula {
  return read(text, "formula", place, (tree) => formulaOf(tree, { vocabulary, scope }));
}

/** Reads what defines a named predicate: comparisons of these signals in one state, joined by `!`, `&` and `|`. */
export function parseCondition(text: string, signals: readonly string[], place: Place = {}): Formula {
  const none = new Map<string, never>();
  const vocabulary: Vocabulary = {
    kind: "signals",
    signals: new Map(signals.map((name) => [name, { min: -Infinity, max: Infinity }])),
    ...{ types: none, constants: none, predicates: none, actions: none, namedPredicates: none },
  };
  return read(text, "condition", place, (tree) => formulaOf(tree, { vocabulary, scope: [], inOneState: true }));
}
