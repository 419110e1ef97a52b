// After its head, a column has two lists of 16 bits a rank: its entries, and then its keys. An entry is twice the number of an example,
// plus 1 if the next key is higher. Key 0 stands for minus infinity, and any other for the value `origin + key * unit`.

@unmanaged
class Head {
  origin: f64;
  unit: f64;
  spread: f64;
}

const TOP_KEY = 0xffff;
const BYTE_VALUES: usize = 256;

/** The number of examples. */
export let count: usize = 0;
let unsortedKeys: usize = 0;
let byLowByte: usize = 0;
/** For each byte, two counters of 16 bits: of the keys that have it as their low byte, and as their high one. */
const counters = memory.data(4 * (<i32>BYTE_VALUES + 1), 4);

export function openColumns(examples: i32): void {
  count = examples;
  unsortedKeys = heap.alloc(2 * count);
  byLowByte = heap.alloc(2 * count);
}

export function headOf(column: usize): Head {
  return changetype<Head>(column);
}

export function entriesOf(column: usize): usize {
  return column + offsetof<Head>();
}

export function keysOf(column: usize): usize {
  return entriesOf(column) + 2 * count;
}

function counted(counter: usize): usize {
  const before = load<u16>(counter);
  store<u16>(counter, before + 1);
  return before;
}

/** A radix sort, a byte at a time. The keys have been counted, each under the byte after its own. */
function sortInto(entries: usize, keys: usize): void {
  const size = count;
  for (let at = counters + 4, sum = 0; at < counters + 4 * BYTE_VALUES; at += 4) {
    sum += load<i32>(at);
    store<i32>(at, sum);
  }
  for (let i: usize = 0; i < size; i++) {
    store<u16>(byLowByte + 2 * counted(counters + 4 * <usize>load<u8>(unsortedKeys + 2 * i)), 2 * i);
  }
  for (let i: usize = 0; i < size; i++) {
    const entry = <usize>load<u16>(byLowByte + 2 * i);
    const key = <usize>load<u16>(unsortedKeys + entry);
    const place: usize = 2 * counted(counters + 2 + 4 * (key >> 8));
    store<u16>(entries + place, entry);
    store<u16>(keys + place, key);
  }
  for (let at: usize = 0; at + 2 < 2 * size; at += 2) {
    store<u16>(entries + at, load<u16>(entries + at) | u16(load<u16>(keys + at) !== load<u16>(keys + at, 2)));
  }
}

/** A new column for the values, or 0 if they are all the same. Minus infinity is put `gap` below the others. */
export function rank(values: usize, spread: f64, gap: f64): usize {
  const size = count;
  let low = Infinity;
  let high = -Infinity;
  for (let i: usize = 0; i < size; i++) {
    const value = load<f64>(values + 8 * i);
    if (value < low && value > -Infinity) low = value;
    if (value > high) high = value;
  }
  const origin = low - gap;
  const unit = (high - origin) / TOP_KEY;
  memory.fill(counters, 0, 4 * (BYTE_VALUES + 1));
  let differences: usize = 0;
  for (let i: usize = 0; i < size; i++) {
    const value = load<f64>(values + 8 * i);
    const key: usize = value < low ? 0 : <usize>(<i32>((value - origin) / unit + 0.5)) & TOP_KEY;
    store<u16>(unsortedKeys + 2 * i, key);
    differences |= key ^ load<u16>(unsortedKeys);
    counted(counters + 4 + 4 * (key & 255));
    counted(counters + 6 + 4 * (key >> 8));
  }
  if (differences === 0) return 0;
  const column = heap.alloc(offsetof<Head>() + 4 * size);
  headOf(column).origin = origin;
  headOf(column).unit = unit;
  headOf(column).spread = spread;
  sortInto(entriesOf(column), keysOf(column));
  return column;
}
