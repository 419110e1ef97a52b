import { countOf, pluralOf } from "../count.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import { type Formula, type TimeWindow, UNBOUNDED } from "../logic/formula.ts";
import { printName } from "./names.ts";

export interface Context {
  readonly scope: readonly string[];
  /** Outside all temporal operators, where a formula speaks of the first state. */
  readonly atStart: boolean;
  /** A trace may be infinite. */
  readonly loops?: boolean;
  /** Gives the types and names of parameters, and the static facts. */
  readonly vocabulary?: Vocabulary;
}

export interface Phrase {
  readonly text: string;
  /** A "prefixed" phrase would seem to govern whatever follows it, and a "joined" one has a loose "and" or the like. */
  readonly shape: "closed" | "prefixed" | "joined";
}

export type Sayer = (formula: Formula, context: Context) => Phrase;

export const closed = (text: string): Phrase => ({ text, shape: "closed" });
export const enclose = ({ text, shape }: Phrase): string => (shape === "closed" ? text : `(${text})`);

/** For a phrase that a comma ends, which shows its reach unless it has a comma or a quantifier of its own. */
export function startingWith(phrase: Phrase): string {
  const outside = phrase.text.replace(/\([^()]*\)/g, "");
  return /,|such that|only when/.test(outside) ? enclose(phrase) : phrase.text;
}

/** "trucks", or "child objects" where the plural might be irregular or the name is no word. */
export function objectsOfType(type: string): string {
  const isRegular = /^([a-z]+-)*[a-z]{3,}$/.test(type) && !/(s|o|f|fe|child|man)$/.test(type);
  return isRegular ? pluralOf(type) : `${printName(type)} objects`;
}

export const durationOf = (time: number): string => countOf(time, "time unit");

/** Without a direction, the times count from the start of the trace. */
export function spanOf([from, to]: TimeWindow, direction?: "later" | "earlier"): string {
  if (to >= UNBOUNDED) return direction ? `at least ${durationOf(from)} ${direction}` : `from ${from} on`;
  return direction ? `from ${from} to ${durationOf(to)} ${direction}` : `from ${from} to ${to}`;
}
