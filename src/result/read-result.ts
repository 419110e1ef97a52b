import type { ZodType } from "zod";
import { parseJson } from "../data/json.ts";
import { readText } from "../data/text.ts";
import { InputError } from "../errors.ts";
import { meanRecall } from "./confusion.ts";
import { labelsOfModel } from "./model-labels.ts";
import { type Confusion, FORMAT_VERSION, type Result, type Scorecard } from "./result.ts";
import { resultSchemas } from "./result-schema.ts";

const MAX_RESULT_MEGABYTES = 100;

function damage(path: readonly PropertyKey[], cause: string, file?: string): InputError {
  return new InputError(`the saved result is damaged at ${path.join(".")}: ${cause}`, { file });
}

export function checkShape(schema: ZodType, value: unknown, prefix: readonly string[], file?: string): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw damage([...prefix, ...issue.path], issue.message.replace(/^Invalid (input|option): /, ""), file);
}

/** The format version of something that `learn` or `compare` saved. It is refused unless this release reads it. */
export function versionOf(json: unknown, file?: string): number {
  const { version } = (json ?? {}) as { version?: unknown };
  if (typeof version === "number" && version > FORMAT_VERSION) {
    const newer = `the file has format version ${version}, and this tracelaw reads up to ${FORMAT_VERSION}`;
    throw new InputError(`${newer}; upgrade tracelaw`, { file });
  }
  if (version === 1 || version === FORMAT_VERSION) return version;
  throw new InputError(`expected a result saved by learn --out, with "version": ${FORMAT_VERSION}`, { file });
}

/** Version 1 knew only formulas, and no balanced accuracy of a confusion matrix. */
function fromVersion1(old: Result, file?: string): Result {
  const { confusion } = old;
  checkShape(resultSchemas().confusionsOfVersion1, confusion, ["confusion"], file);
  const balanced = (part: Confusion): Confusion => ({ ...part, balancedAccuracy: meanRecall(part.counts) });
  return {
    ...old,
    version: FORMAT_VERSION,
    classifier: "formulas",
    ...(confusion && {
      confusion: { train: balanced(confusion.train), ...(confusion.test && { test: balanced(confusion.test) }) },
    }),
  };
}

export function checkPoints({ labels, terms, base }: Scorecard, path: readonly string[], file?: string): void {
  const rows = terms.map(({ points }, i) => [`terms.${i}.points`, points] as const);
  for (const [place, points] of [...rows, ["base", base] as const]) {
    const own = new Map(Object.entries(points));
    for (const label of labels) checkShape(resultSchemas().points, own.get(label), [...path, place, label], file);
  }
}

/** What is kept by label is checked one by one, because zod's records skip a label called `__proto__`. */
function checkByLabel(result: Result, file?: string): void {
  const schemas = resultSchemas();
  const { classes, scorecard } = result;
  if (classes && Object.keys(classes).length === 0) throw damage(["classes"], "expected some labels", file);
  for (const [label, classifier] of Object.entries(classes ?? {})) {
    checkShape(schemas.classifier, classifier, ["classes", label], file);
  }
  if (!scorecard) return;
  checkPoints(scorecard, ["scorecard"], file);
  const labels = labelsOfModel(result);
  if (labels.length !== scorecard.labels.length || labels.some((label) => !scorecard.labels.includes(label))) {
    throw damage(["scorecard", "labels"], "expected the labels of the formulas", file);
  }
}

/** Checks that a JSON value is a result of `learn`, and gives it in today's format. Fields unknown to us are kept. */
export function asResult(json: unknown, file?: string): Result {
  if ((json as { kind?: unknown } | null)?.kind === "comparison") {
    throw new InputError("this is a result of compare; save one with learn --out", { file });
  }
  const result = versionOf(json, file) === 1 ? fromVersion1(json as Result, file) : (json as Result);
  checkShape(resultSchemas().result, result, [], file);
  checkByLabel(result, file);
  return result;
}

export function readSavedJson(file: string): unknown {
  return parseJson(readText(file, MAX_RESULT_MEGABYTES), file);
}

/** Reads what `learn --out` saved. */
export function readResult(file: string): Result {
  return asResult(readSavedJson(file), file);
}
