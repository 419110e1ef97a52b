// What a format may need to know beside the formula.

import { domainFileNear } from "../../data/plans/domain-files.ts";
import { isUsersFault } from "../../errors.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import { samplingPeriodOf } from "../../logic/sampling.ts";
import { objectNamesOf, type Trace } from "../../logic/trace.ts";
import { factsAt } from "../../monitor/replay.ts";
import { isUntyped, vocabularyOf } from "../../pddl/traces.ts";
import { loadDataFor } from "../../result/model-data.ts";
import type { DataSummary, Result } from "../../result/result.ts";
import type { World } from "../../syntax/ground.ts";
import { type OpenProblem, openDomain, openProblem } from "../planning.ts";
import type { ExportOptions } from "./options.ts";

export interface Context {
  readonly data?: DataSummary;
  /** The formula's names are checked against it. */
  readonly vocabulary?: Vocabulary;
  /** Without that, the vocabulary of the model's domain. It only lends its words to English. */
  readonly wording?: Vocabulary;
  readonly isUntyped?: boolean;
  readonly task?: OpenProblem;
  readonly world?: World;
  readonly samplingPeriod?: number | null;
}

/** The model's data may have changed or moved, and an export does without it then. */
async function ifReadable<Value>(read: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isUsersFault(error)) return undefined;
    throw error;
  }
}

/** Results of format version 1 may lack the period. Their data tells it. */
async function periodOf(model: Result): Promise<number | null | undefined> {
  const { samplingPeriod, path, kind, trainTraces, testTraces } = model.data;
  if (samplingPeriod !== undefined || path === undefined || kind !== "signals") return samplingPeriod;
  const dataset = await ifReadable(() => loadDataFor(model, path));
  const isSame = dataset && [trainTraces, trainTraces + testTraces].includes(dataset.train.length);
  return isSame ? samplingPeriodOf(dataset.train) : undefined;
}

function ownDomainOf(data?: DataSummary): string | undefined {
  return data?.kind === "plans" && data.path !== undefined ? domainFileNear(data.path) : undefined;
}

function worldOf(start: Trace): World {
  return {
    objectsOf: (type) => objectNamesOf(start, type),
    goal: factsAt(start, "goal", 0),
  };
}

export async function contextOf(model: Result | undefined, options: ExportOptions): Promise<Context> {
  const [{ to, problem }, data] = [options, model?.data];
  if (to === "rtamt") return { data, samplingPeriod: options.samplingPeriod ?? (model && (await periodOf(model))) };
  if (problem !== undefined) {
    const task = openProblem(problem, options.domain, data);
    const { vocabulary, start } = task;
    return { data, vocabulary, isUntyped: isUntyped(task.problem.domain), task, world: worldOf(start) };
  }
  const file = options.domain ?? (to === "pddl3" ? ownDomainOf(data) : undefined);
  if (file !== undefined) {
    const domain = openDomain(file, data);
    return { data, vocabulary: vocabularyOf(domain), isUntyped: isUntyped(domain) };
  }
  if (to !== "english" && to !== "json") return { data };
  const wording = await ifReadable(() => {
    const own = ownDomainOf(data);
    return own === undefined ? undefined : vocabularyOf(openDomain(own, data));
  });
  return { data, wording };
}
