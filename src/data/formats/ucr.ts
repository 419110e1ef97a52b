import { isUsualFor } from "../signals/roles.ts";
import type { Table } from "../signals/table.ts";
import { filledLines } from "./line-blocks.ts";
import { addSeries, MISSING, seriesValue } from "./series.ts";

/** A title, a note or a header: it has words, and no more numbers than words. A missing value is neither. */
function isHeading(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => !MISSING.test(cell));
  const words = filled.filter((cell) => Number.isNaN(Number(cell)));
  return isUsualFor("label", cells[0]) || (words.length > 0 && 2 * words.length >= filled.length);
}

/** The UCR archive: a line is a label and the values of one signal. Its editions have tabs, commas or spaces. */
export function read(file: string, table: Table): void {
  const firstRow = table.length;
  for (const [text, line] of filledLines(file)) {
    if (text.startsWith("#")) continue;
    const delimiter = ["\t", ";", ","].find((each) => text.includes(each));
    const withPoints = delimiter === "," ? text : text.replaceAll(",", ".");
    const cells = withPoints.replaceAll('"', "");
    const [label, ...values] = delimiter ? cells.split(delimiter) : cells.trim().split(/ +/);
    if (label === "" && values.every((cell) => cell === "")) continue;
    if (table.length === firstRow && isHeading([label, ...values])) continue;
    const place = { file, line };
    addSeries(table, [values.map((cell) => seriesValue(cell, place))], label, place);
  }
}
