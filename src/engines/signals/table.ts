import { roundStep, tidyNumber } from "../../learn/round-numbers.ts";
import type { Formula, TimeWindow } from "../../logic/formula.ts";
import { unarySeries } from "../../logic/series.ts";
import { type Axis, guardAxis, oneSided, timeAxis, untilAxis } from "./axes.ts";
import { type Column, rankingOf } from "./column.ts";
import { readSource } from "./critical.ts";
import { DIRECTIONS, type Direction, literal, type Source } from "./shapes.ts";
import { eachTrace, type Space } from "./space.ts";

/** Bounds on each of the two tables: the entries that it holds, and the values read to build it. */
const MOST_ENTRIES = 4_000_000;
const MOST_READS = 300_000_000;
/** What a column takes beside its entries. */
const COLUMN_OVERHEAD = 150;

/** What stands around the open comparison, if anything, and the axes along which the result is read. */
interface Plan {
  readonly inner?: { readonly operator: "F" | "G"; readonly window?: TimeWindow };
  readonly axes: readonly Axis[];
}

/** Cell by cell, the peak on each trace. */
function cellPeaks({ traces }: Space, series: Float64Array, { cells, cellCount }: Axis, floor: number): Float64Array {
  const count = traces.length;
  const peaks = new Float64Array(cellCount * count).fill(floor);
  for (let example = 0, step = 0; example < count; example++) {
    for (const end = step + traces[example].length; step < end; step++) {
      const at = cells[step] * count + example;
      if (series[step] > peaks[at]) peaks[at] = series[step];
    }
  }
  return peaks;
}

function columnsAlong(
  space: Space,
  axis: Axis,
  series: Float64Array,
  about: Pick<Column, "source" | "family" | "clause">,
): Column[] {
  const count = space.traces.length;
  const floor = about.source.isPredicate ? -1 : -Infinity;
  const peaks = cellPeaks(space, series, axis, floor);
  const store = new Uint16Array(2 * count * axis.stretches.length);
  const values = new Float64Array(count);
  const family = `${axis.name} ${about.family}`;
  const columns: Column[] = [];
  let [first, next] = [-1, 0];
  for (const stretch of axis.stretches) {
    // Stretches with the same start come by rising length, so each goes on from the one before.
    if (stretch.first !== first) values.fill(floor);
    if (stretch.first !== first) first = next = stretch.first;
    for (; next <= stretch.last; next++) {
      for (let i = 0, at = next * count; i < count; i++, at++) if (peaks[at] > values[i]) values[i] = peaks[at];
    }
    const ranking = rankingOf(values, store.subarray(2 * count * columns.length));
    if (ranking)
      columns.push({ source: about.source, family, clause: (cut) => stretch.clause(about.clause(cut)), ...ranking });
  }
  space.meter.charge(space.steps + 12 * axis.stretches.length * (count + COLUMN_OVERHEAD));
  return columns;
}

function columnsOf(
  space: Space,
  source: Source,
  direction: Direction,
  { inner, axes }: Plan,
  series: Float64Array,
): Column[] {
  eachTrace(space, series, (trace, part) => {
    readSource(source, direction, trace, part);
    if (inner) unarySeries(inner.operator, part, trace, inner.window);
  });
  space.meter.charge(space.steps * (inner ? 6 : 1));
  const clause = (cut: number): Formula => {
    const leaf = literal(source, direction, cut);
    return inner ? space.temporal(inner.operator, leaf, inner.window) : leaf;
  };
  const family = `${inner?.operator} ${direction} ${source.name}`;
  return axes.flatMap((axis) => columnsAlong(space, axis, series, { source, family, clause }));
}

async function tableOf(space: Space, sources: readonly Source[], plans: readonly Plan[]): Promise<Column[]> {
  const series = new Float64Array(space.steps);
  const parts: Column[][] = [];
  for (const plan of plans) {
    for (const source of sources) {
      for (const direction of DIRECTIONS) parts.push(columnsOf(space, source, direction, plan, series));
      await space.meter.pause();
    }
  }
  return parts.flat();
}

/** Windows `[0, d]` for the given shares of the usual trace. */
function durations({ scale: { tick, usual } }: Space, shares: readonly number[]): TimeWindow[] {
  const lengths = shares.map((share) => tidyNumber(tick * roundStep(Math.max(1, (share * usual) / tick))));
  return [...new Set(lengths)].filter((length) => length < usual).map((length) => [0, length]);
}

function fits(space: Space, seriesCount: number, columnsEach: number, readsEach: number): boolean {
  const entries = seriesCount * columnsEach * (space.traces.length + COLUMN_OVERHEAD);
  return entries <= MOST_ENTRIES && seriesCount * readsEach * space.steps <= MOST_READS;
}

const windowsIn = (parts: number): number => ((parts + 1) * (parts + 2)) / 2;

/** From the finest to the coarsest; the first that fits is taken. */
const TIME_DETAILS = [
  { parts: 24, nestedParts: 10, shares: [0.01, 0.04, 0.1, 0.2] },
  { parts: 12, nestedParts: 6, shares: [0.01, 0.04, 0.15] },
  { parts: 10, nestedParts: 4, shares: [0.02, 0.1] },
  { parts: 5, nestedParts: 2, shares: [0.05] },
  { parts: 2, nestedParts: 1, shares: [] },
];

/** `F[a,b] (x > c)`, `F[a,b] G[0,d] (x > c)` and `F G (x > c)` for every source. Their opposites come for free. */
export function timedColumns(space: Space): Promise<Column[]> {
  const { parts, nestedParts, shares } = TIME_DETAILS.find(
    (detail) =>
      detail.shares.length === 0 ||
      fits(
        space,
        2 * space.sources.length,
        windowsIn(detail.parts) + detail.shares.length * windowsIn(detail.nestedParts),
        9 + 7 * detail.shares.length,
      ),
  ) as (typeof TIME_DETAILS)[number];
  const fine = timeAxis(space, parts);
  const coarse = timeAxis(space, nestedParts);
  const lasting = { ...coarse, stretches: coarse.stretches.filter(({ first, last }) => first < last) };
  const whole = {
    ...coarse,
    stretches: coarse.stretches.filter(({ first, last }) => last - first === coarse.cellCount - 1),
  };
  return tableOf(space, space.sources, [
    { axes: [fine] },
    { inner: { operator: "G" }, axes: [whole] },
    ...durations(space, shares).map((window): Plan => ({ inner: { operator: "G", window }, axes: [lasting] })),
  ]);
}

const LEVELS = 7;
const MOST_PAIRED = 16;

/** Clauses over two sources, such as `F (x > a & G[0,d] (y > c))` and `(x > a) U (y > c)`, for as many as fit. */
export function pairedColumns(space: Space, ranked: readonly Source[]): Promise<Column[]> {
  const windows = durations(space, [0.03, 0.15]);
  const inners = (["G", "F"] as const).flatMap((operator) =>
    [undefined, ...windows].map((window) => ({ operator, window })),
  );
  const mostThatFit = (columnsEach: number, readsEach: number): Source[] =>
    ranked
      .slice(0, MOST_PAIRED)
      .filter((_, i) => fits(space, 2 * (i + 1), (i + 1) * columnsEach, (i + 1) * readsEach + 12));
  const plain = mostThatFit(windowsIn(LEVELS) + 2 * LEVELS, 3);
  const nested = mostThatFit(inners.length * 2 * LEVELS, inners.length * 3);
  const guards = plain.map((source) => guardAxis(space, source, LEVELS));
  const untils = plain.flatMap((source) => DIRECTIONS.map((direction) => untilAxis(space, source, direction, LEVELS)));
  const axes = guards.slice(0, nested.length).map(oneSided);
  return Promise.all([
    tableOf(space, plain, [{ axes: [...guards, ...untils] }]),
    tableOf(
      space,
      nested,
      inners.map((inner) => ({ inner, axes })),
    ),
  ]).then((tables) => tables.flat());
}
