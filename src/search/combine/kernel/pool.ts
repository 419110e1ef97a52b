// The pool of features: distinct verdict vectors, with one bit for each example.
import { seedHashKeys, VectorSet } from "../../tables/kernel/vector-set";
import { LANES } from "../../tables/opcodes";

export let vectors = changetype<VectorSet>(0);
/** Two integers for each feature: its nodes, and the `X` operators in front of them. */
let sizes: usize = 0;
/** Two more: the source that can spell it out, and its number there. */
let origins: usize = 0;
let capacity: i32 = 0;

export function openPool(bytes: usize, mostFeatures: i32): void {
  seedHashKeys();
  capacity = mostFeatures;
  sizes = heap.alloc(8 * capacity);
  origins = heap.alloc(8 * capacity);
  // The last block is transposed whole.
  vectors = new VectorSet(bytes, capacity + LANES);
}

export function featureCount(): i32 {
  return vectors.count;
}

export function nodesOf(feature: i32): i32 {
  return load<i32>(sizes + 8 * feature);
}

export function shiftOf(feature: i32): i32 {
  return load<i32>(sizes + 8 * feature, 4);
}

export function sourceOf(feature: i32): i32 {
  return load<i32>(origins + 8 * feature);
}

export function numberOf(feature: i32): i32 {
  return load<i32>(origins + 8 * feature, 4);
}

/** Takes the feature whose verdicts are in the draft, if they are new or it is smaller. A full pool takes no more. */
export function addDraft(nodes: i32, shift: i32, source: i32, number: i32): void {
  const count = vectors.count;
  if (count === capacity) return;
  const feature = vectors.intern();
  const size = sizes + 8 * feature;
  // Shifts are shared among neighbours, so they count half.
  if (feature < count && 2 * nodes + shift >= 2 * load<i32>(size) + load<i32>(size, 4)) return;
  store<i32>(size, nodes);
  store<i32>(size, shift, 4);
  store<i32>(origins + 8 * feature, source);
  store<i32>(origins + 8 * feature, number, 4);
}

/** Takes features with consecutive numbers and one shift. Their vectors lie in a row, and so do their nodes. */
export function addAll(given: usize, nodes: usize, count: i32, shift: i32, source: i32, firstNumber: i32): void {
  const bytes = vectors.bytes;
  for (let i = 0; i < count; i++) {
    const draft = vectors.draft();
    for (let at: usize = 0; at < bytes; at += 16) v128.store(draft + at, v128.load(given + bytes * i + at));
    addDraft(load<i32>(nodes + 4 * i), shift, source, firstNumber + i);
  }
}
