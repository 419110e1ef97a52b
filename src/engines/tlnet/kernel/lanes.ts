// A vector holds four successive steps of one trace.
export const VECTOR: usize = 16;
/** Clauses come in blocks of four, whose sums all stay in registers. */
export const BLOCK: usize = 4 * VECTOR;
/** For each literal: e^(x/sigma), and x times that. */
export const TABLE: usize = 2 * VECTOR;
/** Kept of a clause, or of the whole conjunction: its value, 1 / its divisor, and its exponential in the next layer. */
export const RECORD: usize = 3 * VECTOR;

// Loading a constant is cheaper than building it in a register.
const CONSTANTS = memory.data<f32>([1, 12582912, Mathf.LN2, 0.2402265, 0.05550411, 0.009618129, 0.001333356, 1e-30]);

export function one(): v128 {
  return v128.load32_splat(CONSTANTS);
}

/** Added to divisors, so that the empty clauses that fill a block have the value 0. */
export function tiny(): v128 {
  return v128.load32_splat(CONSTANTS, 28);
}

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** 2^x for |x| < 126. Adding 1.5 * 2^23 rounds x into the low bits; a Taylor series does the rest. */
export function exp2(x: v128): v128 {
  const rounder = v128.load32_splat(CONSTANTS, 4);
  const rounded = f32x4.add(x, rounder);
  const rest = f32x4.sub(x, f32x4.sub(rounded, rounder));
  let series = multiplyAdd(v128.load32_splat(CONSTANTS, 24), rest, v128.load32_splat(CONSTANTS, 20));
  series = multiplyAdd(series, rest, v128.load32_splat(CONSTANTS, 16));
  series = multiplyAdd(series, rest, v128.load32_splat(CONSTANTS, 12));
  series = multiplyAdd(series, rest, v128.load32_splat(CONSTANTS, 8));
  return i32x4.add(multiplyAdd(series, rest, one()), i32x4.shl(rounded, 23));
}

export function sumOfLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}
