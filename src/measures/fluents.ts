// The pool of terms on fluents: how often, and for how many objects, a value lies beyond a level.
import { termSeries, termValue } from "../logic/evaluate.ts";
import { type Binder, quantified, type Signal, unary } from "../logic/formula.ts";
import { aggregate, comparison, tally } from "../logic/term.ts";
import type { Trace } from "../logic/trace.ts";
import { fluentScopes, fluentsOver, valuesByTuple } from "../task/numbers.ts";
import type { Task } from "../task/task.ts";
import { type Measure, type TermPool, varies } from "./pool.ts";
import { type Summary, sortedSample, summariesOf, summaryTerm } from "./summaries.ts";

/** They go by the values that are not missing. */
function summariesFor(values: readonly Float64Array[]): Summary[] {
  const sample = values.length > 0 ? sortedSample(values).filter(Number.isFinite) : new Float64Array();
  return sample.length > 0 ? summariesOf(sample) : [];
}

function termsWithoutObjects(fluent: Signal, traces: readonly Trace[]): Measure[] {
  return summariesFor(traces.map((trace) => termSeries(fluent, trace))).map((summary) => {
    const term = summaryTerm(summary, fluent);
    return { term: () => term, values: Float64Array.from(traces, (trace) => termValue(term, trace)), complexity: 1 };
  });
}

/** Of one trace: the share of objects that are ever beyond the bound, of states with such an object, and of both together. */
function sharesBeyond(rows: readonly Float64Array[], length: number, sign: number, bound: number): number[] {
  const hits = new Uint8Array(length);
  let [objects, cells] = [0, 0];
  for (const values of rows) {
    const before = cells;
    for (let i = 0; i < length; i++) {
      if (!(sign * values[i] > sign * bound)) continue;
      hits[i] = 1;
      cells++;
    }
    if (cells > before) objects++;
  }
  const states = hits.reduce((sum, hit) => sum + hit, 0);
  return [objects / (rows.length || 1), states / length, cells / (rows.length || 1) / length];
}

function termsOverObjects(fluent: Signal, over: Binder, traces: readonly Trace[]): Measure[] {
  const rows = traces.map((trace) => valuesByTuple(fluent, trace, [over]));
  return summariesFor(rows.flat()).flatMap((summary) => {
    if (!("threshold" in summary)) return [];
    const isAbove = summary.kind === "above";
    const beyond = comparison(fluent, isAbove ? ">" : "<", summary.threshold);
    const shares = rows.map((own, i) => sharesBeyond(own, traces[i].length, isAbove ? 1 : -1, summary.threshold));
    const terms = [
      tally("share", unary("F", beyond), { over }),
      tally("share", quantified("exists", over.variable, over.type, beyond)),
      aggregate("mean", tally("share", beyond, { over })),
    ];
    return terms.map((term, k) => ({
      term: () => term,
      values: Float64Array.from(shares, (all) => all[k]),
      complexity: 2,
    }));
  });
}

/** Labels are not looked at. */
export function fluentTerms(task: Task, traces: readonly Trace[], maxQuantifiers = 1): TermPool {
  const ofObjects = fluentScopes(task, Math.min(1, maxQuantifiers)).flatMap(([over]) =>
    fluentsOver(task, [over]).flatMap((fluent) => (fluent.args?.length ? termsOverObjects(fluent, over, traces) : [])),
  );
  const others = fluentsOver(task, []).flatMap((fluent) => termsWithoutObjects(fluent, traces));
  return [...others, ...ofObjects].filter(({ values }) => varies(values, 0));
}
