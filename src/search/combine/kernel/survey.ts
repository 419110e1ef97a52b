// Passes over all features, which count how many of some positives and negatives each gets right. A whole block is
// counted at once, and only the few features that may beat the best so far are then looked at one by one.
import { VECTOR } from "../../tables/kernel/vector-set";
import { LANES } from "../../tables/opcodes";
import { WANTS_LEANING } from "../kernel-limits";
import { blockAt, leastSizes } from "./blocks";
import { addMultiple, clear, countOf, countRows, digitsFor, lanesFrom } from "./counters";
import { nodesOf, shiftOf, vectors } from "./pool";
import { clearPurest, mostRemoved, notePure } from "./purest";

/** The positives or the negatives of a pass. */
@unmanaged
class Examples {
  count: i32 = 0;
  digits: i32 = 0;
  /** Where each one's row lies in a block. */
  rows: usize = heap.alloc(4 * 8 * vectors.bytes);
  /** How many of them each feature of the block at hand gets right. */
  right: usize = heap.alloc(32 * VECTOR);

  list(set: usize): void {
    this.count = 0;
    for (let at: usize = 0; at < vectors.bytes; at += 4) {
      for (let word = load<u32>(set + at); word !== 0; word &= word - 1)
        store<u32>(this.rows + 4 * this.count++, VECTOR * (8 * at + ctz(word)));
    }
    this.digits = digitsFor(this.count);
  }

  rightAt(lane: i32): i32 {
    return countOf(this.right, this.digits, lane);
  }

  lanesWith(least: i32): v128 {
    return lanesFrom(this.right, this.digits, least);
  }
}

let positives = changetype<Examples>(0);
let negatives = changetype<Examples>(0);
let canNegate: bool = false;
/** When the leaning literal is chosen, a formula of this many nodes must be twice as good as an atom. */
let leaningNodes: f64 = 0;
let leaning: i32 = -1;
let strongest: f64 = 0;
const weighted: usize = memory.data(16 * 64, 16);
const candidates: usize = memory.data(16, 16);

export function openSurveys(allowsNegation: bool, nodesThatHalve: f64): void {
  leaningNodes = nodesThatHalve;
  canNegate = allowsNegation;
  positives = new Examples();
  negatives = new Examples();
}

/** `sets` is the vector of the positives and then that of the negatives. */
function startPass(sets: usize): void {
  positives.list(sets);
  negatives.list(sets + vectors.bytes);
}

function countBlock(first: i32): void {
  countRows(positives.right, blockAt(first), positives.rows, positives.count, true);
  countRows(negatives.right, blockAt(first), negatives.rows, negatives.count, false);
}

/** Writes for each feature on how many positives, and then on how many negatives, it holds. */
export function countAll(sets: usize, counts: usize): void {
  startPass(sets);
  for (let feature = 0; feature < vectors.count; feature++) {
    const lane = feature % LANES;
    if (lane === 0) countBlock(feature);
    store<i32>(counts + 8 * feature, positives.rightAt(lane));
    store<i32>(counts + 8 * feature, negatives.count - negatives.rightAt(lane), 4);
  }
}

/** The lanes that, plain or negated, get all `kept` examples right, and more than `bar` of the others. */
function pureLanes(kept: Examples, others: Examples, bar: i32): v128 {
  const plain = v128.and(kept.lanesWith(kept.count), others.lanesWith(bar + 1));
  if (!canNegate) return plain;
  return v128.or(plain, v128.not(v128.or(kept.lanesWith(1), others.lanesWith(others.count - bar))));
}

/** The lanes whose lean, or its opposite, is above `bar`. It is the weighted sum less the number of pairs. */
function leaningLanes(bar: i64): v128 {
  const pairs = i64(positives.count) * negatives.count;
  if (bar >= pairs) return i32x4.splat(0);
  const digits = positives.digits + negatives.digits + 1;
  clear(weighted, digits);
  addMultiple(weighted, digits, positives.right, positives.digits, negatives.count);
  addMultiple(weighted, digits, negatives.right, negatives.digits, positives.count);
  const plain = lanesFrom(weighted, digits, pairs + bar + 1);
  return canNegate ? v128.or(plain, v128.not(lanesFrom(weighted, digits, pairs - bar))) : plain;
}

/** Notes whichever of a feature and its negation gets all `kept` examples right. `depth` X operators are free. */
function noteEither(side: i32, feature: i32, depth: i32, onKept: i32, kept: i32, onOthers: i32, others: i32): void {
  const shift = shiftOf(feature);
  const whole = nodesOf(feature) + shift;
  if (onKept === kept) notePure(side, onOthers, 2 * feature, whole - min(depth, shift));
  else if (onKept === 0 && canNegate) notePure(side, others - onOthers, 2 * feature + 1, whole + 1);
}

function noteFeature(feature: i32, wanted: i32, andDepth: i32, orDepth: i32): void {
  const onPositives = positives.rightAt(feature % LANES);
  const onNegatives = negatives.rightAt(feature % LANES);
  if (wanted & 1) noteEither(0, feature, andDepth, onPositives, positives.count, onNegatives, negatives.count);
  if (wanted & 2) noteEither(1, feature, orDepth, onNegatives, negatives.count, onPositives, positives.count);
  const lean = f64(i64(onPositives) * negatives.count - i64(negatives.count - onNegatives) * positives.count);
  const handicap = leaningNodes + nodesOf(feature) + shiftOf(feature);
  if ((canNegate ? abs(lean) : lean) <= strongest * handicap) return;
  strongest = abs(lean) / handicap;
  leaning = 2 * feature + i32(lean < 0);
}

/**
 * Fills `purest` for `&` if `wanted` has bit 0, and for `|` if it has bit 1. With `WANTS_LEANING` it returns the literal
 * that goes best with the labels, or -1. Features of more than `mostNodes` are passed over.
 */
export function survey(sets: usize, wanted: i32, mostNodes: i32, andDepth: i32, orDepth: i32): i32 {
  startPass(sets);
  clearPurest();
  leaning = -1;
  strongest = 0;
  for (let first = 0, least = leastSizes; first < vectors.count; first += LANES, least += 8) {
    const nodes = load<i32>(least);
    const whole = load<i32>(least, 4);
    if (nodes > mostNodes) continue;
    countBlock(first);
    let lanes = wanted & WANTS_LEANING ? leaningLanes(i64(strongest * (leaningNodes + whole))) : i32x4.splat(0);
    if (wanted & 1)
      lanes = v128.or(lanes, pureLanes(positives, negatives, mostRemoved(0, max(nodes, whole - andDepth))));
    if (wanted & 2)
      lanes = v128.or(lanes, pureLanes(negatives, positives, mostRemoved(1, max(nodes, whole - orDepth))));
    v128.store(candidates, lanes);
    for (let half = 0; half < 2; half++) {
      for (let word = load<u64>(candidates + 8 * half); word !== 0; word &= word - 1) {
        const feature = first + 64 * half + i32(ctz(word));
        if (feature < vectors.count && nodesOf(feature) <= mostNodes) noteFeature(feature, wanted, andDepth, orDepth);
      }
    }
  }
  return leaning;
}
