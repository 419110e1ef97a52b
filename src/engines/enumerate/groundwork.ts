import type { Cell } from "../../search/exact/cells.ts";
import { Bodies, MOST_STORE_BYTES, storeBytesFor } from "../../search/tables/bodies.ts";
import { layoutOf } from "../../search/tables/layout.ts";
import { joinsPerPair, unaryCodes } from "../../search/tables/operator-codes.ts";
import { openSieve, type SieveRoom, sieveRoom } from "../../search/tables/sieve.ts";
import type { TablesWasm } from "../../search/tables/wasm.ts";
import type { UnitResult } from "../../search/unit.ts";
import type { Task } from "../../task/task.ts";
import { extended } from "./counts.ts";
import { redundantMirrors } from "./mirrors.ts";

/** With fewer possible operands, the sieve does not repay its set-up. */
const FEWEST_SIFTED = 2500;
const STEPS_BETWEEN_CHECKS = 64;

export interface Room {
  readonly storeBytes: number;
  readonly sieve?: SieveRoom;
}

/** Reserving memory takes time, so a cell gets no more than it can use. The sieve may take up to half. */
export function roomFor(task: Task, { types, size }: Cell, memoryBytes: number): Room {
  const layout = layoutOf(task, types, size - 1);
  const most = extended(task.language, [layout.rows.atoms.length], size, 1);
  const operands = size < 2 ? 0 : most[size - 1];
  const sieve = operands < FEWEST_SIFTED ? undefined : sieveRoom(task, layout, operands, memoryBytes / 2);
  const stored = most.reduce((sum, count, level) => sum + (sieve && level === size - 1 ? 0 : count), 0);
  const largestStep = most[Math.max(0, Math.floor((size - 2) / 2))] * joinsPerPair(task.language);
  const needed = storeBytesFor(layout, stored + largestStep + unaryCodes(task.language).length, size);
  return { storeBytes: Math.min(needed, MOST_STORE_BYTES, memoryBytes - (sieve?.bytes ?? 0)), sieve };
}

/** What the shards of a cell have in common: all bodies of up to two operators less, rated against a bound, and the sieve. */
export class Groundwork {
  readonly bodies: Bodies;
  readonly stop: UnitResult["stop"];
  readonly work: number;
  /** The bodies that need not be built upon. */
  readonly redundant?: Uint8Array;
  readonly hasSieve: boolean;

  constructor(
    wasm: TablesWasm,
    task: Task,
    readonly cell: Cell,
    readonly bound: number,
    room: Room,
  ) {
    this.bodies = new Bodies(wasm, task, cell.types, room.storeBytes, cell.size);
    const { kernel, layout, levels } = this.bodies;
    this.hasSieve = room.sieve !== undefined;
    this.stop = this.storeLevels();
    if (this.stop === "exhausted") {
      const skipsMirrors = cell.size > 1 && layout.prefixes.length > layout.distinctPrefixes;
      if (skipsMirrors) this.bodies.usePrefixes(layout.prefixes.length);
      kernel.rateBodies(0, kernel.bodyCount(), bound);
      if (skipsMirrors) this.redundant = redundantMirrors(this.bodies);
      if (room.sieve) openSieve(this.bodies, cell.size, room.sieve);
    }
    this.work = levels.length > 0 ? this.bodies.work() : 0;
  }

  private storeLevels(): UnitResult["stop"] {
    const { bodies, cell } = this;
    let steps = 0;
    let inBudget = true;
    const goOn = (): boolean => {
      inBudget = ++steps % STEPS_BETWEEN_CHECKS !== 0 || bodies.work() <= (cell.workLimit ?? Infinity);
      return inBudget;
    };
    if (bodies.levels.length === 0) return "memory";
    while (bodies.levels.length < cell.size - 1) if (!bodies.grow(goOn)) return inBudget ? "memory" : "budget";
    return cell.size < 2 || bodies.kernel.bodyCount() + bodies.largestStep(cell.size - 1) <= bodies.capacity
      ? "exhausted"
      : "memory";
  }
}
