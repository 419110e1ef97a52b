// The folds of different roots have most parts in common: an atom of a plan holds for few objects, and in the other
// rows a root with it takes the same rung as many others, or a constant. A circuit has one gate for each distinct part.
import { countSteps } from "./tally";
import { VECTOR } from "./vector-set";

// A gate is these four integers, and then the addresses of its inputs.
const VARIABLES: usize = 0;
const INPUT_COUNT: usize = 4;
const VERDICTS: usize = 8;
const NEXT_IN_SLOT: usize = 12;
const INPUTS: usize = 16;
const MOST_VARIABLES: usize = 3;
const SLOTS: u32 = 1 << 14;

let room: usize = 0;
let gates: usize = 0;
export let gatesEnd: usize = 0;
/** Each gate's verdicts, as a fold gives them. The first two vectors are constants. */
let values: usize = 0;
let valuesEnd: usize = 0;
/** For each vector of `values`, the last draft that took it as an input. */
let takers: usize = 0;
let draftCount: i32 = 0;
/** One gate for each level of a tree, while its inputs are gathered. */
let drafts: usize = 0;
let slots: usize = 0;
/** Where the tree is being read. */
let cursor: usize = 0;
export let isFull = false;

export function constantAt(truth: bool): usize {
  return truth ? values + VECTOR : values;
}

/** Takes about so many bytes, for trees whose nodes have at most so many parts. */
export function openCircuit(bytes: usize, mostParts: i32): void {
  room = VECTOR * (bytes / 36);
  gates = heap.alloc(room);
  values = heap.alloc(room + 2 * VECTOR);
  takers = heap.alloc(room / 4 + 8);
  drafts = heap.alloc(MOST_VARIABLES * (INPUTS + 4 * mostParts));
  slots = heap.alloc(4 * SLOTS);
  v128.store(constantAt(false), i32x4.splat(0));
  v128.store(constantAt(true), i32x4.splat(-1));
}

export function clearCircuit(): void {
  gatesEnd = gates;
  valuesEnd = values + 2 * VECTOR;
  draftCount = 0;
  isFull = false;
}

/** The trees that follow share no gates with those before, and so run without them. */
export function startPart(): void {
  memory.fill(slots, 0, 4 * SLOTS);
}

function takerOf(verdicts: usize): usize {
  return takers + (verdicts - values) / 4;
}

function areAlike(gate: usize, draft: usize, bytes: usize): bool {
  if (load<u64>(gate) !== load<u64>(draft)) return false;
  for (let at = INPUTS; at < bytes; at += 4) if (load<u32>(gate + at) !== load<u32>(draft + at)) return false;
  return true;
}

/** Returns where the verdicts of the draft's gate lie. Its inputs go up to `end`. */
function intern(draft: usize, end: usize, variables: i32): usize {
  const bytes = end - draft;
  store<i32>(draft, variables, VARIABLES);
  store<i32>(draft, (bytes - INPUTS) / 4, INPUT_COUNT);
  let hash: u32 = 0;
  for (let at = draft + INPUTS; at < end; at += 4) hash = (rotl<u32>(hash, 5) + load<u32>(at)) * 0x9e3779b1;
  const slot = slots + 4 * (hash >> clz(SLOTS - 1));
  for (let gate = load<u32>(slot); gate !== 0; gate = load<u32>(gate, NEXT_IN_SLOT)) {
    if (areAlike(gate, draft, bytes)) return load<u32>(gate, VERDICTS);
  }
  const verdicts = valuesEnd;
  const verdictBytes = VECTOR << variables;
  isFull = isFull || gatesEnd + bytes > gates + room || verdicts + verdictBytes > values + room;
  if (isFull) return values;
  store<u32>(draft, verdicts, VERDICTS);
  store<u32>(draft, load<u32>(slot), NEXT_IN_SLOT);
  for (let at: usize = 0; at < bytes; at += 4) store<u32>(gatesEnd + at, load<u32>(draft + at));
  store<u32>(slot, gatesEnd);
  store<i32>(takerOf(verdicts), 0);
  gatesEnd += bytes;
  valuesEnd += verdictBytes;
  return verdicts;
}

/** The constants come last, so that gates do not depend on how the rows are numbered. */
function gateOfRows(rowAddresses: usize, draft: usize): usize {
  const rows = cursor + 4;
  cursor = rows + 4 * load<u32>(cursor);
  let end = draft + INPUTS;
  let constants = 0;
  for (let row = rows; row < cursor; row += 4) {
    const input = load<u32>(rowAddresses + load<u32>(row));
    const constant = i32(input === constantAt(false)) | (i32(input === constantAt(true)) << 1);
    store<u32>(end, input);
    end += constant === 0 ? 4 : 0;
    constants |= constant;
  }
  for (; constants !== 0; constants &= constants - 1, end += 4) store<u32>(end, constantAt(ctz(constants) === 1));
  return intern(draft, end, 1);
}

function gateOfTree(rowAddresses: usize, variables: i32, draft: usize): usize {
  if (variables === 1) return gateOfRows(rowAddresses, draft);
  const taker = ++draftCount;
  let end = draft + INPUTS;
  const parts = load<i32>(cursor);
  cursor += 4;
  for (let part = 0; part < parts; part++) {
    const input = gateOfTree(rowAddresses, variables - 1, end);
    if (load<i32>(takerOf(input)) === taker) continue;
    store<i32>(takerOf(input), taker);
    store<u32>(end, input);
    end += 4;
  }
  return intern(draft, end, variables);
}

/** Returns where the verdicts of a fold of this tree will lie. That means nothing once the circuit is full. */
export function addTree(tree: usize, variables: i32, rowAddresses: usize): usize {
  cursor = tree;
  const verdicts = gateOfTree(rowAddresses, variables, drafts);
  countSteps(i32(cursor - tree));
  return verdicts;
}

/** Inlined with a constant `takesTwo`. Folds one or two of the verdicts of each input, from `offset` on. */
function gather(first: usize, end: usize, offset: usize, takesTwo: bool, some: usize, all: usize): void {
  let someFirst = i32x4.splat(0);
  let someSecond = someFirst;
  let allFirst = i32x4.splat(-1);
  let allSecond = allFirst;
  for (let at = first; at < end; at += 4) {
    const input = load<u32>(at) + offset;
    const verdict = v128.load(input);
    someFirst = v128.or(someFirst, verdict);
    allFirst = v128.and(allFirst, verdict);
    if (!takesTwo) continue;
    const second = v128.load(input, 16);
    someSecond = v128.or(someSecond, second);
    allSecond = v128.and(allSecond, second);
  }
  v128.store(some, someFirst);
  v128.store(all, allFirst);
  if (!takesTwo) return;
  v128.store(some, someSecond, 16);
  v128.store(all, allSecond, 16);
}

export function runGates(first: usize, end: usize): void {
  for (let gate = first; gate < end; ) {
    const half = VECTOR << (load<i32>(gate, VARIABLES) - 1);
    const out = load<u32>(gate, VERDICTS);
    const inputs = gate + INPUTS;
    gate = inputs + 4 * load<u32>(gate, INPUT_COUNT);
    if (half === VECTOR) inline.always(gather(inputs, gate, 0, false, out, out + VECTOR));
    else
      for (let at: usize = 0; at < half; at += 2 * VECTOR)
        inline.always(gather(inputs, gate, at, true, out + at, out + half + at));
  }
  countSteps(i32(end - first) / 8);
}
