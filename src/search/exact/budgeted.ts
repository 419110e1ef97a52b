import { picksByPrice, wantsSeparator } from "../../task/options.ts";
import { stepCount } from "../../task/sample.ts";
import { mistakenBy } from "../../task/verdicts.ts";
import { BUDGET, EXACT, SCOUTING, SHRINKING } from "../../tuning.ts";
import type { Outcome, Search, StopReason } from "../engine.ts";
import type { Strategy } from "./cells.ts";
import { attempt, type Scope } from "./rounds.ts";
import { hasManyAtoms, isLarge, isSearchable, Sample, searchableSize } from "./sampling.ts";
import { Standings } from "./standings.ts";

/** The largest sample that can be searched grows by the examples on which its separators fail. */
async function searchSample(search: Search, strategy: Strategy, budget: number): Promise<Outcome> {
  const { task, options } = search;
  const sample = new Sample(task, searchableSize(task), options.seed);
  for (let left = budget; ; ) {
    const { stop, separator, work } = await attempt(search, strategy, { task: sample.standingForAll(), budget: left });
    left -= work;
    if (!separator) return { stop: stop === "exhausted" ? "budget" : stop };
    const wrong = mistakenBy(separator, task.examples);
    if (wrong.length === 0) return { stop: "floor" };
    if (sample.add(wrong, EXACT.mostAdded) === 0 || left < work) return { stop: "budget" };
  }
}

/** A brief exact search, so that the small sizes of the front are proven. */
async function proveSmallSizes(search: Search, strategy: Strategy, scope: Scope, stop: StopReason): Promise<Outcome> {
  if (!isSearchable(scope.task)) return { stop };
  const budget = Math.min(scope.budget, SCOUTING.proofWork);
  const outcome = await attempt(search, { ...strategy, heuristic: undefined }, { ...scope, budget });
  return {
    stop: outcome.stop === "floor" || outcome.stop === "exhausted" ? outcome.stop : stop,
    proven: outcome.proven,
  };
}

/** The search without bounds. */
export async function searchOnBudget(search: Search, strategy: Strategy): Promise<Outcome> {
  const { task, options } = search;
  const isPriced = strategy.settles && picksByPrice(options);
  const whole = new Standings(task, isPriced ? search.rival : undefined);
  const standings = isPriced ? whole : undefined;
  // No unit counts the scoring and tidying of what is offered. Among many labels and folds, that adds up.
  const scoring = BUDGET.scoringAnExample * Math.min(task.examples.length, SCOUTING.wholeExamples);
  let budget = Math.max(search.budget / 2, search.budget - scoring);
  // A stand-in is searched for the general pick, which is a detour where a first separator can be shrunk.
  const isSmall = (): boolean => isSearchable(task) && stepCount(task.examples) <= SHRINKING.wholeSteps;
  const isDirect = strategy.shrinks && wantsSeparator(options) && isSmall();
  if (strategy.settles && ((isLarge(task) && !isDirect) || hasManyAtoms(task))) {
    const { stop, work } = await (await import("./scouting.ts")).scout(search, strategy, whole);
    budget -= work;
    if (stop === "floor" || (isLarge(task) && isPriced && budget < Infinity))
      return proveSmallSizes(search, strategy, { task, budget, standings }, stop);
  }
  return isSearchable(task)
    ? attempt(search, strategy, { task, budget, standings })
    : searchSample(search, strategy, budget);
}
