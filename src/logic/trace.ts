import type { AtomSource } from "./formula.ts";
import { ALWAYS, type Spans } from "./spans.ts";

/** The objects of one problem, which all its traces share. An object is its index in `names`. */
export interface Universe {
  readonly names: readonly string[];
  /** Subtypes and constants included. A type without objects may be absent. */
  readonly byType: ReadonlyMap<string, readonly number[]>;
}

export const NO_OBJECTS: Universe = { names: [], byType: new Map() };

/** A ground atom, or a ground action, and the positions at which it holds. */
export interface Fact {
  readonly args: readonly number[];
  readonly spans: Spans;
}

/** The facts of one predicate, each tuple at most once. A problem's traces share the arrays of its static ones. */
export type Relation = readonly Fact[];

export const NO_RELATIONS: ReadonlyMap<string, Relation> = new Map();

/** The values of one fluent for one tuple of objects. NaN does not exist, and a lone number holds in every state. */
export interface Series {
  readonly args: readonly number[];
  readonly values: Float64Array | number;
}

/** A number that may have objects and may be missing, such as `gap(c)`. Each tuple is listed at most once. */
export type Fluent = readonly Series[];

export interface Trace {
  /** Unique within its part of the data, such as `prob01/plan_gs.out`. */
  readonly name: string;
  /** The problem that the trace belongs to, if any. */
  readonly problem?: string;
  readonly label?: string;
  /** Positive, negative, or 0 for a trace that learning ignores. Absent where only a label, or nothing, is known. */
  readonly score?: number;
  /** The number of states, at least 1. */
  readonly length: number;
  /** Makes the trace infinite: after the last state comes this one again. Such a trace has facts, and no numbers or times. */
  readonly loop?: number;
  readonly universe: Universe;
  /** By predicate or action name. A relation that never holds may be absent. */
  readonly relations: Readonly<Record<AtomSource, ReadonlyMap<string, Relation>>>;
  /** Numbers without objects that exist in every state. */
  readonly signals?: ReadonlyMap<string, Float64Array>;
  /** All other numbers. A problem's traces share the arrays of its static ones. */
  readonly fluents?: ReadonlyMap<string, Fluent>;
  /** For each named predicate `f >= c`, the values `f - c`; for `f <= c`, `c - f`. Its truth is in `relations`. */
  readonly margins?: ReadonlyMap<string, Float64Array>;
  /** Strictly increasing. Without it, position i has time i. */
  readonly times?: Float64Array;
}

export function objectsOf(trace: Trace, type: string): readonly number[] {
  return trace.universe.byType.get(type) ?? [];
}

/** In how many ways variables of these types can be given objects. */
export function assignmentsIn(trace: Trace, types: readonly string[]): number {
  return types.reduce((count, type) => count * objectsOf(trace, type).length, 1);
}

export function objectNamesOf(trace: Trace, type: string): string[] {
  return objectsOf(trace, type).map((object) => trace.universe.names[object]);
}

/** Those of states, of the goal and of actions. */
export function allFactsOf({ relations }: Trace): Fact[] {
  return Object.values(relations).flatMap((byName) => [...byName.values()].flat());
}

/** The relations of a trace with the spans of each fact changed, unless it always holds. */
export function mapSpans({ relations }: Trace, change: (spans: Spans) => Spans): Trace["relations"] {
  const moved = (fact: Fact): Fact => (fact.spans === ALWAYS ? fact : { args: fact.args, spans: change(fact.spans) });
  const changed = (byName: ReadonlyMap<string, Relation>): ReadonlyMap<string, Relation> =>
    byName.size === 0 ? byName : new Map([...byName].map(([name, all]) => [name, all.map(moved)]));
  return { state: changed(relations.state), goal: changed(relations.goal), action: changed(relations.action) };
}

/** A trace that has these signals and nothing else. */
export function traceOfSignals(
  names: Iterable<string>,
  valuesOf: (name: string) => Float64Array,
  length: number,
): Trace {
  const signals = new Map([...names].map((name) => [name, valuesOf(name)]));
  const relations = { state: NO_RELATIONS, goal: NO_RELATIONS, action: NO_RELATIONS };
  return { name: "", length, universe: NO_OBJECTS, relations, signals };
}
