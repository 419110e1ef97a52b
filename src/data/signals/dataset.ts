import { InputError, unknownName } from "../../errors.ts";
import type { Dataset, Range } from "../../logic/dataset.ts";
import { spansWhere } from "../../logic/spans.ts";
import { NO_OBJECTS, NO_RELATIONS, type Relation, type Trace } from "../../logic/trace.ts";
import type { SignalOptions } from "./options.ts";
import type { Predicate } from "./parse-predicate.ts";
import { predicatesFor } from "./predicates.ts";
import { badValue, quoted, type Recording } from "./recording.ts";

/** Pairs of labels that need no `--positive`, the positive one first. */
const SIGNED_LABELS = [
  ["1", "-1"],
  ["1", "0"],
  ["true", "false"],
];

type Marks = Pick<Recording, "label" | "score">;

/** The scores in the files; failing those, what the labels imply. */
export function scorerOf(recordings: readonly Marks[]): (marks: Marks) => number | undefined {
  const labels = [...new Set(recordings.flatMap(({ label }) => label ?? []))];
  const pair = SIGNED_LABELS.find((signed) => labels.every((label) => signed.includes(label)));
  return ({ score, label }) => score ?? (pair && label !== undefined ? (label === pair[0] ? 1 : -1) : undefined);
}

/** Times that only count the steps are dropped, and traces with the same times share them. */
function timeSharer(): (times?: Float64Array) => Float64Array | undefined {
  let last: Float64Array | undefined;
  return (times) => {
    if (!times || times.every((time, i) => time === i)) return undefined;
    if (last?.length !== times.length || !last.every((time, i) => time === times[i])) last = times;
    return last;
  };
}

function truthOf(recording: Recording, predicates: readonly Predicate[]): Pick<Trace, "relations" | "margins"> {
  const { name, length, signals, place } = recording;
  const state = new Map<string, Relation>();
  const allMargins = new Map<string, Float64Array>();
  for (const predicate of predicates) {
    const { margins, holds } = predicate.condition((signal) => signals.get(signal) as Float64Array, length);
    for (let step = 0; step < length; step++) {
      if (Number.isFinite(margins[step])) continue;
      throw badValue(predicate.expression, margins[step], place, ` at step ${step} of trace ${quoted(name)}`);
    }
    state.set(predicate.name, [{ args: [], spans: spansWhere(length, (i) => holds[i] === 1) }]);
    allMargins.set(predicate.name, margins);
  }
  return { relations: { state, goal: NO_RELATIONS, action: NO_RELATIONS }, margins: allMargins };
}

function rangeOf(traces: readonly Trace[], field: "signals" | "margins", name: string): Range {
  let min = Infinity;
  let max = -Infinity;
  for (const trace of traces) {
    const values = trace[field]?.get(name) as Float64Array;
    for (let i = 0; i < values.length; i++) {
      if (values[i] < min) min = values[i];
      if (values[i] > max) max = values[i];
    }
  }
  return { min: min + 0, max: max + 0 };
}

function refuseMisfits(part: readonly Recording[], signals: readonly string[]): void {
  const names = new Set<string>();
  for (const { name, signals: own, place } of part) {
    const missing = signals.find((signal) => !own.has(signal));
    if (missing !== undefined) throw unknownName(`signal in trace ${quoted(name)}:`, missing, own.keys(), place);
    if (names.size === names.add(name).size) throw new InputError(`two traces are named ${quoted(name)}`, place);
  }
}

function warningsOf(traces: readonly Trace[]): string[] {
  const bare = traces.filter(({ label, score }) => label === undefined && score === undefined);
  const labels = [...new Set(traces.flatMap(({ label }) => label ?? []))];
  const spellings = new Map(labels.map((label) => [label.toLowerCase(), label]));
  const variant = labels.find((label) => spellings.get(label.toLowerCase()) !== label);
  return [
    ...(bare.length > 0 && bare.length < traces.length
      ? [`${bare.length} of ${traces.length} traces have no label or score, such as ${quoted(bare[0].name)}`]
      : []),
    ...(variant
      ? [`the labels ${quoted(variant)} and ${quoted(spellings.get(variant.toLowerCase()))} count as two`]
      : []),
  ];
}

/** The first training trace says which signals there are. */
export function datasetOf(
  train: readonly Recording[],
  test: readonly Recording[] | undefined,
  options: SignalOptions,
): Dataset {
  const signals = [...train[0].signals.keys()];
  for (const part of [train, test ?? []]) refuseMisfits(part, signals);
  const predicates = predicatesFor(options, signals, train[0].place.file);
  const scoreOf = scorerOf([...train, ...(test ?? [])]);
  const shared = timeSharer();
  const traceOf = (recording: Recording): Trace => ({
    name: recording.name,
    label: recording.label,
    score: scoreOf(recording),
    length: recording.length,
    universe: NO_OBJECTS,
    signals: new Map(signals.map((signal) => [signal, recording.signals.get(signal) as Float64Array])),
    times: shared(recording.times),
    ...truthOf(recording, predicates),
  });
  const parts = { train: train.map(traceOf), test: test?.map(traceOf) };
  return {
    ...parts,
    vocabulary: {
      kind: "signals",
      types: new Map(),
      constants: new Map(),
      actions: new Map(),
      predicates: new Map(predicates.map(({ name }) => [name, []])),
      signals: new Map(signals.map((name) => [name, rangeOf(parts.train, "signals", name)])),
      namedPredicates: new Map(
        predicates.map(({ name, expression }) => [name, { expression, ...rangeOf(parts.train, "margins", name) }]),
      ),
    },
    warnings: [
      ...(train[0].textColumns ?? []).map((column) => `the column ${quoted(column)} holds only text, and is left out`),
      ...warningsOf([...parts.train, ...(parts.test ?? [])]),
    ],
  };
}
