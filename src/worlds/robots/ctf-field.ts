/** The field of capture the flag, without its outer wall. A cell is an index into this list. */
export const CELLS: readonly { readonly row: number; readonly column: number }[] = Array.from(
  { length: 100 },
  (_, index) => ({ row: 1 + Math.floor(index / 10), column: 1 + (index % 10) }),
).filter(({ row, column }) => obstacleDistance(row, column) > 0);

/** The obstacle covers rows 4 to 7 of columns 5 and 6. */
export function obstacleDistance(row: number, column: number): number {
  return Math.hypot(Math.max(4 - row, 0, row - 7), Math.max(5 - column, 0, column - 6));
}

function cellAt(row: number, column: number): number {
  return CELLS.findIndex((cell) => cell.row === row && cell.column === column);
}

export const RED_FLAG = cellAt(7, 2);
export const BLUE_FLAG = cellAt(5, 10);
export const LAST_RED_COLUMN = 5;

export function isBlueSide(cell: number): boolean {
  return CELLS[cell].column > LAST_RED_COLUMN;
}

/** For each cell, where the five actions lead: stay, up, down, left, right. A blocked move stays. */
export const MOVES: readonly (readonly number[])[] = CELLS.map(({ row, column }, here) =>
  [here, cellAt(row - 1, column), cellAt(row + 1, column), cellAt(row, column - 1), cellAt(row, column + 1)].map(
    (there) => (there < 0 ? here : there),
  ),
);

/** For each cell, the number of moves to the nearest of the targets. */
export function movesTo(targets: readonly number[]): number[] {
  const counts = new Map(targets.map((cell) => [cell, 0]));
  for (const [cell, count] of counts)
    for (const next of MOVES[cell]) if (!counts.has(next)) counts.set(next, count + 1);
  return CELLS.map((_, cell) => counts.get(cell) ?? Infinity);
}
