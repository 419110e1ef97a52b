import { BLOCK, multiplyAdd, one, RECORD, TABLE, VECTOR } from "./lanes";

/** For four clauses and two literals: adds up, over all steps, a factor of the clause times a table's entry. */
function accumulate(record: usize, end: usize, stride: usize, table: usize, tableStride: usize, gradient: usize): void {
  let first0 = v128.load(gradient);
  let first1 = v128.load(gradient, VECTOR);
  let first2 = v128.load(gradient, 2 * VECTOR);
  let first3 = v128.load(gradient, 3 * VECTOR);
  let second0 = v128.load(gradient, BLOCK);
  let second1 = v128.load(gradient, BLOCK + VECTOR);
  let second2 = v128.load(gradient, BLOCK + 2 * VECTOR);
  let second3 = v128.load(gradient, BLOCK + 3 * VECTOR);
  do {
    const first = v128.load(table);
    const second = v128.load(table, TABLE);
    let factor = v128.load(record);
    first0 = multiplyAdd(factor, first, first0);
    second0 = multiplyAdd(factor, second, second0);
    factor = v128.load(record, RECORD);
    first1 = multiplyAdd(factor, first, first1);
    second1 = multiplyAdd(factor, second, second1);
    factor = v128.load(record, 2 * RECORD);
    first2 = multiplyAdd(factor, first, first2);
    second2 = multiplyAdd(factor, second, second2);
    factor = v128.load(record, 3 * RECORD);
    first3 = multiplyAdd(factor, first, first3);
    second3 = multiplyAdd(factor, second, second3);
    table += tableStride;
    record += stride;
  } while (record < end);
  v128.store(gradient, first0);
  v128.store(gradient, first1, VECTOR);
  v128.store(gradient, first2, 2 * VECTOR);
  v128.store(gradient, first3, 3 * VECTOR);
  v128.store(gradient, second0, BLOCK);
  v128.store(gradient, second1, BLOCK + VECTOR);
  v128.store(gradient, second2, BLOCK + 2 * VECTOR);
  v128.store(gradient, second3, BLOCK + 3 * VECTOR);
}

/**
 * A weight moves its clause by e^(x/sigma) (x - clause) / divisor. Overwrites the clause's records with the factors of
 * the two tables in that, and gives the gradient of the clause's row sum.
 */
function throughAnd(record: usize, conjunction: usize, end: usize, stride: usize, rowSum: v128, rate: f32): v128 {
  const fall = f32x4.mul(rowSum, f32x4.splat(rate));
  let total = f32x4.splat(0);
  for (; record < end; record += stride, conjunction += stride) {
    const clause = v128.load(record);
    const excess = f32x4.sub(clause, v128.load(conjunction));
    const shareSlope = f32x4.mul(v128.load(conjunction, VECTOR), v128.load(record, 2 * VECTOR));
    const factor = f32x4.mul(
      f32x4.mul(shareSlope, v128.load(record, VECTOR)),
      f32x4.sub(rowSum, f32x4.mul(excess, fall)),
    );
    total = multiplyAdd(shareSlope, excess, total);
    v128.store(record, f32x4.neg(f32x4.mul(factor, clause)));
    v128.store(record, factor, VECTOR);
  }
  return total;
}

/** Adds `slope` times the gradient of the half's `value`, using up the tape that `forward` left. */
export function backward(
  tables: usize,
  length: i32,
  width: i32,
  rate: f32,
  side: f32,
  weights: usize,
  blocks: i32,
  tape: usize,
  value: f32,
  slope: f32,
  gradient: usize,
): void {
  const literals = <usize>width * 2;
  const clauses = <usize>blocks * 4 * RECORD;
  const stride = clauses + RECORD;
  const first = tape + VECTOR;
  const end = first + <usize>((length + 3) >> 2) * stride;
  const timeSlope = f32x4.splat(slope / load<f32>(tape));
  for (let record = first + clauses; record < end; record += stride) {
    const lean = multiplyAdd(f32x4.sub(v128.load(record), f32x4.splat(value)), f32x4.splat(side * rate), one());
    const stepSlope = f32x4.mul(f32x4.mul(v128.load(record, 2 * VECTOR), timeSlope), lean);
    v128.store(record, f32x4.mul(stepSlope, v128.load(record, VECTOR)), VECTOR);
  }
  for (
    let record = first, block: usize = 0;
    record < first + clauses;
    record += 4 * RECORD, block += (literals + 1) * BLOCK
  ) {
    for (let row: usize = 0, at = block + literals * BLOCK; row < 4; row++, at += VECTOR) {
      const own = throughAnd(record + row * RECORD, first + clauses, end, stride, v128.load(weights + at), rate);
      v128.store(gradient + at, f32x4.add(v128.load(gradient + at), own));
    }
    for (let term: usize = 0; term < TABLE; term += VECTOR) {
      for (let literal: usize = 0; literal < literals; literal += 2) {
        const table = tables + literal * TABLE + term;
        accumulate(record + term, end, stride, table, literals * TABLE, gradient + block + literal * BLOCK);
      }
    }
  }
}
