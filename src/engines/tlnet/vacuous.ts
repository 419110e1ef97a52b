import type { Formula } from "../../logic/formula.ts";
import { isAsTight } from "../../logic/threshold.ts";
import { literalsOf, type Network } from "./clauses.ts";
import { literalFormula } from "./formulas.ts";
import { normalised } from "./network.ts";

type MatrixRow = readonly number[];

function entails(a: Formula, b: Formula): boolean {
  return a.kind === "threshold" && b.kind === "threshold" ? isAsTight(a, b) : a === b;
}

/** The items that no other one makes needless. Of two that make each other so, the first stays. */
function needed<Item>(items: readonly Item[], outdoes: (other: Item, item: Item) => boolean): Item[] {
  return items.filter(
    (item, i) => !items.some((other, j) => j !== i && outdoes(other, item) && (j < i || !outdoes(item, other))),
  );
}

/**
 * Drops what says nothing on any trace: `p | !p`, the tighter comparison in `x > 1 | x > 2`, and a clause that follows
 * from one beside it or from one under G.
 */
export function withoutVacuousClauses({ predicates, weights }: Network): Network {
  const literals = literalsOf(predicates).map(literalFormula);
  const columnsOf = (row: MatrixRow): number[] => [...row.keys()].filter((column) => row[column] > 0);
  const covers = (row: MatrixRow, column: number): boolean =>
    columnsOf(row).some((own) => entails(literals[column], literals[own]));
  const implies = (a: MatrixRow, b: MatrixRow): boolean => columnsOf(a).every((column) => covers(b, column));
  const isTautology = (row: MatrixRow): boolean =>
    columnsOf(row).some((column) => covers(row, (column + predicates.length) % row.length));
  const trimmed = (row: MatrixRow): MatrixRow => {
    const kept = needed(columnsOf(row), (other, column) => entails(literals[column], literals[other]));
    return row.map((weight, column) => (kept.includes(column) ? weight : 0));
  };
  const [sometime, always] = weights.map((rows) =>
    needed(rows.filter((row) => !isTautology(row)).map(trimmed), implies),
  );
  return {
    predicates,
    weights: normalised([sometime.filter((row) => !always.some((other) => implies(other, row))), always]),
  };
}
