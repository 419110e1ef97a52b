import {
  ALWAYS,
  AND,
  EVENTUALLY,
  FIRST_WINDOW,
  HISTORICALLY,
  IFF,
  IMPLIES,
  NEXT,
  NOT,
  ONCE,
  OR,
  PREVIOUS,
  RELEASE,
  SINCE,
  UNTIL,
  WEAK_NEXT,
} from "../opcodes";
import { blockCount, blockStart, loopStarts, tableBytes, valid, windowBounds } from "./layout";
import { VECTOR } from "./vector-set";

/** A Boolean operator on one vector. */
export function connect(op: i32, f: v128, g: v128, inside: v128): v128 {
  if (op === AND) return v128.and(f, g);
  if (op === OR) return v128.or(f, g);
  if (op === IMPLIES) return v128.or(v128.andnot(inside, f), g);
  return v128.andnot(inside, op === NOT ? f : v128.xor(f, g));
}

/** What a temporal operator carries on to the neighbouring position. */
function carry(op: i32, carried: v128, f: v128, g: v128, inside: v128): v128 {
  if (op === EVENTUALLY || op === ONCE) return v128.or(carried, f);
  if (op === UNTIL || op === SINCE) return v128.or(g, v128.and(f, carried));
  if (op === RELEASE) return v128.or(v128.and(g, v128.or(f, carried)), v128.not(inside));
  if (op === NEXT || op === PREVIOUS) return f;
  const fOrOutside = v128.or(f, v128.not(inside));
  return op === WEAK_NEXT ? fOrOutside : v128.and(carried, fOrOutside);
}

/** What an operator that looks ahead carries into the last position of each row: on a lasso, that of its loop's start. */
function carriedRound(op: i32, f: usize, g: usize, block: i32, atTheEnd: v128): v128 {
  let carried = atTheEnd;
  let round = atTheEnd;
  for (let at = blockStart(block + 1), first = blockStart(block); at !== first; ) {
    at -= VECTOR;
    carried = inline.always(carry(op, carried, v128.load(f + at), v128.load(g + at), v128.load(valid + at)));
    round = v128.bitselect(carried, round, v128.load(loopStarts + at));
  }
  return round;
}

// The next three are inlined with a constant `op`, which leaves one tight loop for each operator.
function pointwise(op: i32, f: usize, g: usize, out: usize, firstBlock: i32): void {
  const truth = valid;
  for (let at = blockStart(firstBlock), end = tableBytes; at < end; at += VECTOR) {
    v128.store(out + at, inline.always(connect(op, v128.load(f + at), v128.load(g + at), v128.load(truth + at))));
  }
}

function sweep(op: i32, f: usize, g: usize, out: usize, firstBlock: i32): void {
  const forwards = op === PREVIOUS || op === ONCE || op === HISTORICALLY || op === SINCE;
  const atTheEnd = i32x4.splat(op === WEAK_NEXT || op === ALWAYS || op === HISTORICALLY || op === RELEASE ? -1 : 0);
  for (let block = firstBlock; block < blockCount; block++) {
    if (forwards || loopStarts === 0) inline.always(sweepBlock(op, f, g, out, block, atTheEnd, forwards, false));
    else
      inline.always(
        sweepBlock(op, f, g, out, block, inline.always(carriedRound(op, f, g, block, atTheEnd)), false, true),
      );
  }
}

/** If it `wraps`, what comes from `outside` must be kept up until each row begins. */
function sweepBlock(
  op: i32,
  f: usize,
  g: usize,
  out: usize,
  block: i32,
  outside: v128,
  forwards: bool,
  wraps: bool,
): void {
  const lags = op === NEXT || op === WEAK_NEXT || op === PREVIOUS;
  const truth = valid;
  const last = forwards ? blockStart(block + 1) : blockStart(block) - VECTOR;
  let carried = outside;
  let at = forwards ? blockStart(block) : blockStart(block + 1) - VECTOR;
  for (; at !== last; at = forwards ? at + VECTOR : at - VECTOR) {
    const inside = v128.load(truth + at);
    const next = inline.always(carry(op, carried, v128.load(f + at), v128.load(g + at), inside));
    v128.store(out + at, v128.and(lags ? carried : next, inside));
    carried = wraps ? v128.bitselect(next, outside, inside) : next;
  }
}

/**
 * F over a sliding window in constant time a position; G is its dual. The window's older part keeps its suffix unions
 * in `out`, ahead of what is already final there, and its newer part is one running union.
 */
function slide(op: i32, f: usize, out: usize): void {
  const bounds = windowBounds + (tableBytes >> 1) * ((op - FIRST_WINDOW) >> 1);
  const flip = i32x4.splat(op & 1 ? -1 : 0);
  let middle: usize = 0;
  let filled: usize = 0;
  let newer = i32x4.splat(0);
  for (let at: usize = 0; at < tableBytes; at += VECTOR) {
    const start: usize = load<u32>(bounds + (at >> 1));
    const end: usize = load<u32>(bounds + (at >> 1), 4);
    if (start >= middle) {
      newer = i32x4.splat(0);
      let suffix = newer;
      for (let from = end; from > start; from -= VECTOR) {
        suffix = v128.or(suffix, flipped(f, from - VECTOR, flip));
        v128.store(out + from - VECTOR, suffix);
      }
      middle = end;
      filled = end;
    }
    for (; filled < end; filled += VECTOR) newer = v128.or(newer, flipped(f, filled, flip));
    const any = start < end ? v128.or(v128.load(out + start), newer) : i32x4.splat(0);
    v128.store(out + at, v128.and(v128.xor(any, flip), v128.load(valid + at)));
  }
}

function flipped(table: usize, at: usize, flip: v128): v128 {
  return v128.and(v128.xor(v128.load(table + at), flip), v128.load(valid + at));
}

/**
 * Writes the table of `op` on tables f and g to `out`, which is neither of them, from a block on. Unary operators ignore
 * g, and windows take all blocks.
 */
export function apply(op: i32, f: usize, g: usize, out: usize, firstBlock: i32 = 0): void {
  switch (op) {
    case NOT:
      inline.always(pointwise(NOT, f, f, out, firstBlock));
      break;
    case AND:
      inline.always(pointwise(AND, f, g, out, firstBlock));
      break;
    case OR:
      inline.always(pointwise(OR, f, g, out, firstBlock));
      break;
    case IMPLIES:
      inline.always(pointwise(IMPLIES, f, g, out, firstBlock));
      break;
    case IFF:
      inline.always(pointwise(IFF, f, g, out, firstBlock));
      break;
    case NEXT:
      inline.always(sweep(NEXT, f, f, out, firstBlock));
      break;
    case WEAK_NEXT:
      inline.always(sweep(WEAK_NEXT, f, f, out, firstBlock));
      break;
    case EVENTUALLY:
      inline.always(sweep(EVENTUALLY, f, f, out, firstBlock));
      break;
    case ALWAYS:
      inline.always(sweep(ALWAYS, f, f, out, firstBlock));
      break;
    case PREVIOUS:
      inline.always(sweep(PREVIOUS, f, f, out, firstBlock));
      break;
    case ONCE:
      inline.always(sweep(ONCE, f, f, out, firstBlock));
      break;
    case HISTORICALLY:
      inline.always(sweep(HISTORICALLY, f, f, out, firstBlock));
      break;
    case UNTIL:
      inline.always(sweep(UNTIL, f, g, out, firstBlock));
      break;
    case RELEASE:
      inline.always(sweep(RELEASE, f, g, out, firstBlock));
      break;
    case SINCE:
      inline.always(sweep(SINCE, f, g, out, firstBlock));
      break;
    default:
      slide(op, f, out);
  }
}

/** Position 0 of `f U g` alone, which a lasso decides in its first round. It stops as soon as no row is still waiting. */
export function untilHead(f: usize, g: usize, head: usize): void {
  for (let block = 0; block < blockCount; block++) {
    let reached = i32x4.splat(0);
    let waiting = i32x4.splat(-1);
    for (let at = blockStart(block), end = blockStart(block + 1); at < end; at += VECTOR) {
      const goal = v128.load(g + at);
      reached = v128.or(reached, v128.and(waiting, goal));
      waiting = v128.andnot(v128.and(waiting, v128.load(f + at)), goal);
      if (!v128.any_true(waiting)) break;
    }
    v128.store(head + VECTOR * block, reached);
  }
}
