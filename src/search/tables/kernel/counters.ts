// For each prefix, a counter of the costs of 128 lanes, with one vector for each binary digit. Examples are added a group
// at a time: a full adder then takes two of them, and leaves just one carry.
import { MOST_PREFIXES } from "../opcodes";
import { bitOf } from "./lanes";
import { VECTOR } from "./vector-set";

export const LARGEST_GROUP = 32;
const COUNTER: usize = 64 * VECTOR;
const counters: usize = memory.data(16 * 64 * MOST_PREFIXES, 16);
/** For each prefix, the lanes that are still below the bound. */
const below: usize = memory.data(16 * MOST_PREFIXES, 16);
/** For each digit, one bit for each member of the group whose weight has it. */
const members: usize = memory.data(4 * 64);
/** What is to be added at one digit. */
const pile: usize = memory.data(16 * 2 * LARGEST_GROUP, 16);
/** For each member of the group, the lanes that are wrong on it. */
export const mistakes: usize = memory.data(16 * LARGEST_GROUP, 16);

export let digitCount: i32 = 0;
let start: u64 = 0;

/** The counters start so that they overflow exactly at the bound. Only the given lanes and prefixes are below it. */
export function startCounters(bound: u64, prefixCount: i32, prefixes: i32, lanes: v128): void {
  digitCount = 64 - i32(clz(bound));
  start = ((<u64>1) << digitCount) - bound;
  for (let prefix = 0; prefix < prefixCount; prefix++) {
    const isWanted = ((prefixes >> prefix) & 1) !== 0;
    v128.store(below + VECTOR * prefix, isWanted ? lanes : i32x4.splat(0));
    for (let digit = 0; isWanted && digit < digitCount; digit++) {
      v128.store(counters + COUNTER * prefix + VECTOR * digit, i64x2.splat(-i64((start >> digit) & 1)));
    }
  }
}

export function startGroup(): void {
  for (let digit = 0; digit < digitCount; digit++) store<u32>(members + 4 * digit, 0);
}

/** The weight must not exceed the bound. */
export function weighMember(member: i32, weight: u64): void {
  for (; weight !== 0; weight &= weight - 1) {
    const at = members + 4 * usize(ctz(weight));
    store<u32>(at, load<u32>(at) | (1 << member));
  }
}

/** Adds the group's mistakes to a prefix's counter, and says whether any lane is still below the bound. */
export function addGroup(prefix: i32): bool {
  let end = pile;
  for (let digit = 0; digit < digitCount; digit++) {
    for (let left = load<u32>(members + 4 * digit); left !== 0; left &= left - 1, end += VECTOR) {
      v128.store(end, v128.load(mistakes + VECTOR * ctz(left)));
    }
    const counter = counters + COUNTER * prefix + VECTOR * digit;
    let sum = v128.load(counter);
    let carries = pile;
    let at = pile;
    for (; at + VECTOR < end; at += 2 * VECTOR, carries += VECTOR) {
      const first = v128.load(at);
      const half = v128.xor(first, v128.load(at, 16));
      v128.store(carries, v128.bitselect(sum, first, half));
      sum = v128.xor(sum, half);
    }
    if (at < end) {
      const last = v128.load(at);
      v128.store(carries, v128.and(sum, last));
      sum = v128.xor(sum, last);
      carries += VECTOR;
    }
    v128.store(counter, sum);
    end = carries;
  }
  let still = lanesBelow(prefix);
  for (let at = pile; at < end; at += VECTOR) still = v128.andnot(still, v128.load(at));
  v128.store(below + VECTOR * prefix, still);
  return v128.any_true(still);
}

export function lanesBelow(prefix: i32): v128 {
  return v128.load(below + VECTOR * prefix);
}

export function isBelow(prefix: i32, lane: i32): bool {
  return bitOf(below + VECTOR * prefix, lane) !== 0;
}

/** The cost of a lane that is below the bound. */
export function costOf(prefix: i32, lane: i32): u64 {
  let value: u64 = 0;
  for (let digit = 0; digit < digitCount; digit++) {
    value |= u64(bitOf(counters + COUNTER * prefix + VECTOR * digit, lane)) << digit;
  }
  return value - start;
}
