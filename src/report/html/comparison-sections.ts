import {
  type Comparison,
  type ComparisonTable,
  type Disagreement,
  type LearnerSummary,
  scorecardIn,
} from "../../commands/compare/comparison.ts";
import { countOf } from "../../count.ts";
import type { LengthBaseline } from "../../select/length-baseline.ts";
import type { StartBaseline } from "../../select/start-baseline.ts";
import { lengthSentence, startSentence } from "../claims.ts";
import { verdictName } from "../compare-text.ts";
import { percent } from "../figures.ts";
import { scorecardCard } from "./assessment-cards.ts";
import { explorerSection } from "./explorer.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { figures, formulaBlock, type HeatCell, heatTable, labelHeading } from "./parts.ts";
import { pointsSection } from "./points.ts";
import { type TraceSupply, testKeysOf } from "./trace-list.ts";
import { weightsCard } from "./weights.ts";

const TERMS: Readonly<Record<string, string>> = {
  accuracy: "The share of the test traces that the answer, as printed, gets right. Figures are means over the seeds.",
  conciseness: "From 0 to 1: the mean over a formula's clauses of 1 / its atoms. A lone clause counts half.",
  consistency:
    "From 0 to 1: how alike the formulas of different seeds are. A lone kind of clause, such as G, counts half.",
  strictness: "From 0 to 1: higher where the clauses join their atoms by “and”, and lower where by “or”.",
  structure: "A formula apart from its numbers and the order of its parts. A card shows the commonest one.",
  "same verdict":
    "The share of the test traces on which two learners agree, in runs of one seed. Chance gives about half.",
  "trace length alone": "The best rule that looks only at the number of states. A formula should beat it.",
};

function termsCard(): Markup {
  const rows = Object.entries(TERMS).map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`);
  return html`<div class="card"><h3>What the terms mean</h3><dl class="terms">${rows}</dl></div>`;
}

function learnerCard(summary: LearnerSummary): Markup {
  const { learner, usual, scorecard, usualRuns, runs, accuracy, networkAccuracy, seconds } = summary;
  const bar = (caption: string, share: number, text = share.toFixed(2)): Markup =>
    html`<span>${caption}</span><span class="bar"><i style="width:${Math.round(100 * share)}%"></i></span><b>${text}</b>`;
  const readability = [
    bar("conciseness", summary.conciseness),
    bar("consistency", summary.consistency),
    bar("strictness", summary.strictness),
  ];
  return html`<div class="card learner">
    <h3>${learner}</h3>
    <div class="bars">${bar("accuracy", accuracy, percent(accuracy))}${!scorecard && readability}</div>
    ${scorecard ? html`<div class="english">${countOf(scorecard.terms.length, "term")}, shown at the end of the page</div>` : formulaBlock(usual)}
    <p class="note">This structure in ${usualRuns} of ${countOf(runs.length, "run")}; ${seconds.toFixed(2)} s a run.
      ${networkAccuracy !== undefined && `The network behind it: ${percent(networkAccuracy)}.`}</p>
  </div>`;
}

function baselineCard(title: string, { rule, train, test }: LengthBaseline | StartBaseline, note?: string): Markup {
  return html`<div class="card baseline">
    <h3>${title}</h3>
    <code class="formula">${rule}</code>
    ${figures([
      ["training accuracy", percent(train.accuracy)],
      ["test accuracy", test && percent(test.accuracy)],
    ])}
    ${note && html`<p class="note">${note}</p>`}
  </div>`;
}

function disagreementCard(
  { label: question, learners, disagreements }: ComparisonTable,
  supply?: TraceSupply,
): Content {
  if (!disagreements || learners.length < 2) return undefined;
  if (disagreements.length === 0) return html`<div class="card">The answers shown agree on every test trace.</div>`;
  const testKey = supply && testKeysOf(supply.dataset);
  // They head the list of traces too, which the keyboard reaches in one stop.
  const link = (name: string): Content => {
    const address = new URLSearchParams({ [question ? `trace.${question}` : "trace"]: testKey?.(name) ?? name });
    return supply ? html`<a href="#${String(address)}" tabindex="-1">${name}</a>` : name;
  };
  const cell = (verdict: boolean, expected: boolean): Markup =>
    html`<td><span class="badge ${verdict !== expected && "wrong"}">${verdict !== expected && "✗ "}${verdictName(verdict)}</span></td>`;
  const row = ({ name, label, expected, verdicts }: Disagreement): Markup =>
    html`<tr><td>${link(name)}</td><td>${label}</td><td>${verdictName(expected)}</td>${verdicts.map((verdict) => cell(verdict, expected))}</tr>`;
  return html`<div class="card disagreements">
      <h3>The learners disagree on ${countOf(disagreements.length, "test trace")} <small>✗ marks a wrong verdict</small></h3>
      <div class="scroll" tabindex="0" role="group" aria-label="Disagreements"><table>
        <tr><th>trace</th><th>label</th><th>expected</th>${learners.map(({ learner }) => html`<th>${learner}</th>`)}</tr>
        ${disagreements.map(row)}
      </table></div>
    </div>`;
}

function tableSection(table: ComparisonTable, isFirst: boolean, supply?: TraceSupply): Markup {
  const { label, learners, agreement, lengthBaseline, startBaseline } = table;
  const names = learners.map(({ learner }) => learner);
  // Agreement by chance is about one half.
  const rows = agreement.map((shares, row): [string, HeatCell[]] => [
    names[row],
    shares.map((share) => ({ text: percent(share), heat: Math.max(0, 2 * share - 1) })),
  ]);
  const choices = learners.flatMap(({ learner, scorecard, usual: { formula } }) =>
    scorecard ? [] : { title: `${learner}: ${formula}`, formula },
  );
  const disputes = new Map(
    table.disagreements?.map(({ name, verdicts }) => [
      name,
      verdicts.map((verdict, i) => `${names[i]}: ${verdictName(verdict)}`).join(", "),
    ]),
  );
  return html`<section>
    ${labelHeading(label)}
    <div class="columns">${learners.map(learnerCard)}</div>
    <div class="columns">
      <div class="card agreement"><h3>Same verdict on the test traces</h3>${heatTable("", names, rows)}</div>
      ${baselineCard("Trace length alone", lengthBaseline, lengthBaseline.givesLabelAway ? lengthSentence(lengthBaseline) : undefined)}
      ${startBaseline && baselineCard(`The ${startBaseline.part} alone`, startBaseline, startSentence(startBaseline))}
    </div>
    ${isFirst && termsCard()}
    ${disagreementCard(table, supply)}
    <div class="columns">${learners.map(({ learner, usual }) => weightsCard(usual, `Weights of ${learner}`))}</div>
    ${explorerSection(supply, { choices, label, disputes })}
  </section>`;
}

export function comparisonSections(comparison: Comparison, supply?: TraceSupply): Markup {
  const scorecard = scorecardIn(comparison);
  return html`${comparison.tables.map((table, i) => tableSection(table, i === 0, supply))}${scorecard && [scorecardCard(scorecard), pointsSection(scorecard, supply)]}`;
}
