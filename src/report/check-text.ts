import type { Checked, CheckResult, TraceVerdict } from "../commands/check/check.ts";
import { countOf } from "../count.ts";
import type { Metrics } from "../logic/metrics.ts";
import { percent, scoreText, sixDigits } from "./figures.ts";
import { formatColumns } from "./table.ts";
import { nameColumn, ROBUSTNESS_COLUMN } from "./trace-columns.ts";

function metricsLine(part: string, metrics?: Metrics): string[] {
  if (!metrics) return [];
  const { accuracy, balancedAccuracy, cost } = metrics;
  const shares = `accuracy ${percent(accuracy)}, balanced ${percent(balancedAccuracy)}`;
  return [`${part}: ${shares}, score ${scoreText(metrics)}, cost ${sixDigits(cost)}`];
}

function verdictTable(traces: readonly TraceVerdict[]): string {
  return formatColumns(traces, [
    nameColumn(traces),
    ["label", ({ label }) => label],
    ["score", ({ score }) => (score === undefined ? undefined : `${sixDigits(score)}`)],
    ["verdict", ({ verdict, expected }) => (expected === !verdict ? `${verdict} (wrong)` : `${verdict}`)],
    ROBUSTNESS_COLUMN,
    ["why", ({ reason }) => reason],
  ]);
}

function details({ formula, english, traces = [], train, test, counts = [] }: Checked): string {
  const tallies = counts.map(
    ({ part, label, satisfied, total }) =>
      `${part}: true on ${satisfied} of ${countOf(total, "trace")}${label === undefined ? "" : ` labelled ${label}`}`,
  );
  const table = traces.length > 0 ? ["", verdictTable(traces), ""] : [];
  return [
    formula,
    `  ${english}`,
    ...table,
    ...metricsLine("train", train),
    ...metricsLine("test", test),
    ...tallies,
  ].join("\n");
}

function overview(results: readonly Checked[]): string {
  const total = ({ counts }: Checked, field: "satisfied" | "total"): number | undefined =>
    counts?.reduce((sum, count) => sum + count[field], 0);
  return formatColumns(results, [
    ["score", ({ train }) => train && scoreText(train)],
    ["cost", ({ train }) => train && `${sixDigits(train.cost)}`],
    ["train", ({ train }) => train && percent(train.accuracy)],
    ["test", ({ test }) => test && percent(test.accuracy)],
    ["true on", (result) => result.counts && `${total(result, "satisfied")} of ${total(result, "total")}`],
    ["unexpected", ({ unexpected }) => unexpected?.toString()],
    ["formula", ({ formula }) => formula],
  ]);
}

export function formatCheck({ results, passed }: CheckResult): string {
  const unexpected = results.reduce((sum, result) => sum + (result.unexpected ?? 0), 0);
  return [
    ...results.filter(({ traces }) => results.length === 1 || traces?.length).map(details),
    ...(results.length > 1 ? [overview(results)] : []),
    ...(passed === undefined ? [] : [passed ? "as expected" : `not as expected: ${countOf(unexpected, "verdict")}`]),
  ].join("\n\n");
}
