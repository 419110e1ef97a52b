import { InputError } from "../errors.ts";
import type { Dataset } from "../logic/dataset.ts";
import { withPositive } from "../logic/scoring.ts";
import { pickOptions, validateOptions } from "../option-table.ts";
import { listFolder } from "./folder.ts";
import { extensionOf, type Location, locate } from "./locate.ts";
import { READ_OPTIONS, type ReadOptions } from "./options.ts";
import { parseLtlfJson } from "./propositions/ltlf-json.ts";
import { datasetOf, MAX_SAMPLE_MEGABYTES, type Sample } from "./propositions/sample.ts";
import { parseTraceFile } from "./propositions/trace-file.ts";
import { readText } from "./text.ts";

function readSample(file: string): Sample {
  const parse = extensionOf(file) === ".json" ? parseLtlfJson : parseTraceFile;
  return parse(readText(file, MAX_SAMPLE_MEGABYTES), file);
}

/** Of DATA that has two parts, `--test` takes the test part. */
function heldOut(path: string, kind: Location["kind"]): string {
  const location = locate(path);
  if (location.kind === kind) return location.test ?? location.train;
  throw new InputError(`--test must hold ${kind}, as the training data does, not ${location.kind}`, { file: path });
}

async function read({ kind, train, test: ownTest }: Location, options: ReadOptions): Promise<Dataset> {
  const test = options.test === undefined ? ownTest : heldOut(options.test, kind);
  if (kind === "plans") return (await import("./plans/read.ts")).readTaskFolder(listFolder(train), options);
  if (kind === "signals") return (await import("./signals/read.ts")).readSignals(train, test, options);
  return datasetOf(readSample(train), test === undefined ? undefined : readSample(test));
}

/** Reads a task folder of plans, a file of propositional traces, or signals. The traces need no labels. */
export async function loadData(path: string, options: ReadOptions = {}): Promise<Dataset> {
  const own = pickOptions(READ_OPTIONS, options);
  validateOptions(READ_OPTIONS, own);
  const dataset = { ...(await read(locate(path), own)), origin: { path, options: own } };
  return own.positive === undefined ? dataset : withPositive(dataset, own.positive);
}
