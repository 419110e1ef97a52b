// With one vector for each row, a quantifier is a run of vector ANDs or ORs. A fold takes the variables in one order,
// and makes both choices of quantifier for each of them in the same pass.
import { VECTOR } from "./vector-set";

const innerVerdicts: usize = memory.data(16 * 4, 16);
let rowAddresses: usize = 0;

/** From now on each row's vector lies at the row's address in this list. */
export function readRowsFrom(addresses: usize): void {
  rowAddresses = addresses;
}

// A tree is the number of its parts, and then those. Innermost, a part is four times the number of a row.
// Each of these returns where its tree ends.
function foldOne(tree: usize, out: usize): usize {
  const end = tree + 4 + 4 * load<u32>(tree);
  let some = i32x4.splat(0);
  let all = i32x4.splat(-1);
  for (let at = tree + 4; at < end; at += 4) {
    const row = v128.load(load<u32>(rowAddresses + load<u32>(at)));
    some = v128.or(some, row);
    all = v128.and(all, row);
  }
  v128.store(out, some);
  v128.store(out, all, 16);
  return end;
}

function foldTwo(tree: usize, out: usize): usize {
  const addresses = rowAddresses;
  const none = i32x4.splat(0);
  const every = i32x4.splat(-1);
  let someSome = none;
  let someAll = none;
  let allSome = every;
  let allAll = every;
  let at = tree + 4;
  for (let lines = load<i32>(tree); lines > 0; lines--) {
    const end = at + 4 + 4 * load<u32>(at);
    let some = none;
    let all = every;
    for (at += 4; at + 4 < end; at += 8) {
      const first = v128.load(load<u32>(addresses + load<u32>(at)));
      const second = v128.load(load<u32>(addresses + load<u32>(at, 4)));
      some = v128.or(some, v128.or(first, second));
      all = v128.and(all, v128.and(first, second));
    }
    if (at < end) {
      const last = v128.load(load<u32>(addresses + load<u32>(at)));
      some = v128.or(some, last);
      all = v128.and(all, last);
    }
    at = end;
    someSome = v128.or(someSome, some);
    someAll = v128.or(someAll, all);
    allSome = v128.and(allSome, some);
    allAll = v128.and(allAll, all);
  }
  v128.store(out, someSome);
  v128.store(out, someAll, 16);
  v128.store(out, allSome, 32);
  v128.store(out, allAll, 48);
  return at;
}

function foldThree(tree: usize, out: usize): usize {
  for (let at = out; at < out + 4 * VECTOR; at += VECTOR) {
    v128.store(at, i32x4.splat(0));
    v128.store(at, i32x4.splat(-1), 64);
  }
  let next = tree + 4;
  for (let planes = load<i32>(tree); planes > 0; planes--) {
    next = foldTwo(next, innerVerdicts);
    for (let at: usize = 0; at < 4 * VECTOR; at += VECTOR) {
      const inner = v128.load(innerVerdicts + at);
      v128.store(out + at, v128.or(v128.load(out + at), inner));
      v128.store(out + at, v128.and(v128.load(out + at, 64), inner), 64);
    }
  }
  return next;
}

/**
 * Writes the verdicts. Bit i of their index is set if the i-th quantifier from the inside is `forall`. Returns how many
 * integers the tree has.
 */
export function fold(tree: usize, variables: i32, out: usize): u32 {
  if (variables < 2) return u32(inline.always(foldOne(tree, out)) - tree) >> 2;
  return u32((variables === 2 ? foldTwo(tree, out) : foldThree(tree, out)) - tree) >> 2;
}
