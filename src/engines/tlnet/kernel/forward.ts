import { BLOCK, exp2, multiplyAdd, one, RECORD, sumOfLanes, TABLE, tiny, VECTOR } from "./lanes";

/** Sharpens a trace's inputs and fills the tables that both halves read. */
export function tabulate(inputs: usize, length: i32, width: i32, rate: f32, sharpness: f32, tables: usize): void {
  const kept = f32x4.splat(1 - sharpness);
  const pushed = f32x4.splat(sharpness);
  const signBit = f32x4.splat(-0.0);
  const scale = f32x4.splat(rate * Mathf.LOG2E);
  const negations = <usize>width * TABLE;
  for (let step = 0; step < length; step += 4, tables += negations) {
    for (let predicate = 0; predicate < width; predicate++, inputs += VECTOR, tables += TABLE) {
      const input = v128.load(inputs);
      const x = multiplyAdd(input, kept, v128.or(v128.and(input, signBit), pushed));
      const power = inline.always(exp2(f32x4.mul(x, scale)));
      const inverse = f32x4.div(one(), power);
      v128.store(tables, power);
      v128.store(tables, f32x4.mul(x, power), VECTOR);
      v128.store(tables + negations, inverse);
      v128.store(tables + negations, f32x4.mul(v128.xor(x, signBit), inverse), VECTOR);
    }
  }
}

function recordClause(record: usize, top: v128, bottom: v128): void {
  const reciprocal = f32x4.div(one(), f32x4.add(bottom, tiny()));
  v128.store(record, f32x4.mul(top, reciprocal));
  v128.store(record, reciprocal, VECTOR);
}

/** The soft Or of four clauses at four steps. */
function disjoin(tables: usize, end: usize, weights: usize, tape: usize): void {
  let top0 = f32x4.splat(0);
  let top1 = top0;
  let top2 = top0;
  let top3 = top0;
  let bottom0 = top0;
  let bottom1 = top0;
  let bottom2 = top0;
  let bottom3 = top0;
  do {
    const power = v128.load(tables);
    const product = v128.load(tables, VECTOR);
    let weight = v128.load(weights);
    top0 = multiplyAdd(weight, product, top0);
    bottom0 = multiplyAdd(weight, power, bottom0);
    weight = v128.load(weights, VECTOR);
    top1 = multiplyAdd(weight, product, top1);
    bottom1 = multiplyAdd(weight, power, bottom1);
    weight = v128.load(weights, 2 * VECTOR);
    top2 = multiplyAdd(weight, product, top2);
    bottom2 = multiplyAdd(weight, power, bottom2);
    weight = v128.load(weights, 3 * VECTOR);
    top3 = multiplyAdd(weight, product, top3);
    bottom3 = multiplyAdd(weight, power, bottom3);
    weights += BLOCK;
    tables += TABLE;
  } while (tables < end);
  inline.always(recordClause(tape, top0, bottom0));
  inline.always(recordClause(tape + RECORD, top1, bottom1));
  inline.always(recordClause(tape + 2 * RECORD, top2, bottom2));
  inline.always(recordClause(tape + 3 * RECORD, top3, bottom3));
}

/** The soft And of the clauses at four steps. */
function conjoin(record: usize, weights: usize, literals: usize, blocks: i32): void {
  let top = f32x4.splat(0);
  let bottom = top;
  for (let block = 0; block < blocks; block++) {
    weights += literals * BLOCK;
    for (let row = 0; row < 4; row++, weights += VECTOR, record += RECORD) {
      const share = f32x4.mul(v128.load(record, 2 * VECTOR), v128.load(weights));
      top = multiplyAdd(share, v128.load(record), top);
      bottom = f32x4.add(bottom, share);
    }
  }
  inline.always(recordClause(record, top, bottom));
}

/** Completes the records, `stride` bytes apart, with 2^(scale value). */
function exponentiate(record: usize, end: usize, stride: usize, scale: v128): void {
  for (; record < end; record += stride) {
    v128.store(record, inline.always(exp2(f32x4.mul(v128.load(record), scale))), 2 * VECTOR);
  }
}

/**
 * The half's value. The tape gets the temporal divisor, then for each four steps a RECORD a clause and one more.
 * Each layer has a loop of its own: short independent iterations keep the processor busy through divisions.
 */
export function forward(
  tables: usize,
  length: i32,
  width: i32,
  rate: f32,
  side: f32,
  weights: usize,
  blocks: i32,
  tape: usize,
): f32 {
  const literals = <usize>width * 2;
  const clauses = <usize>blocks * 4 * RECORD;
  const stride = clauses + RECORD;
  const first = tape + VECTOR;
  const end = first + <usize>((length + 3) >> 2) * stride;
  for (let offset: usize = 0, own = weights; offset < clauses; offset += 4 * RECORD, own += (literals + 1) * BLOCK) {
    for (let record = first + offset, table = tables; record < end; record += stride, table += literals * TABLE) {
      inline.always(disjoin(table, table + literals * TABLE, own, record));
    }
  }
  const andScale = f32x4.splat(-rate * Mathf.LOG2E);
  for (let offset: usize = 0; offset < clauses; offset += RECORD) exponentiate(first + offset, end, stride, andScale);
  for (let record = first; record < end; record += stride) inline.always(conjoin(record, weights, literals, blocks));
  exponentiate(first + clauses, end, stride, f32x4.splat(side * rate * Mathf.LOG2E));
  // The steps past the end of the trace take no part.
  for (let lane = <usize>((length - 1) & 3) + 1; lane < 4; lane++) store<f32>(end - VECTOR + 4 * lane, 0);
  let top = f32x4.splat(0);
  let bottom = top;
  for (let record = first + clauses; record < end; record += stride) {
    top = multiplyAdd(v128.load(record, 2 * VECTOR), v128.load(record), top);
    bottom = f32x4.add(bottom, v128.load(record, 2 * VECTOR));
  }
  store<f32>(tape, sumOfLanes(bottom));
  return sumOfLanes(top) / load<f32>(tape);
}
