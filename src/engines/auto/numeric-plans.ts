import type { Formula } from "../../logic/formula.ts";
import type { Engine, Outcome, Search } from "../../search/engine.ts";
import { priceOfSize, sizeOf } from "../../search/price.ts";
import { type Task, totalWeight, traceCount } from "../../task/task.ts";
import { mistakenBy } from "../../task/verdicts.ts";
import { BUDGET } from "../../tuning.ts";
import { stl } from "../stl/engine.ts";

/** Mistakes plus the price of size, as `Search.rival` counts them. */
function lossOf(formula: Formula, { examples }: Task): number {
  const count = traceCount(examples);
  const wrong = mistakenBy(formula, examples);
  return (count * totalWeight(wrong)) / totalWeight(examples) + priceOfSize(count, sizeOf(formula));
}

/** Plans with numeric fluents are searched twice: for thresholds, and then as if they had only facts. */
export async function searchNumericPlans(search: Search, searchFacts: Engine["search"]): Promise<Outcome> {
  const { task, budget } = search;
  const atoms = task.language.atoms.filter((kind) => kind !== "threshold");
  if (atoms.length === 0) return stl.search(search);
  let rival = search.rival ?? Infinity;
  const first = await stl.search({
    ...search,
    budget: Math.min(budget, BUDGET.default) * BUDGET.fluentShare,
    offer(formula) {
      rival = Math.min(rival, lossOf(formula, task));
      search.offer(formula);
    },
  });
  const facts = { ...task, language: { ...task.language, atoms } };
  const isSeparated = first.stop === "floor";
  const left = Math.min(budget * (1 - BUDGET.fluentShare), isSeparated ? BUDGET.afterFloor : Infinity);
  const { stop } = await searchFacts({ ...search, task: facts, rival, budget: left });
  // What the second search proves leaves out the thresholds.
  return { stop: isSeparated ? "floor" : stop };
}
