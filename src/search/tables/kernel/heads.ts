// What a body can still achieve as an operand of the root. Quantifiers are monotone, so if `f` alone already loses too
// many positives under a prefix then so does `f & g`, and if it admits too many negatives then so does `f | g`.
import { IMPLIES, LANES, NOT, UNTIL } from "../opcodes";
import { ALL_PREFIXES, countMistakes, exampleCount, NEGATIVES, POSITIVES, sealLanes, setLane } from "./batch";
import { isBelow } from "./counters";
import { headBytes, readColumn, valid } from "./layout";
import { connect, untilHead } from "./operators";
import { bodyCount, has, TRUE_BODY, tableOf } from "./store";
import { VECTOR, VectorSet } from "./vector-set";

let heads = changetype<VectorSet>(0);
/** Three integers a head: the prefixes under which it keeps enough positives, those under which it keeps out enough
 * negatives, and the first body that has it. */
let headFacts: usize = 0;
/** Three heads a body: its own, that of its negation, and that of F of it. */
let bodyHeads: usize = 0;

export function openHeads(capacity: i32): void {
  heads = new VectorSet(headBytes, 3 * capacity);
  headFacts = heap.alloc(36 * capacity);
  bodyHeads = heap.alloc(12 * capacity);
}

function headOf(body: i32): i32 {
  return load<i32>(bodyHeads + 12 * body);
}

/** Writes the head of a Boolean operator on rated bodies. */
export function connectHeads(op: i32, left: i32, right: i32, out: usize): void {
  const f = heads.at(headOf(left));
  const g = heads.at(headOf(right));
  const truth = heads.at(headOf(TRUE_BODY));
  for (let at: usize = 0; at < headBytes; at += VECTOR) {
    v128.store(out + at, inline.always(connect(op, v128.load(f + at), v128.load(g + at), v128.load(truth + at))));
  }
}

function keepsPositives(head: i32): i32 {
  return load<i32>(headFacts + 12 * head);
}

function barsNegatives(head: i32): i32 {
  return load<i32>(headFacts + 12 * head, 4);
}

/** Under a Boolean root, one body stands for all that share its head. */
export function leadsItsHead(body: i32): bool {
  return load<i32>(headFacts + 12 * headOf(body), 8) === body;
}

// Each of these gives the prefixes under which the body is worth trying in that role.
export function asConjunct(body: i32): i32 {
  return keepsPositives(headOf(body));
}

export function asDisjunct(body: i32): i32 {
  return barsNegatives(headOf(body));
}

export function asPremise(body: i32): i32 {
  return barsNegatives(load<i32>(bodyHeads + 12 * body, 4));
}

export function asUntilGoal(body: i32): i32 {
  return asDisjunct(body) & keepsPositives(load<i32>(bodyHeads + 12 * body, 8));
}

function internDraft(): i32 {
  const fresh = heads.count;
  const head = heads.intern();
  if (head === fresh) {
    store<i64>(headFacts + 12 * head, 0);
    store<i32>(headFacts + 12 * head, -1, 8);
  }
  return head;
}

function internOwn(body: i32): i32 {
  readColumn(tableOf(body), 0, heads.draft());
  return internDraft();
}

function internNegation(body: i32): i32 {
  connectHeads(NOT, body, body, heads.draft());
  return internDraft();
}

function internEventually(body: i32): i32 {
  untilHead(valid, tableOf(body), heads.draft());
  return internDraft();
}

function rateSide(bound: f64, side: i32, first: i32, count: i32): void {
  let prefixes = countMistakes(u64(bound), ALL_PREFIXES, i32x4.splat(-1), side, exampleCount);
  for (; prefixes !== 0; prefixes &= prefixes - 1) {
    for (let lane = 0; lane < count; lane++) {
      const at = headFacts + 12 * (first + lane) + (side === POSITIVES ? 0 : 4);
      store<i32>(at, load<i32>(at) | (i32(isBelow(ctz(prefixes), lane)) << ctz(prefixes)));
    }
  }
}

/** Must see each body, in order, before it is used under a root. The batch must be empty. */
export function rateBodies(firstBody: i32, endBody: i32, bound: f64): void {
  const firstHead = heads.count;
  for (let body = firstBody; body < endBody; body++) {
    const head = internOwn(body);
    if (load<i32>(headFacts + 12 * head, 8) < 0) store<i32>(headFacts + 12 * head, body, 8);
    store<i32>(bodyHeads + 12 * body, head);
    store<i32>(bodyHeads + 12 * body, has(IMPLIES) ? internNegation(body) : head, 4);
    store<i32>(bodyHeads + 12 * body, has(UNTIL) ? internEventually(body) : head, 8);
  }
  for (let first = firstHead; first < heads.count; first += LANES) {
    const count = min(LANES, heads.count - first);
    for (let lane = 0; lane < LANES; lane++) setLane(lane, heads.at(first + min(lane, count - 1)));
    sealLanes();
    rateSide(bound, POSITIVES, first, count);
    rateSide(bound, NEGATIVES, first, count);
  }
}

export function headCount(): i32 {
  return heads.count;
}

/** Forgets the heads of the later bodies, which must all be rated, and their claims on older heads. */
export function dropHeads(keptHeads: i32, keptBodies: i32): void {
  for (let body = keptBodies; body < bodyCount(); body++) {
    if (leadsItsHead(body)) store<i32>(headFacts + 12 * headOf(body), -1, 8);
  }
  heads.truncate(keptHeads);
}
