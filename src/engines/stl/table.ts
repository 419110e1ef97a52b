// Which clauses the table holds: as many kinds, on as fine a grid, as the size of the data allows.

import type { Binder, Formula, TimeWindow } from "../../logic/formula.ts";
import { operatorCount, subformulas } from "../../logic/structure.ts";
import { DIRECTIONS } from "../../logic/threshold.ts";
import { roundStep, tidyNumber } from "../../thresholds/round-numbers.ts";
import { STL } from "../../tuning.ts";
import { type Axis, guardAxis, keeping, timeAxis, untilAxis } from "./axes.ts";
import { type ClauseColumn, Rankings } from "./column.ts";
import { Scanner } from "./scan.ts";
import { ROUNDING, type Scope, type Setup } from "./setup.ts";
import type { Source } from "./shapes.ts";
import { slopedSources } from "./slopes.ts";
import { usesAll } from "./sources.ts";
import { COLUMN_OVERHEAD, type ColumnSpec, type Sheet, tabulate } from "./tabulate.ts";

export interface Table {
  readonly rankings: Rankings;
  readonly columns: readonly ClauseColumn[];
  /** The most telling first. */
  sourcesOver(binders: readonly Binder[]): readonly Source[];
}

/** Windows `[0, d]` for the given shares of the usual trace. */
function durations({ scale: { tick, usual }, hasWindows }: Setup, shares: readonly number[]): TimeWindow[] {
  if (!hasWindows) return [];
  const lengths = shares.map((share) => tidyNumber(tick * roundStep(Math.max(1, (share * usual) / tick))));
  return [...new Set(lengths)].filter((length) => length < usual).map((length) => [0, length]);
}

function fits(setup: Setup, seriesCount: number, columnsEach: number, readsEach: number): boolean {
  // The scopes share the room, and have a column for each quantifier.
  const series = seriesCount * Math.max(1, setup.scopes.length);
  const entries = series * columnsEach * (setup.weights.length + COLUMN_OVERHEAD) * ("binders" in setup ? 2 : 1);
  return entries <= STL.mostEntries && series * readsEach * setup.steps <= STL.mostReads;
}

/** A column takes time for each row, so the columns that matter less are fewer where there are many. */
const rowsEach = ({ traces, weights }: Setup): number => Math.max(1, traces.length / weights.length);

const windowsIn = (parts: number): number => ((parts + 1) * (parts + 2)) / 2;

/** `F[a,b] (x > c)`, `F[a,b] G[0,d] (x > c)` and `F G (x > c)` for every source. Their opposites come for free. */
function timedColumns(sheet: Sheet, sources: readonly Source[]): Promise<ClauseColumn[]> {
  const { setup } = sheet;
  const affordable = STL.timeDetails.find(({ parts, nestedParts, shares }) => {
    const columnsEach = windowsIn(parts) + shares.length * windowsIn(nestedParts);
    return setup.hasWindows && fits(setup, 2 * sources.length, rowsEach(setup) * columnsEach, 9 + 7 * shares.length);
  });
  const { parts, nestedParts, shares } = affordable ?? STL.timeDetails[STL.timeDetails.length - 1];
  const fine = timeAxis(setup, parts);
  const coarse = timeAxis(setup, nestedParts);
  const lasting = keeping(coarse, ({ first, last }) => first < last);
  const whole = keeping(coarse, ({ first, last }) => last - first === coarse.binCount - 1);
  return tabulate(sheet, sources, [
    { axes: [fine] },
    { inner: { operator: "G" }, axes: [whole] },
    ...durations(setup, shares).map((window): ColumnSpec => ({ inner: { operator: "G", window }, axes: [lasting] })),
  ]);
}

const oneSided = (axis: Axis): Axis => keeping(axis, ({ first, last }) => first === 0 || last === axis.binCount - 1);

/** `F (p & q)` for each pair once, and without bands. Objects bring many sources, and two may tell nothing apart. */
async function simplePairs(sheet: Sheet, ranked: readonly Source[]): Promise<ClauseColumn[]> {
  const { setup } = sheet;
  const isAffordable = (some: readonly Source[]): boolean => {
    const numbers = some.filter(({ isPredicate }) => !isPredicate).length;
    const columns = numbers ** 2 * STL.levels + some.length ** 2;
    return fits(setup, 2, columns, some.length ** 2);
  };
  const taken = ranked.filter((_, i) => isAffordable(ranked.slice(0, i + 1)));
  // The operand's threshold is exact and the guard's is not, so numbers come first.
  const sources = taken.toSorted((a, b) => Number(a.isPredicate) - Number(b.isPredicate));
  const guards = sources.map((source) => oneSided(guardAxis(setup, source, STL.levels)));
  const parts: ClauseColumn[][] = [];
  for (const [i, source] of sources.entries())
    parts.push(await tabulate(sheet, [source], [{ axes: guards.slice(i + 1) }]));
  return parts.flat();
}

/** Clauses over two sources, such as `F (x > a & G[0,d] (y > c))` and `(x > a) U (y > c)`, for as many as fit. */
async function pairedColumns(sheet: Sheet, ranked: readonly Source[]): Promise<ClauseColumn[]> {
  const { setup } = sheet;
  const windows = durations(setup, STL.pairedShares);
  const inners = (["G", "F"] as const).flatMap((operator) =>
    [undefined, ...windows].map((window) => ({ operator, window })),
  );
  const mostThatFit = (columnsEach: number, readsEach: number): Source[] =>
    ranked
      .slice(0, STL.mostPaired)
      .filter((_, i) => fits(setup, 2 * (i + 1), rowsEach(setup) * (i + 1) * columnsEach, (i + 1) * readsEach + 12));
  const plain = mostThatFit(windowsIn(STL.levels) + 2 * STL.levels, 3);
  const nested = mostThatFit(inners.length * 2 * STL.levels, inners.length * 3);
  const guards = plain.map((source) => guardAxis(setup, source, STL.levels));
  const untils = plain.flatMap((source) =>
    DIRECTIONS.map((direction) => untilAxis(setup, source, direction, STL.levels)),
  );
  const nestedSpecs = inners.map((inner) => ({ inner, axes: guards.slice(0, nested.length).map(oneSided) }));
  const hasObjects = ranked.some(({ args }) => args);
  return [
    ...(hasObjects ? await simplePairs(sheet, ranked) : []),
    ...(await tabulate(sheet, plain, [{ axes: hasObjects ? untils : [...guards, ...untils] }])),
    ...(await tabulate(sheet, nested, nestedSpecs)),
  ];
}

/** A scope with the columns over one source each. */
interface Part {
  readonly sheet: Sheet;
  readonly timed: readonly ClauseColumn[];
  /** The most telling first. */
  readonly sources: readonly Source[];
  readonly fluents: readonly Source[];
  /** A plain `F` or `G` of one source makes no mistake, so no larger clause can win. */
  readonly isSettled: boolean;
}

const bindersOf = (setup: Setup | Scope): readonly Binder[] => ("binders" in setup ? setup.binders : []);

function isPlain(clause: Formula): boolean {
  return operatorCount(clause) <= 1 && subformulas(clause).every((node) => node.kind !== "unary" || !node.window);
}

async function partOf(sheet: Sheet): Promise<Part> {
  const { setup, rankings } = sheet;
  const own = setup.sources.filter((source) => usesAll(source, bindersOf(setup)));
  const timed = await timedColumns(sheet, own);
  const telling = new Scanner(setup, rankings, timed).scan(
    { weights: setup.weights, settledCost: 0 },
    STL.telling,
    () => true,
  );
  const fluents = own.filter(({ args, isPredicate }) => args && !isPredicate);
  const sources = [...new Set([...telling.map(({ source }) => source), ...fluents, ...own, ...setup.sources])];
  const isSettled = telling.some(({ cost, clause }) => cost < ROUNDING && isPlain(clause()) && setup.allows(clause()));
  return { sheet, timed, sources, fluents, isSettled };
}

async function columnsOverTwo({ sheet, sources, fluents }: Part): Promise<ClauseColumn[]> {
  const { setup } = sheet;
  const sloped = setup.hasSlopes && fluents.length > 0 ? slopedSources(setup, sources, fluents) : [];
  const whole = (): Axis => keeping(timeAxis(setup, 1), ({ first, last }) => first < last);
  const linear = sloped.length > 0 ? await tabulate(sheet, sloped, [{ axes: [whole()] }]) : [];
  return [...linear, ...(await pairedColumns(sheet, sources))];
}

export async function tableOf(setup: Setup): Promise<Table> {
  const rankings = new Rankings(setup.weights.length);
  const parts = [await partOf({ setup, rankings })];
  for (const binders of setup.scopes) {
    if (parts.some((part) => part.isSettled && bindersOf(part.sheet.setup).length < binders.length)) break;
    parts.push(await partOf({ setup: setup.scopeOf(binders), rankings }));
  }
  const isSettled = parts.some((part) => part.isSettled);
  const columns: (readonly ClauseColumn[])[] = [];
  for (const part of parts) columns.push(part.timed, isSettled ? [] : await columnsOverTwo(part));
  const sources = new Map(parts.map((part) => [JSON.stringify(bindersOf(part.sheet.setup)), part.sources]));
  // However large the table is, it is of no use without some search.
  setup.meter.reserve(STL.reserve.afterTable);
  return { rankings, columns: columns.flat(), sourcesOver: (binders) => sources.get(JSON.stringify(binders)) ?? [] };
}
