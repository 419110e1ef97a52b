import type { Task } from "../../task/task.ts";
import { ENUMERATE } from "../../tuning.ts";
import type { Bodies, Step } from "./bodies.ts";
import type { Layout } from "./layout.ts";
import { ATOM, LANES } from "./opcodes.ts";

/** An operator on stored bodies. */
export type Recipe = [code: number, left: number, right: number];

/** For the open roots and the codes. More merges more operands, and is no faster. */
const USUAL_BYTES = 48 * 2 ** 20;
/** A circuit takes this share more. */
const CIRCUIT_SHARE = 0.3;
/** Tables of many rows take more: at least so many heads. */
const FEWEST_HEADS = 4096;
/** The kernel counts positions in 16 bits. */
const MOST_POSITIONS = 2 ** 16 - 1;
/** The first rounds are small, so that a loose bound soon falls. */
const FIRST_ROUND = 512;
const LARGEST_ROUND = 2 ** 16;
/** Between rounds the work is checked, so a round's tables have at most so many bytes. */
const ROUND_BYTES = 2 ** 30;

/** How a sieve shares out its memory. */
export interface SieveRoom {
  readonly bytes: number;
  readonly roots: number;
  /** For the codes of one view. */
  readonly codeBytes: number;
  readonly circuitBytes: number;
}

/** A window sees more of its operand than one number a row. */
export function canSift({ language, examples }: Task): boolean {
  return language.windows.length === 0 && examples.every(({ trace }) => trace.length <= MOST_POSITIONS);
}

/** For at most so many operands. Undefined if the cell can have no sieve, or none in so little memory. */
export function sieveRoom(task: Task, layout: Layout, operands: number, memoryBytes: number): SieveRoom | undefined {
  if (!canSift(task) || layout.positions > MOST_POSITIONS) return undefined;
  const { tableBytes, headBytes } = layout;
  const fixed = (LANES + 1) * (tableBytes + 4 * headBytes) + 32 * LARGEST_ROUND;
  const least = FEWEST_HEADS * headBytes;
  // With one variable, a fold is no longer than the counting that follows it.
  const circuitShare = layout.prefixes[0].length > 1 ? CIRCUIT_SHARE : 0;
  const shared = Math.min(
    (memoryBytes - fixed) / (1 + circuitShare),
    Math.max(least, Math.min(USUAL_BYTES, 4 * operands * headBytes)),
  );
  if (shared < least) return undefined;
  return {
    bytes: fixed + shared * (1 + circuitShare),
    roots: Math.floor(shared / 2 / (32 * headBytes + 16)),
    codeBytes: Math.floor(shared / 10),
    circuitBytes: Math.floor(shared * circuitShare),
  };
}

/** The first blocks of ever larger parts of a table. The first part has enough weight on each side to refute a formula. */
function stagesFor(
  { examples }: Task,
  { blockStarts, tableBytes, sequence, examplesFrom }: Layout,
  bound: number,
): number[] {
  const stages: number[] = [];
  const weights = { positive: 0, negative: 0 };
  for (let block = examplesFrom.length - 1, counted = 0, staged = 0; block > 0; block--) {
    for (; counted < examplesFrom[block]; counted++) {
      const { weight } = examples[sequence[counted]];
      weights[weight > 0 ? "positive" : "negative"] += Math.abs(weight);
    }
    const bytes = tableBytes - blockStarts[block];
    if (
      Math.min(weights.positive, weights.negative) < ENUMERATE.firstStage * bound ||
      bytes < ENUMERATE.stageGrowth * staged
    )
      continue;
    stages.push(block);
    staged = bytes;
  }
  return [...stages, 0];
}

/** Sets up kernel/sieve.ts for formulas of the given size. */
export function openSieve(bodies: Bodies, size: number, room: SieveRoom, wiredAfter = ENUMERATE.wiredAfter): void {
  const { kernel, layout } = bodies;
  const mostObjects = layout.rows.assignments.reduce((most, { extents }) => Math.max(most, ...extents), 0);
  kernel.openWiring(room.circuitBytes, mostObjects, wiredAfter);
  kernel.openSieve(LARGEST_ROUND + bodies.largestStep(size - 1), room.roots, room.codeBytes);
}

/**
 * Takes operands in rounds, and passes just those that make a formula below the bound when a root joins them with one of
 * the partners. With the atoms as partners come the unary roots. Partners of the operands' own size must come last
 * first, and each then meets only the operands up to itself.
 */
export class Sieve {
  private round: number;
  private readonly largestRound: number;
  private isLoaded = false;
  private stages: number[] = [];
  private stagesBound = -1;

  constructor(
    private readonly bodies: Bodies,
    private readonly partners: readonly number[],
    private readonly use: (passed: Recipe[]) => boolean,
    private readonly areOfOneSize = false,
  ) {
    this.largestRound = Math.max(FIRST_ROUND, Math.min(LARGEST_ROUND, ROUND_BYTES / bodies.layout.tableBytes));
    this.round = partners[0] === 0 ? FIRST_ROUND : this.largestRound;
    bodies.kernel.dropProposals();
  }

  readonly proposeStep: Step = (body, partners) => {
    const { kernel } = this.bodies;
    if (partners) kernel.addBinaries(body, partners[0], partners[1], true);
    else kernel.addUnaries(body, true);
    return kernel.proposalCount.value < this.round || this.finish();
  };

  /** Takes stored, rated bodies as the operands. False if `use` ended it. */
  siftBodies(bodies: readonly number[]): boolean {
    const { kernel } = this.bodies;
    return bodies.every((body) => kernel.propose(ATOM, body, body) + 1 < this.round || this.finish()) && this.finish();
  }

  /** Ends a round, and hands on what passes in the order in which it was proposed. */
  finish(): boolean {
    const { kernel, wasm } = this.bodies;
    const proposals = wasm.integers(kernel.proposals.value, 4 * kernel.proposalCount.value);
    const passing = new Set<number>();
    const { partners } = this;
    for (let next = 0; next < partners.length && proposals.length > 0; ) {
      const lastBody = this.areOfOneSize ? partners[next] : kernel.bodyCount();
      next = this.loadPartners(next);
      const open = this.passStages(kernel.reconsider(lastBody));
      if (open > 0) for (let at = 0; at < proposals.length; at += 4) if (proposals[at + 3] !== 0) passing.add(at);
    }
    const passed = [...passing]
      .sort((a, b) => a - b)
      .map((at): Recipe => [proposals[at], proposals[at + 1], proposals[at + 2]]);
    kernel.dropProposals();
    this.round = Math.min(this.largestRound, 4 * this.round);
    return this.use(passed);
  }

  /** Makes the roots with the partners from this one on, and returns the first that found no room. */
  private loadPartners(first: number): number {
    const { partners } = this;
    const { kernel } = this.bodies;
    if (this.isLoaded) return partners.length;
    kernel.dropRoots(first > 0);
    let next = first;
    while (next < partners.length && kernel.addRoots(partners[next])) next++;
    this.isLoaded = first === 0 && next === partners.length;
    return next;
  }

  /** A stage that stops too few operands to pay for itself is left out from then on. */
  private passStages(open: number): number {
    const { kernel, layout, task } = this.bodies;
    if (this.stagesBound !== kernel.bound.value) this.stages = stagesFor(task, layout, kernel.bound.value);
    this.stagesBound = kernel.bound.value;
    const bytesFrom = (block: number): number => layout.tableBytes - layout.blockStarts[block];
    let left = open;
    this.stages = this.stages.filter((block, stage, stages) => {
      const before = left;
      if (left > 0) left = kernel.sift(block, layout.examplesFrom[block]);
      if (block === 0 || before < FIRST_ROUND) return true;
      return (before - left) * bytesFrom(stages[stage + 1]) > before * bytesFrom(block);
    });
    return left;
  }
}
