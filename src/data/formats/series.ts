// What the time-series archives share: a line is a trace, with lists of values for the signals x, or x[0], x[1], ...
import { InputError, type Place } from "../../errors.ts";
import { numberIn } from "../decimal.ts";
import { badValue } from "../signals/recording.ts";
import type { Table } from "../signals/table.ts";

export const MISSING = /^\s*(nan|\?|)\s*$/i;

/** NaN for a missing value. */
export function seriesValue(text: string, place: Place): number {
  const value = numberIn(text);
  if (Number.isFinite(value) && (value !== 0 || text.trim() !== "")) return value;
  if (MISSING.test(text)) return Number.NaN;
  throw badValue("x", text, place);
}

/** Adds one trace, and gives its first row. Missing values at the end are padding. */
export function addSeries(table: Table, signals: readonly number[][], label: string | undefined, place: Place): number {
  const lengthOf = (values: readonly number[]): number => values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const length = signals.reduce((most, values) => Math.max(most, lengthOf(values)), 0);
  if (length === 0) throw new InputError("this trace has no values", place);
  table.begin({ label });
  const start = table.addRows(length, place.line);
  for (const [i, values] of signals.entries()) {
    const column = table.column(signals.length > 1 ? `x[${i}]` : "x");
    for (let step = Math.min(length, values.length) - 1; step >= 0; step--)
      column?.setNumber(start + step, values[step]);
  }
  return start;
}
