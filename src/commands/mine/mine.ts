import type { Dataset } from "../../logic/dataset.ts";
import { hasLoops } from "../../logic/lasso.ts";
import { labelsOf } from "../../logic/scoring.ts";
import { operatorCount, quantifierCount } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { refuseIdleOptions, validateOptions } from "../../option-table.ts";
import { claimOutput, jsonKind, saveFile } from "../../output.ts";
import type { Result } from "../../result/result.ts";
import { toEnglish } from "../../syntax/english.ts";
import { printFormula } from "../../syntax/print.ts";
import { countBreaking, type Listed, type Listing, listProperties, sidesAmong } from "./listing.ts";
import { modelOf, pickedFrom } from "./model.ts";
import { MINE_OPTIONS, type MineOptions } from "./options.ts";
import type { PropertyKind } from "./rule.ts";

export interface Coverage {
  /** The share of the mined traces, or of the test traces of their kind, on which it holds. Absent if there are none. */
  readonly support?: number;
  /** How many of the other traces break it. */
  readonly excludes: number;
}

export interface Property extends Required<Coverage> {
  readonly formula: string;
  readonly english: string;
  readonly kind: PropertyKind;
  readonly operators: number;
  readonly quantifiers: number;
  /**
   * From 0 to 1: the share of moments that it rules out for its trigger, or for the end of the trace. Of a control
   * rule, the share that it forbids of the applicable actions that were not taken.
   */
  readonly strength: number;
  /** How many of the plans with a random detour break it. */
  readonly detours: number;
  readonly test?: Coverage;
  /** Whether the model's formula includes it. */
  readonly picked: boolean;
}

export interface Mined {
  readonly version: 1;
  /** How many training traces were mined. */
  readonly traces: number;
  /** The labels of those traces. */
  readonly labels: readonly string[];
  /** How many a positive label set aside. */
  readonly otherTraces: number;
  /** How many valid plans with a random detour were made, to show what the domain allows. */
  readonly detours: number;
  /** The same counts for the test part, if there is one. */
  readonly test?: { readonly traces: number; readonly otherTraces: number };
  readonly properties: readonly Property[];
  /** False if `top` cut the list short. */
  readonly complete: boolean;
  readonly warnings: readonly string[];
}

const MODEL = jsonKind("a result of mine", ({ engine, front }) => engine === "mine" && Array.isArray(front));

function coverageOf(listed: Listed, chosen: readonly Trace[], others: readonly Trace[]): Coverage {
  const support = (chosen.length - countBreaking(listed, chosen)) / chosen.length;
  return { ...(chosen.length > 0 && { support }), excludes: countBreaking(listed, others) };
}

function minedOf(dataset: Dataset, listing: Listing, options: MineOptions): Mined {
  const { test } = dataset;
  const { chosen, others, detours, hasPositive, complete, warnings } = listing;
  const { chosen: testChosen, others: testOthers } = sidesAmong(test ?? [], hasPositive);
  const picked = pickedFrom(listing, options);
  const properties = listing.listed.map(
    (each): Property => ({
      formula: printFormula(each.formula),
      english: toEnglish(each.formula, { loops: hasLoops(dataset), vocabulary: dataset.vocabulary }),
      kind: each.kind,
      operators: operatorCount(each.formula),
      quantifiers: quantifierCount(each.formula),
      strength: each.strength,
      ...(coverageOf(each, chosen, others) as Required<Coverage>),
      detours: countBreaking(each, detours),
      ...(test && { test: coverageOf(each, testChosen, testOthers) }),
      picked: picked.includes(each),
    }),
  );
  return {
    version: 1,
    traces: chosen.length,
    labels: labelsOf(chosen),
    otherTraces: others.length,
    detours: detours.length,
    ...(test && { test: { traces: testChosen.length, otherTraces: testOthers.length } }),
    properties,
    complete,
    warnings,
  };
}

async function mineInto(file: string, dataset: Dataset, options: MineOptions): Promise<Mined> {
  await claimOutput(file, MODEL);
  const listing = listProperties(dataset, options);
  await saveFile(file, `${JSON.stringify(modelOf(dataset, listing, options), null, 2)}\n`);
  const mined = minedOf(dataset, listing, options);
  if (pickedFrom(listing, options).length > 0) return mined;
  const cause =
    listing.listed.length > 0 ? "no control rule is listed (--pick all joins the rest)" : "nothing is listed";
  return { ...mined, warnings: [...mined.warnings, `${file}: its formula is "true", since ${cause}`] };
}

/**
 * Short properties that the training traces share, with how they do on the test part. If the data has a positive label,
 * only that label's traces need to share them. With `out` it also saves a model, and so returns a promise.
 */
export function mine(dataset: Dataset, options?: MineOptions & { readonly out?: undefined }): Mined;
export function mine(dataset: Dataset, options: MineOptions & { readonly out: string }): Promise<Mined>;
export function mine(dataset: Dataset, options: MineOptions): Mined | Promise<Mined>;
export function mine(dataset: Dataset, options: MineOptions = {}): Mined | Promise<Mined> {
  validateOptions(MINE_OPTIONS, options);
  if (options.out !== undefined) return mineInto(options.out, dataset, options);
  refuseIdleOptions({ pick: options.pick }, [], "without --out");
  return minedOf(dataset, listProperties(dataset, options), options);
}

/** The model that `mine` would save. */
export function mineModel(dataset: Dataset, options: Omit<MineOptions, "out"> = {}): Result {
  validateOptions(MINE_OPTIONS, options);
  return modelOf(dataset, listProperties(dataset, options), options);
}
