import { setImmediate } from "node:timers/promises";
import type { Search } from "../../learn/engine.ts";
import type { LanguageOptions } from "../../learn/options.ts";
import type { Task } from "../../learn/task.ts";
import type { Formula } from "../../logic/formula.ts";
import { operatorCount, quantifierCount } from "../../logic/structure.ts";
import { type CoverLimits, findCover } from "./cover.ts";
import { sizeOf, wholeSample } from "./example-sets.ts";
import { factor } from "./factor.ts";
import { gatherFeatures } from "./features.ts";
import { bestLiterals, draftGreedily } from "./greedy.ts";
import { Pool } from "./pool.ts";

const FEATURE_QUANTIFIERS = 2;
const RUNNERS_UP_WORK = 600_000;
/** Keeps a separator shallow enough to be parsed again. */
const MOST_NODES = 2000;
const SHORTLIST = 16;
const WIDEST_COVER = 8;
/** A separator with more nodes than this for each example has learned the examples by heart. */
const NODES_AN_EXAMPLE = { general: 0.5, score: 40 };

export interface Combined {
  readonly formulas: readonly Formula[];
  /** Whether one of them is right on all examples, or on all but the tolerated share. */
  readonly separates: boolean;
}

async function pause(search: Search, fraction: number): Promise<void> {
  search.progress("combining", fraction);
  await setImmediate();
  search.signal.throwIfAborted();
}

async function tolerantCombinations(
  search: Search,
  task: Task,
  pool: Pool,
  connectives: CoverLimits["connectives"],
  work: number,
): Promise<Formula[]> {
  const rounds = draftGreedily(task, pool, connectives);
  const formulas = rounds.flatMap((drafts) => drafts.slice(0, 1).map(({ formula }) => formula));
  if (connectives.length < 2) return formulas;
  const drafts = rounds.flat().sort((a, b) => a.loss - b.loss);
  const shortlist = [...new Set(drafts.flatMap(({ literals }) => literals))].slice(0, SHORTLIST);
  const { chooseByMaxSat } = await import("./choose-by-maxsat.ts");
  for (const outer of connectives) {
    await pause(search, 0.9);
    const chosen = chooseByMaxSat(task, pool, shortlist, outer, { bound: drafts[0].loss, workLimit: work / 2 });
    if (chosen) formulas.push(chosen);
  }
  return formulas;
}

async function filledPool(search: Search, task: Task, work: number): Promise<Pool> {
  const pool = new Pool(task);
  const quantifiers = Math.min(FEATURE_QUANTIFIERS, search.options.maxQuantifiers ?? Infinity);
  for (const fraction of gatherFeatures(task, pool, quantifiers, work)) await pause(search, fraction * 0.8);
  return pool;
}

function withinBounds(
  formulas: readonly Formula[],
  { maxOps = Infinity, maxQuantifiers = Infinity }: LanguageOptions,
): Formula[] {
  return formulas.filter((formula) => operatorCount(formula) <= maxOps && quantifierCount(formula) <= maxQuantifiers);
}

/** Good small formulas that all divide the examples differently. The exact search keeps only the best of each size. */
export async function runnersUp(search: Search, task: Task, count: number): Promise<Formula[]> {
  const pool = await filledPool(search, task, RUNNERS_UP_WORK);
  const formulas = bestLiterals(task, pool, wholeSample(task), 20 * count).map((literal) => pool.formulaOf(literal));
  return withinBounds(formulas, search.options).slice(0, 2 * count);
}

/** Joins small and directed formulas with `&` and `|`, for about this much work. */
export async function combine(search: Search, task: Task, work: number): Promise<Combined> {
  const { select = "general", tolerance = 0 } = search.options;
  const { operators } = task.language;
  const pool = await filledPool(search, task, work / 2);
  if (pool.size === 0) return { formulas: [], separates: false };
  const sample = wholeSample(task);
  const connectives = (["&", "|"] as const).filter((connective) => operators.includes(connective));
  const limits: CoverLimits = {
    connectives,
    width: 1,
    maxNodes: Math.min(MOST_NODES, Math.max(12, NODES_AN_EXAMPLE[select] * task.examples.length)),
    workLimit: 20 * work,
    spare: [Math.floor(2 * tolerance * sizeOf(sample.positives)), Math.floor(2 * tolerance * sizeOf(sample.negatives))],
  };
  const first = findCover(pool, sample, limits);
  const width = Math.min(WIDEST_COVER, Math.floor(work / 2 / pool.work));
  const second =
    first && width > 1 ? findCover(pool, sample, { ...limits, width, maxNodes: first.nodes - 1 }) : undefined;
  const finish = (formulas: Formula[]): Formula[] =>
    withinBounds(
      formulas.map((formula) => factor(formula, operators)),
      search.options,
    );
  const covers = finish([first, second].flatMap((cover) => cover?.formula ?? []));
  if (covers.length > 0 && select === "score") return { formulas: covers, separates: true };
  const tolerant = finish(await tolerantCombinations(search, task, pool, connectives, work / 4));
  return { formulas: [...tolerant, ...covers], separates: covers.length > 0 };
}
