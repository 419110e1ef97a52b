// Bit-sliced counters: 128 numbers at once, as one vector for each binary digit, the lowest first.
import { bitOf } from "../../tables/kernel/lanes";
import { VECTOR } from "../../tables/kernel/vector-set";

export function digitsFor(most: i64): i32 {
  return 64 - i32(clz(most));
}

export function clear(counter: usize, digits: i32): void {
  for (let at = counter; at < counter + VECTOR * digits; at += VECTOR) v128.store(at, i32x4.splat(0));
}

/** Adds a carry to the digit at `from`. Returns the lanes whose sum does not fit before `end`. */
function ripple(from: usize, end: usize, carry: v128): v128 {
  for (let at = from; at < end; at += VECTOR) {
    const digit = v128.load(at);
    v128.store(at, v128.xor(digit, carry));
    carry = v128.and(carry, digit);
  }
  return carry;
}

/** Adds two bits to the digit at `at`, and returns the carry. */
function addTwo(at: usize, a: v128, b: v128): v128 {
  const digit = v128.load(at);
  const half = v128.xor(a, b);
  v128.store(at, v128.xor(half, digit));
  return v128.bitselect(digit, a, half);
}

function addTwoRows(counter: usize, block: usize, rows: usize, flip: v128): v128 {
  const first = v128.xor(v128.load(block + load<u32>(rows)), flip);
  return inline.always(addTwo(counter, first, v128.xor(v128.load(block + load<u32>(rows, 4)), flip)));
}

function addFourRows(counter: usize, block: usize, rows: usize, flip: v128): v128 {
  const first = inline.always(addTwoRows(counter, block, rows, flip));
  return inline.always(addTwo(counter + VECTOR, first, inline.always(addTwoRows(counter, block, rows + 8, flip))));
}

/** Counts in how many of the listed rows of a block each lane has the value. Eight at a time share one ripple. */
export function countRows(counter: usize, block: usize, rows: usize, count: i32, value: bool): void {
  const flip = i32x4.splat(value ? 0 : -1);
  const end = counter + VECTOR * digitsFor(count);
  inline.always(clear(counter, digitsFor(count)));
  for (; count >= 8; count -= 8, rows += 32) {
    const first = inline.always(addFourRows(counter, block, rows, flip));
    const second = inline.always(addFourRows(counter, block, rows + 16, flip));
    inline.always(ripple(counter + 3 * VECTOR, end, inline.always(addTwo(counter + 2 * VECTOR, first, second))));
  }
  for (; count > 0; count--, rows += 4)
    inline.always(ripple(counter, end, v128.xor(v128.load(block + load<u32>(rows)), flip)));
}

export function addMultiple(sum: usize, sumDigits: i32, counter: usize, digits: i32, factor: i32): void {
  for (; factor !== 0; factor &= factor - 1) {
    let at = sum + VECTOR * ctz(factor);
    let carry = i32x4.splat(0);
    for (let digit = counter; digit < counter + VECTOR * digits; digit += VECTOR, at += VECTOR)
      carry = inline.always(addTwo(at, v128.load(digit), carry));
    inline.always(ripple(at, sum + VECTOR * sumDigits, carry));
  }
}

export function lanesFrom(counter: usize, digits: i32, least: i64): v128 {
  if (least <= 0) return i32x4.splat(-1);
  if (least >> digits !== 0) return i32x4.splat(0);
  let lanes = i32x4.splat(-1);
  for (let at = counter; at < counter + VECTOR * digits; at += VECTOR, least >>= 1)
    lanes = least & 1 ? v128.and(lanes, v128.load(at)) : v128.or(lanes, v128.load(at));
  return lanes;
}

export function countOf(counter: usize, digits: i32, lane: i32): i32 {
  let count = 0;
  for (let digit = 0; digit < digits; digit++) count |= inline.always(bitOf(counter + VECTOR * digit, lane)) << digit;
  return count;
}
