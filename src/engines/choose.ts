import type { Engine } from "../learn/engine.ts";
import type { LearnOptions } from "../learn/options.ts";
import type { Task } from "../learn/task.ts";
import { TRUE } from "../logic/formula.ts";

/** Every trace has an identical one that cancels it, so all formulas cost the same. */
const nothingToLearn: Engine = async (search) => {
  search.offer(TRUE);
  return { stop: "floor", proven: { maxOps: 0, maxQuantifiers: 0 } };
};

/** With both bounds, or the one that matters, the search is exact. */
export function exactBounds(
  { language }: Task,
  { maxOps, maxQuantifiers }: LearnOptions,
): { maxOps: number; maxQuantifiers: number } | undefined {
  if (maxOps === undefined) return undefined;
  if (language.types.length === 0) return { maxOps, maxQuantifiers: 0 };
  return maxQuantifiers === undefined ? undefined : { maxOps, maxQuantifiers };
}

/** Loads only the engine that is needed. */
export async function engineFor(task: Task, options: LearnOptions): Promise<Engine> {
  if (task.examples.length === 0) return nothingToLearn;
  const { engine = "auto" } = options;
  const tunesThresholds = engine === "auto" && task.language.thresholds.length > 0 && !exactBounds(task, options);
  const name = engine === "tlnet" ? "tlnet" : tunesThresholds ? "signals" : "exact";
  return (await import(`./${name}/engine.ts`)).default;
}
