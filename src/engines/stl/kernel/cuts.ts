import { count, entriesOf, headOf, keysOf } from "./ranking";

/** For each entry, the weight of its example and the negative of that: the least of both sums come from one minimum. */
let steps: usize = 0;
/** By an entry's lowest bit, what keeps a sum from counting where there is no place to cut. */
const barriers = memory.data<f64>([Infinity, Infinity, 0, 0], 16);

export function weigh(weights: usize): void {
  if (steps === 0) steps = heap.alloc(32 * count);
  for (let i: usize = 0; i < count; i++) {
    const weight = load<f64>(weights + 8 * i);
    v128.store(steps + 32 * i, f64x2(weight, -weight));
    v128.store(steps + 32 * i, f64x2(weight, -weight), 16);
  }
}

function offsetOf(entry: usize): usize {
  return (<usize>load<u16>(entry)) << 4;
}

function lowered(least: v128, sum: v128, offset: usize): v128 {
  return f64x2.pmin(f64x2.add(sum, v128.load(offset & 16, barriers)), least);
}

/**
 * For each column of the list, writes the least weight that lies below a cut, and the negative of the greatest. Each sum
 * waits for the one before it, so four columns go side by side. `length` is a multiple of that.
 */
export function extremeSums(list: usize, length: usize, sums: usize): void {
  const table = steps;
  const end: usize = 2 * count;
  for (let i: usize = 0; i < length; i += 4) {
    const a = entriesOf(load<u32>(list + 4 * i));
    const b = entriesOf(load<u32>(list + 4 * i, 4));
    const c = entriesOf(load<u32>(list + 4 * i, 8));
    const d = entriesOf(load<u32>(list + 4 * i, 12));
    let sumA = f64x2.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    let leastA = f64x2.splat(Infinity);
    let leastB = leastA;
    let leastC = leastA;
    let leastD = leastA;
    for (let at: usize = 0; at < end; at += 2) {
      const offsetA = offsetOf(a + at);
      sumA = f64x2.add(sumA, v128.load(table + offsetA));
      leastA = lowered(leastA, sumA, offsetA);
      const offsetB = offsetOf(b + at);
      sumB = f64x2.add(sumB, v128.load(table + offsetB));
      leastB = lowered(leastB, sumB, offsetB);
      const offsetC = offsetOf(c + at);
      sumC = f64x2.add(sumC, v128.load(table + offsetC));
      leastC = lowered(leastC, sumC, offsetC);
      const offsetD = offsetOf(d + at);
      sumD = f64x2.add(sumD, v128.load(table + offsetD));
      leastD = lowered(leastD, sumD, offsetD);
    }
    v128.store(sums + 16 * i, leastA);
    v128.store(sums + 16 * i, leastB, 16);
    v128.store(sums + 16 * i, leastC, 32);
    v128.store(sums + 16 * i, leastD, 48);
  }
}

/**
 * Finds the widest gap between examples of some weight that has about the given weight below it. Writes the value in its
 * middle, and how many times it goes into the column's spread.
 */
export function widestGap(pointer: usize, below: f64, rounding: f64, out: usize): void {
  const entries = entriesOf(pointer);
  const keys = keysOf(pointer);
  const end: usize = 2 * count;
  let sum: f64 = 0;
  let last = <i32>load<u16>(keys);
  let low = last;
  let width = 1;
  for (let at: usize = 0; at < end; at += 2) {
    const weight = load<f64>(steps + offsetOf(entries + at));
    const key = <i32>load<u16>(keys + at);
    const counts = i32(weight !== 0) | i32(at + 2 === end);
    if (counts & i32(key - last >= width) & i32(abs(sum - below) < rounding)) {
      low = last;
      width = key - last;
    }
    sum += weight;
    last = select(key, last, counts);
  }
  const column = headOf(pointer);
  store<f64>(out, column.origin + (<f64>low + <f64>width / 2) * column.unit);
  store<f64>(out, column.spread / (<f64>width * column.unit), 8);
}
