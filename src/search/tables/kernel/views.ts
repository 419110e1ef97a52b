// A root sees little of its operand: in each row, one number. `f & g` sees whether g holds at position 0 and `X g`
// whether it holds at 1. `f U g` sees how long f lasts and how long g is awaited, and holds if the wait is no longer.
import { AND, ATOM, IMPLIES, OR } from "../opcodes";
import { blockCount, blockStart, positionsIn, valid } from "./layout";
import { apply, connect } from "./operators";
import { scratchTable } from "./store";
import { VECTOR, VectorSet } from "./vector-set";

export const NOW = 0;
export const NEXT_STEP = 1;
export const LASTING = 2;
export const WAITING = 3;
export const VIEWS = 4;
export const MOST_CODES = 1 << 15;

/** The largest number that the view gives a row of the block. */
export function largestNumber(view: i32, block: i32): i32 {
  return view < LASTING ? 1 : positionsIn(block);
}

export function digitsIn(view: i32, block: i32): i32 {
  return 32 - clz(largestNumber(view, block));
}

export function codeBytesOf(view: i32, firstBlock: i32): usize {
  let digits = 0;
  for (let block = firstBlock; block < blockCount; block++) digits += digitsIn(view, block);
  return VECTOR * digits;
}

/** Where a Boolean operator on two tables, or under the code of an atom the first table, holds. */
function truthAt(op: i32, f: usize, g: usize, at: usize): v128 {
  if (op === ATOM) return v128.load(f + at);
  return inline.always(connect(op, v128.load(f + at), v128.load(g + at), v128.load(valid + at)));
}

function goOn(running: v128, truth: v128, first: v128): v128 {
  return v128.andnot(running, v128.xor(truth, first));
}

/**
 * Counts how long each row of a block keeps its first truth, in a Gray code, where a step changes just one digit. That
 * is how long it lasts if it is true at first, and else how long it is awaited.
 */
function countRuns(op: i32, f: usize, g: usize, at: usize, positions: i32, lasting: usize, waiting: usize): void {
  const first = inline.always(truthAt(op, f, g, at));
  let running = i32x4.splat(-1);
  let ones = i32x4.splat(0);
  let twos = ones;
  let fours = ones;
  const end = VECTOR * (32 - clz(positions));
  for (let digit: usize = 3 * VECTOR; digit < end; digit += VECTOR) v128.store(waiting + digit, ones);
  for (let count = 4; count <= positions; count += 4, at += 4 * VECTOR) {
    const one = inline.always(goOn(running, inline.always(truthAt(op, f, g, at)), first));
    const two = inline.always(goOn(one, inline.always(truthAt(op, f, g, at + VECTOR)), first));
    const three = inline.always(goOn(two, inline.always(truthAt(op, f, g, at + 2 * VECTOR)), first));
    running = inline.always(goOn(three, inline.always(truthAt(op, f, g, at + 3 * VECTOR)), first));
    ones = v128.xor(ones, v128.xor(one, three));
    twos = v128.xor(twos, two);
    const digit = waiting + VECTOR * ctz(count);
    if (count & 4) fours = v128.xor(fours, running);
    else v128.store(digit, v128.xor(v128.load(digit), running));
  }
  for (let rest = 0; rest < (positions & 3); rest++, at += VECTOR) {
    running = inline.always(goOn(running, inline.always(truthAt(op, f, g, at)), first));
    if (rest === 1) twos = v128.xor(twos, running);
    else ones = v128.xor(ones, running);
  }
  inline.always(shareOut(ones, first, lasting, waiting));
  if (positions > 1) inline.always(shareOut(twos, first, lasting + VECTOR, waiting + VECTOR));
  if (positions > 3) inline.always(shareOut(fours, first, lasting + 2 * VECTOR, waiting + 2 * VECTOR));
  for (let digit: usize = 3 * VECTOR; digit < end; digit += VECTOR) {
    inline.always(shareOut(v128.load(waiting + digit), first, lasting + digit, waiting + digit));
  }
}

function shareOut(digit: v128, first: v128, lasting: usize, waiting: usize): void {
  v128.store(lasting, v128.and(digit, first));
  v128.store(waiting, v128.andnot(digit, first));
}

/** Inlined with a constant `op`. */
function encodeBlocks(op: i32, f: usize, g: usize, firstBlock: i32, codes: usize): void {
  let now = load<u32>(codes, 4 * NOW);
  let next = load<u32>(codes, 4 * NEXT_STEP);
  let lasting = load<u32>(codes, 4 * LASTING);
  let waiting = load<u32>(codes, 4 * WAITING);
  for (let block = firstBlock; block < blockCount; block++, now += VECTOR, next += VECTOR) {
    const at = blockStart(block);
    const positions = positionsIn(block);
    v128.store(now, inline.always(truthAt(op, f, g, at)));
    v128.store(next, positions > 1 ? inline.always(truthAt(op, f, g, at + VECTOR)) : i32x4.splat(0));
    inline.always(countRuns(op, f, g, at, positions, lasting, waiting));
    lasting += VECTOR * digitsIn(LASTING, block);
    waiting += VECTOR * digitsIn(WAITING, block);
  }
}

/**
 * Writes the numbers that the rows from a block on have in an operator on two tables, as one vector for each binary
 * digit. `codes` holds an address for each view. The common operators need no table of their own.
 */
export function encode(op: i32, f: usize, g: usize, firstBlock: i32, codes: usize): void {
  if (op === AND) inline.always(encodeBlocks(AND, f, g, firstBlock, codes));
  else if (op === OR) inline.always(encodeBlocks(OR, f, g, firstBlock, codes));
  else if (op === IMPLIES) inline.always(encodeBlocks(IMPLIES, f, g, firstBlock, codes));
  else {
    if (op !== ATOM) apply(op, f, g, scratchTable, firstBlock);
    inline.always(encodeBlocks(ATOM, op === ATOM ? f : scratchTable, g, firstBlock, codes));
  }
}

/** Turns a code of all blocks into 16 bits for each row. */
export function decode(view: i32, code: usize, numbers: usize): void {
  const lowBits = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  const highBits = i16x8.shl(lowBits, 8);
  for (let block = 0; block < blockCount; block++) {
    const end = code + VECTOR * digitsIn(view, block);
    for (let byte: usize = 0; byte < VECTOR; byte += 2, numbers += 2 * VECTOR) {
      let low = i32x4.splat(0);
      let high = low;
      let binary = low;
      for (let digit = end; digit > code; digit -= VECTOR) {
        binary = v128.xor(binary, v128.load16_splat(digit - VECTOR + byte));
        low = i16x8.sub(i16x8.add(low, low), i16x8.eq(v128.and(binary, lowBits), lowBits));
        high = i16x8.sub(i16x8.add(high, high), i16x8.eq(v128.and(binary, highBits), highBits));
      }
      v128.store(numbers, low);
      v128.store(numbers + VECTOR, high);
    }
    code = end;
  }
}

/** The distinct codes of one view, in a fixed amount of memory. Their index takes less than a third as much again. */
export class Codes {
  distinct: VectorSet;
  view: i32;
  firstBlock: i32 = 0;
  private bytes: usize;
  private most: i32;

  constructor(view: i32, bytes: usize) {
    this.view = view;
    this.bytes = bytes;
    const most = min(MOST_CODES, i32(bytes >> 7));
    this.most = most;
    this.distinct = new VectorSet(bytes / most + 1, most);
  }

  /** Forgets all codes. The next ones cover the blocks from this one on. */
  start(firstBlock: i32): void {
    const distinct = this.distinct;
    this.firstBlock = firstBlock;
    distinct.truncate(0);
    distinct.bytes = codeBytesOf(this.view, firstBlock);
    distinct.held = min(this.most, i32(this.bytes / distinct.bytes) - 1);
  }

  isFull(): bool {
    return this.distinct.count === this.distinct.held;
  }
}
