import { groupBy } from "../../lists.ts";
import type { Cell, ExactMethod } from "../../search/exact/cells.ts";
import type { Json, PlannedUnit, Unit } from "../../search/unit.ts";
import { listAtoms } from "../../space/atoms.ts";
import type { Task } from "../../task/task.ts";
import { type Chain, type ChainNode, fillingsOf, listChains, parseChain } from "./chain.ts";
import { listConnectives } from "./syntax.ts";

export interface ChainUnit extends Unit {
  readonly kind: "chains";
  readonly types: readonly string[];
  /** Absent if the cell has too many chains to list: the unit then stops with `memory`. */
  readonly chain?: Chain;
  /** The other chains of the instance, if there are any. */
  readonly others?: readonly Chain[];
  readonly workLimit?: number;
}

/** What a unit took for each of its chains, for planning the next size. */
export type Experience = { readonly chain: Chain; readonly work: number };

const FIRST_GUESS: Experience = { chain: "0", work: 1000 };

/** The tree of the operators alone, whatever the order of operands. */
function skeletonOf({ operands }: ChainNode): string {
  return operands.length > 0 ? `(${operands.map(skeletonOf).sort().join("")})` : "";
}

/**
 * Chains with the same skeleton and as many atoms share one instance. Larger groups would share more of what the solver
 * learns, but each step would cost more than that saves.
 */
function groupChains(size: number, arities: readonly number[]): Chain[][] | undefined {
  const all = listChains(size, new Set(arities));
  return all && [...groupBy(all, (chain) => `${skeletonOf(parseChain(chain))}${chain.length}`).values()];
}

/** All the cells of a size have the same groups. */
let lastGroups: { readonly key: string; readonly groups?: readonly Chain[][] } | undefined;

/** Each instance is a unit. None is inline: an outside solver may take any time, and only a thread can be stopped. */
function chainUnits(task: Task, { types, size, workLimit }: Cell, previous: Json | undefined): PlannedUnit[] {
  const connectives = listConnectives(task.language);
  const atoms = listAtoms(task, types).length;
  const arities = [1, 2].filter((arity) => connectives[arity].length > 0);
  const key = `${size} ${arities}`;
  if (lastGroups?.key !== key) lastGroups = { key, groups: groupChains(size, arities) };
  const { groups } = lastGroups;
  if (!groups) return [{ unit: { kind: "chains", types }, expectedWork: 1, inline: true }];
  // The solver rules out many fillings at once: its work grows about as the cube root of their number.
  const hardness = (chain: Chain): number => Math.cbrt(fillingsOf(chain, atoms, connectives));
  const known = (previous as Experience | undefined) ?? FIRST_GUESS;
  const pace = known.work / hardness(known.chain);
  return groups.map(([chain, ...others]) => {
    const share = workLimit && workLimit / groups.length;
    const unit: ChainUnit = {
      kind: "chains",
      types,
      chain,
      others: others.length > 0 ? others : undefined,
      workLimit: share,
    };
    return { unit, expectedWork: pace * hardness(chain) * (1 + others.length), inline: false };
  });
}

export default chainUnits satisfies ExactMethod;
