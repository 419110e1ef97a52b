import { resolve } from "node:path";
import { extensionOf } from "../data/folder.ts";
import { applicableOptions, loadDataLike } from "../data/load.ts";
import type { ReadOptions } from "../data/options.ts";
import { InputError, isUsersFault } from "../errors.ts";
import type { Dataset, Range, Reading } from "../logic/dataset.ts";
import { refuseIdleOptions } from "../option-table.ts";
import { printDefinition } from "../syntax/definition.ts";
import { type Uses, windowsOf, withTimingOf } from "./model-timing.ts";
import type { DataSummary, HasData } from "./result.ts";

/** The options that the model's data was read with, as far as they bear on the data at `path`. */
function savedOptions({ kind, options = {}, predicates, path: own = "" }: DataSummary, path: string): ReadOptions {
  const { predicates: _file, firstAxis, ...others } = applicableOptions(path, options);
  const saved = firstAxis && extensionOf(own) === extensionOf(path) ? { ...others, firstAxis } : others;
  const predicate = predicates.map(printDefinition);
  return kind === "signals"
    ? { ...saved, predicate, optionalLabels: true }
    : { ...saved, ...(predicate.length > 0 && { predicate }) };
}

/** Labels come from a formula or from the data, so an option for one of these ends the saved ones for the other. */
function withoutOverruled(saved: ReadOptions, given: ReadOptions): ReadOptions {
  if (given.labelFormula !== undefined) return { ...saved, labelColumn: undefined, scoreColumn: undefined };
  const namesLabels = (given.labelColumn ?? given.scoreColumn ?? given.positive) !== undefined;
  return namesLabels ? { ...saved, labelFormula: undefined } : saved;
}

/** A result of 0.1.0 does not say how its data was read. Its data does, if that is still there and unchanged. */
async function recoveredReading(data: DataSummary): Promise<Reading | undefined> {
  if (data.path === undefined) return undefined;
  try {
    const { vocabulary, reading } = await loadDataLike(data.path, savedOptions(data, data.path));
    const saved = new Map(data.signals.map((signal) => [signal.name, signal]));
    const isSame = [...vocabulary.signals].every(
      ([name, { min, max }]) => saved.get(name)?.min === min && saved.get(name)?.max === max,
    );
    return isSame ? reading : undefined;
  } catch (error) {
    if (isUsersFault(error)) return undefined;
    throw error;
  }
}

function overlap(a: Range, b: Range): number {
  const whole = Math.max(a.max, b.max) - Math.min(a.min, b.min);
  return whole === 0 ? 1 : Math.max(0, Math.min(a.max, b.max) - Math.max(a.min, b.min)) / whole;
}

/** Where names had to be given by order alone, only the ranges can show that two columns have changed places. */
function checkedByRanges({ signals }: DataSummary, dataset: Dataset): Dataset {
  const fit = (name: string, saved: Range): number => overlap(dataset.vocabulary.signals.get(name) ?? saved, saved);
  const looksLike = (a: (typeof signals)[number], b: Range): boolean => fit(a.name, b) > 0.25 + 2 * fit(a.name, a);
  const order = dataset.reading?.sources.map(({ signal, column }) => `${column} as ${signal}`).join(", ");
  const doubt = `the model does not say which columns it renamed, so they are read in order: ${order}`;
  if (!signals.some((a) => signals.some((b) => looksLike(a, b) && looksLike(b, a)))) {
    return { ...dataset, warnings: [...dataset.warnings, doubt] };
  }
  const remedy = "their ranges suggest another order, so give it with --signal-names";
  throw new InputError(`${doubt}; ${remedy}`, { file: dataset.origin?.path });
}

/** Reads data with the options, the columns and the unit of time of a model's own. */
export async function readLikeModel(model: HasData, path: string, options: ReadOptions, uses: Uses): Promise<Dataset> {
  const { data } = model;
  refuseIdleOptions({ predicate: options.predicate }, [], "beside a model, which brings its own");
  const given: ReadOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const { signalNames, timeScale, ...saved } = withoutOverruled(savedOptions(data, path), given);
  const { labelFormula } = saved;
  if (data.kind !== "signals") return loadDataLike(path, { ...saved, ...given }, { sources: [], labelFormula });
  // The model's own test traces alone were scaled.
  const isOwn = data.path !== undefined && resolve(path) === resolve(data.path) && given.test === data.options?.test;
  if (isOwn && timeScale !== undefined) return loadDataLike(path, { ...saved, signalNames, timeScale, ...given });
  const matters = signalNames !== undefined || windowsOf(model, uses).length > 0;
  const reading = data.reading ?? (matters ? await recoveredReading(data) : undefined);
  const isByOrder = signalNames !== undefined && !reading;
  const sources = reading?.sources ?? data.signals.map(({ name }) => ({ signal: name, column: name }));
  const dataset = await loadDataLike(
    path,
    { ...saved, ...(isByOrder && { signalNames }), ...given },
    { sources: given.signalNames || isByOrder ? [] : sources, hasScores: data.reading?.hasScores, labelFormula },
  );
  const timed = withTimingOf({ ...model, data: { ...data, reading } }, dataset, uses);
  return isByOrder && !given.signalNames && !saved.signals ? checkedByRanges(data, timed) : timed;
}
