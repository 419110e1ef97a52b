// The bodies built so far, one for each distinct table, numbered in order of size. Only the first ones keep their
// table; that of a later one is made again from its recipe when it is needed.
import { AND, ATOM, IFF, NOT, SINCE } from "../opcodes";
import { tableBytes } from "./layout";
import { apply } from "./operators";
import { isIdle, overlapOf, swapped } from "./overlap";
import { VectorSet } from "./vector-set";

export const TRUE_BODY = 0;

let tables = changetype<VectorSet>(0);
/** Four integers a body: operator, left operand or atom, right operand, variables used. */
export let recipes: usize = 0;
export let scratchTable: usize = 0;
export let unaryOps: usize = 0;
export let unaryCount: i32 = 0;
/** One bit for each binary operator in the language. */
let binaryOps: i32 = 0;
let canNegate = false;
/** A byte for each partner of the present body. */
let overlaps: usize = 0;
/** How many tables were computed, for counting work. */
export let tablesBuilt: f64 = 0;
/** The tables that were last made again. Three integers for each: its body, its first block, and its last use. */
let spareTables: usize = 0;
let spareUses: usize = 0;
let spareCount: i32 = 0;
let clock: i64 = 0;

/** A table from `tableOf` stays valid while bodies with fewer than `spares` operators in all are made again. */
export function openStore(capacity: i32, held: i32, spares: i32): void {
  tables = new VectorSet(tableBytes, capacity, held, (body) => tableFrom(body, 0));
  spareTables = heap.alloc(tableBytes * spares);
  scratchTable = heap.alloc(tableBytes);
  spareUses = heap.alloc(16 * spares);
  spareCount = spares;
  memory.fill(spareUses, 0, 16 * spares);
  recipes = heap.alloc(16 * capacity);
  overlaps = heap.alloc(capacity);
  tablesBuilt = 0;
}

export function useOperators(unaries: usize, count: i32, binaries: i32): void {
  unaryOps = unaries;
  unaryCount = count;
  binaryOps = binaries;
  canNegate = count > 0 && load<i32>(unaries) === NOT;
}

/** The spare that has the body's table, or else the one that was unused for longest. */
function spareFor(body: i32): i32 {
  let oldest = 0;
  for (let spare = 0; spare < spareCount; spare++) {
    if (load<i32>(spareUses + 16 * spare) === body) return spare;
    if (load<i64>(spareUses + 16 * spare, 8) < load<i64>(spareUses + 16 * oldest, 8)) oldest = spare;
  }
  return oldest;
}

/** A body's table, of which only the blocks from this one on are needed. */
export function tableFrom(body: i32, firstBlock: i32): usize {
  if (body < tables.held) return tables.at(body);
  let spare = spareFor(body);
  if (load<i32>(spareUses + 16 * spare) !== body || load<i32>(spareUses + 16 * spare, 4) > firstBlock) {
    const recipe = recipes + 16 * body;
    const f = tableFrom(load<i32>(recipe, 4), firstBlock);
    const g = tableFrom(load<i32>(recipe, 8), firstBlock);
    spare = spareFor(body);
    apply(load<i32>(recipe), f, g, spareTables + tableBytes * spare, firstBlock);
    store<i32>(spareUses + 16 * spare, body);
    store<i32>(spareUses + 16 * spare, firstBlock, 4);
  }
  store<i64>(spareUses + 16 * spare, ++clock, 8);
  return spareTables + tableBytes * spare;
}

export function dropTables(keptBodies: i32): void {
  tables.truncate(keptBodies);
  for (let at = spareUses; at < spareUses + 16 * spareCount; at += 16) {
    if (load<i32>(at) >= keptBodies) v128.store(at, i32x4.splat(0));
  }
}

export function variablesOf(body: i32): i32 {
  return load<i32>(recipes + 16 * body, 12);
}

export function tableOf(body: i32): usize {
  return tables.at(body);
}

export function bodyCount(): i32 {
  return tables.count;
}

export function has(op: i32): bool {
  return (binaryOps & (1 << op)) !== 0;
}

function keepDraft(op: i32, left: i32, right: i32, variables: i32): i32 {
  const fresh = tables.count;
  const body = tables.intern();
  if (body === fresh) v128.store(recipes + 16 * body, i32x4(op, left, right, variables));
  return body;
}

export function draftTable(): usize {
  return tables.draft();
}

/** Takes the table written at `draftTable()` as that of an atom, and returns its body. */
export function addAtom(atom: i32, variables: i32): i32 {
  tablesBuilt += 2;
  return keepDraft(ATOM, atom, 0, variables);
}

/** Returns the body, which is an older one if the table is not new. */
export function add(op: i32, left: i32, right: i32): i32 {
  apply(op, tables.at(left), tables.at(right), tables.draft());
  tablesBuilt++;
  return keepDraft(op, left, right, variablesOf(left) | variablesOf(right));
}

type Visit = (op: i32, left: i32, right: i32) => i32;

export function forEachUnary(body: i32, visit: Visit): void {
  for (let i = 0; i < unaryCount; i++) visit(load<i32>(unaryOps + 4 * i), body, body);
}

/** Joins a body with each partner, by each binary operator, in both orders where the order matters. */
export function forEachBinary(body: i32, firstPartner: i32, endPartner: i32, visit: Visit): void {
  for (let partner = firstPartner; partner < endPartner; partner++) {
    store<u8>(overlaps + partner, overlapOf(tables.at(partner), tables.at(body)));
  }
  for (let op = AND; op <= SINCE; op++) {
    if (!has(op)) continue;
    const commutes = op < AND + 2 || op === IFF;
    for (let partner = firstPartner; partner < endPartner; partner++) {
      const overlap = load<u8>(overlaps + partner);
      if (!isIdle(op, overlap, canNegate)) visit(op, partner, body);
      if (!commutes && !isIdle(op, swapped(overlap), canNegate)) visit(op, body, partner);
    }
  }
}
