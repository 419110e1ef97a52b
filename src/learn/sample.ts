import { seededRandom, shuffled } from "../random.ts";
import type { Example } from "./task.ts";

/** The sum of |weight| over the positives (side 1) or the negatives (-1). */
export function weightOf(examples: readonly Example[], side: number): number {
  return examples.reduce((sum, { weight }) => sum + Math.max(0, side * weight), 0);
}

/** Reweighted so that each side weighs one half. */
export function balanced(examples: readonly Example[]): Example[] {
  const [positive, negative] = [weightOf(examples, 1), weightOf(examples, -1)];
  return examples.map((example) => ({
    ...example,
    weight: example.weight / 2 / (example.weight > 0 ? positive : negative),
  }));
}

/** At most `size` examples, half from each side where it has so many, reweighted so that each side keeps its total. */
export function sampleOf(examples: readonly Example[], size: number, seed = 0): readonly Example[] {
  if (examples.length <= size) return examples;
  const random = seededRandom(seed);
  return [1, -1].flatMap((sign) => {
    const side = examples.filter(({ weight }) => Math.sign(weight) === sign);
    const room = Math.max(Math.floor(size / 2), size - (examples.length - side.length));
    const kept = shuffled(random, side).slice(0, room);
    const scale = weightOf(side, sign) / weightOf(kept, sign);
    return kept.map((example) => ({ ...example, weight: example.weight * scale }));
  });
}

export function stepCount(examples: readonly Example[]): number {
  return examples.reduce((sum, { trace }) => sum + trace.length, 0);
}
