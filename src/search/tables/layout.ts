import { cached } from "../../cached.ts";
import { assert } from "../../errors.ts";
import { periodOf } from "../../logic/lasso.ts";
import type { Trace } from "../../logic/trace.ts";
import { lagOfAny } from "../../logic/unrolling.ts";
import { windowRanges } from "../../logic/windows.ts";
import { listPrefixes, mirroredPrefixes, type Prefix } from "../../space/prefixes.ts";
import { buildRows, clockNumbers, type RowTable, rowBytes } from "../../space/rows.ts";
import { SizedCache } from "../../space/sized-cache.ts";
import { hasLassos, unrolledTask } from "../../task/lassos.ts";
import type { Task } from "../../task/task.ts";
import { COMBINE } from "../../tuning.ts";
import { LANES, MOST_PREFIXES } from "./opcodes.ts";

export const VECTOR_BYTES = LANES / 8;

/** Where each row of a cell lies in the kernel's tables. */
export interface Layout {
  readonly rows: RowTable;
  /** Those that differ in meaning, then any mirrored ones. */
  readonly prefixes: readonly Prefix[];
  readonly distinctPrefixes: number;
  /** The bit that each row has in a head. */
  readonly places: Int32Array;
  /** The rows in the order of their places. */
  readonly placed: { readonly places: Int32Array; readonly timelineIds: readonly Int32Array[] };
  /** The byte at which each block starts in a table, and then the table's size. */
  readonly blockStarts: Uint32Array;
  readonly windowBounds: Uint32Array;
  /** The examples, those in the last blocks first. */
  readonly sequence: Int32Array;
  /** For each block, how many examples have no row before it. */
  readonly examplesFrom: Int32Array;
  /** The positions of the longest row. */
  readonly positions: number;
  readonly hasLoops: boolean;
  readonly tableBytes: number;
  readonly headBytes: number;
}

/** Rows of like length share a block, so that little is padding. Under windows they must share their times too. */
function packRows(task: Task, rows: RowTable): { places: Int32Array; order: number[]; longest: Trace[] } {
  const clockOf = clockNumbers(task);
  const hasOwnTimes = (trace: Trace): boolean => task.language.windows.length > 0 && trace.times !== undefined;
  const groups = rows.rows.map(({ trace }) => (hasOwnTimes(trace) ? clockOf(trace) : -1));
  const lengths = rows.rows.map(({ trace }) => trace.length);
  const order = [...groups.keys()].sort((a, b) => groups[a] - groups[b] || lengths[b] - lengths[a]);
  const places = new Int32Array(order.length);
  const longest: Trace[] = [];
  let place = 0;
  order.forEach((row, i) => {
    if (i > 0 && groups[row] !== groups[order[i - 1]]) place = longest.length * LANES;
    if (place % LANES === 0) longest.push(rows.rows[row].trace);
    places[row] = place++;
  });
  // A type can be empty in every trace, and the kernel still needs a table.
  return { places, order, longest: longest.length > 0 ? longest : [task.examples[0].trace] };
}

function windowBoundsOf(task: Task, longest: readonly Trace[], blockStarts: Uint32Array): Uint32Array {
  const vectors = blockStarts[longest.length] / VECTOR_BYTES;
  const bounds = new Uint32Array(2 * vectors * task.language.windows.length);
  let at = 0;
  for (const window of task.language.windows) {
    longest.forEach((trace, block) => {
      const { starts, ends } = windowRanges(trace, window);
      for (let i = 0; i < trace.length; i++) {
        bounds[at++] = blockStarts[block] + VECTOR_BYTES * starts[i];
        bounds[at++] = blockStarts[block] + VECTOR_BYTES * ends[i];
      }
    });
  }
  return bounds;
}

/** The short traces come first, since they are the quickest to refute a formula. */
function sequenceOf(
  { assignments }: RowTable,
  places: Int32Array,
  blocks: number,
): Pick<Layout, "sequence" | "examplesFrom"> {
  const firstBlocks = assignments.map(({ rows }) =>
    rows.reduce((least, row) => Math.min(least, Math.floor(places[row] / LANES)), blocks - 1),
  );
  const examplesFrom = new Int32Array(blocks);
  for (const block of firstBlocks) examplesFrom[block]++;
  for (let block = blocks - 2; block >= 0; block--) examplesFrom[block] += examplesFrom[block + 1];
  const sequence = [...firstBlocks.keys()].sort((a, b) => firstBlocks[b] - firstBlocks[a]);
  return { sequence: Int32Array.from(sequence), examplesFrom };
}

function layOut(task: Task, types: readonly string[]): Layout {
  const distinct = listPrefixes(types);
  const prefixes = [...distinct, ...mirroredPrefixes(types)];
  assert(prefixes.length <= MOST_PREFIXES, `a cell has at most ${MOST_PREFIXES} prefixes`);
  const rows = buildRows(task, types);
  const { places, order, longest } = packRows(task, rows);
  const blockStarts = new Uint32Array(longest.length + 1);
  for (const [block, { length }] of longest.entries())
    blockStarts[block + 1] = blockStarts[block] + VECTOR_BYTES * length;
  return {
    rows,
    prefixes,
    distinctPrefixes: distinct.length,
    places,
    placed: { places: places.toSorted(), timelineIds: order.map((row) => rows.rows[row].timelineIds) },
    blockStarts,
    windowBounds: windowBoundsOf(task, longest, blockStarts),
    ...sequenceOf(rows, places, longest.length),
    positions: longest.reduce((most, { length }) => Math.max(most, length), 0),
    hasLoops: hasLassos(task),
    tableBytes: blockStarts[longest.length],
    headBytes: VECTOR_BYTES * longest.length,
  };
}

const caches = new WeakMap<Task, SizedCache<Layout>>();

/**
 * For the tables of bodies with up to so many operators. A lasso is unrolled until they all repeat with its loop, and then
 * by one more step. That way a row has a position 1, and shows each pair of neighbours without going round.
 */
export function layoutOf(task: Task, types: readonly string[], bodySize: number = COMBINE.featureSize): Layout {
  const stepsFor = (period: number): number => lagOfAny(task.language.operators, Math.max(0, bodySize), period) + 1;
  // Each size of a search asks for the same layouts again.
  return cached(caches, task, () => new SizedCache<Layout>()).get(
    JSON.stringify([types, hasLassos(task) && stepsFor(2)]),
    () =>
      layOut(
        unrolledTask(task, (trace) => stepsFor(periodOf(trace))),
        types,
      ),
    ({ rows, places }) => rowBytes(places.length, rows.atoms.length),
  );
}
