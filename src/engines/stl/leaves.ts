// Writes what the search's sources and leaves are at each step of a trace.
import type { Atom, Formula, Threshold } from "../../logic/formula.ts";
import { spreadOver } from "../../logic/leaves.ts";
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
    for (let i = 0; i < spans.length; i += 2) out.fill(direction, spans[i], spans[i + 1]);
    return;
  }
  const values = valuesIn(trace, source);
  if (source.less) {
    const { slope, of } = source.less;
    const second = spreadIfConstant(valuesIn(trace, of), trace);
    writeLess(spreadIfConstant(values, trace), slope, second, direction, missing, out);
  } else if (typeof values === "number") out.fill(Number.isNaN(values) ? missing : direction * values, 0, trace.length);
  else writeLess(values, 0, values, direction, missing, out);
}

/** Looked up, since a branch on noisy values is mispredicted. */
const TRUTHS = Float64Array.of(-Infinity, Infinity);

/** The open threshold reads as its source. Any other leaf is Infinity where it holds, and -Infinity elsewhere. */
export function readLeaf(leaf: Formula, open: Threshold | undefined, trace: Trace, out: Float64Array): void {
  if (leaf.kind !== "threshold") {
    const { name, args, source } = leaf as Atom;
    readSource({ name, isPredicate: true, args, source }, Infinity, trace, out);
    return;
  }
  const { signal: name, args, less, orMissing }: Bound = leaf;
  const direction = directionOf(leaf);
  readSource({ name, isPredicate: false, args, less }, direction, trace, out, TRUTHS[orMissing ? 1 : 0]);
  if (leaf === open) return;
  const cut = direction * leaf.value;
  for (let i = 0, { length } = trace; i < length; i++) out[i] = TRUTHS[+(out[i] > cut)];
}
