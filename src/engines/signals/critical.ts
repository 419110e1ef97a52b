// A formula is monotone in each of its thresholds. So with the others fixed, each trace has one critical value of that
// threshold at which its verdict flips: the formula's value when the open comparison reads as its signal, and every
// other atom as plus or minus infinity.
import { peakWithin } from "../../logic/extremes.ts";
import type { Formula, Threshold } from "../../logic/formula.ts";
import { directionOf } from "../../logic/robustness.ts";
import { binarySeries, unarySeries } from "../../logic/series.ts";
import { childrenOf } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { contains, type Direction, type Source } from "./shapes.ts";

/** Writes `direction * source` at each step. */
export function readSource({ name, isPredicate }: Source, direction: Direction, trace: Trace, out: Float64Array): void {
  if (isPredicate) {
    const spans = trace.relations.state.get(name)?.[0]?.spans ?? [];
    out.fill(-direction, 0, trace.length);
    for (let i = 0; i < spans.length; i += 2) out.fill(direction, spans[i], spans[i + 1]);
  } else {
    const values = trace.signals?.get(name) as Float64Array;
    for (let i = 0; i < values.length; i++) out[i] = direction * values[i];
  }
}

function readLeaf(leaf: Formula, open: Threshold | undefined, trace: Trace, out: Float64Array): void {
  let cut = 0;
  if (leaf.kind === "threshold") {
    readSource({ name: leaf.signal, isPredicate: false }, directionOf(leaf), trace, out);
    cut = directionOf(leaf) * leaf.value;
  } else if (leaf.kind === "atom") {
    readSource({ name: leaf.name, isPredicate: true }, 1, trace, out);
  } else {
    out.fill(leaf.kind === "constant" && leaf.value ? 1 : -1, 0, trace.length);
  }
  if (leaf !== open) for (let i = 0; i < trace.length; i++) out[i] = out[i] > cut ? Infinity : -Infinity;
}

/** The clause holds on a trace exactly if its critical value is above `sign * open.value`. */
export function signOf(clause: Formula, open: Threshold): number {
  const child = childrenOf(clause).find((each) => contains(each, open));
  if (!child) return directionOf(open);
  return (clause.kind === "unary" && clause.operator === "!" ? -1 : 1) * signOf(child, open);
}

/** Without an open threshold the values are infinite, and their signs are the verdicts. */
export function criticalValues(clause: Formula, open: Threshold | undefined, traces: readonly Trace[]): Float64Array {
  const longest = traces.reduce((most, { length }) => Math.max(most, length), 0);
  const buffers: Float64Array[] = [];
  const seriesOf = (node: Formula, trace: Trace, depth: number): Float64Array => {
    buffers[depth] ??= new Float64Array(longest);
    if (node.kind === "unary") {
      unarySeries(node.operator, seriesOf(node.operand, trace, depth), trace, node.window);
    } else if (node.kind === "binary") {
      const left = seriesOf(node.left, trace, depth);
      binarySeries(node.operator, left, seriesOf(node.right, trace, depth + 1), trace.length);
    } else {
      readLeaf(node, open, trace, buffers[depth]);
    }
    return buffers[depth];
  };
  const valueOn = (trace: Trace): number => {
    if (clause.kind !== "unary" || clause.operator === "!") return seriesOf(clause, trace, 0)[0];
    const sign = clause.operator === "F" ? 1 : -1;
    if (clause.operand !== open)
      return sign * peakWithin(seriesOf(clause.operand, trace, 0), sign, trace, clause.window);
    return (
      sign * peakWithin(trace.signals?.get(open.signal) as Float64Array, sign * directionOf(open), trace, clause.window)
    );
  };
  const values = new Float64Array(traces.length);
  for (let i = 0; i < traces.length; i++) values[i] = valueOn(traces[i]);
  return values;
}
