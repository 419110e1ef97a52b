import { InputError, unknownName } from "../../errors.ts";
import type { Dataset, LeftOut, Parameter, Range, Vocabulary } from "../../logic/dataset.ts";
import { rangeOver, signatureOf } from "../../logic/fluents.ts";
import { spansWhere } from "../../logic/spans.ts";
import { NO_RELATIONS, type Relation, type Trace } from "../../logic/trace.ts";
import { withObjects } from "../objects.ts";
import { contentsReader } from "./contents.ts";
import type { Interpretation } from "./interpret.ts";
import { scorerOf } from "./marks.ts";
import type { SignalOptions } from "./options.ts";
import type { Predicate } from "./parse-predicate.ts";
import { predicatesFor } from "./predicates.ts";
import { badValue, quoted, type Recording, SEVERAL_KEYS } from "./recording.ts";

/** Times that only count the steps are dropped, and traces with the same times share them. */
function timeSharer(): (times?: Float64Array) => Float64Array | undefined {
  let last: Float64Array | undefined;
  return (times) => {
    if (!times || times.every((time, i) => time === i)) return undefined;
    if (last?.length !== times.length || !last.every((time, i) => time === times[i])) last = times;
    return last;
  };
}

function refuseLacking({ variables }: Interpretation, test: Interpretation): void {
  const lacked = [...variables.keys()].find((name) => !test.variables.has(name));
  const [{ name, place }] = test.recordings;
  if (lacked !== undefined)
    throw unknownName(
      `signal in trace ${quoted(name)}:`,
      lacked,
      [...test.variables.keys(), ...test.extras.keys()],
      place,
    );
}

/** Adds the facts of the predicates to `state`, and gives their margins. */
function marginsOf(
  { name, length, place }: Recording,
  predicates: readonly Predicate[],
  valuesOf: (signal: string) => Float64Array | undefined,
  state: Map<string, Relation>,
): Map<string, Float64Array> {
  const demanded = (signal: string): Float64Array => {
    const values = valuesOf(signal);
    if (!values) throw unknownName(`signal in trace ${quoted(name)}:`, signal, [], place);
    return values;
  };
  const allMargins = new Map<string, Float64Array>();
  for (const predicate of predicates) {
    const { margins, holds } = predicate.condition(demanded, length);
    for (let step = 0; step < length; step++) {
      if (Number.isFinite(margins[step])) continue;
      throw badValue(predicate.expression, margins[step], place, ` at step ${step} of trace ${quoted(name)}`);
    }
    state.set(predicate.name, [{ args: [], spans: spansWhere(length, (i) => holds[i] === 1) }]);
    allMargins.set(predicate.name, margins);
  }
  return allMargins;
}

function rangeOf(traces: readonly Trace[], field: "signals" | "margins", name: string): Range {
  const { min, max } = rangeOver(traces.map((trace) => trace[field]?.get(name) as Float64Array));
  return { min: min + 0, max: max + 0 };
}

function refuseNamesakes(part: readonly Recording[]): void {
  const names = new Set<string>();
  for (const { name, place } of part) {
    if (names.size < names.add(name).size) continue;
    throw new InputError(`two traces are named ${quoted(name)}${place.file ? `; ${SEVERAL_KEYS}` : ""}`, place);
  }
}

/** Columns that the user may have expected to be read. */
const OMISSIONS: Partial<Record<LeftOut["reason"], string>> = {
  text: "holds free text, and is left out; --categories keeps it",
  date: "holds dates, and is left out; --time-column or --signals keeps it",
  empty: "is empty, and is left out",
  ties: "repeats within a trace, so it only orders the steps, and windows count steps",
  counter: "only counts rows, steps or traces, and is left out; --signals keeps it",
  clock: "only tells the time, and is left out; --time-column or --signals keeps it",
  "not at each step": "has no value at each step, and is left out",
  "labels win": "does not follow the labels, and is left out; --score-column learns it in their place",
};

/** Two of the names differ only in letter case. */
function variantsAmong(what: string, names: readonly string[]): string[] {
  const spellings = new Map(names.map((name) => [name.toLowerCase(), name]));
  const variant = names.find((name) => spellings.get(name.toLowerCase()) !== name);
  return variant
    ? [`the ${what} ${quoted(variant)} and ${quoted(spellings.get(variant.toLowerCase()))} count as two`]
    : [];
}

function warningsOf(traces: readonly Trace[]): string[] {
  const bare = traces.filter(({ label, score }) => label === undefined && score === undefined);
  return [
    ...(bare.length > 0 && bare.length < traces.length
      ? [`${bare.length} of ${traces.length} traces have no label or score, such as ${quoted(bare[0].name)}`]
      : []),
    ...variantsAmong("labels", [...new Set(traces.flatMap(({ label }) => label ?? []))]),
  ];
}

function typesOf(type: string | undefined): Vocabulary["types"] {
  return new Map(type === undefined ? [] : [type, "object"].map((name) => [name, [...new Set([name, "object"])]]));
}

/** `path` is that of the training traces, if they come from files. */
export function datasetOf(
  train: Interpretation,
  test: Interpretation | undefined,
  options: SignalOptions,
  path?: string,
): Dataset {
  const all = test ? [train, test] : [train];
  for (const { recordings } of all) refuseNamesakes(recordings);
  if (test) refuseLacking(train, test);
  const { reading, variables } = train;
  const type = train.object?.replace(/[^\p{L}\d_-]+/gu, "_");
  const numeric = [...variables].flatMap(([name, { words }]) => (words ? [] : name));
  const signals = type === undefined ? numeric : [];
  // A predicate may mention a counter, though that is no signal.
  const { conditions: predicates, withFormulas } = predicatesFor(
    options,
    type === undefined ? [...signals, ...train.extras.keys()] : [],
    path,
  );
  const scoreOf = scorerOf(all.flatMap(({ recordings }) => recordings));
  const shared = timeSharer();
  const stateNames = new Set<string>();
  const tracesOf = (part: Interpretation): Trace[] => {
    const contentsOf = contentsReader(part.variables, type);
    return part.recordings.map((recording, i) => {
      const { name, label, length, times } = recording;
      const { facts: state, ...contents } = contentsOf(recording);
      if (part === train) for (const predicate of state.keys()) stateNames.add(predicate);
      const valuesOf = (signal: string): Float64Array | undefined =>
        contents.signals.get(signal) ?? part.extras.get(signal)?.series[i];
      const margins = marginsOf(recording, predicates, valuesOf, state);
      const relations = { state, goal: NO_RELATIONS, action: NO_RELATIONS };
      return { name, label, score: scoreOf(recording), length, ...contents, times: shared(times), relations, margins };
    });
  };
  const parts = { train: tracesOf(train), test: test && tracesOf(test) };
  const parameters = type === undefined ? [] : [[type]];
  const held = all.reduce((sum, part) => sum + (part.reading.held ?? 0), 0);
  const dataset: Dataset = {
    ...parts,
    reading: { ...reading, ...(held > 0 && { held }) },
    vocabulary: {
      kind: "signals",
      types: typesOf(type),
      constants: new Map(),
      actions: new Map(),
      predicates: new Map<string, readonly Parameter[]>([
        ...[...stateNames].sort().map((name) => [name, parameters] as const),
        ...predicates.map(({ name }) => [name, []] as const),
      ]),
      signals: new Map(signals.map((name) => [name, rangeOf(parts.train, "signals", name)])),
      ...(type !== undefined && {
        fluents: new Map(numeric.map((name) => [name, signatureOf(name, parameters, parts.train)])),
      }),
      namedPredicates: new Map(
        predicates.map(({ name, expression }) => [name, { expression, ...rangeOf(parts.train, "margins", name) }]),
      ),
    },
    warnings: [
      ...reading.leftOut.flatMap(({ column, reason }) =>
        OMISSIONS[reason] ? `the column ${quoted(column)} ${OMISSIONS[reason]}` : [],
      ),
      ...[...variables].flatMap(([name, { words = [] }]) => variantsAmong(`values of ${quoted(name)}`, words)),
      ...warningsOf([...parts.train, ...(parts.test ?? [])]),
    ],
  };
  return withFormulas(withObjects(dataset));
}
