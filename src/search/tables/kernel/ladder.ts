// The ladder holds 128 operands, one in each lane. Rung c of a row says which of them have a number of at least c there,
// or, for waiting, of less than c. Whatever a root makes of an operand in a row is then one of the rungs.
import { LANES } from "../opcodes";
import { blockCount, blockStart, headBytes, tableBytes } from "./layout";
import { countSteps } from "./tally";
import { SQUARE, transposeInto } from "./transpose";
import { VECTOR } from "./vector-set";
import { digitsIn, LASTING, largestNumber, WAITING } from "./views";

// The rungs of a view whose numbers are 0 and 1.
export const ALWAYS_RUNG = 0;
export const SAME_RUNG = 1;
export const NEVER_RUNG = 2;
export const OPPOSITE_RUNG = 3;

let ladder: usize = 0;
const digits: usize = memory.data(16 * LANES * 16, 16);

/** A block has one square for each rung, up to one beyond its largest number. This is where the first lies. */
export function firstRung(view: i32, block: i32): usize {
  return ladder + SQUARE * (view < LASTING ? 4 * block : blockStart(block) / VECTOR + 2 * block);
}

export function openLadder(): void {
  ladder = heap.alloc(LANES * (tableBytes + 4 * headBytes));
}

function fill(square: usize, value: v128): void {
  for (let at = square; at < square + SQUARE; at += VECTOR) v128.store(at, value);
}

/**
 * Makes the rungs by halving. A number between two rungs reaches the one in their middle if it has the next binary digit,
 * so that rung is the lower one where the digit is set, and the upper one elsewhere. A Gray code has the digit inverted
 * in every second interval.
 */
function climb(rungs: usize, largest: i32, bottom: v128): void {
  fill(rungs, bottom);
  fill(rungs + SQUARE * (largest + 1), v128.not(bottom));
  for (let digit = 31 - clz(largest); digit >= 0; digit--) {
    const step = 1 << digit;
    const bits = digits + SQUARE * digit;
    for (let rung = step; rung <= largest; rung += 2 * step) {
      const middle = rungs + SQUARE * rung;
      const lower = middle - SQUARE * step;
      const upper = rungs + SQUARE * min(rung + step, largest + 1);
      const ifSet = rung & (2 * step) ? upper : lower;
      const ifClear = lower + upper - ifSet;
      for (let at: usize = 0; at < SQUARE; at += VECTOR) {
        v128.store(middle + at, v128.bitselect(v128.load(ifSet + at), v128.load(ifClear + at), v128.load(bits + at)));
      }
    }
  }
}

/** Puts codes of the blocks from `firstBlock` on into the lanes. Each has so many bytes. */
export function raise(view: i32, firstBlock: i32, code: usize, bytes: usize, count: i32): void {
  for (let block = firstBlock; block < blockCount; block++) {
    const digitCount = digitsIn(view, block);
    for (let digit = 0; digit < digitCount; digit++) {
      transposeInto(digits + SQUARE * digit, code + VECTOR * digit, bytes, count);
    }
    const rungs = firstRung(view, block);
    climb(rungs, largestNumber(view, block), i32x4.splat(view === WAITING ? 0 : -1));
    for (let at: usize = 0; view < LASTING && at < SQUARE; at += VECTOR) {
      v128.store(rungs + SQUARE * OPPOSITE_RUNG + at, v128.not(v128.load(digits + at)));
    }
    code += VECTOR * digitCount;
    countSteps(LANES * (6 * digitCount + largestNumber(view, block) / 2 + 2));
  }
}
