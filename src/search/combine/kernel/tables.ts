// Tables for directed formulas. Examples come in groups of 64, and a group has one word for each position, so a word of
// a table's first position is also a word of a verdict vector. Bits past the end of a trace are 0.
import { vectors } from "./pool";

export let groupCount: i32 = 0;
export let tableBytes: usize = 0;
/** Verdict vectors of the labels. */
export let positives: usize = 0;
let negatives: usize = 0;
export let letterCount: i32 = 0;
let groupStarts: usize = 0;
/** The table of `true`, and then those of the letters. */
export let valid: usize = 0;
export let letterNodes: usize = 0;
/** The table of the positions that lie in a loop; 0 if all traces are finite. */
export let loops: usize = 0;

/** `starts` has the byte at which each group starts, and then the size of a table. `labels` has the two vectors. */
export function openTables(groups: i32, starts: usize, labels: usize, letters: i32): usize {
  groupCount = groups;
  groupStarts = starts;
  tableBytes = groupStart(groups);
  positives = labels;
  negatives = labels + vectors.bytes;
  letterNodes = heap.alloc(4 * letters);
  valid = heap.alloc(tableBytes * (letters + 1));
  memory.fill(valid, 0, tableBytes * (letters + 1));
  return valid;
}

/** Returns that table, which is empty. */
export function openLoops(): usize {
  loops = heap.alloc(tableBytes);
  memory.fill(loops, 0, tableBytes);
  return loops;
}

export function groupStart(group: i32): usize {
  return load<u32>(groupStarts + 4 * group);
}

export function letterAt(letter: i32): usize {
  return valid + tableBytes * (letter + 1);
}

/** Returns the new letter's table, which is empty. */
export function addLetter(nodes: i32): usize {
  store<i32>(letterNodes + 4 * letterCount, nodes);
  return letterAt(letterCount++);
}

export function negateLetter(table: usize, out: usize): void {
  for (let at: usize = 0; at < tableBytes; at += 8)
    store<u64>(out + at, load<u64>(valid + at) & ~load<u64>(table + at));
}

export function setSpan(table: usize, example: i32, start: i32, end: i32): void {
  const byte = table + groupStart(example >> 6) + ((example & 63) >> 3);
  for (let at = byte + 8 * start; at < byte + 8 * end; at += 8) store<u8>(at, load<u8>(at) | (1 << u8(example & 7)));
}

/** The pool's draft, with its padding cleared: groups may fill only half of the last SIMD vector. */
export function cleanDraft(): usize {
  const draft = vectors.draft();
  store<u64>(draft + vectors.bytes - 8, 0);
  return draft;
}

/** The lassos of a group on which `f U g` holds at the start of the loop. One round decides that. */
function untilInLoop(f: usize, g: usize, group: i32): u64 {
  let holds: u64 = 0;
  for (let at = groupStart(group + 1), start = groupStart(group); at > start; ) {
    at -= 8;
    const inLoop = load<u64>(loops + at);
    holds = (inLoop & (load<u64>(g + at) | (load<u64>(f + at) & holds))) | (~inLoop & holds);
  }
  return holds;
}

/**
 * Writes the table of `f U g` to `out`, and its verdicts to the pool's draft. Returns on how many examples of the
 * wanted class it holds, or -1 if it holds on one of the other.
 */
export function applyUntil(f: usize, g: usize, out: usize, wantsPositives: bool): i32 {
  const draft = cleanDraft();
  const wanted = wantsPositives ? positives : negatives;
  let hits = 0;
  for (let group = 0; group < groupCount; group++) {
    const round: u64 = loops === 0 ? 0 : untilInLoop(f, g, group);
    let holds = round;
    for (let at = groupStart(group + 1), start = groupStart(group); at > start; ) {
      at -= 8;
      holds = load<u64>(g + at) | (load<u64>(f + at) & holds);
      store<u64>(out + at, holds);
      if (round !== 0) holds |= round & ~load<u64>(valid + at);
    }
    if (holds & ~load<u64>(wanted + 8 * group)) return -1;
    store<u64>(draft + 8 * group, holds);
    hits += i32(popcnt(holds));
  }
  return hits;
}
