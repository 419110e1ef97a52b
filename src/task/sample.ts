import { seededRandom, shuffled } from "../random.ts";
import { softened } from "./hard-positives.ts";
import type { Example } from "./task.ts";

/** The sum of |weight| over the positives (side 1) or the negatives (-1). */
export function weightOf(examples: readonly Example[], side: number): number {
  return examples.reduce((sum, { weight }) => sum + Math.max(0, side * weight), 0);
}

/** The cost of the better of `true` and `false`. */
export function costOfConstant(examples: readonly Example[]): number {
  return Math.min(weightOf(examples, 1), weightOf(examples, -1));
}

/** Reweighted so that each side weighs one half. */
export function balanced(given: readonly Example[]): Example[] {
  const examples = softened(given);
  const [positive, negative] = [weightOf(examples, 1), weightOf(examples, -1)];
  return examples.map((example) => ({
    ...example,
    weight: example.weight / 2 / (example.weight > 0 ? positive : negative),
  }));
}

/** Some of the examples, reweighted so that each side keeps its total. */
export function standingFor(examples: readonly Example[], kept: readonly Example[]): Example[] {
  const [positive, negative] = [1, -1].map((side) => weightOf(examples, side) / weightOf(kept, side));
  return kept.map((example) => ({ ...example, weight: example.weight * (example.weight > 0 ? positive : negative) }));
}

/** At most `size` examples that stand for all, half from each side where it has so many. */
export function sampleOf(examples: readonly Example[], size: number, seed = 0): readonly Example[] {
  if (examples.length <= size) return examples;
  const random = seededRandom(seed);
  const kept = [1, -1].flatMap((sign) => {
    const side = examples.filter(({ weight }) => Math.sign(weight) === sign);
    const room = Math.max(Math.floor(size / 2), size - (examples.length - side.length));
    return shuffled(random, side).slice(0, room);
  });
  return standingFor(examples, kept);
}

export function stepCount(examples: readonly Example[]): number {
  return examples.reduce((sum, { trace }) => sum + trace.length, 0);
}
