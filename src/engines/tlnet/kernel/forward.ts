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

/** The half's value. The tape gets the temporal divisor, then for each four steps a RECORD a clause and one more. */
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
  const literals = 2 * <usize>width;
  const andScale = f32x4.splat(-rate * Mathf.LOG2E);
  const timeScale = f32x4.splat(side * rate * Mathf.LOG2E);
  let timeTop = f32x4.splat(0);
  let timeBottom = timeTop;
  let record = tape + VECTOR;
  for (let step = 0; step < length; step += 4, tables += literals * TABLE, record += RECORD) {
    for (let block: usize = 0; block < <usize>blocks; block++) {
      const own = weights + block * (literals + 1) * BLOCK;
      inline.always(disjoin(tables, tables + literals * TABLE, own, record + block * 4 * RECORD));
    }
    let top = f32x4.splat(0);
    let bottom = top;
    for (let block = 0, rowSum = weights; block < blocks; block++) {
      rowSum += literals * BLOCK;
      for (let row = 0; row < 4; row++, rowSum += VECTOR, record += RECORD) {
        const clause = v128.load(record);
        const power = inline.always(exp2(f32x4.mul(clause, andScale)));
        const share = f32x4.mul(power, v128.load(rowSum));
        v128.store(record, power, 2 * VECTOR);
        top = multiplyAdd(share, clause, top);
        bottom = f32x4.add(bottom, share);
      }
    }
    inline.always(recordClause(record, top, bottom));
    const conjunction = v128.load(record);
    const inTrace = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(length - step));
    const power = v128.and(inline.always(exp2(f32x4.mul(conjunction, timeScale))), inTrace);
    v128.store(record, power, 2 * VECTOR);
    timeTop = multiplyAdd(power, conjunction, timeTop);
    timeBottom = f32x4.add(timeBottom, power);
  }
  store<f32>(tape, sumOfLanes(timeBottom));
  return sumOfLanes(timeTop) / load<f32>(tape);
}
