// Finds out which of many operands complete some open root to a formula below the bound. Hardly any does, and the short
// traces mostly suffice to show it, so an operand's table is made for those alone and is never stored.
import { ATOM, LANES } from "../opcodes";
import { BOTH_SIDES, countMistakes } from "./batch";
import { lanesBelow } from "./counters";
import { leadsItsHead } from "./heads";
import { openLadder, raise } from "./ladder";
import { bitOf } from "./lanes";
import { blockStart, tableBytes } from "./layout";
import { clearRoots, openOpenRoots, prefixesOf, rootCount, rootViews, viewOf } from "./open-roots";
import { bound } from "./queue";
import { tableFrom } from "./store";
import { countSteps } from "./tally";
import { Codes, encode, LASTING, MOST_CODES, NOW, VIEWS } from "./views";
import { expectBatches, runWired, unwire, useRoot } from "./wiring";

/** For each view, the first operand whose code is not tried yet. */
const unsettled: usize = memory.data(4 * VIEWS);
const drafts: usize = memory.data(4 * VIEWS);
const laneBits: usize = memory.data(16, 16);

/** Four integers an operand: operator, left and right operand, and the views in which it may still pass. */
export let proposals: usize = 0;
export let proposalCount: i32 = 0;
/** For each operand and view, the number of its code. */
let codeNumbers: usize = 0;
/** One bit for each code of a view: whether it passes. */
let passing: usize = 0;
let codes = changetype<StaticArray<Codes>>(0);
/** Two integers a root: the prefixes under which it passed an operand in the last pass, and in this one. */
let rootPrefixes: usize = 0;

export function openSieve(capacity: i32, roots: i32, codeBytes: usize): void {
  openOpenRoots(roots, codeBytes / 2);
  rootPrefixes = heap.alloc(8 * roots);
  proposals = heap.alloc(16 * capacity);
  codeNumbers = heap.alloc(4 * VIEWS * capacity);
  passing = heap.alloc(MOST_CODES / 8);
  codes = new StaticArray<Codes>(VIEWS);
  for (let view = 0; view < VIEWS; view++) codes[view] = new Codes(view, view < LASTING ? codeBytes / 4 : codeBytes);
  openLadder();
}

export function dropRoots(goesOn: bool): void {
  clearRoots(goesOn);
  unwire();
}

/** Under the code of an atom, the operand is the left body itself. */
export function propose(op: i32, left: i32, right: i32): i32 {
  v128.store(proposals + 16 * proposalCount, i32x4(op, left, right, 0));
  return proposalCount++;
}

export function dropProposals(): void {
  proposalCount = 0;
}

/** Under a Boolean root, only the leader of a head is tried. */
function viewsOfStored(body: i32): i32 {
  return leadsItsHead(body) ? rootViews : rootViews & ~(1 << NOW);
}

/** Lets the operands try the present roots, except the stored ones after `lastBody`. Returns how many views are open. */
export function reconsider(lastBody: i32): i32 {
  for (let at = proposals; at < proposals + 16 * proposalCount; at += 16) {
    const body = load<i32>(at, 4);
    store<i32>(at, load<i32>(at) !== ATOM ? rootViews : body > lastBody ? 0 : viewsOfStored(body), 12);
  }
  for (let root = 0; root < rootCount; root++) store<i32>(rootPrefixes + 8 * root, prefixesOf(root), 4);
  return openViews();
}

function openViews(): i32 {
  let count = 0;
  for (let i = 0; i < proposalCount; i++) count += popcnt(load<i32>(proposals + 16 * i, 12));
  return count;
}

/** Those of the lanes in the ladder that some root takes below the bound. */
function passingLanes(view: i32, count: i32, examples: i32): v128 {
  memory.fill(laneBits, 0, 16);
  for (let lane = 0; lane < count; lane++) store<u8>(laneBits + (lane >> 3), <i32>0xff >> (7 - (lane & 7)));
  const lanes = v128.load(laneBits);
  let passed = i32x4.splat(0);
  runWired(view, examples);
  for (let root = 0; root < rootCount; root++) {
    const at = rootPrefixes + 8 * root;
    if (viewOf(root) !== view || load<i32>(at) === 0) continue;
    useRoot(root);
    let prefixes = countMistakes(u64(bound), load<i32>(at), lanes, BOTH_SIDES, examples);
    store<i32>(at, load<i32>(at, 4) | prefixes, 4);
    for (; prefixes !== 0; prefixes &= prefixes - 1) passed = v128.or(passed, lanesBelow(ctz(prefixes)));
  }
  return passed;
}

/** Tries the codes of a view, takes the view from the operands whose code fails, and forgets the codes. */
function settle(view: i32, first: i32, end: i32, examples: i32): void {
  const seen = codes[view];
  expectBatches(view, (seen.distinct.count + LANES - 1) / LANES, examples);
  for (let code = 0; code < seen.distinct.count; code += LANES) {
    const count = min(LANES, seen.distinct.count - code);
    raise(view, seen.firstBlock, seen.distinct.at(code), seen.distinct.bytes, count);
    v128.store(passing + (code >> 3), passingLanes(view, count, examples));
  }
  for (let i = first; i < end; i++) {
    const views = load<i32>(proposals + 16 * i, 12);
    if ((views >> view) & 1 && bitOf(passing, load<i32>(codeNumbers + 4 * (VIEWS * i + view))) === 0) {
      store<i32>(proposals + 16 * i, views ^ (1 << view), 12);
    }
  }
  seen.start(seen.firstBlock);
}

function encodeProposal(proposal: usize, firstBlock: i32): void {
  for (let view = 0; view < VIEWS; view++) store<u32>(drafts + 4 * view, codes[view].distinct.draft());
  const f = tableFrom(load<i32>(proposal, 4), firstBlock);
  encode(load<i32>(proposal), f, tableFrom(load<i32>(proposal, 8), firstBlock), firstBlock, drafts);
}

/** One pass, on the first examples, whose rows lie in the blocks from `firstBlock` on. Returns as `reconsider` does. */
export function sift(firstBlock: i32, examples: i32): i32 {
  const vectors = i32(tableBytes - blockStart(firstBlock)) >> 4;
  for (let at = rootPrefixes; at < rootPrefixes + 8 * rootCount; at += 8) store<u64>(at, load<u32>(at, 4));
  memory.fill(unsettled, 0, 4 * VIEWS);
  for (let view = 0; view < VIEWS; view++) codes[view].start(firstBlock);
  for (let i = 0; i < proposalCount; i++) {
    let views = load<i32>(proposals + 16 * i, 12);
    if (views === 0) continue;
    encodeProposal(proposals + 16 * i, firstBlock);
    countSteps(100 + vectors * (1 + popcnt(views >> LASTING)));
    for (; views !== 0; views &= views - 1) {
      const view = ctz(views);
      store<i32>(codeNumbers + 4 * (VIEWS * i + view), codes[view].distinct.intern());
      if (!codes[view].isFull()) continue;
      settle(view, load<i32>(unsettled + 4 * view), i + 1, examples);
      store<i32>(unsettled + 4 * view, i + 1);
    }
  }
  for (let view = 0; view < VIEWS; view++) settle(view, load<i32>(unsettled + 4 * view), proposalCount, examples);
  return openViews();
}
