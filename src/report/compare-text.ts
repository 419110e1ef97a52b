import { type Comparison, type ComparisonTable, scorecardIn } from "../commands/compare/comparison.ts";
import { countOf } from "../count.ts";
import { giveawayLines } from "./claims.ts";
import { FULL } from "./detail.ts";
import { percent } from "./figures.ts";
import { scorecardText } from "./scorecard-text.ts";
import { formatTable } from "./table.ts";

const HEADER = ["learner", "accuracy", "network", "concise", "consistent", "strict", "time", "usual", "formula"];

const SHOWN_DISAGREEMENTS = 5;

export function verdictName(verdict: boolean): string {
  return verdict ? "positive" : "negative";
}

function disagreementLines({ learners, disagreements }: ComparisonTable): string[] {
  if (!disagreements || learners.length < 2) return [];
  if (disagreements.length === 0) return ["The answers shown agree on every test trace."];
  const rows = disagreements
    .slice(0, SHOWN_DISAGREEMENTS)
    .map(({ name, expected, verdicts }) => ["", name, ...[expected, ...verdicts].map(verdictName)]);
  const more = disagreements.length - rows.length;
  return [
    `The answers shown disagree on ${countOf(disagreements.length, "test trace")}:`,
    formatTable([["", "trace", "expected", ...learners.map(({ learner }) => learner)], ...rows]),
    ...(more > 0 ? [`  and ${more} more, which --json and the report list`] : []),
  ];
}

function tableText(table: ComparisonTable): string {
  const { label, learners, agreement, lengthBaseline } = table;
  const rows = learners.map((each, i) => [
    each.learner,
    percent(each.accuracy),
    each.networkAccuracy === undefined ? "-" : percent(each.networkAccuracy),
    ...[each.conciseness, each.consistency, each.strictness].map((figure) =>
      each.scorecard ? "-" : figure.toFixed(2),
    ),
    `${each.seconds.toFixed(1)} s`,
    `${each.usualRuns}/${each.runs.length}`,
    ...agreement[i].slice(0, -1).map((share, j) => (j < i ? percent(share) : "-")),
    each.scorecard ? `${countOf(each.scorecard.terms.length, "term")}, shown below` : each.usual.formula,
  ]);
  const header = HEADER.toSpliced(-1, 0, ...learners.slice(0, -1).map(({ learner }) => `= ${learner}`));
  const { rule, train, test = train } = lengthBaseline;
  const baseline = ["length", percent(test.accuracy), ...header.slice(3).map(() => "-"), rule];
  return [
    ...(label === undefined ? [] : [`== ${label} ==`]),
    formatTable([header, ...rows, baseline]),
    ...giveawayLines(table),
    ...disagreementLines(table),
  ].join("\n");
}

export function comparisonText(comparison: Comparison): string {
  const { tables, seeds, data, interrupted } = comparison;
  if (tables.length === 0) return "Interrupted before every learner had finished a run.";
  const legend = [
    `Means over ${countOf(seeds.length, "seed")}${interrupted ? " (interrupted)" : ""}; accuracy is on ${data.testTraces} test traces.`,
    '"usual": runs that gave the formula\'s structure. "= NAME": test traces on which the two learners agree.',
  ];
  const scorecard = scorecardIn(comparison);
  return [
    ...tables.map(tableText),
    ...(scorecard ? [scorecardText(scorecard, { ...FULL, termEnglish: false })] : []),
    legend.join("\n"),
  ].join("\n\n");
}
