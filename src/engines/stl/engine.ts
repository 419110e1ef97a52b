// Beam search over signal temporal logic, guided by minimum description length. Thresholds come from critical values, as
// in Asarin, Donzé, Maler and Nickovic, "Parametric Identification of Temporal Properties" (RV 2011). It proves nothing.

import type { Engine } from "../../search/engine.ts";
import { runBatch } from "../../search/schedule.ts";
import type { UnitResult } from "../../search/unit.ts";
import { NothingLeftError } from "../../task/mentions.ts";
import { hasFluentsToSearch, searchedSignals } from "../../task/numbers.ts";
import { MAX_OPERATORS } from "../../task/options.ts";
import type { Task } from "../../task/task.ts";

export function hasThresholdsToFind(task: Task): boolean {
  return searchedSignals(task).some(([, { min, max }]) => min < max) || hasFluentsToSearch(task);
}

export const stl: Engine = {
  units: {
    stl: {
      fields: (z) => ({
        maxOps: z.int().min(0).max(MAX_OPERATORS).optional(),
        maxQuantifiers: z.int().min(0).optional(),
        slopes: z.boolean().optional(),
        seed: z.int().min(0).optional(),
        select: z.enum(["general", "score"]).optional(),
        tolerance: z.number().min(0).optional(),
        workLimit: z.number().min(0).optional(),
      }),
      load: () => import("./unit.ts"),
    },
  },
  ignoresRival: () => true,
  async search(search) {
    const { task, budget } = search;
    if (!hasThresholdsToFind(task))
      throw new NothingLeftError("--engine stl needs signals that vary, and --atoms threshold");
    const { maxOps, seed, select, tolerance, queue } = search.options;
    const maxQuantifiers = task.language.types.length > 0 ? search.options.maxQuantifiers : undefined;
    const wantsTerms = search.options.atoms?.includes("measure") ?? select !== "score";
    const slopes = wantsTerms && hasFluentsToSearch(task) ? true : undefined;
    const unit = {
      kind: "stl",
      maxOps,
      maxQuantifiers,
      slopes,
      seed,
      select,
      tolerance,
      workLimit: budget < Infinity ? budget : undefined,
    };
    const units = [{ unit, expectedWork: 1, inline: queue === undefined }];
    const results = await runBatch(search, { task, units, phase: "thresholds and windows", bound: Infinity });
    const { finds, stop } = results[0] as UnitResult;
    for (const { formula } of finds) search.offer(formula);
    return { stop: finds.some(({ cost }) => cost === 0) ? "floor" : stop };
  },
};
