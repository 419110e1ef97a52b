/** One of the 128 bits of a vector in memory. */
export function bitOf(vector: usize, lane: i32): i32 {
  return (load<i32>(vector + 4 * (lane >> 5)) >> lane) & 1;
}
