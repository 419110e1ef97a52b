/** The simplest fraction that rounds to `value`: 0.1 gives 1/10, and 1/3 gives 1/3. */
function simplestFraction(value: number): [numerator: bigint, denominator: bigint] {
  let scaled = Math.abs(value);
  let divisor = 1n;
  while (!Number.isInteger(scaled)) [scaled, divisor] = [scaled * 2, divisor * 2n];
  let remainder = BigInt(scaled);
  let [numerator, denominator, lastNumerator, lastDenominator] = [1n, 0n, 0n, 1n];
  while (divisor > 0n && Number(numerator) / Number(denominator) !== Math.abs(value)) {
    const digit = remainder / divisor;
    [remainder, divisor] = [divisor, remainder % divisor];
    [numerator, lastNumerator] = [digit * numerator + lastNumerator, numerator];
    [denominator, lastDenominator] = [digit * denominator + lastDenominator, denominator];
  }
  return [value < 0 ? -numerator : numerator, denominator];
}

function gcd(a: bigint, b: bigint): bigint {
  let [larger, smaller] = [a < 0n ? -a : a, b < 0n ? -b : b];
  while (smaller > 0n) [larger, smaller] = [smaller, larger % smaller];
  return larger;
}

const LARGEST_DENOMINATOR = 2n ** 128n;

/** The smallest whole numbers in the same ratios as the scores, or undefined if they would be astronomical. */
export function wholeRatios(scores: readonly number[]): bigint[] | undefined {
  const fractions = new Map([...new Set(scores)].map((score) => [score, simplestFraction(score)]));
  let common = 1n;
  for (const [, denominator] of fractions.values()) {
    common *= denominator / gcd(common, denominator);
    if (common > LARGEST_DENOMINATOR) return undefined;
  }
  const wholes = new Map([...fractions].map(([score, [top, bottom]]) => [score, (top * common) / bottom]));
  const factor = [...wholes.values()].reduce(gcd, 0n) || 1n;
  return scores.map((score) => (wholes.get(score) as bigint) / factor);
}

const EXACT_TOTAL = 2 ** 52;

/**
 * Whole weights whose sums are exact in floating point. They keep the scores' ratios exactly if that fits in 52 bits,
 * and otherwise to the precision that a floating-point total of the scores has itself.
 */
export function wholeWeights(scores: readonly number[]): number[] {
  const totalOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + Math.abs(value), 0);
  const exact = wholeRatios(scores)?.map(Number);
  if (exact && totalOf(exact) <= EXACT_TOTAL) return exact;
  const total = totalOf(scores);
  return scores.map((score) => Math.sign(score) * Math.max(1, Math.round((Math.abs(score) / total) * EXACT_TOTAL)));
}
