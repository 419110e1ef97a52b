import type { Task } from "../learn/task.ts";
import type { Unit, UnitContext, UnitModule, UnitResult } from "../learn/unit.ts";

/** The one way a unit is done, on the main thread, in a pool or on another machine. */
export async function runUnit(task: Task, unit: Unit, context: UnitContext): Promise<UnitResult> {
  const module: { default: UnitModule } = await import(`../engines/${unit.engine}/unit.ts`);
  return module.default.run(task, unit, context);
}
