// What a column holds: numbers, the values of a category, or nothing that a formula could use.
import type { CategoryKind, LeftOut } from "../../logic/dataset.ts";
import { CATEGORIES } from "../../tuning.ts";
import { type Column, MAX_WORDS } from "./column.ts";
import type { SignalOptions } from "./options.ts";
import { FLAG, type Run } from "./recording.ts";
import { isAsked, isListed } from "./roles.ts";

/** How programs write that a number is missing. */
const NO_NUMBER = /^(-?nan|na|n\/a|null|none|<na>|#n\/a|nat)$/i;
/** A number with a unit, or written in a way that is not understood. */
const NEARLY_NUMBER = /^[^\p{L}\d[{(]{0,2}\d[\d.,' ]*(?:[^\d\s]{1,4}\d?)?$|^[+-]?inf(inity)?$/iu;
const LOCAL_DATE =
  /^(\d{1,4}([./-])\d\d?\2\d{2,4}|\d\d?[ -]\p{L}{3,9}[ -]\d{2,4}|\p{L}{3,9} \d\d?, \d{4})([ T]\d\d?:\d\d.*)?$/u;
/** A list or a dictionary. A tag such as `[ERROR]` is a word. */
const STRUCTURE = /^(?!\[\p{L}[\p{L}_ ]*\]$)[[{].*[\]}]$/su;
const CODE_NAME =
  /(^|[._\s-])(actions?|mode|state|status|phase|type|kind|code|category|event|tool|activity|command|id|task_index)$/i;

/** The number that a word stands for: NaN for a missing one, and undefined for none. */
export function numberOfWord(word: string): number | undefined {
  if (NO_NUMBER.test(word)) return Number.NaN;
  if (FLAG.test(word)) return Number(word.length === 4);
  return Number.isFinite(Number(word)) ? Number(word) : undefined;
}

/** Words that name a trace or a row, or that are prose or code, tell nothing about new traces. */
function isFreeText({ words, codes }: Column, runs: readonly Run[], filled: number): boolean {
  if (words.length > MAX_WORDS || (words.length >= filled && filled > 1)) return true;
  if (words.some((word) => word.length > CATEGORIES.longestValue || STRUCTURE.test(word))) return true;
  if (words.length <= CATEGORIES.fewValues || !codes) return false;
  const owners = new Array<Run["trace"] | undefined>(words.length + 1);
  const [cells, isShared] = [new Int32Array(words.length + 1), new Uint8Array(words.length + 1)];
  for (const { trace, rows } of runs) {
    for (const row of rows) {
      const code = codes[row];
      owners[code] ??= trace;
      cells[code]++;
      if (owners[code] !== trace || runs.length === 1) isShared[code] = Number(cells[code] > 1);
    }
  }
  return 2 * cells.reduce((sum, count, code) => sum + (code > 0 ? count * isShared[code] : 0), 0) < filled;
}

/** How many cells stand for numbers, and how many for words. Without words, the count may stop early. */
function censusOf(
  { codes, numbers }: Column,
  meanings: readonly (number | undefined)[],
  runs: readonly Run[],
): [number, number] {
  let [numeric, verbal] = [0, 0];
  for (const { rows } of runs) {
    for (let i = 0; i < rows.length; i++) {
      const value = codes?.[rows[i]] ? meanings[codes[rows[i]] - 1] : numbers[rows[i]];
      if (value === undefined) verbal++;
      else if (!Number.isNaN(value)) numeric++;
    }
    if (!codes && numeric > 0) break;
  }
  return [numeric, verbal];
}

/** A column is one of numbers if most of its cells are, so that a stray word there is a fault and makes no category. */
export function kindOf(column: Column, runs: readonly Run[], options: SignalOptions): "numbers" | "words" | LeftOut {
  const { name, words } = column;
  const meanings = words.map(numberOfWord);
  const [numeric, verbal] = censusOf(column, meanings, runs);
  const isWanted = isAsked(name, options);
  if (numeric + verbal === 0) return isWanted ? "numbers" : { column: name, reason: "empty" };
  if (verbal > 0 && isListed(name, options.categories)) return "words";
  if (numeric >= verbal) return column.hasDates && !isWanted ? { column: name, reason: "date" } : "numbers";
  if (!isWanted && words.every((word) => LOCAL_DATE.test(word))) return { column: name, reason: "date" };
  if (words.every((word, i) => meanings[i] !== undefined || NEARLY_NUMBER.test(word))) return "numbers";
  if (isWanted && words.length <= MAX_WORDS) return "words";
  return isFreeText(column, runs, numeric + verbal) ? { column: name, reason: "text" } : "words";
}

/** The different values, if they are whole numbers and no more than `most`. */
function codesIn(series: readonly Float64Array[], most: number): number[] | undefined {
  const codes = new Set<number>();
  for (const values of series) {
    for (let i = 0; i < values.length; i++) {
      if (values[i] === values[i - 1] || Number.isNaN(values[i])) continue;
      if (!Number.isInteger(values[i]) || codes.add(values[i]).size > most) return undefined;
    }
  }
  return [...codes].sort((a, b) => a - b);
}

/** A count or a level goes from a value to its neighbour. Codes, which have no order, jump. */
function jumpsAround(series: readonly Float64Array[]): boolean {
  let [changes, jumps] = [0, 0];
  for (const values of series) {
    for (let i = 1; i < values.length; i++) {
      const change = Math.abs(values[i] - values[i - 1]);
      if (change > 0) changes++;
      if (change > 1) jumps++;
    }
  }
  return changes >= CATEGORIES.leastChanges && jumps >= CATEGORIES.shareOfJumps * changes;
}

/** Whether a column of numbers is a category too. */
export function categoryKindOf(
  column: Column,
  series: readonly Float64Array[],
  options: SignalOptions,
): CategoryKind | undefined {
  const { name, hasFlags, hasNumbers } = column;
  if (hasFlags && !hasNumbers) return "flags";
  if (options.categories) return isListed(name, options.categories) ? "codes" : undefined;
  const codes = codesIn(series, CATEGORIES.fewValues) ?? [];
  if (codes.length > 1 && CODE_NAME.test(name)) return "codes";
  const areFirstNumbers = [0, 1].includes(codes[0]) && codes.at(-1) === codes[0] + codes.length - 1;
  const mayBeCodes = areFirstNumbers && codes.length <= CATEGORIES.unnamedCodes && !options.signals?.includes(name);
  return mayBeCodes && jumpsAround(series) ? "codes" : undefined;
}
