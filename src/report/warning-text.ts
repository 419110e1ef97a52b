import { countOf } from "../count.ts";
import type { Entry, Warned } from "../result/result.ts";
import { percent } from "./figures.ts";
import { formatTable } from "./table.ts";

const outOf = (count: number, all: number): string =>
  `${count} of ${all}${all > 0 ? ` (${percent(count / all)})` : ""}`;

/** Round leads up to about the longer ones that occur. */
function leadsToShow({ medianLead }: Warned): number[] {
  const round = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
  return round.filter((lead) => lead <= 2 * (medianLead ?? 0)).slice(-4);
}

function medianText({ medianLead, medianLeadTime }: Warned): string {
  if (medianLead === null) return "none";
  const time =
    (medianLeadTime ?? medianLead) === medianLead ? "" : `, ${Number(medianLeadTime?.toPrecision(4))} in time`;
  return countOf(medianLead, "step") + time;
}

/** The lead times and false alarms of a warning, as a header and rows. */
function warningRows({ train, test }: NonNullable<Entry["early"]>): string[][] {
  const parts = test ? [train, test] : [train];
  const row = (name: string, cell: (part: Warned) => string): string[] => [name, ...parts.map(cell)];
  const flaggedBy = (least: number): string[] =>
    row(`  ${countOf(least, "step")} or more before the end`, ({ firings = [], positives }) =>
      outOf(firings.filter(({ positive, lead }) => positive && lead >= least).length, positives),
    );
  return [
    ["As a warning", "train", ...(test ? ["test"] : [])],
    row("Positive traces flagged", ({ flagged, positives }) => outOf(flagged, positives)),
    ...leadsToShow(train).map(flaggedBy),
    row("Median lead of those flagged", medianText),
    row("False alarms on negative traces", ({ falseAlarms, negatives }) => outOf(falseAlarms, negatives)),
  ];
}

export function warningText(best: Entry | null): string[] {
  if (!best?.early) return [];
  if (best.formula !== "false") return [formatTable(warningRows(best.early))];
  return [
    "No warning was found. The positive class should be the one in which something happens, such as the failures.",
  ];
}

/** The two that matter most, on the test traces if there are any. */
export function warningFigures({ early }: Entry): [name: string, value: string][] {
  if (!early) return [];
  const [part, name] = early.test ? [early.test, "test"] : [early.train, "training"];
  return [
    [`median ${name} lead`, medianText(part)],
    [`${name} false alarms`, outOf(part.falseAlarms, part.negatives)],
  ];
}
