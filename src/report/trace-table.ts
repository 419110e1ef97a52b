import { formatTable } from "./table.ts";

/** A heading, and the cell of each row. */
export type Column<Row> = readonly [heading: string, cell: (row: Row) => string | undefined];

/** A table without the columns that no row has a value for. */
export function formatColumns<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): string {
  const used = columns.filter(([, cell]) => rows.some((row) => cell(row) !== undefined));
  return formatTable([used.map(([heading]) => heading), ...rows.map((row) => used.map(([, cell]) => cell(row) ?? ""))]);
}

export function nameColumn<Row extends { name: string; part: string }>(rows: readonly Row[]): Column<Row> {
  const hasTest = rows.some(({ part }) => part === "test");
  return ["trace", ({ name, part }) => (hasTest ? `${part.padEnd(5)} ${name}` : name)];
}

export const ROBUSTNESS_COLUMN: Column<{ robustness?: number }> = [
  "robustness",
  ({ robustness }) => robustness?.toFixed(3).padStart(6),
];
