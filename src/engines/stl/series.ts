// A formula's value at each step, where its open comparison reads as its signal and every other atom as plus or minus infinity.
import type { Formula, Quantified, Threshold } from "../../logic/formula.ts";
import { binarySeries, unarySeries } from "../../logic/series.ts";
import type { Trace } from "../../logic/trace.ts";
import { readLeaf } from "./leaves.ts";
import { eachTrace, type Setup, viewsOf } from "./setup.ts";
import { opened, openKeyOf } from "./shapes.ts";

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
    const series =
      this.#take(key) ??
      eachTrace(this.setup, this.#room(), (trace, part) => this.#write(formula, open, trace, part, 0));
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

  #write(node: Formula, open: Threshold | undefined, trace: Trace, out: Float64Array, depth: number): void {
    if (node.kind === "unary") {
      this.#write(node.operand, open, trace, out, depth);
      unarySeries(node.operator, out, trace, node.window);
    } else if (node.kind === "binary") {
      this.#buffers[depth] ??= new Float64Array(this.#longest);
      this.#write(node.left, open, trace, out, depth);
      this.#write(node.right, open, trace, this.#buffers[depth], depth + 1);
      binarySeries(node.operator, out, this.#buffers[depth], trace.length);
    } else if (node.kind === "quantified") {
      this.#writeQuantified(node, open, trace, out, depth);
    } else {
      readLeaf(node, open, trace, out);
    }
  }

  #writeQuantified(
    node: Quantified,
    open: Threshold | undefined,
    trace: Trace,
    out: Float64Array,
    depth: number,
  ): void {
    const { binders, body } = opened(node);
    const rows = this.setup.scopeOf(binders).rowsOf.get(trace) ?? [];
    const isExistential = node.quantifier === "exists";
    this.#buffers[depth] ??= new Float64Array(this.#longest);
    out.fill(isExistential ? -Infinity : Infinity, 0, trace.length);
    for (const row of rows) {
      this.#write(body, open, row, this.#buffers[depth], depth + 1);
      binarySeries(isExistential ? "|" : "&", out, this.#buffers[depth], trace.length);
    }
  }
}
