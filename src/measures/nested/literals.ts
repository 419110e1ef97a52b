import { mixed } from "../../arithmetic.ts";
import type { Formula } from "../../logic/formula.ts";

/** Something that may be said of some arguments of an event. */
export interface Statement {
  readonly places: readonly number[];
  /** The operators that it is priced at. A plain atom has none. */
  readonly weight: number;
  /** It takes the variables of its places, and then names that it may bind. */
  readonly formula: (variables: readonly string[]) => Formula;
}

/** A statement or its negation, and the steps at which that holds. */
export interface Literal extends Statement {
  readonly bits: Int32Array;
  readonly negated: boolean;
}

/** An array of its own for each column would take longer to make than to fill. */
const SLAB_WORDS = 1 << 14;

/** A negation is free in the consequent of a rule, so it only breaks ties. */
function bulkOf({ weight, places }: Statement, negated: boolean): number {
  return weight + places.length + (negated ? 0.1 : 0);
}

/** 0 if no bit is set. */
function hashOf(column: Int32Array, flipped?: Int32Array): number {
  let hash = 0;
  for (let i = 0; i < column.length; i++) hash = mixed(hash, flipped ? flipped[i] ^ column[i] : column[i]);
  return hash;
}

/** Of the literals that hold at the same steps, the lightest. One that holds at all steps, or at none, is left out. */
export class LiteralSet {
  readonly #byHash: Map<number, Literal>;
  #slab = new Int32Array(0);
  #used = 0;

  /** `all` is the column that holds at every step. */
  constructor(
    private readonly all: Int32Array,
    start?: LiteralSet,
  ) {
    this.#byHash = new Map(start ? start.#byHash : []);
  }

  list(): Literal[] {
    return [...this.#byHash.values()];
  }

  /** Adds the statement and its negation. The column is copied. */
  add(column: Int32Array, statement: Statement): void {
    const [own, opposite] = [hashOf(column), hashOf(column, this.all)];
    if (own === 0 || opposite === 0) return;
    this.#keep(own, column, statement, false);
    this.#keep(opposite, column, statement, true);
  }

  #keep(hash: number, column: Int32Array, statement: Statement, negated: boolean): void {
    const known = this.#byHash.get(hash);
    if (known && bulkOf(known, known.negated) <= bulkOf(statement, negated)) return;
    if (this.#used + column.length > this.#slab.length) {
      [this.#slab, this.#used] = [new Int32Array(Math.max(SLAB_WORDS, column.length)), 0];
    }
    const bits = this.#slab.subarray(this.#used, this.#used + column.length);
    this.#used += column.length;
    for (let i = 0; i < bits.length; i++) bits[i] = negated ? this.all[i] ^ column[i] : column[i];
    const { places, weight, formula } = statement;
    this.#byHash.set(hash, { places, weight, formula, bits, negated });
  }
}
