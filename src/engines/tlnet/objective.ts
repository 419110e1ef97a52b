import { sum } from "../../arithmetic.ts";
import { operatorCount } from "../../logic/structure.ts";
import { priceOfSize } from "../../search/price.ts";
import { totalWeight } from "../../task/task.ts";
import { TLNET } from "../../tuning.ts";
import type { Structure } from "./clauses.ts";
import { plainFormula } from "./formulas.ts";
import type { Settings } from "./settings.ts";
import type { TruthTable } from "./truth-table.ts";

/** An operator beyond `--max-ops` outweighs any number of errors. */
const EXCESS_PRICE = 1e9;

/** Rates a formula by its Boolean reading, as the pick does: its mistakes plus the price of its size. */
export class Objective {
  readonly table: TruthTable;
  /** The weight of an average trace. */
  readonly unit: number;
  /** Of one literal, in mistakes. */
  readonly price: number;
  readonly #maxOps?: number;

  constructor(table: TruthTable, { select, maxOps }: Pick<Settings, "select" | "maxOps">) {
    const traces = sum(table.examples.map(({ count }) => count));
    this.table = table;
    this.unit = totalWeight(table.examples) / traces;
    this.price = select === "score" ? TLNET.tiePrice : priceOfSize(traces, { operators: TLNET.operatorsALiteral });
    this.#maxOps = maxOps;
  }

  rate(structure: Structure, cost = this.table.costOf(structure)): number {
    const excess = this.#maxOps === undefined ? 0 : operatorCount(plainFormula(structure)) - this.#maxOps;
    const size = sum(structure.flat(2).map(({ predicate }) => predicate.size));
    // Of formulas that are otherwise equal, the one that says more is better: G says more than F.
    const laxity = TLNET.doubtSize * structure[0].flat().length;
    return this.ratingOf(cost, size + laxity) + EXCESS_PRICE * Math.max(0, excess);
  }

  ratingOf(cost: number, size: number): number {
    return cost / this.unit + this.price * size;
  }

  /** The cost at which that size has that rating. */
  costAt(rating: number, size: number): number {
    return (rating - this.price * size) * this.unit;
  }

  /** Whether so many more literals would pay if they mended every error. */
  leavesRoom(structure: Structure, literals: number): boolean {
    return this.ratingOf(0, literals) < this.ratingOf(this.table.costOf(structure), 0);
  }
}

/** The first of the items with the lowest rating. */
export function lowest<Item>(items: readonly Item[], rate: (item: Item) => number): Item {
  const ratings = items.map(rate);
  return items[ratings.indexOf(Math.min(...ratings))];
}
