import { THRESHOLDS } from "../tuning.ts";

/** The levels at which a number is tried as a condition, from a sample of its values. Some may be equal. */
export function guardLevels(sample: Float64Array): number[] {
  const sorted = sample.filter(Number.isFinite).sort();
  return sorted.length === 0 ? [] : THRESHOLDS.guardQuantiles.map((share) => sorted[Math.floor(share * sorted.length)]);
}
