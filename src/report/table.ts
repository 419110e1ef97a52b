/** Columns padded to their widest cell. The last one is left as it is, so that long formulas can go there. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return rows
    .map((row) => row.map((cell, i) => (i === row.length - 1 ? cell : cell.padEnd(widths[i]))).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}

/** A heading, and the cell of each row. */
export type Column<Row> = readonly [heading: string, cell: (row: Row) => string | undefined];

/** A table without the columns that no row has a value for. */
export function formatColumns<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): string {
  const used = columns.filter(([, cell]) => rows.some((row) => cell(row) !== undefined));
  return formatTable([used.map(([heading]) => heading), ...rows.map((row) => used.map(([, cell]) => cell(row) ?? ""))]);
}
