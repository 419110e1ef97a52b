import { sum } from "../arithmetic.ts";

interface BestThreshold {
  /** The sum of the scores on its positive side. */
  readonly score: number;
  /** The two values between which it lies. Absent if none beats one verdict for all, which then lie above it. */
  readonly gap?: readonly [low: number, high: number];
  readonly isPositiveBelow: boolean;
  /** How many thresholds there were to choose from. */
  readonly candidates: number;
}

/** The threshold on one number that gathers the highest score on one of its sides. */
export function bestThreshold<Item extends { readonly score?: number }>(
  items: readonly Item[],
  numberOf: (item: Item) => number,
): BestThreshold {
  const scores = new Map<number, number>();
  for (const item of items) {
    const value = numberOf(item);
    if (item.score) scores.set(value, (scores.get(value) ?? 0) + item.score);
  }
  const values = Float64Array.from(scores.keys()).sort();
  const total = sum([...scores.values()]);
  // Balanced scores are fractions, whose sums carry rounding noise.
  const noise = 1e-9 * items.reduce((sum, { score = 0 }) => sum + Math.abs(score), 0);
  const candidates = Math.max(0, values.length - 1);
  let best: BestThreshold = { score: Math.max(0, total), isPositiveBelow: total <= noise, candidates };
  let below = 0;
  for (let i = 0; i < candidates; i++) {
    below += scores.get(values[i]) as number;
    const score = Math.max(below, total - below);
    if (score <= best.score + noise) continue;
    best = { score, gap: [values[i], values[i + 1]], isPositiveBelow: score === below, candidates };
  }
  return best;
}
