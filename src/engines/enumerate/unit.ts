import type { Bodies } from "../../search/tables/bodies.ts";
import { tablesKernel } from "../../search/tables/wasm.ts";
import { layoutBytes, rawExtent, setupWork } from "../../search/tables/work.ts";
import type { Find, Unit, UnitContext, UnitResult } from "../../search/unit.ts";
import { isOutOfMemory } from "../../simd.ts";
import { requiredVariables } from "../../space/rows.ts";
import { limitCaches } from "../../space/sized-cache.ts";
import { type Task, totalWeight } from "../../task/task.ts";
import { Groundwork, roomFor } from "./groundwork.ts";
import { type EnumerateUnit, Scan } from "./scan.ts";

/** What a unit learned of its cell, for planning the next size. */
export type Census = {
  /** The number of distinct bodies of each size that was stored. */
  readonly levels: readonly number[];
  readonly tableBytes: number;
  readonly headBytes: number;
  readonly setupWork: number;
};

const FIRST_MEMORY = 384 * 2 ** 20;
const MEMORY_GROWTH = 3;
const OUT_OF_MEMORY: UnitResult = { finds: [], stop: "memory", work: 0 };

/** What the kernel still holds, for the next shard of the same cell. */
let lastGroundwork: Groundwork | undefined;

function collectFinds(bodies: Bodies, ties: number, context: UnitContext): Find[] {
  const finds: Find[] = [];
  const behaviours = new Set<string>();
  bodies.wasm.onFound = (code, left, right, prefix, cost, head) => {
    if (cost !== finds[0]?.cost) finds.length = 0;
    const behaviour = `${prefix} ${bodies.wasm.integers(head, bodies.layout.headBytes / 4)}`;
    if (!behaviours.has(behaviour)) {
      behaviours.add(behaviour);
      finds.push({ formula: bodies.close(prefix, bodies.rootOf(bodies.recipes(), code, left, right)), cost });
      if (finds.length === 1) context.report(finds[0]);
    }
    return finds.length < ties ? cost + 1 : cost;
  };
  return finds;
}

/** Few cells need all that they might, so it starts over with more memory only if it must. */
function layGroundwork(task: Task, unit: EnumerateUnit, bound: number, memoryBytes: number): Groundwork {
  const room = roomFor(task, unit, memoryBytes);
  for (let bytes = FIRST_MEMORY; ; bytes *= MEMORY_GROWTH) {
    const storeBytes = Math.min(bytes, room.storeBytes);
    const wasm = tablesKernel(storeBytes + (room.sieve?.bytes ?? 0));
    const groundwork = new Groundwork(wasm, task, unit, bound, { ...room, storeBytes });
    if (groundwork.stop !== "memory" || bytes >= room.storeBytes) return groundwork;
  }
}

function serves({ bodies, cell, bound }: Groundwork, task: Task, unit: EnumerateUnit, wanted: number): boolean {
  if (bodies.wasm.holder !== bodies) return false;
  return bodies.task === task && cell.size === unit.size && `${cell.types}` === `${unit.types}` && wanted <= bound;
}

function search(task: Task, unit: EnumerateUnit, context: UnitContext): UnitResult {
  const cacheBytes = limitCaches(context.memoryBytes);
  const extent = rawExtent(task, unit.types);
  if (layoutBytes(extent) > context.memoryBytes) return OUT_OF_MEMORY;
  const bound = Math.min(context.bound, totalWeight(task.examples) + 1);
  const known = lastGroundwork && serves(lastGroundwork, task, unit, bound) ? lastGroundwork : undefined;
  lastGroundwork = undefined;
  const groundwork = known ?? layGroundwork(task, unit, bound, context.memoryBytes - cacheBytes);
  const { bodies } = groundwork;
  if (bodies.levels.length === 0) return OUT_OF_MEMORY;
  const finds = collectFinds(bodies, unit.ties, context);
  bodies.kernel.requireVariables(requiredVariables(task, unit.types));
  bodies.kernel.startSearch(bound);
  const scan = new Scan(groundwork, unit);
  if (scan.run()) lastGroundwork = groundwork;
  const details: Census = {
    levels: bodies.levels.map(([first, end]) => end - first),
    tableBytes: bodies.layout.tableBytes,
    headBytes: bodies.layout.headBytes,
    setupWork: setupWork(task, extent),
  };
  // Later sizes find the layout ready, and only copy it into the kernel.
  return { finds, stop: scan.stop, work: scan.work() + details.setupWork / (unit.size === 0 ? 1 : 4), details };
}

export default function run(task: Task, unit: Unit, context: UnitContext): UnitResult {
  try {
    return search(task, unit as EnumerateUnit, context);
  } catch (error) {
    if (isOutOfMemory(error)) return OUT_OF_MEMORY;
    throw error;
  }
}
