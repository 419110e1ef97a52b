import { operatorCount } from "../../logic/structure.ts";
import type { Structure } from "./clauses.ts";
import { plainFormula } from "./formulas.ts";
import { sum } from "./network.ts";
import type { Settings } from "./settings.ts";
import type { TruthTable } from "./truth-table.ts";

/** Judges a formula by its Boolean reading: the cost of its errors, plus a price for each literal. */
export class Objective {
  readonly table: TruthTable;
  /** The weight of an average trace. */
  readonly unit: number;
  readonly price: number;
  readonly #total: number;
  readonly #maxOps?: number;

  constructor(table: TruthTable, traces: number, { select, maxOps }: Pick<Settings, "select" | "maxOps">) {
    this.table = table;
    this.#total = sum(table.examples.map(({ weight }) => Math.abs(weight)));
    this.#maxOps = maxOps;
    this.unit = this.#total / traces;
    // What a useless literal can gain by chance grows with the root of the number of traces.
    this.price = this.unit * (select === "score" ? 0.01 : Math.max(0.5, 0.15 * Math.sqrt(traces)));
  }

  /** Each operator beyond `--max-ops` costs more than all errors together. */
  penaltyOf(structure: Structure): number {
    const excess = this.#maxOps === undefined ? 0 : operatorCount(plainFormula(structure)) - this.#maxOps;
    const size = sum(structure.flat(2).map(({ predicate }) => predicate.size));
    return this.price * size + 2 * this.#total * Math.max(0, excess);
  }

  rate(structure: Structure): number {
    return this.table.costOf(structure) + this.penaltyOf(structure);
  }
}

/** The first of the items with the lowest value. */
export function lowest<Item>(items: readonly Item[], rate: (item: Item) => number): Item {
  const values = items.map(rate);
  return items[values.indexOf(Math.min(...values))];
}
