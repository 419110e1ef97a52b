// The columns of the table of clauses: ranking the examples, and finding the best cuts of all columns under given weights.
export { extremeSums, weigh, widestGap } from "./cuts";
export { openColumns, rank } from "./ranking";

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}
