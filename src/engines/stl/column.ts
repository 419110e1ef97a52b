import { cached } from "../../cached.ts";
import { assert } from "../../errors.ts";
import type { Formula } from "../../logic/formula.ts";
import { type Pointer, Wasm } from "../../simd.ts";
import { spreadOf } from "../../thresholds/cuts.ts";
import { THRESHOLDS } from "../../tuning.ts";
import type { Stretch } from "./axes.ts";
import { ROUNDING } from "./setup.ts";
import type { Source } from "./shapes.ts";

/** The exports of kernel/main.ts, which documents them. */
interface Kernel {
  allocate(bytes: number): Pointer;
  openColumns(examples: number): void;
  rank(values: Pointer, spread: number, gap: number): Pointer;
  weigh(weights: Pointer): void;
  extremeSums(list: Pointer, length: number, sums: Pointer): void;
  widestGap(column: Pointer, below: number, rounding: number, out: Pointer): void;
}

const MOST_EXAMPLES = 2 ** 15;
const SIDE_BY_SIDE = 4;

/** Clauses that differ only in their windows and levels. */
export interface Family {
  readonly name: string;
  readonly source: Source;
  clause(stretch: Stretch, cut: number): Formula;
}

/** A clause with one open threshold, and the examples ranked by its critical value. */
export interface ClauseColumn {
  readonly family: Family;
  readonly stretch: Stretch;
  readonly ranking: Pointer;
}

/** Holds the rankings of one table's columns, whose values are kept to 16 bits. */
export class Rankings {
  readonly #wasm = new Wasm<Kernel>("stl");
  readonly #lists = new WeakMap<readonly ClauseColumn[], { list: Pointer; sums: Pointer }>();
  readonly #scratch: Pointer;
  #view: Float64Array = new Float64Array();

  constructor(private readonly examples: number) {
    assert(examples <= MOST_EXAMPLES, "a column has at most 32,768 examples");
    this.#wasm.kernel.openColumns(examples);
    this.#scratch = this.#wasm.kernel.allocate(8 * (examples + 2));
  }

  /** 0 if the values are all the same. */
  add(values: Float64Array): Pointer {
    const spread = spreadOf(values);
    this.#scratchValues().set(values);
    return this.#wasm.kernel.rank(this.#scratch, spread, THRESHOLDS.openGap * spread);
  }

  /**
   * Two numbers for each column: of all places to cut it, the least weight that lies below one, and the negative of the
   * greatest. They are valid until the next `add` or `weigh`.
   */
  weigh(columns: readonly ClauseColumn[], weights: Float64Array): Float64Array {
    const wasm = this.#wasm;
    const length = SIDE_BY_SIDE * Math.ceil(columns.length / SIDE_BY_SIDE);
    const { list, sums } = cached(this.#lists, columns, () => ({
      list: wasm.copyIn(new Int32Array(length).map((_, i) => columns[i % columns.length].ranking)),
      sums: wasm.kernel.allocate(16 * length),
    }));
    this.#scratchValues().set(weights);
    wasm.kernel.weigh(this.#scratch);
    wasm.kernel.extremeSums(list, length, sums);
    return wasm.numbers(sums, 2 * columns.length);
  }

  /** Under the last weights, the widest gap between the examples that matter with the given weight below it. */
  widestGap({ ranking }: ClauseColumn, below: number): { cut: number; bits: number } {
    this.#wasm.kernel.widestGap(ranking, below, ROUNDING, this.#scratch);
    const found = this.#scratchValues();
    return { cut: found[0], bits: Math.max(0, Math.log2(found[1])) };
  }

  /** A view becomes empty when the memory grows. */
  #scratchValues(): Float64Array {
    if (this.#view.length === 0) this.#view = this.#wasm.numbers(this.#scratch, this.examples + 2);
    return this.#view;
  }
}
