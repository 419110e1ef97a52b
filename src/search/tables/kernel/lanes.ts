// A vector as 128 lanes of one bit, and several vectors as the binary digits of a number in each lane.
import { VECTOR } from "./vector-set";

export function bitOf(vector: usize, lane: i32): i32 {
  return (load<i32>(vector + 4 * (lane >> 5)) >> lane) & 1;
}

/** Adds a carry to the digit at `from`. Returns the lanes whose sum does not fit before `end`. */
export function ripple(from: usize, end: usize, carry: v128): v128 {
  for (let at = from; at < end; at += VECTOR) {
    const digit = v128.load(at);
    v128.store(at, v128.xor(digit, carry));
    carry = v128.and(carry, digit);
  }
  return carry;
}
