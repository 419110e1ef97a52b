import { sum } from "../../arithmetic.ts";
import { kernelMemory, kernelModule } from "../../simd.ts";
import type { Backend, Matrix, Slope, Softness, TraceInputs, Weights } from "./network.ts";

type Kernel = Record<"tabulate" | "forward" | "backward", (...args: number[]) => number>;

// Sizes in bytes; kernel/main.ts describes the layouts.
const VECTOR = 16;
const PAGE = 65536;
const KERNEL_DATA = 2048;

/** Where one half of the network lies in the kernel's memory. */
interface Half {
  readonly side: number;
  readonly blocks: number;
  readonly weights: number;
  readonly gradient: number;
  readonly tape: number;
}

const quarters = (count: number): number => Math.ceil(count / 4);

/** Runs both passes on a trace while its tables are in the cache, four steps at a time. */
export class SimdBackend implements Backend {
  readonly #memory = kernelMemory(1);
  readonly #kernel = new WebAssembly.Instance(kernelModule("tlnet"), { env: { memory: this.#memory } })
    .exports as Kernel;
  readonly #width: number;
  readonly #traces: readonly { readonly start: number; readonly length: number }[];
  readonly #mostGroups: number;
  readonly #tables: number;
  readonly #fixedEnd: number;
  #end = KERNEL_DATA;

  constructor(inputs: readonly TraceInputs[]) {
    const width = inputs[0].length;
    this.#width = width;
    this.#traces = inputs.map(([{ length }]) => ({ length, start: this.#allocate(quarters(length) * width) }));
    this.#mostGroups = inputs.reduce((most, [{ length }]) => Math.max(most, quarters(length)), 0);
    this.#tables = this.#allocate(this.#mostGroups * 4 * width);
    this.#fixedEnd = this.#end;
    const floats = this.#floats();
    for (const [trace, { start, length }] of this.#traces.entries()) {
      for (const [predicate, values] of inputs[trace].entries()) {
        const first = start / 4 + predicate * 4;
        for (let step = 0; step < length; step++) floats[first + (step & ~3) * width + (step & 3)] = values[step];
      }
    }
  }

  outputs(weights: Weights, softness: Softness, batch: readonly number[]): number[] {
    const halves = this.#load(weights).filter(({ blocks }) => blocks > 0);
    return batch.map((trace) => this.#run(halves, softness, trace));
  }

  gradient(weights: Weights, softness: Softness, batch: readonly number[], slope: Slope): Weights {
    const halves = this.#load(weights);
    const present = halves.filter(({ blocks }) => blocks > 0);
    for (const trace of batch) this.#run(present, softness, trace, slope);
    const floats = this.#floats();
    return halves.map(({ gradient }, half): Matrix => {
      const total = (row: number, column: number): number => {
        const at = this.#place(gradient, row, column);
        return floats[at] + floats[at + 1] + floats[at + 2] + floats[at + 3];
      };
      return weights[half].map((row, i) => row.map((_, j) => total(i, j) + total(i, row.length)));
    });
  }

  #run(halves: readonly Half[], { sigma, sharpness }: Softness, trace: number, slope?: Slope): number {
    const { start, length } = this.#traces[trace];
    const [tables, width, rate] = [this.#tables, this.#width, 1 / sigma];
    this.#kernel.tabulate(start, length, width, rate, sharpness, tables);
    const values = halves.map(({ side, weights, blocks, tape }) =>
      this.#kernel.forward(tables, length, width, rate, side, weights, blocks, tape),
    );
    const powers = values.map((value) => Math.exp(-rate * value));
    const output = sum(values.map((value, i) => value * powers[i])) / sum(powers);
    if (!slope) return output;
    const outputSlope = slope(trace, output) / sum(powers);
    halves.forEach(({ side, weights, blocks, tape, gradient }, i) => {
      const ownSlope = outputSlope * powers[i] * (1 - rate * (values[i] - output));
      this.#kernel.backward(tables, length, width, rate, side, weights, blocks, tape, values[i], ownSlope, gradient);
    });
    return output;
  }

  #load(weights: Weights): Half[] {
    this.#end = this.#fixedEnd;
    return weights.map((matrix, index) => {
      const blocks = quarters(matrix.length);
      const size = blocks * 4 * (2 * this.#width + 1);
      const half = {
        side: index === 0 ? 1 : -1,
        blocks,
        weights: this.#allocate(size),
        gradient: this.#allocate(size),
        tape: this.#allocate(1 + this.#mostGroups * 3 * (4 * blocks + 1)),
      };
      const floats = this.#floats().fill(0, half.weights / 4, half.tape / 4);
      for (const [i, row] of matrix.entries()) {
        for (const [j, weight] of [...row, sum(row)].entries()) {
          const at = this.#place(half.weights, i, j);
          floats.fill(weight, at, at + 4);
        }
      }
      return half;
    });
  }

  /** The index of the first of a weight's four lanes. */
  #place(start: number, row: number, column: number): number {
    return start / 4 + (((row >> 2) * (2 * this.#width + 1) + column) * 4 + (row & 3)) * 4;
  }

  #allocate(vectors: number): number {
    this.#end += vectors * VECTOR;
    return this.#end - vectors * VECTOR;
  }

  /** Grows the memory to hold all that is allocated. */
  #floats(): Float32Array {
    const missing = this.#end - this.#memory.buffer.byteLength;
    if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE));
    return new Float32Array(this.#memory.buffer);
  }
}
