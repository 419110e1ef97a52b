import { sum } from "../arithmetic.ts";
import type { Confusion } from "../result/result.ts";
import { percent } from "./figures.ts";
import { fits, wrap } from "./lines.ts";
import { formatTable } from "./table.ts";

/** Heads a matrix: its rows, and its columns. */
export const CORNER = "actual \\ predicted";

/** For many labels, whose matrix is mostly zeros: what became of each true label. */
function asList({ labels, counts }: Confusion): string {
  const lineOf = (row: readonly number[], actual: number): string[] => {
    const mistakes = row.flatMap((count, given) =>
      count > 0 && given !== actual ? `${count} as ${labels[given]}` : [],
    );
    const line = `${labels[actual]}: ${[`${row[actual]} of ${sum(row)} right`, ...mistakes].join(", ")}`;
    return sum(row) > 0 ? wrap(line) : [];
  };
  return counts.flatMap(lineOf).join("\n");
}

/** One row for each true label that occurs and one column for each given label, then the accuracy. */
export function formatConfusion(confusion: Confusion): string {
  const { labels, counts, accuracy } = confusion;
  const rows = labels.flatMap((label, row) => (sum(counts[row]) > 0 ? [[label, ...counts[row].map(String)]] : []));
  const right = sum(counts.map((row, i) => row[i]));
  const table = formatTable([[CORNER, ...labels], ...rows]);
  const balanced = percent(confusion.balancedAccuracy);
  const total = `accuracy ${percent(accuracy)} (${right} of ${sum(counts.map(sum))})${balanced === percent(accuracy) ? "" : `, balanced ${balanced}`}`;
  return `${fits(table) ? table : asList(confusion)}\n${total}`;
}
