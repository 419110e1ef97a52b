// Writes what the search's sources and leaves are at each step of a trace.
import type { Atom, Formula, Threshold } from "../../logic/formula.ts";
import { spreadOver } from "../../logic/leaves.ts";
import { fillSpans } from "../../logic/spans.ts";
import { directionOf } from "../../logic/threshold.ts";
import type { Series, Trace } from "../../logic/trace.ts";
import { spansIn, valuesIn } from "./rows.ts";
import type { Bound, Source } from "./shapes.ts";

function spreadIfConstant(values: Series["values"], { length }: Trace): Float64Array {
  return typeof values === "number" ? spreadOver(values, length) : values;
}

/** Two stores and no choice between values, since that would box each number. */
function writeLess(
  first: Float64Array,
  slope: number,
  second: Float64Array,
  direction: number,
  missing: number,
  out: Float64Array,
): void {
  for (let i = 0; i < first.length; i++) {
    const value = slope === 0 ? first[i] : first[i] - slope * second[i];
    if (Number.isNaN(value)) out[i] = missing;
    else out[i] = direction * value;
  }
}

function writeTimes(values: Float64Array, direction: number, out: Float64Array): void {
  for (let i = 0; i < values.length; i++) out[i] = direction * values[i];
}

/** Writes `direction * source` at each step, and `missing` where a fluent has no value. */
export function readSource(
  source: Source,
  direction: number,
  trace: Trace,
  out: Float64Array,
  missing = -Infinity,
): void {
  if (source.isPredicate) {
    const spans = spansIn(trace, source);
    out.fill(-direction, 0, trace.length);
    fillSpans(out, spans, direction);
    return;
  }
  const values = valuesIn(trace, source);
  if (source.less) {
    const { slope, of } = source.less;
    const second = spreadIfConstant(valuesIn(trace, of), trace);
    writeLess(spreadIfConstant(values, trace), slope, second, direction, missing, out);
  } else if (typeof values === "number") out.fill(Number.isNaN(values) ? missing : direction * values, 0, trace.length);
  else if (source.args) writeLess(values, 0, values, direction, missing, out);
  else writeTimes(values, direction, out);
}

/** Looked up, since a branch on noisy values is mispredicted. */
const TRUTHS = Float64Array.of(-Infinity, Infinity);

function writeTruths(values: Float64Array, sign: number, cut: number, length: number, out: Float64Array): void {
  const truths = TRUTHS;
  for (let i = 0; i < length; i++) out[i] = truths[+(sign * values[i] > cut)];
}

/** Writes a value for each step of the trace. */
export type Writer = (trace: Trace, out: Float64Array) => void;

/** The open threshold reads as its source. Any other leaf is Infinity where it holds, and -Infinity elsewhere. */
export function leafWriter(leaf: Formula, open: Threshold | undefined): Writer {
  if (leaf.kind !== "threshold") {
    const { name, args, source } = leaf as Atom;
    const predicate = { name, isPredicate: true, args, source };
    return (trace, out) => readSource(predicate, Infinity, trace, out);
  }
  const { signal: name, args, less, orMissing }: Bound = leaf;
  const direction = directionOf(leaf);
  const cut = direction * leaf.value;
  const number = { name, isPredicate: false, args, less };
  const write: Writer = (trace, out) => readSource(number, direction, trace, out, orMissing ? Infinity : -Infinity);
  if (leaf === open) return write;
  if (!args && !less) {
    return ({ signals, length }, out) => writeTruths(signals?.get(name) as Float64Array, direction, cut, length, out);
  }
  return (trace, out) => {
    write(trace, out);
    writeTruths(out, 1, cut, trace.length, out);
  };
}
