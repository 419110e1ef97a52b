// An open root lacks one operand, as `p U _` and `_ -> q` do. It is kept as the rung of the ladder that it takes in each row.
// At position 0 there is no past, so the past operators make no new root.
import {
  ALWAYS,
  AND,
  ATOM,
  EVENTUALLY,
  IFF,
  IMPLIES,
  LANES,
  NEXT,
  NOT,
  OR,
  RELEASE,
  UNTIL,
  WEAK_NEXT,
} from "../opcodes";
import { ALL_PREFIXES } from "./batch";
import { constantAt } from "./circuit";
import { asConjunct, asDisjunct, asPremise, asUntilGoal, leadsItsHead } from "./heads";
import { ALWAYS_RUNG, firstRung, NEVER_RUNG, OPPOSITE_RUNG, SAME_RUNG } from "./ladder";
import { blockCount, positionsIn, tableBytes, valid } from "./layout";
import { has, TRUE_BODY, tableOf, unaryCount, unaryOps } from "./store";
import { countSteps } from "./tally";
import { SQUARE } from "./transpose";
import { VECTOR } from "./vector-set";
import { Codes, codeBytesOf, decode, encode, LASTING, largestNumber, NEXT_STEP, NOW, VIEWS, WAITING } from "./views";

/** Five Boolean and four temporal ones, and with the first atom five unary ones. */
const MOST_ROOTS_A_PARTNER = 14;

export let rootCount: i32 = 0;
/** One bit for each view that some root has. */
export let rootViews: i32 = 0;
let capacity: i32 = 0;
/** Two integers a root: its view, and the prefixes under which it is worth trying. */
let facts: usize = 0;
let rootRungs: usize = 0;
/** For each view, where the code of the present partner lies. */
const codes: usize = memory.data(4 * VIEWS);
/** 16 bits for each row: its length, and the number that it has in a view of the partner. */
let lengths: usize = 0;
let numbers: usize = 0;
/** Of the partners that look the same to `U` and `R`, the first stands for all. */
let lastingPartners = changetype<Codes>(0);
let waitingPartners = changetype<Codes>(0);

export function openOpenRoots(roots: i32, codeBytes: usize): void {
  capacity = roots;
  facts = heap.alloc(8 * roots);
  rootRungs = heap.alloc(4 * LANES * blockCount * roots);
  for (let view = 0; view < VIEWS; view++) store<u32>(codes + 4 * view, heap.alloc(codeBytesOf(view, 0)));
  lengths = heap.alloc(2 * LANES * blockCount);
  numbers = heap.alloc(2 * LANES * blockCount);
  lastingPartners = new Codes(LASTING, codeBytes);
  waitingPartners = new Codes(WAITING, codeBytes);
  encodeTable(valid);
  readNumbers(LASTING, lengths);
}

export function viewOf(root: i32): i32 {
  return load<i32>(facts + 8 * root);
}

export function prefixesOf(root: i32): i32 {
  return load<i32>(facts + 8 * root, 4);
}

export function rungsOf(root: i32): usize {
  return rootRungs + 4 * LANES * blockCount * root;
}

function encodeTable(table: usize): void {
  encode(ATOM, table, table, 0, codes);
}

/** Those of the table that was encoded last. */
function readNumbers(view: i32, out: usize): void {
  decode(view, load<u32>(codes + 4 * view), out);
}

/** Starts a root, and returns where the addresses of its rungs go. */
function begin(view: i32, prefixes: i32): usize {
  store<i32>(facts + 8 * rootCount, view);
  store<i32>(facts + 8 * rootCount, prefixes, 4);
  rootViews |= 1 << view;
  countSteps(LANES * blockCount);
  return rungsOf(rootCount++);
}

/** Notes the rungs of four rows. Those at the two ends of a ladder are constants, which all rows share. */
function storeRungs(out: usize, view: i32, row: i32, rungs: v128): void {
  const first = i32x4.splat(i32(firstRung(view, row / LANES) + VECTOR * (row % LANES)));
  const offsets = i32x4.add(i32x4.mul(rungs, i32x4.splat(i32(SQUARE))), i32x4(0, 16, 32, 48));
  const isBottom = i32x4.eq(rungs, i32x4.splat(0));
  const isTop = i32x4.eq(rungs, i32x4.splat(largestNumber(view, row / LANES) + 1));
  const bottom = i32x4.splat(i32(constantAt(view !== WAITING)));
  const top = i32x4.splat(i32(constantAt(view === WAITING)));
  v128.store(out + 4 * row, v128.bitselect(bottom, v128.bitselect(top, i32x4.add(first, offsets), isTop), isBottom));
}

/** A root that takes one rung in the rows whose number is 0, and another in the rest. */
function addChoice(view: i32, ifZero: i32, ifOne: i32, prefixes: i32): void {
  if (prefixes === 0) return;
  const out = begin(view, prefixes);
  for (let row = 0; row < LANES * blockCount; row += 4) {
    const isOne = i32x4.neg(v128.load16x4_u(numbers + 2 * row));
    inline.always(storeRungs(out, view, row, v128.bitselect(i32x4.splat(ifOne), i32x4.splat(ifZero), isOne)));
  }
}

/**
 * A root that compares the operand's number with the partner's. The one on the right must come to its end within the
 * row, and the one on the left wins a tie.
 */
function addRace(view: i32, partnerNumbers: usize, partnerIsRight: bool, prefixes: i32): void {
  if (prefixes === 0) return;
  const out = begin(view, prefixes);
  for (let row = 0; row < LANES * blockCount; row += 4) {
    const number = v128.load16x4_u(partnerNumbers + 2 * row);
    const length = v128.load16x4_u(lengths + 2 * row);
    const rungs = partnerIsRight
      ? v128.bitselect(number, i32x4.splat(positionsIn(row / LANES) + 1), i32x4.lt_s(number, length))
      : i32x4.min_s(i32x4.add(number, i32x4.splat(1)), length);
    inline.always(storeRungs(out, view, row, rungs));
  }
}

function addUnaryRoots(): void {
  encodeTable(valid);
  readNumbers(NEXT_STEP, numbers);
  for (let i = 0; i < unaryCount; i++) {
    const op = load<i32>(unaryOps + 4 * i);
    if (op === NOT) addChoice(NOW, OPPOSITE_RUNG, OPPOSITE_RUNG, ALL_PREFIXES);
    if (op === NEXT) addChoice(NEXT_STEP, NEVER_RUNG, SAME_RUNG, ALL_PREFIXES);
    if (op === WEAK_NEXT) addChoice(NEXT_STEP, ALWAYS_RUNG, SAME_RUNG, ALL_PREFIXES);
    if (op === EVENTUALLY) addRace(WAITING, lengths, false, ALL_PREFIXES);
    if (op === ALWAYS) addRace(LASTING, lengths, false, ALL_PREFIXES);
  }
}

function addBooleanRoots(partner: i32): void {
  readNumbers(NOW, numbers);
  if (has(AND)) addChoice(NOW, NEVER_RUNG, SAME_RUNG, asConjunct(partner));
  if (has(OR)) addChoice(NOW, SAME_RUNG, ALWAYS_RUNG, asDisjunct(partner));
  if (has(IMPLIES)) addChoice(NOW, ALWAYS_RUNG, SAME_RUNG, asPremise(partner));
  if (has(IMPLIES)) addChoice(NOW, OPPOSITE_RUNG, ALWAYS_RUNG, asDisjunct(partner));
  if (has(IFF)) addChoice(NOW, OPPOSITE_RUNG, SAME_RUNG, ALL_PREFIXES);
}

/** If no earlier partner looked the same, reads this one's numbers. */
function readIfNew(seen: Codes): bool {
  if (seen.isFull()) seen.start(0);
  countSteps(i32(tableBytes / VECTOR) + (LANES * blockCount) / 2);
  const fresh = seen.distinct.count;
  memory.copy(seen.distinct.draft(), load<u32>(codes + 4 * seen.view), seen.distinct.bytes);
  if (seen.distinct.intern() < fresh) return false;
  readNumbers(seen.view, numbers);
  return true;
}

function addTemporalRoots(partner: i32): void {
  if (readIfNew(lastingPartners)) {
    if (has(UNTIL)) addRace(WAITING, numbers, false, ALL_PREFIXES);
    if (has(RELEASE)) addRace(WAITING, numbers, true, asConjunct(partner));
  }
  if (readIfNew(waitingPartners)) {
    if (has(UNTIL)) addRace(LASTING, numbers, true, asUntilGoal(partner));
    if (has(RELEASE)) addRace(LASTING, numbers, false, ALL_PREFIXES);
  }
}

/** Unless it `goesOn` with more of the same partners, those that were seen are forgotten too. */
export function clearRoots(goesOn: bool): void {
  rootCount = 0;
  rootViews = 0;
  if (goesOn) return;
  lastingPartners.start(0);
  waitingPartners.start(0);
}

/** Adds the roots with a rated partner, if there is room. The unary roots come with the first atom. */
export function addRoots(partner: i32): bool {
  if (rootCount + MOST_ROOTS_A_PARTNER > capacity) return false;
  if (partner === TRUE_BODY) addUnaryRoots();
  encodeTable(tableOf(partner));
  if (leadsItsHead(partner)) addBooleanRoots(partner);
  if (has(UNTIL) || has(RELEASE)) addTemporalRoots(partner);
  return true;
}
