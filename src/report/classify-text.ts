import type { Classification, Labelled } from "../commands/classify/classify.ts";
import {
  type DecidingTerm,
  reasonOfVerdict,
  type ScorecardVerdict,
  shortValue,
} from "../commands/classify/scorecard-verdict.ts";
import { formatConfusion } from "./confusion.ts";
import { scorecardTable, termName } from "./scorecard-text.ts";
import { formatColumns, formatTable } from "./table.ts";
import { nameColumn, ROBUSTNESS_COLUMN } from "./trace-columns.ts";

function byNumber(term: DecidingTerm): string {
  return `${termName(term.index)} ${term.value > term.usual ? "high" : "low"} (${shortValue(term)})`;
}

function why(trace: Labelled): string {
  const { label, applies, matches, reason, decidedBy } = trace;
  if (decidedBy) return reasonOfVerdict(label, trace as ScorecardVerdict, byNumber).reason;
  if (applies === "none") return `no formula applies; for the likeliest, ${reason}`;
  return applies === "several"
    ? `several formulas apply (${matches.join(", ")}); for the likeliest, ${reason}`
    : reason;
}

export function formatClassification({ formulas, scorecard, traces, confusion }: Classification): string {
  const table = formatColumns(traces, [
    nameColumn(traces),
    ["label", ({ label, applies }) => (applies === "one" ? label : `${label}?`)],
    ["actual", ({ actual, label }) => (actual === undefined || actual === label ? actual : `${actual} (missed)`)],
    ...(scorecard ? [] : [ROBUSTNESS_COLUMN]),
    ["why", why],
  ]);
  const hasTest = traces.some(({ part }) => part === "test");
  return [
    scorecard ? scorecardTable(scorecard) : formatTable(formulas.map(({ label, formula }) => [`${label}:`, formula])),
    table,
    ...Object.entries(confusion).map(([part, matrix]) => `${hasTest ? `${part}:\n` : ""}${formatConfusion(matrix)}`),
  ].join("\n\n");
}
