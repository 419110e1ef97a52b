// The numbers and facts of a trace, from the variables of a table.
import { cached } from "../../cached.ts";
import { categoryName } from "../../logic/categories.ts";
import { PRESENT } from "../../logic/presence.ts";
import { append } from "../../logic/spans.ts";
import { type Fact, NO_OBJECTS, type Trace, type Universe } from "../../logic/trace.ts";
import type { Recording, Run } from "./recording.ts";
import type { Variable } from "./variables.ts";

export type Contents = Pick<Trace, "universe" | "fluents"> & {
  readonly signals: ReadonlyMap<string, Float64Array>;
  readonly facts: Map<string, Fact[]>;
};

/** The predicate for each value that the series of a category hold. */
function predicatesOfValues(name: string, { category, words }: Variable): (value: number) => string {
  const names = new Map<number, string>();
  const textOf = (value: number): string =>
    words?.[value] ?? (category === "flags" && (value === 0 || value === 1) ? String(value === 1) : String(value));
  return (value) => cached(names, value, () => categoryName(name, textOf(value)));
}

function addFacts(
  facts: Contents["facts"],
  values: Float64Array,
  { object }: Run,
  args: number[],
  nameOf: (value: number) => string,
): void {
  const byValue = new Map<number, number[]>();
  let spans: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    if (values[i] !== values[i - 1]) spans = cached(byValue, values[i], () => []);
    const step = object ? object.steps[i] : i;
    append(spans, step, step + 1);
  }
  for (const [value, own] of byValue) cached(facts, nameOf(value), () => []).push({ args, spans: own });
}

function presenceOf({ object }: Run): number[] {
  const spans: number[] = [];
  const steps = object?.steps ?? [];
  for (let i = 0; i < steps.length; i++) append(spans, steps[i], steps[i] + 1);
  return spans;
}

function universeOf(runs: readonly Run[], type: string): Universe {
  const all = runs.map((_, i) => i);
  return {
    names: runs.map(({ object }) => object?.name ?? ""),
    byType: new Map([type, "object"].map((name) => [name, all])),
  };
}

/** NaN where the object is absent. */
function overAllSteps(values: Float64Array, { object }: Run, length: number): Float64Array {
  if (!object || values.length === length) return values;
  const all = new Float64Array(length).fill(Number.NaN);
  for (let i = 0; i < values.length; i++) all[object.steps[i]] = values[i];
  return all;
}

/** Gives the contents of one recording after another. With a `type`, each run is an object of it. */
export function contentsReader(
  variables: ReadonlyMap<string, Variable>,
  type: string | undefined,
): (recording: Recording) => Contents {
  const numeric = [...variables].filter(([, { words }]) => !words);
  const categories = [...variables]
    .filter(([, { category }]) => category)
    .map(([name, variable]) => [variable, predicatesOfValues(name, variable)] as const);
  let next = 0;
  return ({ runs, length }) => {
    const first = next;
    next += runs.length;
    const facts: Contents["facts"] = new Map();
    for (const [i, run] of runs.entries()) {
      const args = type === undefined ? [] : [i];
      for (const [{ series }, nameOf] of categories) addFacts(facts, series[first + i], run, args, nameOf);
      if (type !== undefined) cached(facts, PRESENT, () => []).push({ args, spans: presenceOf(run) });
    }
    if (type === undefined) {
      return {
        universe: NO_OBJECTS,
        facts,
        signals: new Map(numeric.map(([name, { series }]) => [name, series[first]])),
      };
    }
    const fluents = numeric.map(
      ([name, { series }]) =>
        [name, runs.map((run, i) => ({ args: [i], values: overAllSteps(series[first + i], run, length) }))] as const,
    );
    return { universe: universeOf(runs, type), facts, signals: new Map(), fluents: new Map(fluents) };
  };
}
