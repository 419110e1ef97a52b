import { leafTimeline } from "../../logic/leaves.ts";
import type { Trace } from "../../logic/trace.ts";
import type { Clock } from "../../logic/windows.ts";
import type { Task } from "../../task/task.ts";
import { LimitReached, stopIfSpent, type WorkMeter } from "../../work-meter.ts";
import { isTemporal } from "./connectors.ts";
import { type Grounded, ground, type Site } from "./ground.ts";
import { applyBoolean, applyTemporal, type Pack, type Stored } from "./packs.ts";
import type { Hole, Sketch } from "./sketch.ts";

/** The work of one pass over one word, and of starting a pass. */
export const [WORD_WORK, PASS_WORK] = [0.0018, 0.05];

function offsetsOf(sizes: readonly number[]): number[] {
  const offsets = [0];
  for (const size of sizes) offsets.push(offsets[offsets.length - 1] + size);
  return offsets;
}

/** Making a view takes as long as copying a few dozen words one by one. */
export function copyWords(from: Int32Array, start: number, size: number, to: Int32Array, at: number): void {
  if (size > 64) to.set(from.subarray(start, start + size), at);
  else for (let i = 0; i < size; i++) to[at + i] = from[start + i];
}

function spreadLane(from: Int32Array, start: number, lane: number, to: Int32Array, size: number): void {
  for (let i = 0; i < size; i++) to[i] = (from[start + i] << (31 - lane)) >> 31;
}

export const lanesFor = (count: number): number => (-1 >>> (32 - count)) | 0;

/** The hole's atoms on every position of its rows. */
function atomPacks(
  { atoms, scope }: Hole,
  sites: readonly Site[],
  traces: readonly Trace[],
  meter: WorkMeter,
  memoryBytes: number,
): Stored[] {
  const starts = offsetsOf(sites.map(({ rows }, t) => rows.length * traces[t].length));
  const [size, count] = [starts[traces.length], Math.ceil(atoms.length / 32)];
  if (8 * size * count > memoryBytes) throw new LimitReached("memory");
  return Array.from({ length: count }, (_, number) => {
    const bodies = atoms.slice(32 * number, 32 * number + 32);
    const wide = new Int32Array(size + 1);
    // Each span flips its lane at both ends.
    for (const [t, trace] of traces.entries()) {
      stopIfSpent(meter);
      for (const [lane, leaf] of bodies.entries()) {
        const timeline = leafTimeline(leaf, trace, scope);
        let start = starts[t];
        for (const row of sites[t].rows) {
          for (const bound of timeline(row)) wide[start + bound] ^= 1 << lane;
          start += trace.length;
        }
        meter.spend(2 + sites[t].rows.length / 5);
      }
    }
    for (let i = 1; i < wide.length; i++) wide[i] ^= wide[i - 1];
    return { kind: "stored", lanes: lanesFor(bodies.length), bodies, wide };
  });
}

/** Evaluates packs of bodies for one hole, a trace at a time. */
export class HoleTable {
  /** Where each trace starts in a stored pack, and last the size of one. */
  readonly starts: { readonly wide: readonly number[]; readonly narrow: readonly number[] };
  readonly #buffers: Int32Array[] = [];
  readonly #widest: number;

  constructor(
    readonly atoms: readonly Stored[],
    private readonly sites: readonly Site[],
    private readonly traces: readonly Clock[],
    private readonly meter: WorkMeter,
  ) {
    const sizes = sites.map(({ rows }, t) => rows.length * traces[t].length);
    this.starts = { wide: offsetsOf(sizes), narrow: offsetsOf(sites.map(({ points }) => points.length)) };
    this.#widest = sizes.reduce((most, size) => Math.max(most, size), 0);
  }

  size(narrow: boolean): number {
    return this.starts[narrow ? "narrow" : "wide"][this.traces.length];
  }

  /** The pack on trace t, until the next call: at the points that matter if `narrow`, or else on whole rows. */
  wordsOf(pack: Pack, t: number, narrow: boolean, depth = 0): Int32Array {
    this.#buffers[depth] ??= new Int32Array(this.#widest);
    const words = this.#buffers[depth];
    const starts = narrow ? this.starts.narrow : this.starts.wide;
    const [start, size] = [starts[t], starts[t + 1] - starts[t]];
    this.meter.spend(PASS_WORK + WORD_WORK * size);
    if (pack.kind === "stored") {
      copyWords(this.#stored(pack, narrow), start, size, words, 0);
    } else if (pack.kind === "single") {
      if (pack.pack.kind === "stored") spreadLane(this.#stored(pack.pack, narrow), start, pack.lane, words, size);
      else spreadLane(this.wordsOf(pack.pack, t, narrow, depth), 0, pack.lane, words, size);
    } else if (narrow && isTemporal(pack)) {
      this.wordsOf(pack, t, false, depth);
      const { points } = this.sites[t];
      for (let i = 0; i < size; i++) words[i] = words[points[i]];
    } else {
      this.wordsOf(pack.left, t, narrow, depth);
      const right = pack.right ? this.wordsOf(pack.right, t, narrow, depth + 1) : words;
      if (isTemporal(pack)) applyTemporal(pack, words, right, size, this.traces[t]);
      else applyBoolean(pack.operator, words, right, size);
      if (pack.window) this.meter.spend((WORD_WORK * size * this.traces[t].length) / 4);
    }
    return words;
  }

  #stored(pack: Stored, narrow: boolean): Int32Array {
    const wide = pack.wide as Int32Array;
    if (!narrow) return wide;
    if (pack.narrow) return pack.narrow;
    const words = new Int32Array(this.size(true));
    for (const [t, { points }] of this.sites.entries()) {
      const [to, from] = [this.starts.narrow[t], this.starts.wide[t]];
      for (let i = 0; i < points.length; i++) words[to + i] = wide[from + points[i]];
    }
    pack.narrow = words;
    return words;
  }

  /** The pack's words on all traces. */
  write(pack: Pack, narrow: boolean, out: Int32Array): void {
    const starts = narrow ? this.starts.narrow : this.starts.wide;
    for (let t = 0; t < this.traces.length; t++)
      copyWords(this.wordsOf(pack, t, narrow), 0, starts[t + 1] - starts[t], out, starts[t]);
  }
}

/** What fillings are judged on: a circuit for each trace, and a table for each hole. */
export interface Instance {
  readonly grounded: readonly Grounded[];
  readonly tables: readonly HoleTable[];
}

export function instanceOf({ examples }: Task, sketch: Sketch, meter: WorkMeter, memoryBytes: number): Instance {
  const grounded = examples.map((example) => ground(sketch, example, meter, memoryBytes));
  const traces = examples.map(({ trace }) => trace);
  const tables = sketch.holes.map((hole, i, { length }) => {
    const sites = grounded.map((each) => each.sites[i]);
    return new HoleTable(atomPacks(hole, sites, traces, meter, memoryBytes / length), sites, traces, meter);
  });
  return { grounded, tables };
}
