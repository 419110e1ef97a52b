// Going through the fillings of one size: its operators are shared out, and the parts are combined.

/** Every way to share out `size` operators among the holes, the most even first. */
export function splitsOf(size: number, holes: number): number[][] {
  if (holes === 1) return [[size]];
  return Array.from({ length: size + 1 }, (_, first) =>
    splitsOf(size - first, holes - 1).map((rest) => [first, ...rest]),
  )
    .flat()
    .sort((a, b) => Math.max(...a) - Math.max(...b));
}

/** One item from each list, in every way. A list is made anew each time that it is gone through. */
export function* product<Item>(lists: readonly (() => Iterable<Item>)[]): Generator<Item[]> {
  if (lists.length === 0) yield [];
  else for (const item of lists[0]()) for (const rest of product(lists.slice(1))) yield [item, ...rest];
}
