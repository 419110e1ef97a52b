// The values of a column at each step. An empty cell holds the last value, as a slower sensor does.
import { cached } from "../../cached.ts";
import { InputError } from "../../errors.ts";
import { valuesAt } from "../../lists.ts";
import type { CategoryKind } from "../../logic/dataset.ts";
import type { Column } from "./column.ts";
import { numberOfWord } from "./kinds.ts";
import { badValue, FLAG, NO_WORD, quoted, type Run } from "./recording.ts";
import type { Table } from "./table.ts";

export interface Variable {
  readonly column: string;
  /** For each run. NaN only before a category's first value, and for an object that never has one. */
  readonly series: readonly Float64Array[];
  /** How many cells were empty. */
  readonly held: number;
  readonly category?: CategoryKind;
  /** Of a category of words, whose series hold places in this list. */
  readonly words?: readonly string[];
}

/** Fills the gaps after the first value, and gives their number. */
function hold(values: Float64Array): number {
  let held = 0;
  for (let i = 1; i < values.length; i++) {
    if (!Number.isNaN(values[i]) || Number.isNaN(values[i - 1])) continue;
    values[i] = values[i - 1];
    held++;
  }
  return held;
}

function numbersAt(
  table: Table,
  column: Column,
  { rows, trace }: Run,
  meanings: readonly (number | undefined)[],
): Float64Array {
  const values = valuesAt(column.numbers, rows);
  const { codes } = column;
  for (let i = 0; i < rows.length; i++) {
    if (codes?.[rows[i]]) values[i] = meanings[codes[rows[i]] - 1] ?? Infinity;
    if (Math.abs(values[i]) !== Infinity) continue;
    const { reason, place } = badValue(
      column.name,
      column.at(rows[i]),
      table.placeOf(rows[i]),
      ` at step ${i} of trace ${quoted(trace.name)}`,
    );
    const remedy = codes?.[rows[i]] ? "--categories reads the column as text, and " : "";
    throw new InputError(`${reason}; ${remedy}--skip-signals leaves it out`, place);
  }
  return values;
}

/** A value that only the last step has is an outcome, and so is one that some traces have once and others never. */
export function isOccasional(column: Column, runs: readonly Run[]): boolean {
  let [isLacking, isEarly] = [false, false];
  if (!column.isEmptyAt(runs[0].rows[0])) return false;
  for (const { rows } of runs) {
    const first = rows.findIndex((row) => !column.isEmptyAt(row));
    if (first >= 0 && rows.length === 1) return false;
    if (first >= 0 && first !== rows.findLastIndex((row) => !column.isEmptyAt(row))) return false;
    isLacking ||= first < 0;
    isEarly ||= first >= 0 && (first < rows.length - 1 || rows.length < 3);
  }
  return isLacking || !isEarly;
}

/** Before a signal's first value, that value holds. */
export function numbersOf(table: Table, column: Column, runs: readonly Run[]): Variable {
  const meanings = column.words.map(numberOfWord);
  const lacking = new Set(runs.map(({ trace }) => trace));
  let held = 0;
  const series = runs.map((run) => {
    const values = numbersAt(table, column, run, meanings);
    const first = Number.isNaN(values[0]) ? values.findIndex((value) => !Number.isNaN(value)) : 0;
    if (first < 0) return values;
    lacking.delete(run.trace);
    held += first + hold(first > 0 ? values.fill(values[first], 0, first) : values);
    return values;
  });
  for (const { name, place } of lacking) {
    throw new InputError(
      `trace ${quoted(name)} has no value of ${quoted(column.name)}; --skip-signals leaves that column out`,
      place,
    );
  }
  return { column: column.name, series, held };
}

/** The same, however a cell was stored: a number among words is a word too. */
function spellingOf(cell: string | number): string | undefined {
  const text = String(cell);
  if (NO_WORD.test(text)) return undefined;
  if (FLAG.test(text)) return text.toLowerCase();
  return text.length < 16 && Number.isFinite(Number(text)) ? String(Number(text)) : text.normalize();
}

export function wordsOf(column: Column, runs: readonly Run[]): Variable {
  const places = new Map<string, number>();
  const byKey = new Map([[Number.NaN, Number.NaN]]);
  const placeOf = (row: number): number => {
    const word = spellingOf(column.at(row) as string | number);
    return word === undefined ? Number.NaN : cached(places, word, () => places.size);
  };
  let held = 0;
  const series = runs.map(({ rows }) => {
    const values = new Float64Array(rows.length);
    for (let i = 0, last = Number.NaN; i < rows.length; i++) {
      const key = column.keyAt(rows[i]);
      if (key !== last && !byKey.has(key)) byKey.set(key, placeOf(rows[i]));
      values[i] = key === last ? values[i - 1] : (byKey.get(key) as number);
      last = key;
    }
    held += hold(values);
    return values;
  });
  return { column: column.name, series, held, category: "words", words: [...places.keys()] };
}
