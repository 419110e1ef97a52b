import type { Trace } from "../../logic/trace.ts";
import type { Layout } from "./layout.ts";

const WORDS_A_VECTOR = 4;

/** Marks in a table one position of each row, if the row has it. */
export function markPositions(
  { rows, places, blockStarts }: Layout,
  positionIn: (trace: Trace) => number | undefined,
  table: Int32Array,
): void {
  table.fill(0);
  for (const [row, { trace }] of rows.rows.entries()) {
    const [position = trace.length, word] = [positionIn(trace), places[row] >> 5];
    if (position >= trace.length) continue;
    table[blockStarts[word >> 2] / 4 + (word % WORDS_A_VECTOR) + WORDS_A_VECTOR * position] |= 1 << places[row];
  }
}

/**
 * Marks in a table where an atom changes its truth; the kernel's `fillBetweenChanges` makes that the atom's table.
 * Neighbouring rows mostly have the same timeline, and are then marked together.
 */
export function markChanges({ rows, placed, blockStarts }: Layout, atom: number, table: Int32Array): void {
  const { places, timelineIds } = placed;
  table.fill(0);
  for (let i = 0; i < places.length; ) {
    const timeline = timelineIds[i][atom];
    const word = places[i] >> 5;
    let bits = 0;
    do bits |= 1 << places[i++];
    while (i < places.length && places[i] >> 5 === word && timelineIds[i][atom] === timeline);
    if (timeline === 0) continue;
    const block = word >> 2;
    const first = blockStarts[block] / 4 + (word % WORDS_A_VECTOR);
    const end = blockStarts[block + 1] / 4;
    const changes = rows.timelines[timeline];
    for (let change = 0; change < changes.length; change++) {
      const at = first + WORDS_A_VECTOR * changes[change];
      if (at < end) table[at] ^= bits;
    }
  }
}
