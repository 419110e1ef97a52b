// The passes over a whole pool. Terms lie in blocks of eight, and within a block trace after trace, so the lanes of a
// vector are different terms and each sum is formed in the order of the traces.

const BLOCK: usize = 8;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

/** The sample: for each of its traces, the number, the weight and the root of that. Then where each class ends. */
let traces: usize = 0;
let weights: usize = 0;
let roots: usize = 0;
let count: usize = 0;
let classEnds: usize = 0;
let classCount: usize = 0;

export function useSample(
  numbers: usize,
  shares: usize,
  rootShares: usize,
  size: usize,
  ends: usize,
  classes: usize,
): void {
  traces = numbers;
  weights = shares;
  roots = rootShares;
  count = size;
  classEnds = ends;
  classCount = classes;
}

function valuesAt(pair: usize, i: usize): v128 {
  return v128.load(pair + 8 * BLOCK * <usize>load<u32>(traces + 4 * i));
}

/** Each result is a list of `terms` numbers: the means, the spreads, and then the covariances with each class. */
function standardisePair(pair: usize, matrix: usize, results: usize, terms: usize): void {
  const size = count;
  let mean = f64x2.splat(0);
  for (let i: usize = 0; i < size; i++) {
    mean = f64x2.add(mean, f64x2.mul(v128.load64_splat(weights + 8 * i), inline.always(valuesAt(pair, i))));
  }
  let variance = f64x2.splat(0);
  for (let i: usize = 0; i < size; i++) {
    const centred = f64x2.sub(inline.always(valuesAt(pair, i)), mean);
    variance = f64x2.add(variance, f64x2.mul(f64x2.mul(v128.load64_splat(weights + 8 * i), centred), centred));
  }
  const spread = f64x2.sqrt(variance);
  // Values that differ by less show only the noise of arithmetic.
  const noise = f64x2.mul(f64x2.splat(1e-11), f64x2.abs(mean));
  const varies = v128.and(f64x2.gt(spread, noise), f64x2.lt(spread, f64x2.splat(Infinity)));
  const factor = f64x2.div(f64x2.splat(1), spread);
  v128.store(results, mean);
  v128.store(results + 8 * terms, v128.and(spread, varies));
  for (let label: usize = 0, i: usize = 0; label < classCount; label++) {
    let covariance = f64x2.splat(0);
    for (const end = <usize>load<u32>(classEnds + 4 * label); i < end; i++) {
      const root = v128.load64_splat(roots + 8 * i);
      const value = v128.and(
        f64x2.mul(f64x2.mul(f64x2.sub(inline.always(valuesAt(pair, i)), mean), factor), root),
        varies,
      );
      v128.store64_lane(matrix + 4 * BLOCK * i, f32x4.demote_f64x2_zero(value), 0);
      covariance = f64x2.add(covariance, f64x2.mul(value, root));
    }
    v128.store(results + 8 * terms * (2 + label), covariance);
  }
}

/** The matrix gets the terms' standardised values on the sample, each times the root of its weight, in single precision. */
export function standardise(pool: usize, terms: usize, poolTraces: usize, matrix: usize, results: usize): void {
  for (let term: usize = 0; term < terms; term += 2) {
    const lane = term % BLOCK;
    const first = term - lane;
    standardisePair(
      pool + 8 * (first * poolTraces + lane),
      matrix + 4 * (first * count + lane),
      results + 8 * term,
      terms,
    );
  }
}

function withProduct(sum: v128, singles: usize, value: v128): v128 {
  return f64x2.add(sum, f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(singles)), value));
}

/** Writes the correlation of each term in the matrix with one of them. `scratch` has room for a number a trace. */
export function correlate(matrix: usize, terms: usize, term: usize, scratch: usize, out: usize): void {
  const size = count;
  const own = matrix + 4 * ((term - (term % BLOCK)) * size + (term % BLOCK));
  for (let i: usize = 0; i < size; i++) store<f64>(scratch + 8 * i, load<f32>(own + 4 * BLOCK * i));
  for (let first: usize = 0, at = matrix; first < terms; first += BLOCK) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let i: usize = 0; i < size; i++, at += 4 * BLOCK) {
      const value = v128.load64_splat(scratch + 8 * i);
      a = inline.always(withProduct(a, at, value));
      b = inline.always(withProduct(b, at + 8, value));
      c = inline.always(withProduct(c, at + 16, value));
      d = inline.always(withProduct(d, at + 24, value));
    }
    v128.store(out + 8 * first, a);
    v128.store(out + 8 * first, b, 16);
    v128.store(out + 8 * first, c, 32);
    v128.store(out + 8 * first, d, 48);
  }
}
