import type { FluentSignature, Parameter, Range, Vocabulary } from "./dataset.ts";
import { extremes } from "./extremes.ts";
import type { Series, Trace } from "./trace.ts";

/** NaN where the value does not exist. */
export function valueAt({ values }: Series, position: number): number {
  return typeof values === "number" ? values : values[position];
}

/** Of the values that exist. Without any, it is from 0 to 0. */
export function rangeOver(all: readonly Series["values"][]): Range {
  let [min, max] = [Infinity, -Infinity];
  for (const values of all) {
    const [low, high] = extremes(typeof values === "number" ? Float64Array.of(values) : values);
    [min, max] = [Math.min(min, low), Math.max(max, high)];
  }
  return min <= max ? { min, max } : { min: 0, max: 0 };
}

/** What a vocabulary says of a fluent with these parameters. */
export function signatureOf(name: string, parameters: readonly Parameter[], train: readonly Trace[]): FluentSignature {
  const distinct = [...new Set(train.map((trace) => trace.fluents?.get(name) ?? []))];
  return { parameters, ...rangeOver(distinct.flatMap((fluent) => fluent.map(({ values }) => values))) };
}

/** The vocabulary with the ranges that its fluents have in these traces. */
export function withFluentRanges(vocabulary: Vocabulary, train: readonly Trace[]): Vocabulary {
  if (!vocabulary.fluents) return vocabulary;
  const ranged = [...vocabulary.fluents].map(
    ([name, known]) => [name, { ...known, ...signatureOf(name, known.parameters, train) }] as const,
  );
  return { ...vocabulary, fluents: new Map(ranged) };
}

/** Values as a user writes them: by the first object, then by the second and so on, as in `{ gap: { car1: 3.2 } }`. */
export type ByObject<Value> = Value | { readonly [object: string]: ByObject<Value> };

/** Users write a missing value as null or NaN, or leave it out. */
export const exists = (value: unknown): boolean => value !== null && value !== undefined && !Number.isNaN(value);

const MOST_OBJECTS = 8;

/** Each value with the names that lead to it: that of its fluent, and then those of its objects. */
export function* entriesIn(nested: unknown, words: readonly string[] = []): Generator<[readonly string[], unknown]> {
  const isBranch = typeof nested === "object" && nested !== null && !(Symbol.iterator in nested);
  if (!isBranch || words.length > MOST_OBJECTS) yield [words, nested];
  else for (const [word, inner] of Object.entries(nested)) yield* entriesIn(inner, [...words, word]);
}
