import type { Cell } from "../../learn/engine.ts";
import { requiredVariables } from "../../learn/space/rows.ts";
import type { Task } from "../../learn/task.ts";
import type { Find, Unit, UnitContext, UnitModule, UnitResult } from "../../learn/unit.ts";
import { Bodies, bytesPerBody, type Step } from "./bodies.ts";
import { Machine } from "./machine.ts";
import { rawExtent, setupWork } from "./work.ts";

/** Every `shards`-th step of a cell, from the `shard`-th on. */
export type EnumerateUnit = Unit & Cell & { readonly shard: number; readonly shards: number };

/** What a unit learned of its cell, for planning the next size. */
export type Census = {
  /** The number of distinct bodies of each size; the last is an estimate. */
  readonly levels: readonly number[];
  readonly tableBytes: number;
  readonly headBytes: number;
  readonly searchWork: number;
  readonly setupWork: number;
};

/** The last size but one is made, used and dropped in pieces of this size, so it never has to fit in memory. */
const CHUNK_BYTES = 96 * 2 ** 20;
const STEPS_BETWEEN_CHECKS = 64;

let machine: Machine | undefined;

function collectFinds(bodies: Bodies, ties: number, context: UnitContext): Find[] {
  const finds: Find[] = [];
  const behaviours = new Set<string>();
  bodies.machine.onFound = (code, left, right, prefix, cost, head) => {
    if (cost !== finds[0]?.cost) finds.length = 0;
    const behaviour = `${prefix} ${bodies.machine.integers(head, bodies.blueprint.headBytes / 4)}`;
    if (!behaviours.has(behaviour)) {
      behaviours.add(behaviour);
      finds.push({ formula: bodies.close(prefix, bodies.rootOf(bodies.recipes(), code, left, right)), cost });
      if (finds.length === 1) context.report(finds[0]);
    }
    return finds.length < ties ? cost + 1 : cost;
  };
  return finds;
}

class Scan {
  stop: UnitResult["stop"] = "exhausted";
  streamed = 0;
  readonly #bodies: Bodies;
  readonly #unit: EnumerateUnit;
  #steps = 0;
  #going = true;

  constructor(bodies: Bodies, unit: EnumerateUnit) {
    this.#bodies = bodies;
    this.#unit = unit;
  }

  run(): void {
    const { kernel, levels } = this.#bodies;
    const { size } = this.#unit;
    while (levels.length < size - 1) {
      if (this.#bodies.grow(this.#goOn)) continue;
      this.#giveUp();
      return;
    }
    kernel.rateBodies(0, kernel.bodyCount(), kernel.bound.value);
    if (size === 0) for (let body = 0; body < kernel.bodyCount(); body++) kernel.tryBody(body);
    else if (size === 1) this.#bodies.forEachStep(1, this.#ownShare(this.#tryRoots));
    else if (this.#streamLastLevel()) this.#bodies.forEachStep(size, this.#ownShare(this.#tryRoots), 1);
    kernel.flush();
  }

  #giveUp(): void {
    if (this.#going) this.stop = "memory";
  }

  readonly #goOn = (): boolean => {
    if (this.#going && ++this.#steps % STEPS_BETWEEN_CHECKS === 0) {
      if (this.#bodies.work() > (this.#unit.workLimit ?? Infinity)) this.stop = "budget";
      this.#going = this.stop === "exhausted" && this.#bodies.kernel.bound.value > 0;
    }
    return this.#going;
  };

  readonly #tryRoots: Step = (body, partners) => {
    if (partners) this.#bodies.kernel.tryBinaries(body, partners[0], partners[1]);
    else this.#bodies.kernel.tryUnaries(body);
    return this.#goOn();
  };

  #ownShare(step: Step): Step {
    const { shard, shards } = this.#unit;
    return (body, partners) => body % shards !== shard || step(body, partners);
  }

  #streamLastLevel(): boolean {
    const bodies = this.#bodies;
    const { kernel } = bodies;
    const [stored, storedHeads] = [kernel.bodyCount(), kernel.headCount()];
    const chunkEnd = stored + CHUNK_BYTES / bytesPerBody(bodies.blueprint);
    const useChunk = (): boolean => {
      const end = kernel.bodyCount();
      this.streamed += end - stored;
      kernel.rateBodies(stored, end, kernel.bound.value);
      const whole = bodies.stepsOver([stored, end], this.#tryRoots);
      kernel.flush();
      kernel.dropBodies(stored, storedHeads);
      return whole;
    };
    const step: Step = (body, partners) =>
      this.#goOn() &&
      ((kernel.bodyCount() < chunkEnd && bodies.add(body, partners)) || (useChunk() && bodies.add(body, partners)));
    const whole = bodies.forEachStep(this.#unit.size - 1, this.#ownShare(step)) && useChunk();
    if (!whole) this.#giveUp();
    return whole;
  }
}

function run(task: Task, anyUnit: Unit, context: UnitContext): UnitResult {
  const unit = anyUnit as EnumerateUnit;
  const extent = rawExtent(task, unit.types);
  const outOfMemory: UnitResult = { finds: [], stop: "memory", work: 0 };
  if (extent.assignments * (4 * extent.atoms + 400) > context.memoryBytes) return outOfMemory;
  machine ??= new Machine();
  const bodies = new Bodies(machine, task, unit.types, context.memoryBytes);
  if (bodies.levels.length === 0) return outOfMemory;
  const finds = collectFinds(bodies, unit.ties, context);
  const totalWeight = task.examples.reduce((sum, { weight }) => sum + Math.abs(weight), 0);
  bodies.kernel.requireVariables(requiredVariables(task, unit.types));
  bodies.kernel.startSearch(Math.min(context.bound, totalWeight + 1));
  const scan = new Scan(bodies, unit);
  scan.run();
  const stored = bodies.levels.map(([first, end]) => end - first);
  const details: Census = {
    levels: unit.size < 2 ? stored : [...stored, scan.streamed * unit.shards],
    tableBytes: bodies.blueprint.tableBytes,
    headBytes: bodies.blueprint.headBytes,
    searchWork: bodies.work() * unit.shards,
    setupWork: setupWork(task, extent),
  };
  // Later sizes find the blueprint ready, and only copy it into the kernel.
  return { finds, stop: scan.stop, work: bodies.work() + details.setupWork / (unit.size === 0 ? 1 : 4), details };
}

export default { run } satisfies UnitModule;
