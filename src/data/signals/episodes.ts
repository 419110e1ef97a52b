// Which rows of a table make one trace: those of one segment with the same ids or, without ids, between two flags.
import { basename } from "node:path";
import { countOf } from "../../count.ts";
import { InputError, type Place } from "../../errors.ts";
import { groupBy } from "../../lists.ts";
import type { Column } from "./column.ts";
import { type Partition, partitionAt, partitionBy, refined, rowsOfGroups } from "./partition.ts";
import { canonicalName, quoted, refuseTooManyTraces, traceName } from "./recording.ts";
import { isAsked, isEpisodeFlag, isUsualFor, otherColumns, type Roles, START_FLAG } from "./roles.ts";
import type { Segment, Source, Table } from "./table.ts";

const SUMMARY = /^((grand )?totals?|sum|average|mean):?$/i;

export interface Episode {
  readonly name: string;
  /** In the order of the file. */
  readonly rows: Int32Array;
  readonly segment: Segment;
  readonly place: Place;
  /** What an array with a value for each trace gives this one. */
  readonly valueIn: (array: string) => unknown;
}

export interface Split {
  readonly episodes: readonly Episode[];
  /** With all the columns that it took to tell the traces apart. */
  readonly roles: Roles;
  /** The columns of flags that did so. */
  readonly flags: readonly string[];
  /** Whether nothing in the format itself says where traces begin. */
  readonly isInferred: boolean;
}

function storedColumns(table: Table, names: readonly string[]): Column[] {
  return names.flatMap((name) => table.columns.get(name) ?? []);
}

/** Rows with the same name in a column. Only a whole file or record may go without one. */
export function byName(table: Table, column: Column, what: "trace" | "object"): Partition {
  const keyAt = (row: number): number => {
    if (!column.isEmptyAt(row)) return column.keyAt(row);
    const { start, trace, source } = table.segmentOf(row);
    if (what === "trace" && (trace || source.name) && column.isEmptyAt(start)) return -Infinity;
    throw new InputError(`this row does not say which ${what} it belongs to`, table.placeOf(row));
  };
  return partitionBy(table.length, keyAt, column.codes && ((row) => canonicalName(column.at(row), {})));
}

function bySegments(table: Table, segments: readonly Segment[]): Partition {
  const groupOf = new Int32Array(table.length);
  for (const [i, { start }] of segments.entries()) groupOf.fill(i, start, segments[i + 1]?.start);
  return { groupOf, count: segments.length };
}

/** Episodes may be numbered anew in each run. Then `run` tells them apart too, though no option says so. */
function withFurtherKeys(table: Table, roles: Roles, keys: readonly Column[]): readonly Column[] {
  const { options, segments, length } = table;
  const isCandidate = (name: string): boolean => name !== "id" && isUsualFor("trace", name) && !isAsked(name, options);
  const further = storedColumns(table, otherColumns([...table.columns.keys()], roles).filter(isCandidate));
  if (options.traceColumn !== undefined || further.length === 0) return keys;
  const files = bySegments(
    table,
    segments.filter(({ source }, i) => source !== segments[i - 1]?.source),
  );
  const known = refined(files, byName(table, keys[0], "trace"));
  const times = table.columns.get(roles.time ?? "")?.numbers;
  const startsAnew = (row: number): boolean =>
    known.groupOf[row] !== known.groupOf[row - 1] ||
    table.segmentOf(row).start === row ||
    (!!times && times[row] <= times[row - 1]);
  const tellsApart = (columns: readonly Column[]): boolean => {
    const parts = columns.map((column) => partitionBy(length, (row) => column.keyAt(row)));
    const { groupOf, count } = parts.reduce(refined, known);
    const isBlock = (group: number, row: number): boolean =>
      row === 0 || group === groupOf[row - 1] || (group === groupOf[row - 1] + 1 && startsAnew(row));
    return count > known.count && groupOf.every(isBlock);
  };
  const found = [...further.map((column) => [column]), further].find(tellsApart) ?? [];
  return storedColumns(table, [...table.columns.keys()]).filter(
    (column) => column === keys[0] || found.includes(column),
  );
}

/** Marks the rows at which flags begin another episode. A flag that is raised once and stays so to the end ends nothing. */
function cutByFlags(cuts: Uint8Array, flags: readonly Column[], start: number, end: number): void {
  const starts = flags.filter(({ name }) => START_FLAG.test(name));
  const after = starts.length > 0 ? 0 : 1;
  for (const { numbers } of after ? flags : starts) {
    for (let row = start; row < end; row++) if (numbers[row] > 0) cuts[row + after] = 1;
  }
  const first = start + 1 + cuts.subarray(start + 1, end).indexOf(1);
  if (after && first > start + 1 && !cuts.subarray(first, end + 1).includes(0)) cuts.fill(0, first, end);
}

function byFlags({ length, segments }: Table, flags: readonly Column[]): Partition {
  const cuts = new Uint8Array(length + 1);
  for (const [i, { start, trace }] of segments.entries()) {
    cuts[start] = 1;
    if (!trace) cutByFlags(cuts, flags, start, segments[i + 1]?.start ?? length);
  }
  return partitionAt(length, (row) => cuts[row] === 1);
}

/** Reads the arrays that a file has for its `count` traces. */
function traceValuesOf(table: Table, source: Source, count: number): (array: string, index: number) => unknown {
  const read = new Map<string, readonly unknown[] | undefined>();
  return (array, index) => {
    if (!read.has(array)) read.set(array, table.traceValues.get(source)?.get(array)?.());
    const values = read.get(array);
    if (!values || values.length === 1 || values.length === count) return values?.[index % values.length];
    const hint = count === 1 ? '; "episode_starts" or "dones" tells episodes apart' : "";
    const fault = `array ${quoted(array)} has ${values.length} values, for ${countOf(count, "episode")}`;
    throw new InputError(fault + hint, { file: source.file });
  };
}

function episodesOf(table: Table, groups: readonly Int32Array[], keys: readonly string[]): Episode[] {
  const bySource = groupBy(groups, (rows) => table.segmentOf(rows[0]).source);
  return [...bySource].flatMap(([source, own]) => {
    const valueAt = traceValuesOf(table, source, own.length);
    return own.map((rows, index): Episode => {
      const [segment, place] = [table.segmentOf(rows[0]), table.placeOf(rows[0])];
      const valueIn = (array: string): unknown => valueAt(array, index);
      const ids = keys.map((key) => valueIn(key) ?? table.columns.get(key)?.at(rows[0]));
      const id = traceName(ids, place) || canonicalName(segment.trace?.name, place);
      const isFile = id === "" && own.length === 1 && (source.name !== undefined || !segment.trace);
      const within = source.name === undefined ? "" : `${source.name}/`;
      const name = isFile ? (source.name ?? basename(source.file ?? "")) : within + (id || index);
      return { name, rows, segment, place, valueIn };
    });
  });
}

export function splitIntoEpisodes(table: Table, given: Roles): Split {
  const segments = bySegments(table, table.segments);
  const named = storedColumns(table, given.trace ?? []);
  const keys = named.length === 1 ? withFurtherKeys(table, given, named) : named;
  const roles = keys.length > named.length ? { ...given, trace: keys.map(({ name }) => name) } : given;
  const isOpen = keys.length === 0 && roles.object === undefined && table.segments.some(({ trace }) => !trace);
  const flags = isOpen
    ? storedColumns(table, otherColumns([...table.columns.keys()], roles).filter(isEpisodeFlag))
    : [];
  const partition =
    flags.length > 0 ? byFlags(table, flags) : keys.map((key) => byName(table, key, "trace")).reduce(refined, segments);
  refuseTooManyTraces(partition.count, { file: table.source.file });
  const episodes = episodesOf(table, rowsOfGroups(partition), roles.trace ?? []);
  const { name, rows, place } = episodes[episodes.length - 1];
  if (rows.length === 1 && episodes.length > 1 && SUMMARY.test(name)) {
    throw new InputError(`the row ${quoted(name)} looks like a summary, not a trace; remove it`, place);
  }
  const isInferred = table.segments.every(({ trace }) => !trace) && (keys.length > 0 || episodes.length === 1);
  return { episodes, roles, flags: flags.map((flag) => flag.name), isInferred };
}
