// For `&` and for `|`, the pure literals that remove more examples than any other that is no larger.
import { NODE_RANGE, PURE_FIELDS } from "../kernel-limits";

const ENTRY: usize = 4 * PURE_FIELDS;
const LIST: usize = ENTRY * (NODE_RANGE + 1);
/** Two lists, each by size. An entry is: examples removed, literal and size. A 0 ends a list. */
export const purest: usize = memory.data(2 * 4 * PURE_FIELDS * (NODE_RANGE + 1), 16);

export function clearPurest(): void {
  store<i32>(purest, 0);
  store<i32>(purest + LIST, 0);
}

/** The most examples that a literal of at most this size removes. */
export function mostRemoved(side: i32, size: i32): i32 {
  let most = 0;
  for (let at = purest + LIST * side; load<i32>(at) > 0 && load<i32>(at, 8) <= size; at += ENTRY) most = load<i32>(at);
  return most;
}

/** Of equals, the earlier stays. */
export function notePure(side: i32, removed: i32, literal: i32, size: i32): void {
  if (size >= NODE_RANGE || removed <= mostRemoved(side, size)) return;
  let place = purest + LIST * side;
  while (load<i32>(place) > 0 && load<i32>(place, 8) < size) place += ENTRY;
  let better = place;
  while (load<i32>(better) > 0 && load<i32>(better) <= removed) better += ENTRY;
  let end = better;
  while (load<i32>(end) > 0) end += ENTRY;
  memory.copy(place + ENTRY, better, end + 4 - better);
  store<i32>(place, removed);
  store<i32>(place, literal, 4);
  store<i32>(place, size, 8);
}
