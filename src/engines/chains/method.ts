import type { Cell, ExactMethod, PlannedUnit } from "../../learn/engine.ts";
import { listAtoms } from "../../learn/space/atoms.ts";
import type { Task } from "../../learn/task.ts";
import type { Unit } from "../../learn/unit.ts";
import { type Chain, listChains } from "./chain.ts";
import { listConnectives } from "./sketch.ts";

export interface ChainUnit extends Unit {
  readonly engine: "chains";
  readonly types: readonly string[];
  /** Absent if the cell has too many chains to list: the unit then stops with `memory`. */
  readonly chain?: Chain;
  readonly workLimit?: number;
}

/** One unit for each chain. None is brief: an outside solver may take any time, and only a thread can be stopped. */
function planChains(task: Task, { types, size, workLimit }: Cell): PlannedUnit[] {
  const options = listConnectives(task.language).map(({ length }) => length);
  options[0] = listAtoms(task, types).length;
  const arities = new Set([1, 2].filter((arity) => options[arity] > 0));
  const chains = listChains(size, arities);
  if (!chains) return [{ unit: { engine: "chains", types }, expectedWork: 1, brief: true }];
  return chains.map((chain) => {
    const fillings = [...chain].reduce((product, arity) => product * options[Number(arity)], 1);
    const unit: ChainUnit = { engine: "chains", types, chain, workLimit };
    return { unit, expectedWork: 500 + 20 * 2 ** types.length * Math.sqrt(fillings), brief: false };
  });
}

export default planChains satisfies ExactMethod;
