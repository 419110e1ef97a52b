// Scores 128 heads at once. Transposed, each row is one vector with a bit for each head. These fold into verdicts, and
// the costs add up in a bit-sliced counter for each prefix.
import { LANES, MOST_PREFIXES } from "../opcodes";
import { addTree } from "./circuit";
import { fold, readRowsFrom, verdicts } from "./fold";
import { bitOf, ripple } from "./lanes";
import { blockCount, headBytes } from "./layout";
import { SQUARE, transpose } from "./transpose";
import { VECTOR } from "./vector-set";

export const BOTH_SIDES = 0;
export const POSITIVES = 1;
export const NEGATIVES = -1;
export const ALL_PREFIXES = -1;
const COUNTER: usize = 64 * VECTOR;
const counters: usize = memory.data(16 * 64 * MOST_PREFIXES, 16);
/** For each prefix, the lanes that are still below the bound. */
const below: usize = memory.data(16 * MOST_PREFIXES, 16);

export let prefixCount: i32 = 0;
let variableCount: i32 = 0;
/** One for each order of the variables. */
export let treesAnExample: i32 = 0;
/** Three integers a prefix: its order of the variables, its verdict in a fold, and the set of prefixes with that order. */
let prefixFacts: usize = 0;
export let exampleCount: i32 = 0;
let weights: usize = 0;
/** By order of the variables, then by example. */
let treeStarts: usize = 0;
/** The examples in the order in which they are counted. */
let sequence: usize = 0;
let squares: usize = 0;
let squareRows: usize = 0;
let wiredVerdicts: usize = 0;
let wiredExamples: i32 = 0;
let counterBits: i32 = 0;
let counterStart: u64 = 0;
/** About how many vectors were folded or added, for counting work. */
export let foldSteps: u64 = 0;

export function openBatch(examples: i32, exampleWeights: usize, exampleSequence: usize): void {
  exampleCount = examples;
  weights = exampleWeights;
  sequence = exampleSequence;
  squares = heap.alloc(SQUARE * blockCount);
  squareRows = heap.alloc(4 * LANES * blockCount);
  for (let row = 0; row < LANES * blockCount; row++) store<u32>(squareRows + 4 * row, squares + VECTOR * row);
  foldSteps = 0;
}

export function usePrefixes(count: i32, variables: i32, facts: usize, starts: usize): void {
  prefixCount = count;
  treeStarts = starts;
  variableCount = variables;
  prefixFacts = facts;
  treesAnExample = 0;
  for (let prefix = 0; prefix < count; prefix++) treesAnExample = max(treesAnExample, orderOf(prefix) + 1);
}

export function setLane(lane: i32, head: usize): void {
  for (let at: usize = 0; at < headBytes; at += VECTOR) {
    v128.store(squares + at * LANES + VECTOR * lane, v128.load(head + at));
  }
}

/** Call once after the lanes are set, before asking for verdicts. */
export function sealLanes(): void {
  for (let block = 0; block < blockCount; block++) transpose(squares + SQUARE * block);
  readRowsFrom(squareRows);
  readVerdictsFrom(0, 0);
  foldSteps += 1000 * blockCount;
}

/** From now on the verdicts on the first so many examples lie at these addresses, as `wireExample` writes them. */
export function readVerdictsFrom(addresses: usize, examples: i32): void {
  wiredVerdicts = addresses;
  wiredExamples = examples;
}

function orderOf(prefix: i32): i32 {
  return load<i32>(prefixFacts + 12 * prefix);
}

function withSameOrder(prefix: i32): i32 {
  return load<i32>(prefixFacts + 12 * prefix, 8);
}

function treeOf(prefix: i32, example: i32): usize {
  return load<u32>(treeStarts + 4 * (orderOf(prefix) * exampleCount + example));
}

function existing(prefixes: i32): i32 {
  return prefixes & (-1 >>> (MOST_PREFIXES - prefixCount));
}

/** Adds to the circuit the trees that the prefixes have on the example at a place in the sequence. */
export function wireExample(place: i32, prefixes: i32, rowAddresses: usize, addresses: usize): void {
  for (let left = existing(prefixes); left !== 0; left &= ~withSameOrder(ctz(left))) {
    const wired = addTree(treeOf(ctz(left), load<i32>(sequence + 4 * place)), variableCount, rowAddresses);
    store<u32>(addresses + 4 * (treesAnExample * place + orderOf(ctz(left))), wired);
  }
}

/** Returns where the verdicts lie. */
function foldFor(prefix: i32, example: i32): usize {
  foldSteps += inline.always(fold(treeOf(prefix, example), variableCount));
  return verdicts;
}

function verdictOf(prefix: i32, folded: usize): v128 {
  return v128.load(folded + VECTOR * load<i32>(prefixFacts + 12 * prefix, 4));
}

/** Adds an amount below the counter's range to the chosen lanes, and returns those that overflow. */
function addTo(counter: usize, lanes: v128, amount: u64): v128 {
  let at = counter + VECTOR * usize(ctz(amount));
  const end = counter + VECTOR * counterBits;
  let carry = i32x4.splat(0);
  for (let rest = amount >> ctz(amount); rest !== 0; rest >>= 1, at += VECTOR) {
    const digit = v128.load(at);
    const half = rest & 1 ? v128.xor(digit, lanes) : digit;
    v128.store(at, v128.xor(half, carry));
    carry = v128.bitselect(carry, digit, half);
  }
  return inline.always(ripple(at, end, carry));
}

/** The counters start so that they overflow exactly at the bound. */
function startCounters(bound: u64, prefixes: i32, lanes: v128): void {
  counterBits = 64 - i32(clz(bound));
  counterStart = ((<u64>1) << counterBits) - bound;
  for (let prefix = 0; prefix < prefixCount; prefix++) {
    const isWanted = ((prefixes >> prefix) & 1) !== 0;
    v128.store(below + VECTOR * prefix, isWanted ? lanes : i32x4.splat(0));
    for (let bit = 0; isWanted && bit < counterBits; bit++) {
      v128.store(counters + COUNTER * prefix + VECTOR * bit, i64x2.splat(-i64((counterStart >> bit) & 1)));
    }
  }
}

/**
 * Finds, under each of the prefixes, which of the lanes cost less than the bound on the first so many examples, counting
 * one side or both. Returns the prefixes that have such lanes, and stops once there are none.
 */
export function countMistakes(bound: u64, prefixes: i32, lanes: v128, side: i32, examples: i32): i32 {
  let open = bound > 0 ? existing(prefixes) : 0;
  startCounters(bound, open, lanes);
  for (let i = 0; i < examples && open !== 0; i++) {
    const example = load<i32>(sequence + 4 * i);
    const weight = load<i64>(weights + 8 * example);
    if (weight * side < 0) continue;
    const label = i32x4.splat(weight > 0 ? -1 : 0);
    const amount = u64(abs(weight));
    for (let left = open; left !== 0; ) {
      let alike = left & withSameOrder(ctz(left));
      const folded =
        i < wiredExamples
          ? load<u32>(wiredVerdicts + 4 * (treesAnExample * i + orderOf(ctz(left))))
          : inline.always(foldFor(ctz(left), example));
      for (left ^= alike; alike !== 0; alike &= alike - 1) {
        const prefix = ctz(alike);
        const wrong = v128.xor(verdictOf(prefix, folded), label);
        const over = amount >= bound ? wrong : inline.always(addTo(counters + COUNTER * prefix, wrong, amount));
        const still = v128.andnot(v128.load(below + VECTOR * prefix), over);
        v128.store(below + VECTOR * prefix, still);
        open ^= i32(!v128.any_true(still)) << prefix;
      }
    }
    foldSteps += (counterBits + 4) * popcnt(open);
  }
  return open;
}

export function lanesBelow(prefix: i32): v128 {
  return v128.load(below + VECTOR * prefix);
}

export function isBelow(prefix: i32, lane: i32): bool {
  return bitOf(below + VECTOR * prefix, lane) !== 0;
}

/** The cost of a lane that the last count left below the bound. */
export function costOf(prefix: i32, lane: i32): u64 {
  let value: u64 = 0;
  for (let bit = 0; bit < counterBits; bit++) {
    value |= u64(bitOf(counters + COUNTER * prefix + VECTOR * bit, lane)) << bit;
  }
  return value - counterStart;
}

/** Writes each lane's verdicts on all examples, one bit each, padded to whole vectors. */
export function writeVerdicts(prefix: i32, out: usize, scratch: usize): void {
  const vectors = (exampleCount + LANES - 1) / LANES;
  for (let vector = 0; vector < vectors; vector++) {
    for (let line = 0; line < LANES; line++) {
      const example = vector * LANES + line;
      v128.store(
        scratch + VECTOR * line,
        example < exampleCount ? verdictOf(prefix, foldFor(prefix, example)) : i32x4.splat(0),
      );
    }
    transpose(scratch);
    for (let lane = 0; lane < LANES; lane++) {
      v128.store(out + VECTOR * (lane * vectors + vector), v128.load(scratch + VECTOR * lane));
    }
  }
}
