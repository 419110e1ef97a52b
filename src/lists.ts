// Helpers on lists of any kind of item.
import { cached } from "./cached.ts";

/** Every way to take one item from each list, the last fastest. */
export function combinations<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  return lists.reduce((all: Item[][], list) => all.flatMap((some) => list.map((item) => [...some, item])), [[]]);
}

/** The items of each key, in the order in which the keys first occur. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The items that no other beats in both size and cost, the smallest first. Of equals, the earliest. */
export function paretoFront<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  costOf: (item: Item) => number,
): Item[] {
  const front: Item[] = [];
  let least = Infinity;
  for (const item of items.toSorted((a, b) => sizeOf(a) - sizeOf(b) || costOf(a) - costOf(b))) {
    if (costOf(item) < least) {
      front.push(item);
      least = costOf(item);
    }
  }
  return front;
}

export function valuesAt(values: ArrayLike<number>, places: Int32Array): Float64Array {
  const some = new Float64Array(places.length);
  for (let i = 0; i < some.length; i++) some[i] = values[places[i]];
  return some;
}
