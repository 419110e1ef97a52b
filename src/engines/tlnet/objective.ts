import { totalWeight } from "../../learn/task.ts";
import { sum } from "../../logic/metrics.ts";
import { operatorCount } from "../../logic/structure.ts";
import type { Structure } from "./clauses.ts";
import { SIZE_OF_DOUBT } from "./filter.ts";
import { plainFormula } from "./formulas.ts";
import type { Settings } from "./settings.ts";
import type { TruthTable } from "./truth-table.ts";

/** Keeps the last error or two from looking all-important. */
const PRIOR_ERRORS = 3;
const PRICE = { full: 0.4, ifOnlyScoreCounts: 1e-4, fullFromTraces: 200 };
/** An operator beyond `--max-ops` outweighs any number of errors. */
const EXCESS_PRICE = 1e4;

/**
 * Rates a formula by its Boolean reading, the lower the better: the root of its errors, plus a price for each literal.
 * It is the root because the errors that a useless literal mends by chance grow with the root of their number.
 */
export class Objective {
  readonly table: TruthTable;
  /** The weight of an average trace. */
  readonly unit: number;
  readonly price: number;
  readonly #maxOps?: number;

  constructor(table: TruthTable, { select, maxOps }: Pick<Settings, "select" | "maxOps">) {
    const traces = sum(table.examples.map(({ count }) => count));
    this.table = table;
    this.unit = totalWeight(table.examples) / traces;
    this.price =
      select === "score" ? PRICE.ifOnlyScoreCounts : PRICE.full * Math.sqrt(Math.min(1, traces / PRICE.fullFromTraces));
    this.#maxOps = maxOps;
  }

  rate(structure: Structure, cost = this.table.costOf(structure)): number {
    const excess = this.#maxOps === undefined ? 0 : operatorCount(plainFormula(structure)) - this.#maxOps;
    const size = sum(structure.flat(2).map(({ predicate }) => predicate.size));
    // Of formulas that are otherwise equal, the one that says more is better: G says more than F.
    const laxity = SIZE_OF_DOUBT * structure[0].flat().length;
    return this.ratingOf(cost, size + laxity) + EXCESS_PRICE * Math.max(0, excess);
  }

  ratingOf(cost: number, size: number): number {
    return Math.sqrt(cost / this.unit + PRIOR_ERRORS) + this.price * size;
  }

  /** The cost at which that size has that rating. */
  costAt(rating: number, size: number): number {
    return (Math.max(0, rating - this.price * size) ** 2 - PRIOR_ERRORS) * this.unit;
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
