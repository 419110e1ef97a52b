// A place is an index into a tuple of objects or, if negative, `~n` for object n itself.

export type Key = number | string;

export function objectOf(place: number, tuple: readonly number[]): number {
  return place < 0 ? ~place : tuple[place];
}

/** The objects that the places stand for, as one map key. `radix` exceeds every object's number. */
export function keyOf(places: readonly number[], tuple: readonly number[], radix: number): Key {
  let key = 0;
  for (const place of places) key = key * radix + objectOf(place, tuple);
  return key <= Number.MAX_SAFE_INTEGER ? key : places.map((place) => objectOf(place, tuple)).join();
}
