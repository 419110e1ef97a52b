import { InputError, type Place } from "../../errors.ts";

export const MAX_SIGNALS = 10_000;
const MAX_TRACES = 250_000;
/** Seconds since 1970, and finer units, are at least this. */
export const EPOCH = 1e9;
export const FLAG = /^(true|false)$/i;
/** How programs write that a word is missing. "none" and "NA" are not among these, as they may well be values. */
export const NO_WORD = /^(|nan|NaN|<NA>|#N\/A)$/;

/** The rows of one trace, or of one of its objects, in the order of the steps. */
export interface Run {
  readonly trace: { readonly name: string; readonly place: Place };
  readonly rows: Int32Array;
  /** As the file has them. */
  readonly times?: Float64Array;
  readonly object?: { readonly name: string; readonly steps: Int32Array };
}

/** One trace of a table, with at least one step, and increasing times. */
export interface Recording {
  readonly name: string;
  readonly label?: string;
  readonly score?: number;
  readonly length: number;
  readonly times?: Float64Array;
  /** Its rows: one run, or one for each object. */
  readonly runs: readonly Run[];
  /** Where it starts. */
  readonly place: Place;
}

/** The name of a trace, from the values of the columns that tell traces apart. */
export function traceName(parts: readonly unknown[], place: Place): string {
  const names = parts.map((part) => canonicalName(part, place));
  if (names.length === 1 || names.includes("")) return names.length === 1 ? names[0] : "";
  return names.map((name) => name.replace(/[\\/]/g, "\\$&")).join("/");
}

export const SEVERAL_KEYS =
  "if these are different traces, list the columns that tell them apart in --trace-column A,B";

/** A label or a trace's name, the same however a program wrote it: `1.0` is `1`, and `TRUE` is `true`. */
export function canonicalName(value: unknown, place: Place): string {
  if (typeof value === "object" && value !== null)
    throw new InputError("a name or label must be a text or a number", place);
  const text = String(value ?? "").trim();
  if (FLAG.test(text)) return text.toLowerCase();
  const isDressedUp = /^[+\-−]?\d{1,15}([.,]0+|\.|\.\d+e[+-]\d+)$|^[+−]\d{1,15}$|^-0$/i.test(text);
  const number = Number(text.replace(",", ".").replace("−", "-"));
  return isDressedUp && Number.isSafeInteger(number) ? String(number) : text.normalize();
}

/** Undefined for the ways in which programs write that there is none. */
export function labelOf(value: unknown, place: Place): string | undefined {
  const label = canonicalName(value, place);
  return NO_WORD.test(label) ? undefined : label;
}

export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  return `"${String(value).replace("\0", "").slice(0, 40)}"`;
}

export function badValue(column: string, value: unknown, place: Place, where = ""): InputError {
  const isMissing = value === undefined || value === null || (typeof value === "string" && value.trim() === "");
  const fault = isMissing ? "is missing" : `is not a finite number: ${quoted(value)}`;
  return new InputError(`the value of ${quoted(column)}${where} ${fault}`, place);
}

export function refuseTooManyTraces(count: number, place: Place): void {
  if (count > MAX_TRACES)
    throw new InputError(`more traces than the limit of ${MAX_TRACES.toLocaleString("en")}`, place);
}
