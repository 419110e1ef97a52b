import { seededRandom, shuffled } from "../random.ts";
import type { Example } from "./task.ts";

/** At most `size` examples, half from each side where it has so many, reweighted so that each side keeps its total. */
export function sampleOf(examples: readonly Example[], size: number, seed = 0): readonly Example[] {
  if (examples.length <= size) return examples;
  const random = seededRandom(seed);
  const totalOf = (side: readonly Example[]): number => side.reduce((sum, { weight }) => sum + weight, 0);
  return [1, -1].flatMap((sign) => {
    const side = examples.filter(({ weight }) => Math.sign(weight) === sign);
    const room = Math.max(Math.floor(size / 2), size - (examples.length - side.length));
    const kept = shuffled(random, side).slice(0, room);
    const scale = totalOf(side) / totalOf(kept);
    return kept.map((example) => ({ ...example, weight: example.weight * scale }));
  });
}

export function stepCount(examples: readonly Example[]): number {
  return examples.reduce((sum, { trace }) => sum + trace.length, 0);
}
