import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** Draws numbers from [0, 1). The same seed gives the same draws. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

export function randomBelow(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** Both bounds are included. */
export function wholeBetween(random: Random, low: number, high: number): number {
  return low + randomBelow(random, high - low + 1);
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const keys = items.map(() => random());
  return [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((place) => items[place]);
}

export function anyOf<Item>(random: Random, items: readonly Item[]): Item {
  return items[randomBelow(random, items.length)];
}
