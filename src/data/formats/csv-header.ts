import Papa from "papaparse";
import type { SignalOptions } from "../signals/options.ts";
import { MAX_SIGNALS } from "../signals/recording.ts";
import { guessRoles } from "../signals/roles.ts";
import { MISSING } from "./series.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down titles and notes may push the header. */
const HEADER_LINES = 100;
const NUMERAL = /^[+-]?(\d+[.,]?\d*|\.\d+)(e[+-]?\d+)?$/i;
const STARTS_WITH_NUMERAL = /^\s*[+-]?[\d.]+(e[+-]?\d+)?([,;\t|]|$)/i;

export interface Header {
  /** The number of lines above it. */
  readonly offset: number;
  readonly delimiter: string;
  /** Empty where a column has no name. */
  readonly names: readonly string[];
}

const isNumeral = (cell: string): boolean => NUMERAL.test(cell);
const filledIn = (cells: readonly string[]): number => cells.filter(Boolean).length;

function cellsOf(line: string, delimiter: string): string[] {
  // NumPy writes its header as a comment.
  const text = line.replace(/^#\s+/, "");
  const [cells = []] = text.includes('"')
    ? Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data
    : [text.split(delimiter)];
  return cells.map((cell) => cell.trim());
}

/** Roles count most, then width. A numeral suggests a row of values, in which a word such as "run" is no role. */
function meritOf(names: readonly string[], options: SignalOptions): number {
  const roles = Object.values(guessRoles(names, options)).filter((name) => name !== undefined).length;
  const doubt = Number(names.some(isNumeral));
  return Math.max(0, roles - doubt) + 1 - 1 / (1 + filledIn(names));
}

/** The files of a folder mostly repeat one header. */
let lastRated: { line: string; delimiter: string; options: SignalOptions; names: string[]; merit: number } | undefined;

function rated(line: string, delimiter: string, options: SignalOptions): { names: string[]; merit: number } {
  if (lastRated?.line !== line || lastRated.delimiter !== delimiter || lastRated.options !== options) {
    const names = cellsOf(line.slice(0, 200 * MAX_SIGNALS), delimiter);
    lastRated = { line, delimiter, options, names, merit: meritOf(names, options) };
  }
  return lastRated;
}

/** Whether a line that outdoes the header is only one of its rows: it has a number, or a word that other rows share. */
function isRowOf(header: Header, { offset, delimiter, names }: Header, lines: readonly string[]): boolean {
  const isAlike = delimiter === header.delimiter && names.length === header.names.length;
  if (!isAlike || !header.names.slice(1).every(Boolean) || header.names.some(isNumeral)) return false;
  const others = lines.slice(header.offset + 1).filter((line) => line !== lines[offset]);
  const sharesWord = (line: string): boolean =>
    cellsOf(line, delimiter).some((cell, i) => cell !== "" && cell === names[i]);
  return names.some(isNumeral) || others.some(sharesWord);
}

/** The first row of numbers, if the supposed header is only a title: far narrower, or split in another way. */
function valuesUnderTitle(title: Header, lines: readonly string[]): Header | undefined {
  const offset = lines.findIndex((line, i) => i > title.offset && STARTS_WITH_NUMERAL.test(line));
  const delimiter = DELIMITERS.findLast((each) => lines[offset]?.includes(each));
  const width = filledIn(title.names);
  if (delimiter === undefined || cellsOf(lines[offset], title.delimiter).length === Math.max(2, width))
    return undefined;
  const row = { offset, delimiter, names: cellsOf(lines[offset], delimiter) };
  const isTitle = filledIn(row.names) > 2 * width || !lines[offset].includes(title.delimiter);
  return isTitle && isHeaderless(row) ? row : undefined;
}

/** The line, and the way to split it, that looks most like a header. In a table without one, its first row. */
export function findHeader(text: string, options: SignalOptions): Header {
  const lines = text.split("\n", HEADER_LINES);
  const first = lines.findIndex((line) => line.trim() !== "");
  let best = { offset: Math.max(0, first), delimiter: ",", names: cellsOf(lines[first] ?? "", ","), merit: -1 };
  for (const [offset, line] of lines.entries()) {
    if (offset > first && STARTS_WITH_NUMERAL.test(line)) continue;
    // Between tabs or semicolons, the commas of numbers are decimal.
    const candidates = STARTS_WITH_NUMERAL.test(line) && /[;\t]/.test(line) ? DELIMITERS.slice(1) : DELIMITERS;
    for (const delimiter of candidates.filter((each) => line.includes(each))) {
      const { names, merit } = rated(line, delimiter, options);
      const own = { offset, delimiter, names, merit };
      if (merit > best.merit && !(offset > best.offset && isRowOf(best, own, lines))) best = own;
    }
    if (best.merit >= 2 && offset > best.offset + 2) break;
  }
  return (isHeaderless(best) ? undefined : valuesUnderTitle(best, lines)) ?? best;
}

/** Whether the supposed header is a row of values, of which the first may be a label. */
export function isHeaderless({ names }: Header): boolean {
  const [first = "", ...rest] = names.map((name) => name.normalize("NFKC"));
  const words = rest.filter((cell) => !isNumeral(cell) && !MISSING.test(cell));
  if (!isNumeral(first)) return words.length === 0 && first !== "" && rest.some((cell) => cell.includes("."));
  // pandas numbers the columns that have no names, beside any that have.
  const isNumbered = words.length > 0 && first === "0" && rest.every((cell) => !isNumeral(cell) || /^\d+$/.test(cell));
  return 2 * words.length <= rest.length && !isNumbered;
}
