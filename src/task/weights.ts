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
function wholeRatios(scores: readonly number[]): bigint[] | undefined {
  const fractions = new Map([...new Set(scores)].map((score) => [score, simplestFraction(score)]));
  let common = 1n;
  for (const [, denominator] of fractions.values()) {
    common *= denominator / gcd(common, denominator);
    if (common > LARGEST_DENOMINATOR) return undefined;
  }
  const wholes = [...fractions.values()].map(([top, bottom]) => (top * common) / bottom);
  const factor = wholes.reduce(gcd, 0n) || 1n;
  const ratios = new Map([...fractions.keys()].map((score, i) => [score, wholes[i] / factor]));
  return scores.map((score) => ratios.get(score) as bigint);
}

/**
 * Where all the smaller weights together cannot make up for any difference among the larger ones, only that matters,
 * and the gap between them can be closed. Any two sums still compare as before.
 */
function closeGaps(wholes: readonly bigint[]): bigint[] {
  const ascending = wholes.map((whole) => (whole < 0n ? -whole : whole)).sort((a, b) => (a < b ? -1 : Number(a > b)));
  const grains = [...ascending];
  for (let i = grains.length - 2; i >= 0; i--) grains[i] = gcd(grains[i], grains[i + 1]);
  const closed = new Map<bigint, bigint>();
  let [sum, closedSum, grain, closedGrain] = [0n, 0n, 1n, 1n];
  for (const [i, size] of ascending.entries()) {
    if (grains[i] > sum) [grain, closedGrain] = [grains[i], closedSum + 1n];
    closed.set(size, (size / grain) * closedGrain);
    sum += size;
    closedSum += (size / grain) * closedGrain;
  }
  return wholes.map((whole) => (whole < 0n ? -(closed.get(-whole) as bigint) : (closed.get(whole) as bigint)));
}

export const EXACT_TOTAL = 2 ** 52;

/**
 * Whole weights whose sums are exact in floating point. If that fits in 52 bits they keep the scores' ratios, or else
 * the order of all their sums; failing both, they have the precision of a floating-point total of the scores.
 */
export function wholeWeights(scores: readonly number[]): number[] {
  const totalOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + Math.abs(value), 0);
  const fits = (wholes: readonly bigint[]): boolean => totalOf(wholes.map(Number)) <= EXACT_TOTAL;
  const ratios = wholeRatios(scores);
  const exact = ratios && (fits(ratios) ? ratios : closeGaps(ratios));
  if (exact && fits(exact)) return exact.map(Number);
  const total = totalOf(scores);
  return scores.map((score) => Math.sign(score) * Math.max(1, Math.round((Math.abs(score) / total) * EXACT_TOTAL)));
}
