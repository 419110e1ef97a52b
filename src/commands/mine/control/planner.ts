// A small planner for trying rules out: best-first width search (Lipovetzky and Geffner), by novelty and unmet goals.
import { cached } from "../../../cached.ts";
import type { Move } from "../../../pddl/replay/replay.ts";
import type { Simulator, Snapshot } from "../../../pddl/replay/simulator.ts";
import { TRIALS } from "../../../tuning.ts";

interface Node {
  readonly snapshot: Snapshot;
  readonly cost: number;
  readonly parent?: Node;
  readonly move?: Move;
}

export interface Attempt {
  readonly plan?: readonly Move[];
  /** Without a plan: whether it has seen every state that it could reach. */
  readonly isExhausted: boolean;
  /** The number of states that it generated. A large state counts as several. */
  readonly work: number;
}

/** A priority beyond any number of goals. */
const LAST = 1e6;

function planTo(last: Node): Move[] {
  const plan: Move[] = [];
  for (let node: Node | undefined = last; node?.move; node = node.parent) plan.push(node.move);
  return plan.reverse();
}

function identityOf({ facts, values }: Snapshot): string {
  return facts.join() + values.map((each) => `;${[...each]}`).join("");
}

/** 0 if a fact is seen for the first time, 1 if only a pair of facts is, or else 2. `pairs` takes note of them. */
function noveltyOf(facts: readonly number[], before: readonly number[], pairs: Uint8Array[]): number {
  let novelty = 2;
  for (let i = 0, j = 0; i < facts.length; i++) {
    const fact = facts[i];
    while (j < before.length && before[j] < fact) j++;
    if (j < before.length && before[j] === fact) continue;
    if (!pairs[fact]) novelty = 0;
    // Facts share a flag if they are very many, which only makes a few states seem less new.
    pairs[fact] ??= new Uint8Array(512);
    const partners = pairs[fact];
    for (const other of facts) {
      if (partners[other & 511] === 0) novelty = Math.min(novelty, 1);
      partners[other & 511] = 1;
    }
  }
  return novelty;
}

export interface Quest {
  readonly start: Snapshot;
  /** The moves to try in the simulator's present state, to which `previous` led. */
  allowed(previous?: Move): Move[];
  /** All that `allowed` needs to know of the previous move. A state is searched once for each value. */
  memoryOf(previous?: Move): string;
  readonly budget: number;
  /** Where this is finite, a state is searched again if a cheaper way to it is found. */
  readonly mostCost: number;
}

export function findPlan(simulator: Simulator, { start, allowed, memoryOf, budget, mostCost }: Quest): Attempt {
  simulator.restore(start);
  if (simulator.unmetGoals() === 0) return { plan: [], isExhausted: false, work: 0 };
  const costs = new Map([[`${identityOf(start)}/${memoryOf()}`, 0]]);
  const pairsByUnmet = new Map<number, Uint8Array[]>();
  const queues = new Map<number, Node[]>([[0, [{ snapshot: start, cost: 0 }]]]);
  /** Queues the state that the move leads to, or gives it if it is a goal. */
  const visit = (parent: Node, move: Move): Node | undefined => {
    simulator.restore(parent.snapshot);
    const stepCost = simulator.take(move);
    if (stepCost === undefined || parent.cost + stepCost > mostCost) return undefined;
    const node = { snapshot: simulator.snapshot(), cost: parent.cost + stepCost, parent, move };
    const identity = `${identityOf(node.snapshot)}/${memoryOf(move)}`;
    const known = costs.get(identity);
    if (known !== undefined && (known <= node.cost || mostCost === Infinity)) return undefined;
    costs.set(identity, node.cost);
    const unmet = simulator.unmetGoals();
    if (unmet === 0) return node;
    const pairs = cached(pairsByUnmet, unmet, () => []);
    const novelty = noveltyOf(node.snapshot.facts, parent.snapshot.facts, pairs);
    cached(queues, unmet + (novelty === 2 ? LAST : novelty / 2), () => []).push(node);
    return undefined;
  };
  let work = 0;
  while (queues.size > 0 && work < budget) {
    const priority = Math.min(...queues.keys());
    const queue = queues.get(priority) as Node[];
    const parent = queue.shift() as Node;
    if (queue.length === 0) queues.delete(priority);
    simulator.restore(parent.snapshot);
    for (const move of allowed(parent.move)) {
      work += Math.max(1, parent.snapshot.facts.length / TRIALS.usualFacts);
      const goal = visit(parent, move);
      if (goal) return { plan: planTo(goal), isExhausted: false, work };
    }
  }
  return { isExhausted: queues.size === 0, work };
}
