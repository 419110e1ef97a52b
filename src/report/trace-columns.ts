import type { Column } from "./table.ts";

export function nameColumn<Row extends { name: string; part: string }>(rows: readonly Row[]): Column<Row> {
  const hasTest = rows.some(({ part }) => part === "test");
  return ["trace", ({ name, part }) => (hasTest ? `${part.padEnd(5)} ${name}` : name)];
}

export const ROBUSTNESS_COLUMN: Column<{ robustness?: number }> = [
  "robustness",
  ({ robustness }) => robustness?.toFixed(3).padStart(6),
];
