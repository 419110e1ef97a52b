import type { Find, Unit, UnitContext, UnitResult } from "../../search/unit.ts";
import type { Task } from "../../task/task.ts";
import { LimitReached, WorkMeter } from "../../work-meter.ts";
import { searchLazily } from "./lazy-search.ts";
import type { ChainUnit, Experience } from "./method.ts";
import type { SolverOptions } from "./options.ts";
import { ChainProblem } from "./problem.ts";
import { dumpInstance, encodeWhole, searchOutside } from "./whole-instance.ts";

function searchInside(problem: ChainProblem, bound: number, keep: (find: Find) => void): void {
  let lowest = bound;
  searchLazily(problem, bound, (find) => {
    keep(find);
    lowest = find.cost;
    return lowest;
  });
  if (lowest + 1 >= bound) return;
  // Which of the cheapest formulas turns up depends on the bound, so one is looked for afresh under the tightest.
  searchLazily(problem, lowest + 1, (find) => {
    keep(find);
    return 0;
  });
}

export default async function run(task: Task, unit: Unit, context: UnitContext): Promise<UnitResult> {
  const { types, chain, others = [], workLimit } = unit as ChainUnit;
  if (chain === undefined) return { finds: [], stop: "memory", work: 0 };
  const chains = [chain, ...others];
  const { bound, machineOptions = {} } = context;
  const { solver, dumpWcnf }: SolverOptions = machineOptions;
  const meter = new WorkMeter(workLimit);
  const problemWith = (own: WorkMeter, some = chains): ChainProblem =>
    new ChainProblem(task, types, some, own, context.memoryBytes);
  let finds: Find[] = [];
  const keep = (find: Find): void => {
    finds = [find];
    context.report(find);
  };
  try {
    // What leaves the process is the paper's instance, of one chain.
    for (const each of chains) {
      const lowest = finds[0]?.cost ?? bound;
      if (lowest === 0) break;
      if (dumpWcnf) {
        await dumpInstance(dumpWcnf, types, each, encodeWhole(problemWith(new WorkMeter(), [each]), lowest).wcnf);
      }
      if (solver !== undefined) (await searchOutside(problemWith(meter, [each]), solver, lowest)).forEach(keep);
    }
    if (solver === undefined) searchInside(problemWith(meter), bound, keep);
    const work = Math.ceil(meter.spent);
    return { finds, stop: "exhausted", work, details: { chain, work: work / chains.length } satisfies Experience };
  } catch (error) {
    if (error instanceof LimitReached) return { finds, stop: error.stop, work: Math.ceil(meter.spent) };
    throw error;
  }
}
