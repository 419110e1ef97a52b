// The pool once it is full. Its features lie in blocks of 128, in which each example has a row with a bit for each of them.
import { bitOf } from "../../tables/kernel/lanes";
import { SQUARE, transpose } from "../../tables/kernel/transpose";
import { VECTOR } from "../../tables/kernel/vector-set";
import { LANES } from "../../tables/opcodes";
import { nodesOf, shiftOf, vectors } from "./pool";

/** Two integers for each block: the fewest nodes of its features, without their shifts and with them. */
export let leastSizes: usize = 0;

/** `first` is the block's first feature. */
export function blockAt(first: i32): usize {
  return vectors.data + vectors.bytes * first;
}

function transposeBlock(block: usize, scratch: usize): void {
  const bytes = vectors.bytes;
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const square = scratch + LANES * at;
    for (let lane = 0; lane < LANES; lane++) v128.store(square + VECTOR * lane, v128.load(block + bytes * lane + at));
    transpose(square);
  }
  memory.copy(block, scratch, (SQUARE * bytes) / VECTOR);
}

function noteLeastSizes(first: i32, out: usize): void {
  let nodes = i32.MAX_VALUE;
  let whole = i32.MAX_VALUE;
  for (let feature = first, end = min(first + LANES, vectors.count); feature < end; feature++) {
    nodes = min(nodes, nodesOf(feature));
    whole = min(whole, nodesOf(feature) + shiftOf(feature));
  }
  store<i32>(out, nodes);
  store<i32>(out, whole, 4);
}

/** No feature may be added after this. `scratch` has room for one block. */
export function seal(scratch: usize): void {
  leastSizes = heap.alloc(8 * (vectors.count / LANES + 1));
  for (let first = 0; first < vectors.count; first += LANES) {
    transposeBlock(blockAt(first), scratch);
    noteLeastSizes(first, leastSizes + 8 * (first / LANES));
  }
}

/** Writes one bit for each example. */
export function writeVerdicts(literal: i32, out: usize): void {
  const lane = (literal >> 1) % LANES;
  let row = blockAt((literal >> 1) - lane);
  for (let at: usize = 0; at < vectors.bytes; at += 4) {
    let word = 0;
    for (let bit = 0; bit < 32; bit++, row += VECTOR) word |= inline.always(bitOf(row, lane)) << bit;
    store<i32>(out + at, word ^ -(literal & 1));
  }
}
