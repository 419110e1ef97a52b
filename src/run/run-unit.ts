import type { Task } from "../learn/task.ts";
import type { Unit, UnitContext, UnitModule, UnitResult } from "../learn/unit.ts";

const MODULES: Readonly<Record<string, () => Promise<{ default: UnitModule }>>> = {
  enumerate: () => import("../engines/enumerate/unit.ts"),
  chains: () => import("../engines/chains/unit.ts"),
  tlnet: () => import("../engines/tlnet/unit.ts"),
};

/** The one way a unit is done, on the main thread, in a pool or on another machine. */
export async function runUnit(task: Task, unit: Unit, context: UnitContext): Promise<UnitResult> {
  return (await MODULES[unit.engine]()).default.run(task, unit, context);
}
