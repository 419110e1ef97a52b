import { LimitReached, WorkMeter } from "../work-meter.ts";
import { BoundedSolver } from "./bounded-solver.ts";
import { withMiniSat } from "./minisat.ts";
import { costOf, type Model, type Wcnf } from "./wcnf.ts";

interface SolveOptions {
  /** Only models that cost less are wanted. */
  readonly bound?: number;
  /** In counted units of roughly a microsecond, so the answer is the same on every machine. */
  readonly workLimit: number;
}

export interface Solution {
  readonly model: Model;
  readonly cost: number;
}

interface MaxSatAnswer {
  /** The cheapest model found before work or memory ran out. */
  readonly best?: Solution;
  readonly work: number;
}

const MEMORY_BYTES = 2 ** 28;

function load(solver: BoundedSolver, { variables, hard, charges }: Wcnf): void {
  for (let i = 0; i < variables; i++) solver.newVariable();
  for (const clause of hard) solver.add(clause);
  for (const { literal, weight } of charges) solver.charge(literal, weight);
}

/** Minimises the cost: asks for a cheaper model until there is none. */
export function solveMaxSat(instance: Wcnf, { bound = Infinity, workLimit }: SolveOptions): MaxSatAnswer {
  const meter = new WorkMeter(workLimit);
  let best: Solution | undefined;
  try {
    withMiniSat(MEMORY_BYTES, meter, (sat) => {
      const solver = new BoundedSolver(sat);
      load(solver, instance);
      for (let model = solver.solveBelow(bound); model; model = solver.solveBelow(best.cost)) {
        best = { model: model.slice(0, instance.variables + 1), cost: costOf(model, instance.charges) };
      }
    });
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
  }
  return { best, work: Math.ceil(meter.spent) };
}
