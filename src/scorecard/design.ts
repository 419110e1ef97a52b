import { assert } from "../errors.ts";
import { valuesAt } from "../lists.ts";
import { type Pointer, Wasm } from "../simd.ts";
import { SCORECARD } from "../tuning.ts";
import type { Column } from "./card.ts";
import type { Sample } from "./sample.ts";

/** The exports of kernel/main.ts, which documents them. */
interface Kernel {
  allocate(bytes: number): Pointer;
  useSample(traces: Pointer, weights: Pointer, roots: Pointer, count: number, ends: Pointer, classes: number): void;
  standardise(pool: Pointer, terms: number, poolTraces: number, matrix: Pointer, results: Pointer): void;
  correlate(matrix: Pointer, terms: number, term: number, scratch: Pointer, out: Pointer): void;
}

const BLOCK = 8;

/** A term of the pool, with mean 0 and variance 1 on the sample. */
export interface Input {
  readonly index: number;
  readonly mean: number;
  /** The standard deviation. */
  readonly spread: number;
  readonly values: Float64Array;
}

/** The whole pool on a sample, as the choice of terms reads it. A term that does not vary is 0 throughout. */
export interface Design {
  /** For each class, the covariance of each standardised term with being of that class. */
  readonly covariances: readonly Float64Array[];
  /** What each term's gain is multiplied by. */
  readonly favour: Float64Array;
  /** Of every term with this one. Only the pool's latest design has them. */
  correlations(term: number): Float64Array;
  inputOf(term: number): Input;
}

/** Makes the designs of one pool, whose values it copies once for all samples. */
export class Designer {
  readonly #wasm: Wasm<Kernel>;
  /** With the last block filled up. */
  readonly #terms: number;
  readonly #traces: number;
  readonly #favour: Float64Array;
  readonly #memory: Record<"values" | "matrix" | "results" | "scratch", Pointer>;
  #latest?: Sample;

  constructor(
    readonly pool: readonly Column[],
    labelCount: number,
  ) {
    const [terms, traces] = [BLOCK * Math.ceil(pool.length / BLOCK), pool[0]?.values.length ?? 0];
    const wasm = new Wasm<Kernel>("scorecard", terms * (12 * traces + 8 * (2 + labelCount)));
    this.#memory = {
      values: wasm.kernel.allocate(8 * terms * traces),
      matrix: wasm.kernel.allocate(4 * terms * traces),
      results: wasm.kernel.allocate(8 * terms * (2 + labelCount)),
      scratch: wasm.kernel.allocate(8 * traces),
    };
    const blocks = wasm.numbers(this.#memory.values, terms * traces);
    for (let term = 0; term < pool.length; term++) {
      const { values } = pool[term];
      const start = (term - (term % BLOCK)) * traces + (term % BLOCK);
      for (let trace = 0; trace < traces; trace++) blocks[start + BLOCK * trace] = values[trace];
    }
    [this.#wasm, this.#terms, this.#traces] = [wasm, terms, traces];
    this.#favour = new Float64Array(pool.map(({ complexity }) => Math.exp(-SCORECARD.complexityPrice * complexity)));
  }

  designOf(sample: Sample): Design {
    const { traces, weights, classes, labels } = sample;
    const [wasm, terms, { values, matrix, results, scratch }] = [this.#wasm, this.#terms, this.#memory];
    const ends = Int32Array.from(labels, (_, label) => classes.lastIndexOf(label) + 1);
    const [numbers, shares, roots] = [traces, weights, weights.map(Math.sqrt)].map((list) => wasm.copyIn(list));
    wasm.kernel.useSample(numbers, shares, roots, traces.length, wasm.copyIn(ends), labels.length);
    wasm.kernel.standardise(values, terms, this.#traces, matrix, results);
    this.#latest = sample;
    const resultAt = (place: number): Float64Array =>
      wasm.numbers(results + 8 * terms * place, this.pool.length).slice();
    const [means, spreads] = [resultAt(0), resultAt(1)];
    return {
      covariances: labels.map((_, label) => resultAt(2 + label)),
      favour: this.#favour,
      correlations: (term) => {
        assert(this.#latest === sample, "only the latest design has correlations");
        wasm.kernel.correlate(matrix, terms, term, scratch, results);
        return resultAt(0);
      },
      inputOf: (index) => {
        const [mean, spread] = [means[index], spreads[index]];
        const standard = valuesAt(this.pool[index].values, traces).map((value) => (value - mean) / spread);
        return { index, mean, spread, values: standard };
      },
    };
  }
}
