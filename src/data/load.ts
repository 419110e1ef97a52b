import { InputError } from "../errors.ts";
import type { Dataset } from "../logic/dataset.ts";
import { withPositive } from "../logic/scoring.ts";
import { pickOptions, refuseIdleOptions, refuseUnknownOptions, validateOptions } from "../option-table.ts";
import { extensionOf, listFolder } from "./folder.ts";
import { type Location, locate } from "./locate.ts";
import { withObjects } from "./objects.ts";
import { READ_OPTIONS, type ReadOptions, refuseLoneNegative } from "./options.ts";
import { PREDICATE_OPTIONS } from "./predicate-options.ts";
import { parseLtlfJson } from "./propositions/ltlf-json.ts";
import { parseTraceFile } from "./propositions/trace-file.ts";
import { datasetOf, MAX_WORD_FILE_MEGABYTES, type WordFile } from "./propositions/words.ts";
import type { Precedent } from "./signals/conform.ts";
import { SIGNAL_OPTIONS } from "./signals/options.ts";
import { readText } from "./text.ts";

function readWordFile(file: string): WordFile {
  const parse = extensionOf(file) === ".json" ? parseLtlfJson : parseTraceFile;
  return parse(readText(file, MAX_WORD_FILE_MEGABYTES), file);
}

/** Of DATA that has two parts, `--test` takes the test part. */
function heldOut(path: string, kind: Location["kind"]): string {
  const location = locate(path);
  if (location.kind === kind) return location.test ?? location.train;
  throw new InputError(`--test must hold ${kind}, as the training data does, not ${location.kind}`, { file: path });
}

/** The options that have an effect on some data, beside the labels and `test`, and the words for that data. */
function ownOptions(kind: Location["kind"]): [names: string[], data: string] {
  const common = ["labelFormula", ...Object.keys(PREDICATE_OPTIONS)];
  if (kind === "plans") return [["invalidSteps", ...common], "plans"];
  return kind === "propositions" ? [common, "propositional traces"] : [Object.keys(SIGNAL_OPTIONS), "signals"];
}

/** Those of a saved result's options that have an effect on other data. */
export function applicableOptions(path: string, options: ReadOptions): ReadOptions {
  const [names] = ownOptions(locate(path).kind);
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}

async function read(path: string, options: ReadOptions, precedent?: Precedent): Promise<Dataset> {
  const { kind, train, test: ownTest } = locate(path);
  const test = options.test === undefined ? ownTest : heldOut(options.test, kind);
  const [names, data] = ownOptions(kind);
  refuseIdleOptions(options, ["positive", "negative", "test", ...names], `on ${data}`);
  if (kind === "signals") return (await import("./formats/read.ts")).readSignals(train, test, options, precedent);
  const dataset =
    kind === "plans"
      ? withObjects((await import("./plans/read.ts")).readTaskFolder(listFolder(train), options))
      : datasetOf(readWordFile(train), test === undefined ? undefined : readWordFile(test));
  if ((options.predicate ?? options.predicates) === undefined) return dataset;
  const { definitionsFor, withPredicates } = await import("./predicates.ts");
  return withPredicates(dataset, definitionsFor(options));
}

/** Like `loadData`, but the traces are read as some earlier ones were. */
export async function loadDataLike(path: string, options: ReadOptions, precedent?: Precedent): Promise<Dataset> {
  const own = pickOptions(READ_OPTIONS, options);
  validateOptions(READ_OPTIONS, own);
  refuseLoneNegative(own);
  const { labelFormula, positive, labelColumn, scoreColumn } = own;
  if (labelFormula !== undefined)
    refuseIdleOptions({ positive, labelColumn, scoreColumn }, [], "beside --label-formula");
  const dataset = { ...(await read(path, own, precedent)), origin: { path, options: own } };
  if (labelFormula !== undefined) {
    const { withLabelFormula } = await import("./label-formula.ts");
    return withLabelFormula(dataset, labelFormula, precedent?.labelFormula === labelFormula);
  }
  return own.positive === undefined ? dataset : withPositive(dataset, own.positive, own.negative);
}

/** Reads a task folder of plans, a file of propositional traces, or signals. The traces need no labels. */
export async function loadData(path: string, options: ReadOptions = {}): Promise<Dataset> {
  refuseUnknownOptions(READ_OPTIONS, options);
  return loadDataLike(path, options);
}
