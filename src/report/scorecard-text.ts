import { countOf } from "../count.ts";
import type { Confusion, Scorecard } from "../result/result.ts";
import { meaningOf, SCORECARD_RULE } from "./assessment.ts";
import { type Detail, FULL } from "./detail.ts";
import { onBothParts, percent } from "./figures.ts";
import { fits, WIDTH, wrap } from "./lines.ts";
import { formatTable } from "./table.ts";

type Card = Pick<Scorecard, "labels" | "terms" | "base">;

/** Points stand beside the terms only while they leave them this much room. */
const LEAST_TERM_WIDTH = 70;

export function termName(index: number): string {
  return `#${index + 1}`;
}

export function signed(points: number): string {
  return points > 0 ? `+${points}` : `${points}`;
}

/** Pads all cells but the first of each row on the left, as suits numbers. */
function alignedRight(rows: readonly (readonly string[])[]): string[][] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => (column === 0 ? cell : cell.padStart(widths[column]))));
}

/** Each term and its meaning, to the right of its cells. */
function termRows({ terms }: Card, cells: readonly (readonly string[])[], detail: Detail): string[][] {
  return terms.flatMap((term, i) => {
    const room =
      WIDTH - cells[i].reduce((width, { length }, column) => width + Math.max(length, column ? 0 : 4) + 2, 0);
    const meaning = detail.termEnglish ? wrap(meaningOf(term), room - 2) : [];
    const lines = [...wrap(term.term, room, detail.mostLines), ...meaning.map((line) => `  ${line}`)];
    return lines.map((line, number) => [...cells[i].map((cell) => (number === 0 ? cell : "")), line]);
  });
}

/** A row for each label, in as many tables as the columns need. */
function pointsByLabel(rows: readonly (readonly string[])[]): string[] {
  const tableOf = (some: typeof rows): string =>
    formatTable(alignedRight(rows[0].map((_, column) => [rows[0], ...some].map((row) => row[column]))));
  const tables: (typeof rows)[] = [];
  for (const row of rows.slice(1)) {
    const last = tables.length - 1;
    if (last >= 0 && fits(tableOf([...tables[last], row]))) tables[last] = [...tables[last], row];
    else tables.push([row]);
  }
  return tables.map(tableOf);
}

/** The terms, numbered, with their points. Where labels are many, the points get a table of their own. */
export function scorecardTable(card: Card, detail = FULL): string {
  const { labels, terms, base } = card;
  const rows = [
    ["", ...labels],
    ...terms.map(({ points }, i) => [termName(i), ...labels.map((label) => signed(points[label]))]),
    ["base", ...labels.map((label) => signed(base[label]))],
  ];
  const [header, ...cells] = alignedRight(rows);
  const heading = `Scorecard: ${SCORECARD_RULE}.`;
  if (formatTable([header, cells[terms.length]]).indexOf("\n") <= WIDTH - LEAST_TERM_WIDTH) {
    return `${heading}\n${formatTable([[...header, "term"], ...termRows(card, cells, detail), cells[terms.length]])}`;
  }
  const list = formatTable(
    termRows(
      card,
      cells.map(([name]) => [name]),
      detail,
    ),
  );
  return [`${heading}\n${list}`, ...pointsByLabel(rows)].join("\n\n");
}

function accuracyLines({ train, test }: Scorecard): string[] {
  const onBoth = (name: string, of: (part: Confusion) => number): string =>
    `${name}: ${onBothParts(of(train), test && of(test))}.`;
  const isUneven = [train, test ?? train].some((part) => percent(part.accuracy) !== percent(part.balancedAccuracy));
  return [
    onBoth("Its accuracy", ({ accuracy }) => accuracy),
    ...(isUneven ? [onBoth("Its balanced accuracy", ({ balancedAccuracy }) => balancedAccuracy)] : []),
  ];
}

export function scorecardText(scorecard: Scorecard, detail = FULL): string {
  return [scorecardTable(scorecard, detail), ...accuracyLines(scorecard)].join("\n");
}

/** One line, for a scorecard that `classify` does not use. */
export function scorecardSummary(scorecard: Scorecard): string {
  return `Scorecard: ${countOf(scorecard.terms.length, "term")}, not used. ${accuracyLines(scorecard).at(-1)}`;
}
