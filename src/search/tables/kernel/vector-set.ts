export const VECTOR: usize = 16;
const KEY_BYTES: usize = 1024;
const FEWEST_SLOTS: u32 = 256;
const KEYS: usize = memory.data(1024, 16);

export function seedHashKeys(): void {
  let state: u32 = 1;
  for (let at: usize = 0; at < KEY_BYTES; at += 4) {
    state = state * 1664525 + 1013904223;
    store<u32>(KEYS + at, (state ^ (state >> 15)) | 0x10001);
  }
}

export function hashOf(vectors: usize, bytes: usize): u32 {
  let hash: u64 = 0;
  for (let start: usize = 0; start < bytes; start += KEY_BYTES) {
    const end = min(bytes - start, KEY_BYTES);
    let sum = i32x4.splat(0);
    for (let at: usize = 0; at < end; at += VECTOR) {
      sum = i32x4.add(sum, i32x4.dot_i16x8_s(v128.load(vectors + start + at), v128.load(KEYS + at)));
    }
    hash = (rotl<u64>(hash, 29) ^ i64x2.extract_lane(sum, 0)) * 0x1b873593cc9e2d;
    hash = (rotl<u64>(hash, 29) ^ i64x2.extract_lane(sum, 1)) * 0x1b873593cc9e2d;
  }
  return u32(hash >> 32) ^ u32(hash >> 11);
}

export function areEqual(a: usize, b: usize, bytes: usize): bool {
  let difference = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    difference = v128.or(difference, v128.xor(v128.load(a + at), v128.load(b + at)));
  }
  return !v128.any_true(difference);
}

/** Numbers distinct bit strings of one length. A hash only finds the place: equality is always checked in full. */
export class VectorSet {
  count: i32 = 0;
  bytes: usize;
  data: usize;
  hashes: usize;
  /** Pairs of a hash and a member's number plus one. */
  slots: usize;
  slotMask: u32 = FEWEST_SLOTS - 1;
  /** Only so many members have their string here. `recall` makes that of a later one again. */
  held: i32;
  recall: (member: i32) => usize;

  constructor(bytes: usize, capacity: i32, held: i32 = capacity, recall: (member: i32) => usize = () => 0) {
    this.bytes = bytes;
    this.held = held;
    this.recall = recall;
    this.data = heap.alloc(bytes * (held + 1));
    this.hashes = heap.alloc(4 * capacity);
    this.slots = heap.alloc(8 * max(FEWEST_SLOTS, 2 << (32 - clz(capacity))));
    memory.fill(this.slots, 0, 8 * FEWEST_SLOTS);
  }

  at(member: i32): usize {
    return member < this.held ? this.data + this.bytes * member : this.recall(member);
  }

  /** Where to write a string before calling `intern`. */
  draft(): usize {
    return this.data + this.bytes * min(this.count, this.held);
  }

  /** The number of the draft: `count - 1` after the call if it is new. The caller keeps within the capacity. */
  intern(): i32 {
    const draft = this.draft();
    const bytes = this.bytes;
    const hash = inline.always(hashOf(draft, bytes));
    for (let slot = hash & this.slotMask; ; slot = (slot + 1) & this.slotMask) {
      const member = load<i32>(this.slots + 8 * slot, 4) - 1;
      if (member < 0) break;
      if (load<u32>(this.slots + 8 * slot) === hash && areEqual(this.at(member), draft, this.bytes)) return member;
    }
    store<u32>(this.hashes + 4 * this.count, hash);
    this.place(this.count++);
    if (u32(2 * this.count) > this.slotMask) this.resize(2 * this.slotMask + 1);
    return this.count - 1;
  }

  /** Forgets all members from `count` on. */
  truncate(count: i32): void {
    // The newest member lies on no other's way to its slot.
    for (; this.count > count; this.count--) {
      let slot = load<u32>(this.hashes + 4 * (this.count - 1)) & this.slotMask;
      while (load<i32>(this.slots + 8 * slot, 4) !== this.count) slot = (slot + 1) & this.slotMask;
      store<i64>(this.slots + 8 * slot, 0);
    }
  }

  private resize(slotMask: u32): void {
    this.slotMask = slotMask;
    memory.fill(this.slots, 0, 8 * (slotMask + 1));
    for (let member = 0; member < this.count; member++) this.place(member);
  }

  private place(member: i32): void {
    const hash = load<u32>(this.hashes + 4 * member);
    let slot = hash & this.slotMask;
    while (load<i32>(this.slots + 8 * slot, 4) !== 0) slot = (slot + 1) & this.slotMask;
    store<u32>(this.slots + 8 * slot, hash);
    store<i32>(this.slots + 8 * slot, member + 1, 4);
  }
}
