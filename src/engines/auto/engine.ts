// An algorithm portfolio: it hands the task to the engine that suits it, and combines formulas where none separates.

import { combineUnitKind } from "../../search/combine/unit-kind.ts";
import type { Engine } from "../../search/engine.ts";
import { exactBounds } from "../../task/bounds.ts";
import type { SearchOptions } from "../../task/options.ts";
import type { Task } from "../../task/task.ts";
import { maxsat } from "../maxsat/engine.ts";
import type { SolverOptions } from "../maxsat/options.ts";
import { hasThresholdsToFind, stl } from "../stl/engine.ts";

const asksForSolver = ({ solver, dumpWcnf }: SolverOptions): boolean => solver !== undefined || dumpWcnf !== undefined;

function placesThresholds(task: Task, options: SearchOptions & SolverOptions): boolean {
  return !asksForSolver(options) && hasThresholdsToFind(task) && !exactBounds(task, options);
}

function suitsStl(task: Task, options: SearchOptions & SolverOptions): boolean {
  return task.vocabulary.kind !== "plans" && placesThresholds(task, options);
}

export const auto: Engine<SolverOptions> = {
  machineOptions: maxsat.machineOptions,
  units: { combine: combineUnitKind },
  ignoresRival: suitsStl,
  async search(search) {
    const { task, options } = search;
    if (suitsStl(task, options)) return stl.search(search);
    const { searchAndCombine } = await import("./exact-and-combined.ts");
    if (!placesThresholds(task, options)) return searchAndCombine(search, asksForSolver(options));
    return (await import("./numeric-plans.ts")).searchNumericPlans(search, (facts) => searchAndCombine(facts, false));
  },
};
