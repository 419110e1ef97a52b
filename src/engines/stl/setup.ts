import { cached } from "../../cached.ts";
import { type Binder, type Formula, type TimeWindow, type Unary, unary } from "../../logic/formula.ts";
import { operatorsIn, takesWindow } from "../../logic/operators.ts";
import { operatorCount, quantifierCount } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { hasHardPositives, softened } from "../../task/hard-positives.ts";
import { cellCount, fluentScopes } from "../../task/numbers.ts";
import type { SearchOptions } from "../../task/options.ts";
import { picksByPrice } from "../../task/options.ts";
import { stepCount, weightOf } from "../../task/sample.ts";
import { type Example, type Task, totalWeight, traceCount } from "../../task/task.ts";
import { EmptyWindows } from "../../thresholds/empty-windows.ts";
import { type TimeScale, timeScaleOf } from "../../thresholds/time-scale.ts";
import { BITS, STL } from "../../tuning.ts";
import type { WorkMeter } from "../../work-meter.ts";
import { rowsOf } from "./rows.ts";
import type { Source } from "./shapes.ts";
import { sourcesOver } from "./sources.ts";

/** Costs closer than this are equal. */
export const ROUNDING = 1e-9;

export type StlOptions = Pick<SearchOptions, "maxOps" | "maxQuantifiers" | "seed" | "select" | "tolerance"> & {
  /** A fluent may be compared with a multiple of another number. */
  readonly slopes?: boolean;
};

/** Some examples, and the formulas that may be tried on them. */
export interface Setup {
  readonly traces: readonly Trace[];
  /** Scaled so that a cost reads as a number of wrong labels among `size`. */
  readonly weights: Float64Array;
  /** The number of equally weighted examples that would tell as much. */
  readonly size: number;
  /** The part of `size` that the positives make up, if they must all be kept. */
  readonly kept?: number;
  readonly steps: number;
  /** Those without variables, or in a scope those over its variables too. */
  readonly sources: readonly Source[];
  /** Of all scopes together. */
  readonly sourceCount: number;
  /** The lists of variables about which clauses are sought. */
  readonly scopes: readonly (readonly Binder[])[];
  scopeOf(binders: readonly Binder[]): Scope;
  readonly hasWindows: boolean;
  readonly hasSlopes: boolean;
  readonly scale: TimeScale;
  readonly emptyWindows: EmptyWindows;
  /** How many times each bit spent on errors counts. */
  readonly emphasis: number;
  readonly meter: WorkMeter;
  /** Counts the work of reading so many values. */
  charge(values: number): void;
  allows(formula: Formula): boolean;
  /** F or G, without its window where that covers every trace and the language has the plain operator. */
  temporal(operator: "F" | "G", operand: Formula, window?: TimeWindow): Unary;
}

/** The same with rows in the place of traces. Weights stay those of the examples. */
export interface Scope extends Setup {
  readonly binders: readonly Binder[];
  /** Where each example's rows start, and then their number. */
  readonly firstRows: Int32Array;
  readonly rowsOf: ReadonlyMap<Trace, readonly Trace[]>;
}

function scopeOf(setup: Setup, binders: readonly Binder[], sources: readonly Source[]): Scope {
  const groups = setup.traces.map((trace) => rowsOf(trace, binders));
  const firstRows = new Int32Array(groups.length + 1);
  for (const [i, { length }] of groups.entries()) firstRows[i + 1] = firstRows[i] + length;
  const [traces, steps] = [groups.flat(), cellCount(setup.traces, binders)];
  const byTrace = new Map(setup.traces.map((trace, i) => [trace, groups[i]]));
  setup.meter.spend(traces.length * sources.length);
  return { ...setup, traces, steps, sources, binders, firstRows, rowsOf: byTrace };
}

export function setupOf(task: Task, options: StlOptions, examples: readonly Example[], meter: WorkMeter): Setup {
  const { operators } = task.language;
  const traces = examples.map(({ trace }) => trace);
  const sources = sourcesOver(task, []);
  const scopes = fluentScopes(task, options.maxQuantifiers).filter(
    (binders) => binders.length === 1 || cellCount(traces, binders) <= STL.sample.steps,
  );
  const made = new Map<string, Scope>();
  const scale = timeScaleOf(task.examples);
  const emptyWindows = new EmptyWindows(examples);
  const scored = softened(examples);
  const total = totalWeight(scored);
  // Uneven weights make examples tell less than their number, but more than a weighted mean of theirs would.
  const effective = total ** 2 / scored.reduce((sum, { weight, count }) => sum + weight ** 2 / count, 0);
  const size = Math.sqrt(effective * traceCount(examples));
  const setup: Setup = {
    traces,
    weights: Float64Array.from(examples, ({ weight }) => (weight / total) * size),
    size,
    kept: hasHardPositives(examples) ? (weightOf(scored, 1) / total) * size : undefined,
    steps: stepCount(examples),
    sources,
    sourceCount: scopes.reduce((sum, each) => sum + sourcesOver(task, each).length - sources.length, sources.length),
    scopes,
    scopeOf: (binders) =>
      cached(made, JSON.stringify(binders), () => scopeOf(setup, binders, sourcesOver(task, binders))),
    hasSlopes: options.slopes === true,
    hasWindows: operators.some(takesWindow),
    scale,
    emptyWindows,
    emphasis: picksByPrice(options) ? 1 : BITS.scoreEmphasis,
    meter,
    charge: (values) => meter.spend(values / STL.valuesAWork),
    allows: (formula) =>
      (options.maxOps === undefined || operatorCount(formula) <= options.maxOps) &&
      (options.maxQuantifiers === undefined || quantifierCount(formula) <= options.maxQuantifiers) &&
      emptyWindows.shareOfAClass(formula) <= STL.mostEmpty &&
      operatorsIn(formula).every((operator) => operators.includes(operator)),
    temporal(operator, operand, window = [0, scale.horizon]) {
      const isPlain = window[0] === 0 && window[1] >= scale.horizon && operators.includes(operator);
      return unary(operator, operand, isPlain ? undefined : window);
    },
  };
  return setup;
}
