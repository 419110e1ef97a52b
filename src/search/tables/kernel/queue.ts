// Candidates wait here until there are enough for a batch.
import { LANES } from "../opcodes";
import { BOTH_SIDES, countMistakes, exampleCount, prefixCount, sealLanes, setLane } from "./batch";
import { costOf, isBelow } from "./counters";
import { headBytes } from "./layout";
import { areEqual, hashOf } from "./vector-set";

/** Hears of a candidate below the bound, and answers with the new bound. */
declare function found(op: i32, left: i32, right: i32, prefix: i32, cost: f64, head: usize): f64;

const waitingRecipes: usize = memory.data(16 * LANES, 16);

export let bound: f64 = 0;
/** How many heads were offered, for counting work. */
export let headsTried: f64 = 0;
let waitingHeads: usize = 0;
let waiting: i32 = 0;
/** Most candidates repeat a recent head. A slot is a head, and a flag in `recentUsed`. */
let recent: usize = 0;
let recentUsed: usize = 0;
let recentMask: u32 = 0;

export function openQueue(recentSlots: u32): void {
  waitingHeads = heap.alloc(headBytes * LANES);
  recent = heap.alloc(headBytes * recentSlots);
  recentUsed = heap.alloc(recentSlots);
  recentMask = recentSlots - 1;
  headsTried = 0;
}

export function startSearch(initialBound: f64): void {
  bound = initialBound;
  waiting = 0;
  memory.fill(recentUsed, 0, recentMask + 1);
}

/** Where to write a candidate's head before calling `submit`. */
export function draftHead(): usize {
  return waitingHeads + headBytes * waiting;
}

export function submit(op: i32, left: i32, right: i32, prefixes: i32): void {
  const head = draftHead();
  const slot = inline.always(hashOf(head, headBytes)) & recentMask;
  headsTried++;
  if (load<bool>(recentUsed + slot) && inline.always(areEqual(recent + headBytes * slot, head, headBytes))) return;
  store<bool>(recentUsed + slot, true);
  for (let at: usize = 0; at < headBytes; at += 16) v128.store(recent + headBytes * slot + at, v128.load(head + at));
  v128.store(waitingRecipes + 16 * waiting, i32x4(op, left, right, prefixes));
  if (++waiting === LANES) flush();
}

/** Returns the prefixes under which some candidate is below the bound. */
function scoreWaiting(): i32 {
  let prefixes = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const source = min(lane, waiting - 1);
    setLane(lane, waitingHeads + headBytes * source);
    prefixes |= load<i32>(waitingRecipes + 16 * source, 12);
  }
  sealLanes();
  return countMistakes(u64(bound), prefixes, i32x4.splat(-1), BOTH_SIDES, exampleCount);
}

/** Reports in the order of submission, so that the first of equals does not depend on how batches fell. */
export function flush(): void {
  const lanes = waiting > 0 && scoreWaiting() !== 0 ? waiting : 0;
  for (let lane = 0; lane < lanes; lane++) {
    const recipe = waitingRecipes + 16 * lane;
    for (let prefix = 0; prefix < prefixCount; prefix++) {
      const cost = isBelow(prefix, lane) ? f64(costOf(prefix, lane)) : Infinity;
      if (cost >= bound) continue;
      const head = waitingHeads + headBytes * lane;
      bound = found(load<i32>(recipe), load<i32>(recipe, 4), load<i32>(recipe, 8), prefix, cost, head);
    }
  }
  waiting = 0;
}
