import type { Task } from "../../task/task.ts";
import { LANES } from "../tables/opcodes.ts";

/** One bit for each example, padded to whole SIMD vectors. */
export type ExampleSet = Int32Array;

/** The examples that a part of a formula still has to get right. */
export interface ExampleSets {
  readonly positives: ExampleSet;
  readonly negatives: ExampleSet;
}

export function wordsFor(examples: number): number {
  return Math.ceil(examples / LANES) * (LANES / 32);
}

export function allExamples({ examples }: Task): ExampleSets {
  const [positives, negatives] = [new Int32Array(wordsFor(examples.length)), new Int32Array(wordsFor(examples.length))];
  for (const [i, { weight }] of examples.entries()) (weight > 0 ? positives : negatives)[i >> 5] |= 1 << (i & 31);
  return { positives, negatives };
}

export function hasExample(set: ExampleSet, example: number): boolean {
  return ((set[example >> 5] >>> (example & 31)) & 1) === 1;
}

export function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countIn(set: ExampleSet): number {
  return set.reduce((count, word) => count + bitsIn(word), 0);
}

export function countInBoth(a: ExampleSet, b: ExampleSet): number {
  let count = 0;
  for (let i = 0; i < a.length; i++) count += bitsIn(a[i] & b[i]);
  return count;
}

/** The members of a set on which the verdicts have the given value. */
export function where(set: ExampleSet, verdicts: ExampleSet, value: boolean): ExampleSet {
  return set.map((word, i) => word & (value ? verdicts[i] : ~verdicts[i]));
}

export function setsWhere({ positives, negatives }: ExampleSets, verdicts: ExampleSet, value: boolean): ExampleSets {
  return { positives: where(positives, verdicts, value), negatives: where(negatives, verdicts, value) };
}

export function areSame(a: ExampleSets, b: ExampleSets): boolean {
  return a.positives.every((word, i) => word === b.positives[i] && a.negatives[i] === b.negatives[i]);
}
