// An algorithm portfolio: it hands the task to the engine that suits it, and combines formulas where none separates.

import { combineUnitKind } from "../../search/combine/unit-kind.ts";
import type { Engine } from "../../search/engine.ts";
import { exactBounds } from "../../task/bounds.ts";
import { maxsat } from "../maxsat/engine.ts";
import type { SolverOptions } from "../maxsat/options.ts";
import { hasThresholdsToFind, stl } from "../stl/engine.ts";

export const auto: Engine<SolverOptions> = {
  machineOptions: maxsat.machineOptions,
  units: { combine: combineUnitKind },
  async search(search) {
    const { task, options } = search;
    const asksForSolver = options.solver !== undefined || options.dumpWcnf !== undefined;
    const placesThresholds = !asksForSolver && hasThresholdsToFind(task) && !exactBounds(task, options);
    if (placesThresholds && task.vocabulary.kind !== "plans") return stl.search(search);
    const { searchAndCombine } = await import("./exact-and-combined.ts");
    if (!placesThresholds) return searchAndCombine(search, asksForSolver);
    return (await import("./numeric-plans.ts")).searchNumericPlans(search, (facts) => searchAndCombine(facts, false));
  },
};
