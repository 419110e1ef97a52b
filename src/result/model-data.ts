import { locate } from "../data/locate.ts";
import { READ_OPTIONS, type ReadOptions } from "../data/options.ts";
import { domainFileNear } from "../data/plans/domain-files.ts";
import { InputError } from "../errors.ts";
import type { Dataset, Sides, Vocabulary } from "../logic/dataset.ts";
import { labelsOf, spellingOf, withSides } from "../logic/scoring.ts";
import { refuseUnknownOptions } from "../option-table.ts";
import { sidesOf } from "./model-labels.ts";
import { readLikeModel } from "./model-reading.ts";
import type { Uses } from "./model-timing.ts";
import type { DataSummary, HasData } from "./result.ts";

export function refuseOtherData({ data }: HasData, other: Pick<Vocabulary, "kind" | "domain">, file?: string): void {
  if (other.kind !== data.kind) {
    const domain = data.domain === undefined ? "" : ` of the domain "${data.domain}"`;
    throw new InputError(`the model was learned on ${data.kind}${domain}, but these are ${other.kind}`, { file });
  }
  if (other.domain !== undefined && data.domain !== undefined && other.domain !== data.domain) {
    throw new InputError(`the model is for the domain "${data.domain}", not for "${other.domain}"`, { file });
  }
}

/** A formula of lassos may mean something else where traces end: `G F a & G F !a` is false on all of those. */
export function refuseLassos({ data }: HasData, reader: string, formulas: readonly string[]): void {
  if (!data.lassos) return;
  const remedy = `to read it on those, give ${formulas.map((text) => `--formula '${text}'`).join(" or ")}`;
  throw new InputError(`the model was learned on lassos, but ${reader} is about traces that end; ${remedy}`);
}

/** Robustness is scaled by the ranges of the model's training data, so it does not depend on the other new traces. */
export function withRangesOf({ data }: HasData, vocabulary: Vocabulary): Vocabulary {
  const ranged = <Value extends object>(
    own: ReadonlyMap<string, Value>,
    saved: DataSummary["signals"],
  ): Map<string, Value> => {
    const ranges = new Map(saved.map(({ name, min, max }) => [name, { min, max }]));
    return new Map([...own].map(([name, value]) => [name, { ...value, ...ranges.get(name) }]));
  };
  return {
    ...vocabulary,
    signals: ranged(vocabulary.signals, data.signals),
    ...(vocabulary.fluents && { fluents: ranged(vocabulary.fluents, data.fluents ?? []) }),
    namedPredicates: ranged(vocabulary.namedPredicates, data.predicates),
  };
}

/** Plans of another domain may also fail to replay, but that is then not the cause to report. */
async function refuseOtherDomain(model: HasData, path: string): Promise<void> {
  const file = domainFileNear(path);
  if (!file) return;
  const { readDomain } = await import("../data/plans/domains.ts");
  refuseOtherData(model, { kind: "plans", domain: readDomain(file).name }, file);
}

/** Plans are labelled by their file names, so the labels count only if one of the model's occurs. */
function scoredLike(sides: Sides, dataset: Dataset): Dataset {
  const labels = labelsOf(dataset.train);
  const [positive, negative] = [sides.positive, sides.negative].map((label) => label && spellingOf(label, labels));
  if (positive === undefined && negative === undefined) return dataset;
  return withSides(dataset, { positive: positive ?? sides.positive, negative: negative ?? sides.negative });
}

/**
 * Reads new traces as the model's own were read: the same columns, unit of time, predicates and ranges. They need no labels; where
 * the model's labels occur, they are scored as its own were. Data of another kind or domain is refused.
 */
export async function loadDataFor(
  model: HasData,
  path: string,
  options: ReadOptions = {},
  uses: Uses = "picks",
): Promise<Dataset> {
  refuseUnknownOptions(READ_OPTIONS, options);
  const { kind } = locate(path);
  refuseOtherData(model, { kind }, path);
  const dataset = await readLikeModel(model, path, options, uses).catch(async (error: unknown) => {
    if (kind === "plans") await refuseOtherDomain(model, path);
    throw error;
  });
  refuseOtherData(model, dataset.vocabulary, path);
  const sides = options.positive === undefined ? sidesOf(model) : undefined;
  const scored = sides ? scoredLike(sides, dataset) : dataset;
  return { ...scored, vocabulary: withRangesOf(model, dataset.vocabulary) };
}
