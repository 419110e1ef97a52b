// The fast evaluator's terms. Each takes time linear in the trace, whatever its window.
import { ARITHMETIC, FUNCTIONS, shareOf } from "./arithmetic.ts";
import { ExactMean } from "./exact-mean.ts";
import type { Aggregate, Call, Delta, Formula, Tally, Term } from "./formula.ts";
import { numberTimeline, spreadOver } from "./leaves.ts";
import { peaksOver } from "./series.ts";
import { intersection, type Spans } from "./spans.ts";
import { objectsOf, type Trace } from "./trace.ts";
import { earlierPositions, perClock, type Ranges, windowRanges } from "./windows.ts";

/** Quantifiers write their object into `objects`, after those of the enclosing scope. */
export type Compiled<Value> = (objects: number[]) => Value;

export interface Setting {
  readonly trace: Trace;
  readonly scope: readonly string[];
  /** Values are wanted for this many positions, from the first. */
  readonly length: number;
  readonly compileSpans: (formula: Formula, trace: Trace, scope: readonly string[]) => Compiled<Spans>;
}

const rangesOf = perClock((clock, { window }: Tally | Aggregate, count) => windowRanges(clock, window, count));
const earlierOf = perClock((clock, { lag }: Delta, count) => earlierPositions(clock, lag, count));

/** Counts the positions of the spans that lie before a bound. Bounds must not decrease from call to call. */
function counterBefore(spans: Spans): (bound: number) => number {
  let next = 0;
  let passed = 0;
  return (bound) => {
    for (; next < spans.length && spans[next + 1] <= bound; next += 2) passed += spans[next + 1] - spans[next];
    return next < spans.length && spans[next] < bound ? passed + bound - spans[next] : passed;
  };
}

function countsWithin(spans: Spans, { starts, ends }: Ranges): Float64Array {
  const [beforeStart, beforeEnd] = [counterBefore(spans), counterBefore(spans)];
  const counts = new Float64Array(starts.length);
  for (let i = 0; i < counts.length; i++) counts[i] = beforeEnd(ends[i]) - beforeStart(starts[i]);
  return counts;
}

/** For each position, how many of the sets hold it. */
function coverage(sets: readonly Spans[], length: number): Float64Array {
  const counts = new Float64Array(length);
  for (const spans of sets) {
    for (let i = 0; i < spans.length && spans[i] < length; i++) counts[spans[i]] += i % 2 === 0 ? 1 : -1;
  }
  for (let i = 1; i < length; i++) counts[i] += counts[i - 1];
  return counts;
}

function zip(operation: (a: number, b: number) => number, left: Float64Array, right: Float64Array): Float64Array {
  const result = new Float64Array(left.length);
  for (let i = 0; i < result.length; i++) result[i] = operation(left[i], right[i]);
  return result;
}

function tallySeries(term: Tally, setting: Setting): Compiled<Float64Array> {
  const { operator, formula, given, window, over } = term;
  const { trace, scope, length, compileSpans } = setting;
  const inner = over ? [...scope, over.variable] : scope;
  const body = compileSpans(formula, trace, inner);
  const whole: Compiled<Spans> = given ? compileSpans(given, trace, inner) : () => [0, trace.length];
  const ranges = over || (!window && length === 1) ? undefined : rangesOf(trace, term, length);
  const count = (sets: readonly Spans[]): Float64Array => {
    if (ranges) return countsWithin(sets[0], ranges);
    return over ? coverage(sets, length) : new Float64Array(1).fill(counterBefore(sets[0])(trace.length));
  };
  return (objects) => {
    const [parts, wholes]: Spans[][] = [[], []];
    for (const object of over ? objectsOf(trace, over.type) : [undefined]) {
      if (object !== undefined) objects[scope.length] = object;
      const among = whole(objects);
      wholes.push(among);
      parts.push(given ? intersection(among, body(objects)) : body(objects));
    }
    return operator === "count" ? count(parts) : zip(shareOf, count(parts), count(wholes));
  };
}

function meansOver(values: Float64Array, { starts, ends }: Ranges): Float64Array {
  const means = new Float64Array(starts.length);
  const mean = new ExactMean();
  for (let i = 0, from = starts[0], to = from; i < means.length; i++) {
    for (; to < ends[i]; to++) mean.add(values[to]);
    for (; from < starts[i]; from++) mean.add(values[from], -1);
    means[i] = mean.value();
  }
  return means;
}

function extremesOver(values: Float64Array, sign: 1 | -1, ranges: Ranges): Float64Array {
  const peaks = new Float64Array(values.length);
  for (let i = 0; i < peaks.length; i++) peaks[i] = Number.isFinite(values[i]) ? values[i] + 0 : -sign * Infinity;
  peaksOver(peaks, sign, ranges);
  const wanted = peaks.subarray(0, ranges.starts.length);
  for (let i = 0; i < wanted.length; i++) if (!Number.isFinite(wanted[i])) wanted[i] = Number.NaN;
  return wanted;
}

function aggregateSeries(term: Aggregate, setting: Setting): Compiled<Float64Array> {
  const { operator, operand } = term;
  const ranges = rangesOf(setting.trace, term, setting.length);
  const values = compileTerm(operand, { ...setting, length: ranges.ends[setting.length - 1] });
  if (operator === "mean") return (objects) => meansOver(values(objects), ranges);
  return (objects) => extremesOver(values(objects), operator === "max" ? 1 : -1, ranges);
}

function deltaSeries(term: Delta, setting: Setting): Compiled<Float64Array> {
  const series = compileTerm(term.operand, setting);
  const earlier = earlierOf(setting.trace, term, setting.length);
  return (objects) => {
    const values = series(objects);
    const changes = new Float64Array(earlier.length);
    for (let i = 0; i < changes.length; i++) if (earlier[i] >= 0) changes[i] = values[i] - values[earlier[i]];
    return changes;
  };
}

function callSeries({ name, operands }: Call, setting: Setting): Compiled<Float64Array> {
  const series = operands.map((operand) => compileTerm(operand, setting));
  const { apply } = FUNCTIONS[name];
  return (objects) => {
    const columns = series.map((each) => each(objects));
    const row = columns.map(() => Number.NaN);
    const result = new Float64Array(setting.length);
    for (let i = 0; i < result.length; i++) {
      for (let k = 0; k < row.length; k++) row[k] = columns[k][i];
      result[i] = apply(row);
    }
    return result;
  };
}

/** A value that is not finite does not exist. Callers never write to the result. */
export function compileTerm(term: Term, setting: Setting): Compiled<Float64Array> {
  const { trace, scope, length } = setting;
  switch (term.kind) {
    case "number":
      return () => new Float64Array(length).fill(term.value);
    case "signal": {
      const valuesOf = numberTimeline(term.name, term.args, trace, scope);
      return (objects) => spreadOver(valuesOf(objects), length);
    }
    case "arithmetic": {
      const [left, right] = [compileTerm(term.left, setting), compileTerm(term.right, setting)];
      return (objects) => zip(ARITHMETIC[term.operator], left(objects), right(objects));
    }
    case "call":
      return callSeries(term, setting);
    case "holds": {
      const spans = setting.compileSpans(term.formula, trace, scope);
      return (objects) => coverage([spans(objects)], length);
    }
    case "tally":
      return tallySeries(term, setting);
    case "aggregate":
      return aggregateSeries(term, setting);
    case "delta":
      return deltaSeries(term, setting);
  }
}
