import { InputError, type Place } from "../../errors.ts";

export const MAX_SIGNALS = 10_000;

/** One trace as a file gives it: finite values, at least one step and one signal, and increasing times. */
export interface Recording {
  readonly name: string;
  readonly label?: string;
  readonly score?: number;
  readonly length: number;
  readonly times?: Float64Array;
  readonly signals: ReadonlyMap<string, Float64Array>;
  /** Where it starts. */
  readonly place: Place;
}

/** A label or a trace's name, the same however a program wrote it: `1.0` is `1`, and `TRUE` is `true`. */
export function canonicalName(value: unknown): string {
  const text = String(value ?? "").trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  const isDressedUp = /^[+\-−]?\d{1,15}([.,]0+|\.|\.\d+e[+-]\d+)$|^[+−]\d{1,15}$|^-0$/i.test(text);
  const number = Number(text.replace(",", ".").replace("−", "-"));
  return isDressedUp && Number.isSafeInteger(number) ? String(number) : text;
}

/** Undefined for the ways in which programs write that there is none. */
export function labelOf(value: unknown): string | undefined {
  const label = canonicalName(value);
  return /^(|nan|NaN|<NA>|#N\/A)$/.test(label) ? undefined : label;
}

export function quoted(value: unknown): string {
  return `"${String(value).slice(0, 40)}"`;
}

export function badValue(column: string, value: unknown, place: Place, where = ""): InputError {
  const isMissing = value === undefined || value === null || String(value).trim() === "";
  const fault = isMissing ? "is missing" : `is not a finite number: ${quoted(value)}`;
  const isWord = typeof value === "string" && /^\p{L}/u.test(value) && !/^(na|nan|n\/a|null|none|inf)/i.test(value);
  const hint = isWord ? "; if that column is no signal, leave it out with --skip-signals" : "";
  return new InputError(`the value of ${quoted(column)}${where} ${fault}${hint}`, place);
}
