import { BLOCK, multiplyAdd, one, RECORD, TABLE, VECTOR } from "./lanes";

function accumulate(at: usize, product: v128, productFactor: v128, power: v128, powerFactor: v128): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.sub(f32x4.mul(product, productFactor), f32x4.mul(power, powerFactor))));
}

/** A weight moves its clause by e^(x/sigma) (x - clause) / divisor. The records hold the factors of the two terms. */
function spreadOverLiterals(tables: usize, end: usize, records: usize, gradient: usize): void {
  const product0 = v128.load(records);
  const product1 = v128.load(records, RECORD);
  const product2 = v128.load(records, 2 * RECORD);
  const product3 = v128.load(records, 3 * RECORD);
  const power0 = v128.load(records, VECTOR);
  const power1 = v128.load(records, RECORD + VECTOR);
  const power2 = v128.load(records, 2 * RECORD + VECTOR);
  const power3 = v128.load(records, 3 * RECORD + VECTOR);
  do {
    const power = v128.load(tables);
    const product = v128.load(tables, VECTOR);
    inline.always(accumulate(gradient, product, product0, power, power0));
    inline.always(accumulate(gradient + VECTOR, product, product1, power, power1));
    inline.always(accumulate(gradient + 2 * VECTOR, product, product2, power, power2));
    inline.always(accumulate(gradient + 3 * VECTOR, product, product3, power, power3));
    gradient += BLOCK;
    tables += TABLE;
  } while (tables < end);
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
  const literals = 2 * <usize>width;
  const timeSlope = f32x4.splat(slope / load<f32>(tape));
  let record = tape + VECTOR;
  for (let step = 0; step < length; step += 4, tables += literals * TABLE, record += RECORD) {
    const last = record + <usize>blocks * 4 * RECORD;
    const conjunction = v128.load(last);
    const lean = multiplyAdd(f32x4.sub(conjunction, f32x4.splat(value)), f32x4.splat(side * rate), one());
    const stepSlope = f32x4.mul(f32x4.mul(v128.load(last, 2 * VECTOR), timeSlope), lean);
    const andSlope = f32x4.mul(stepSlope, v128.load(last, VECTOR));
    for (let offset: usize = 0; record < last; ) {
      const blockGradient = gradient + offset;
      offset += literals * BLOCK;
      for (let row = 0; row < 4; row++, offset += VECTOR, record += RECORD) {
        const clause = v128.load(record);
        const shareSlope = f32x4.mul(andSlope, v128.load(record, 2 * VECTOR));
        const excess = f32x4.sub(clause, conjunction);
        v128.store(gradient + offset, multiplyAdd(shareSlope, excess, v128.load(gradient + offset)));
        const pull = f32x4.mul(v128.load(weights + offset), multiplyAdd(excess, f32x4.splat(-rate), one()));
        const factor = f32x4.mul(f32x4.mul(shareSlope, pull), v128.load(record, VECTOR));
        v128.store(record, factor);
        v128.store(record, f32x4.mul(factor, clause), VECTOR);
      }
      inline.always(spreadOverLiterals(tables, tables + literals * TABLE, record - 4 * RECORD, blockGradient));
    }
  }
}
