// Scores 128 heads at once. Transposed, each row is one vector with a bit for each head. These fold into verdicts, whose
// costs are counted under each prefix.
import { LANES, MOST_PREFIXES } from "../opcodes";
import { addTree } from "./circuit";
import { addGroup, digitCount, LARGEST_GROUP, mistakes, startCounters, startGroup, weighMember } from "./counters";
import { fold, readRowsFrom } from "./fold";
import { blockCount, headBytes } from "./layout";
import { SQUARE, transpose } from "./transpose";
import { VECTOR } from "./vector-set";

export const BOTH_SIDES = 0;
export const POSITIVES = 1;
export const NEGATIVES = -1;
export const ALL_PREFIXES = -1;
/** The places in the sequence of a group's examples, and for each a mask that is set if it is positive. */
const group: usize = memory.data(8 * LARGEST_GROUP);
/** For each of them, where its verdicts lie, and room for those that are not wired. */
const groupVerdicts: usize = memory.data(4 * LARGEST_GROUP);
const folded: usize = memory.data(16 * 8 * LARGEST_GROUP, 16);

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

/** Returns where the verdicts lie, which is `out`. */
function foldFor(prefix: i32, example: i32, out: usize): usize {
  foldSteps += inline.always(fold(treeOf(prefix, example), variableCount, out));
  return out;
}

function verdictOffset(prefix: i32): usize {
  return VECTOR * load<i32>(prefixFacts + 12 * prefix, 4);
}

/** Finds the group's verdicts under all prefixes with the order of this one. */
function foldGroup(prefix: i32, size: i32): void {
  for (let member = 0; member < size; member++) {
    const place = load<i32>(group + 8 * member);
    const verdicts =
      place < wiredExamples
        ? load<u32>(wiredVerdicts + 4 * (treesAnExample * place + orderOf(prefix)))
        : inline.always(foldFor(prefix, load<i32>(sequence + 4 * place), folded + 8 * VECTOR * member));
    store<u32>(groupVerdicts + 4 * member, verdicts);
  }
}

/** Returns the prefixes that still have lanes below the bound. */
function countGroup(prefixes: i32, size: i32): i32 {
  let open = 0;
  for (let left = prefixes; left !== 0; ) {
    let alike = left & withSameOrder(ctz(left));
    inline.always(foldGroup(ctz(left), size));
    for (left ^= alike; alike !== 0; alike &= alike - 1) {
      const offset = verdictOffset(ctz(alike));
      for (let member = 0; member < size; member++) {
        const verdict = v128.load(load<u32>(groupVerdicts + 4 * member) + offset);
        v128.store(mistakes + VECTOR * member, v128.xor(verdict, v128.load32_splat(group + 8 * member, 4)));
      }
      open |= i32(inline.always(addGroup(ctz(alike)))) << ctz(alike);
    }
  }
  return open;
}

/**
 * Finds, under each of the prefixes, which of the lanes cost less than the bound on the first so many examples, counting
 * one side or both. Returns the prefixes that have such lanes, and stops once there are none.
 */
export function countMistakes(bound: u64, prefixes: i32, lanes: v128, side: i32, examples: i32): i32 {
  let open = bound > 0 ? existing(prefixes) : 0;
  startCounters(bound, prefixCount, open, lanes);
  // A lane seldom reaches the bound before half as much again is counted. After that, small groups let it stop soon.
  for (let place = 0, wanted = bound + bound / 2; place < examples && open !== 0; wanted = bound / 3 + 1) {
    let size = 0;
    startGroup();
    for (let total: u64 = 0; place < examples && size < LARGEST_GROUP && total < wanted; place++) {
      const weight = load<i64>(weights + 8 * load<i32>(sequence + 4 * place));
      if (weight * side < 0) continue;
      const amount = min(u64(abs(weight)), bound);
      store<i32>(group + 8 * size, place);
      store<i32>(group + 8 * size, weight > 0 ? -1 : 0, 4);
      inline.always(weighMember(size++, amount));
      total += amount;
    }
    const before = open;
    open = countGroup(open, size);
    foldSteps += (size * (digitCount + 4) * (popcnt(before) + popcnt(open))) / 2;
  }
  return open;
}

/** Writes each lane's verdicts on all examples, one bit each, padded to whole vectors. */
export function writeVerdicts(prefix: i32, out: usize, scratch: usize): void {
  const vectors = (exampleCount + LANES - 1) / LANES;
  for (let vector = 0; vector < vectors; vector++) {
    for (let line = 0; line < LANES; line++) {
      const example = vector * LANES + line;
      v128.store(
        scratch + VECTOR * line,
        example < exampleCount ? v128.load(foldFor(prefix, example, folded) + verdictOffset(prefix)) : i32x4.splat(0),
      );
    }
    transpose(scratch);
    for (let lane = 0; lane < LANES; lane++) {
      v128.store(out + VECTOR * (lane * vectors + vector), v128.load(scratch + VECTOR * lane));
    }
  }
}
