// A formula's value at each step, where its open comparison reads as its signal and every other atom as plus or minus infinity.
import type { Formula, Quantified, Threshold } from "../../logic/formula.ts";
import { binarySeries, unarySeries } from "../../logic/series.ts";
import { leafWriter, type Writer } from "./leaves.ts";
import type { Setup } from "./setup.ts";
import { opened, openKeyOf } from "./shapes.ts";
import { eachTrace, viewsOf } from "./views.ts";

const KEPT = { fewest: 4, most: 64, values: 2_000_000 };

/** Keeps the series that were used last. They serve again while thresholds and outer windows move. */
export class RecentSeries {
  readonly #byKey = new Map<string, Float64Array>();
  readonly #buffers: Float64Array[] = [];
  readonly #longest: number;
  readonly #capacity: number;

  constructor(private readonly setup: Setup) {
    this.#longest = setup.traces.reduce((most, { length }) => Math.max(most, length), 0);
    this.#capacity = Math.max(KEPT.fewest, Math.min(KEPT.most, KEPT.values / setup.steps));
  }

  /** One for each trace. They stay as they are for the next three calls at least. */
  of(formula: Formula, open: Threshold | undefined): readonly Float64Array[] {
    const key = openKeyOf(formula, open);
    const series = this.#take(key) ?? eachTrace(this.setup, this.#room(), this.#writerOf(formula, open, 0));
    this.#byKey.set(key, series);
    return viewsOf(this.setup, series);
  }

  #take(key: string): Float64Array | undefined {
    const series = this.#byKey.get(key);
    this.#byKey.delete(key);
    return series;
  }

  #room(): Float64Array {
    const [oldest] = this.#byKey.size < this.#capacity ? [] : this.#byKey.keys();
    return this.#take(oldest) ?? new Float64Array(this.setup.steps);
  }

  #bufferAt(depth: number): Float64Array {
    this.#buffers[depth] ??= new Float64Array(this.#longest);
    return this.#buffers[depth];
  }

  /** The formula is read once and not for each trace, which on short traces would take longer than the steps do. */
  #writerOf(node: Formula, open: Threshold | undefined, depth: number): Writer {
    if (node.kind === "quantified") return this.#quantifiedWriter(node, open, depth);
    if (node.kind === "unary") {
      const [{ operator, window }, operand] = [node, this.#writerOf(node.operand, open, depth)];
      return (trace, out) => {
        operand(trace, out);
        unarySeries(operator, out, trace, window);
      };
    }
    if (node.kind !== "binary") return leafWriter(node, open);
    const [left, right] = [this.#writerOf(node.left, open, depth), this.#writerOf(node.right, open, depth + 1)];
    const [{ operator }, buffer] = [node, this.#bufferAt(depth)];
    return (trace, out) => {
      left(trace, out);
      right(trace, buffer);
      binarySeries(operator, out, buffer, trace.length);
    };
  }

  #quantifiedWriter(node: Quantified, open: Threshold | undefined, depth: number): Writer {
    const { binders, body } = opened(node);
    const { rowsOf } = this.setup.scopeOf(binders);
    const isExistential = node.quantifier === "exists";
    const [write, buffer] = [this.#writerOf(body, open, depth + 1), this.#bufferAt(depth)];
    return (trace, out) => {
      out.fill(isExistential ? -Infinity : Infinity, 0, trace.length);
      for (const row of rowsOf.get(trace) ?? []) {
        write(row, buffer);
        binarySeries(isExistential ? "|" : "&", out, buffer, trace.length);
      }
    };
  }
}
