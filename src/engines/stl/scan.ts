import { Beam } from "../../beam.ts";
import type { Formula } from "../../logic/formula.ts";
import { totalOf } from "../../thresholds/cuts.ts";
import { BITS } from "../../tuning.ts";
import { errorBits, shapeBits } from "./bits.ts";
import type { ClauseColumn, Rankings } from "./column.ts";
import type { Opening } from "./fitter.ts";
import { ROUNDING, type Setup } from "./setup.ts";
import { negated, type Source } from "./shapes.ts";

export interface Suggestion {
  readonly source: Source;
  readonly cost: number;
  /** A new copy at each call. */
  clause(): Formula;
}

function leastOf(costs: Float64Array): number {
  let least = Infinity;
  for (let i = 0; i < costs.length; i++) if (costs[i] < least) least = costs[i];
  return least;
}

function placesBetween(costs: Float64Array, low: number, high: number): number[] {
  const places: number[] = [];
  for (let i = 0; i < costs.length; i++) if (costs[i] < high && costs[i] >= low) places.push(i);
  return places;
}

/** Looks through some columns for the best clauses. A choice is twice the place of a column, plus 1 for its negation. */
export class Scanner {
  readonly #costs: Float64Array;
  /** Of each choice, or 0 until it is needed. */
  readonly #shapeBits: Float64Array;

  constructor(
    private readonly setup: Setup,
    private readonly rankings: Rankings,
    private readonly columns: readonly ClauseColumn[],
  ) {
    this.#costs = new Float64Array(2 * columns.length);
    this.#shapeBits = new Float64Array(2 * columns.length);
  }

  /** The best clauses for an opening, each from another family, the best first. */
  scan({ weights, settledCost }: Opening, count: number, admits: (clause: Formula) => boolean): Suggestion[] {
    const { setup, rankings, columns } = this;
    const totals = [-1, 1].map((side) => settledCost + totalOf(weights, side));
    const sums = rankings.weigh(columns, weights);
    const costs = this.#costsOf(sums, totals[0], totals[1]);
    setup.charge(columns.length * (weights.length + 60));
    const leaders = new Beam<Suggestion>(count);
    for (const choice of this.#cheapestFirst(Math.min(...totals) - ROUNDING, leaders)) {
      const column = columns[choice >> 1];
      const bar = leaders.bar();
      const least = errorBits(costs[choice], setup);
      if (least >= bar) break;
      this.#shapeBits[choice] ||= shapeBits(this.#clauseOf(choice, 0), setup);
      const shaped = least + this.#shapeBits[choice];
      if (shaped >= bar) continue;
      const { source, name } = column.family;
      const gap = rankings.widestGap(column, choice % 2 ? -sums[choice] : sums[choice]);
      const bits = shaped + (source.isPredicate ? 0 : BITS.marginEmphasis * gap.bits);
      if (bits >= bar) continue;
      const family = `${choice % 2} ${name}`;
      if (bits < leaders.bar(family) && admits(this.#clauseOf(choice, 0))) {
        leaders.consider({ source, cost: costs[choice], clause: () => this.#clauseOf(choice, gap.cut) }, bits, family);
      }
    }
    return leaders.items;
  }

  /** The choices that cost less than the limit and may join the leaders. Few can, so they are sorted in widening bands. */
  *#cheapestFirst(limit: number, leaders: Beam<Suggestion>): Generator<number> {
    const [costs, shapes] = [this.#costs, this.#shapeBits];
    for (let low = leastOf(costs), width = 1.5; low < limit; low += width, width *= 1.5) {
      const room = leaders.bar() - errorBits(low, this.setup) + ROUNDING;
      if (room <= 0) return;
      const band = placesBetween(costs, low, Math.min(limit, low + width));
      yield* band.filter((choice) => shapes[choice] < room).sort((a, b) => costs[a] - costs[b]);
    }
  }

  #costsOf(sums: Float64Array, ofAccepting: number, ofRejecting: number): Float64Array {
    const costs = this.#costs;
    for (let i = 0; i < costs.length; i += 2) {
      costs[i] = ofAccepting + sums[i];
      costs[i + 1] = ofRejecting + sums[i + 1];
    }
    return costs;
  }

  #clauseOf(choice: number, cut: number): Formula {
    const { family, stretch } = this.columns[choice >> 1];
    const clause = family.clause(stretch, cut);
    return choice % 2 ? negated(clause) : clause;
  }
}
