import { cached } from "../cached.ts";
import { compare } from "./arithmetic.ts";
import type { Argument, Atom, Leaf, Threshold } from "./formula.ts";
import { clip, NEVER, type Spans, spansWhere, union } from "./spans.ts";
import type { Fluent, Relation, Series, Trace, Universe } from "./trace.ts";
import { type Key, keyOf, objectOf } from "./tuples.ts";

/** Where a formula holds in one trace, given the objects of the variables in scope, in the order of the scope. */
export type Timeline = (objects: readonly number[]) => Spans;

interface Projection {
  readonly radix: number;
  readonly spans: Map<Key, Spans>;
}

const patterns = new WeakMap<Atom, Pattern>();
const projections = new WeakMap<Relation, Map<string, Projection>>();
const indexes = new WeakMap<Fluent, Map<number, Map<Key, Series["values"]>>>();
const objectNumbers = new WeakMap<Universe, Map<string, number>>();

function objectNamed(universe: Universe, name: string): number {
  const numbers = cached(objectNumbers, universe, () => new Map(universe.names.map((each, object) => [each, object])));
  // One past the last object matches no fact.
  return numbers.get(name) ?? universe.names.length;
}

/** The positions of an atom's arguments that are no `_`, and a name for that choice. */
interface Pattern {
  readonly positions: readonly number[];
  readonly name: string;
}

function patternOf(atom: Atom): Pattern {
  return cached(patterns, atom, () => {
    const positions = [...atom.args.keys()].filter((position) => atom.args[position].kind !== "wildcard");
    return { positions, name: positions.join() };
  });
}

/** The relation indexed by the given argument positions, with the others read as "some object". */
function project(relation: Relation, { positions, name }: Pattern, radix: number): Projection["spans"] {
  const byPattern = cached(projections, relation, () => new Map());
  const known = byPattern.get(name);
  if (known?.radix === radix) return known.spans;
  const projected: Projection["spans"] = new Map();
  for (const { args, spans } of relation) {
    const key = keyOf(positions, args, radix);
    projected.set(key, union(projected.get(key) ?? NEVER, spans));
  }
  byPattern.set(name, { radix, spans: projected });
  return projected;
}

function placeOf(argument: Argument, trace: Trace, scope: readonly string[]): number {
  if (argument.kind === "object") return ~objectNamed(trace.universe, argument.name);
  const place = argument.kind === "variable" ? scope.lastIndexOf(argument.name) : -1;
  if (place < 0)
    throw new RangeError(`${argument.kind === "variable" ? argument.name : "_"} is not bound to an object`);
  return place;
}

function atomTimeline(atom: Atom, trace: Trace, scope: readonly string[]): Timeline {
  const { source, name, args } = atom;
  const relation = trace.relations[source].get(name);
  if (!relation) return () => NEVER;
  // A proposition needs no index.
  if (args.length === 0 && relation.length === 1) return () => clip(relation[0].spans, trace.length);
  const radix = trace.universe.names.length + 1;
  const pattern = patternOf(atom);
  const projection = project(relation, pattern, radix);
  const places = pattern.positions.map((position) => placeOf(args[position], trace, scope));
  return (objects) => clip(projection.get(keyOf(places, objects, radix)) ?? NEVER, trace.length);
}

/** The values of a signal or a fluent, given the objects of the variables in scope. NaN does not exist. */
export function numberTimeline(
  name: string,
  args: readonly Argument[] | undefined,
  trace: Trace,
  scope: readonly string[],
): (objects: readonly number[]) => Series["values"] {
  const fluent = trace.fluents?.get(name);
  if (!fluent) return () => trace.signals?.get(name) ?? Number.NaN;
  const radix = trace.universe.names.length + 1;
  const index = cached(
    cached(indexes, fluent, () => new Map<number, Map<Key, Series["values"]>>()),
    radix,
    () => new Map(fluent.map((series) => [keyOf([...series.args.keys()], series.args, radix), series.values])),
  );
  const places = (args ?? []).map((argument) => placeOf(argument, trace, scope));
  return (objects) => index.get(keyOf(places, objects, radix)) ?? Number.NaN;
}

function thresholdTimeline(leaf: Threshold, trace: Trace, scope: readonly string[]): Timeline {
  const { signal, args, comparison, value } = leaf;
  const valuesOf = numberTimeline(signal, args, trace, scope);
  const timeline: Timeline = (objects) => {
    const values = valuesOf(objects);
    if (typeof values === "number") return compare(values, comparison, value) ? [0, trace.length] : NEVER;
    return spansWhere(trace.length, (i) => compare(values[i], comparison, value));
  };
  if (args?.length) return timeline;
  const spans = timeline([]);
  return () => spans;
}

/** The same for each of the first `length` positions. Do not write to the result. */
export function spreadOver(values: Series["values"], length: number): Float64Array {
  return typeof values === "number" ? new Float64Array(length).fill(values) : values.subarray(0, length);
}

export function leafTimeline(leaf: Leaf, trace: Trace, scope: readonly string[]): Timeline {
  if (leaf.kind === "atom") return atomTimeline(leaf, trace, scope);
  const always = [0, trace.length];
  switch (leaf.kind) {
    case "constant":
      return () => (leaf.value ? always : NEVER);
    case "equality": {
      const [left, right] = [leaf.left, leaf.right].map((argument) => placeOf(argument, trace, scope));
      return (objects) => (objectOf(left, objects) === objectOf(right, objects) ? always : NEVER);
    }
    case "threshold":
      return thresholdTimeline(leaf, trace, scope);
  }
}
