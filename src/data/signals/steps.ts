// The order of a trace's rows in time and, where it has objects, the rows of each.

import { checkLimit, InputError } from "../../errors.ts";
import { groupBy, valuesAt } from "../../lists.ts";
import type { Column } from "./column.ts";
import { byName, type Episode } from "./episodes.ts";
import { badValue, canonicalName, EPOCH, quoted, type Run, SEVERAL_KEYS } from "./recording.ts";
import { IN_NANOSECONDS, namesCases, type Roles } from "./roles.ts";
import { MAX_CELLS, type Table } from "./table.ts";
import { asMeant } from "./times.ts";

export interface Timeline {
  readonly episode: Episode;
  readonly length: number;
  readonly times?: Float64Array;
  readonly runs: readonly Run[];
}

function firstSetback({ numbers }: Column, rows: Int32Array): number {
  for (let i = 1; i < rows.length; i++) if (numbers[rows[i]] <= numbers[rows[i - 1]]) return i;
  return -1;
}

function sortedBy(clock: Column, rows: Int32Array): Int32Array {
  return firstSetback(clock, rows) < 0
    ? rows
    : Int32Array.from([...rows].sort((a, b) => clock.numbers[a] - clock.numbers[b]));
}

/** Two sensors may each write a row for one time. False if the rows disagree. */
function merge(table: Table, kept: number, twin: number): boolean {
  const columns = [...table.columns.values()].flatMap((column) => (column && !column.isEmptyAt(twin) ? column : []));
  if (columns.some((column) => !column.isEmptyAt(kept) && column.keyAt(kept) !== column.keyAt(twin))) return false;
  for (const column of columns) column.copy(twin, kept);
  return true;
}

function inOrder(table: Table, clock: Column, { name, segment, place }: Episode, rows: Int32Array): Int32Array {
  const setback = firstSetback(clock, rows);
  if (setback < 0) return rows;
  if (segment.trace)
    throw new InputError(`the time does not increase at step ${setback} of trace ${quoted(name)}`, place);
  const kept: number[] = [];
  for (const row of sortedBy(clock, rows)) {
    const last = kept[kept.length - 1];
    if (clock.numbers[row] !== clock.numbers[last]) kept.push(row);
    else if (!merge(table, last, row)) {
      const { line } = table.placeOf(last);
      const fault = `already has a row for time ${clock.numbers[row]}${line ? `, on line ${line}` : ""}`;
      const others = `if objects, name theirs with --object-column; if one run, --skip-signals ${clock.name} counts its rows as steps`;
      throw new InputError(`trace ${quoted(name)} ${fault}; ${SEVERAL_KEYS}; ${others}`, table.placeOf(row));
    }
  }
  return Int32Array.from(kept);
}

/** Nanoseconds since 1970 have more digits than a float, so they count from the start, to the microsecond. */
function timesAsMeant(times: Float64Array, { name }: Column): Float64Array {
  if (!IN_NANOSECONDS.test(name)) return asMeant(times);
  const seconds = times.map((time) => Math.round((time - times[0]) / 1e3) / 1e6);
  return seconds.every((time, i) => i === 0 || time > seconds[i - 1])
    ? seconds
    : times.map((time) => (time - times[0]) / 1e9);
}

/** The different times of some rows, in order. */
function distinctTimes({ numbers }: Column, rows: Int32Array): Float64Array {
  const found: number[] = [];
  let isOrdered = true;
  for (let i = 0; i < rows.length; i++) {
    const time = numbers[rows[i]];
    if (i > 0 && time < numbers[rows[i - 1]]) isOrdered = false;
    if (i === 0 || time !== numbers[rows[i - 1]]) found.push(time);
  }
  return isOrdered ? new Float64Array(found) : new Float64Array(new Set(found)).sort();
}

function withObjects(table: Table, clock: Column, column: Column, episodes: readonly Episode[]): Timeline[] {
  const { groupOf } = byName(table, column, "object");
  // Runs are many and short, so they share two arrays.
  const [allRows, allSteps] = [new Int32Array(table.length), new Int32Array(table.length)];
  let [cells, end] = [0, 0];
  return episodes.map((episode) => {
    const times = distinctTimes(clock, episode.rows);
    const objects = groupBy(episode.rows, (row) => groupOf[row]);
    const runs = Array.from(objects.values(), (written): Run => {
      const start = end;
      end += written.length;
      allRows.set(written, start);
      const rows = inOrder(table, clock, episode, allRows.subarray(start, end));
      const steps = allSteps.subarray(start, start + rows.length);
      for (let i = 0, step = 0; i < rows.length; i++) {
        while (times[step] < clock.numbers[rows[i]]) step++;
        steps[i] = step;
      }
      const own = rows.length === times.length ? times : valuesAt(clock.numbers, rows);
      return { trace: episode, rows, times: own, object: { name: canonicalName(column.at(rows[0]), {}), steps } };
    });
    cells += times.length * runs.length;
    checkLimit(cells * table.width, MAX_CELLS, "values, counting each object at each step of its trace", episode.place);
    return { episode, length: times.length, times: timesAsMeant(times, clock), runs };
  });
}

/** An event log may give several events of a case one time. Its times then only order the steps. */
function hasTiedEvents(clock: Column, { trace = [] }: Roles, episodes: readonly Episode[]): boolean {
  const isLog = trace.some(namesCases) && clock.numbers[0] >= EPOCH / 10;
  return isLog && episodes.some(({ rows }) => firstSetback(clock, sortedBy(clock, rows)) > 0);
}

export function timelinesOf(table: Table, roles: Roles, episodes: readonly Episode[]): Timeline[] {
  const [clock, objects] = [roles.time, roles.object].map((name) =>
    name === undefined ? name : table.columns.get(name),
  );
  const untimed = (episode: Episode, rows: Int32Array): Timeline => ({
    episode,
    length: rows.length,
    runs: [{ trace: episode, rows }],
  });
  if (!clock) {
    if (!objects) return episodes.map((episode) => untimed(episode, episode.rows));
    const fault = "--object-column needs a column that says which step a row belongs to; name it with --time-column";
    throw new InputError(fault, { file: table.source.file });
  }
  const bad = clock.numbers.subarray(0, table.length).findIndex((time) => !Number.isFinite(time));
  if (bad >= 0) {
    const { reason, place } = badValue(clock.name, clock.at(bad), table.placeOf(bad));
    const remedy = `write times as numbers or as in 2026-03-31 10:00:00, or let --skip-signals ${clock.name} count rows as steps`;
    throw new InputError(`${reason}; ${remedy}`, place);
  }
  if (objects) return withObjects(table, clock, objects, episodes);
  if (hasTiedEvents(clock, roles, episodes))
    return episodes.map((episode) => untimed(episode, sortedBy(clock, episode.rows)));
  return episodes.map((episode) => {
    const rows = inOrder(table, clock, episode, episode.rows);
    const times = valuesAt(clock.numbers, rows);
    return { episode, length: rows.length, times: timesAsMeant(times, clock), runs: [{ trace: episode, rows, times }] };
  });
}
