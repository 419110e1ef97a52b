import { sum } from "../../arithmetic.ts";
import type { Classifier, Confusion, Entry, Result, Rule } from "../../result/result.ts";
import { accuracyOf, conflictSentence, decidingSentence, giveawayLines, proofLines, rulesSentence } from "../claims.ts";
import { CORNER } from "../confusion.ts";
import { percent } from "../figures.ts";
import { warningFigures } from "../warning-text.ts";
import { estimateCards, scorecardCard } from "./assessment-cards.ts";
import { explorerSection } from "./explorer.ts";
import { frontPlot } from "./front-plot.ts";
import { html, type Markup } from "./markup.ts";
import { minedSection } from "./mined-section.ts";
import { figures, formulaBlock, type HeatCell, heatTable, labelHeading } from "./parts.ts";
import { pointsSection } from "./points.ts";
import type { TraceSupply } from "./trace-list.ts";
import { weightsCard } from "./weights.ts";

function ruleList(best: Entry): Markup {
  const item = (rule: Rule): Markup => html`<li><code class="formula">${rule.formula}</code>
    <div class="english">${rule.english}</div><small>${decidingSentence(rule, best)}.</small></li>`;
  return html`${formulaBlock({ formula: best.formula, english: rulesSentence(best) })}
    <ol class="rules">${best.rules?.map(item)}</ol>`;
}

function pickCard(classifier: Classifier): Markup {
  const { best, conflicts } = classifier;
  const { name, of } = accuracyOf(classifier);
  const standing = [...giveawayLines(classifier), ...proofLines(classifier)].join(" ");
  const pick =
    best !== null &&
    html`${best.rules ? ruleList(best) : formulaBlock(best)}${figures([
      [`training ${name}`, percent(of(best.train))],
      [`test ${name}`, best.test && percent(of(best.test))],
      ["on new test traces", best.unseen && percent(of(best.unseen))],
      ...warningFigures(best),
      ["operators", best.operators],
      ["quantifiers", best.quantifiers || undefined],
    ])}`;
  const clash =
    conflicts.length > 0 && ` ${conflictSentence(classifier)}; ${conflicts[0].slice(0, 2).join(" and ")} are two.`;
  return html`<div class="card pick">${pick}<p class="note">${standing}${clash}</p></div>`;
}

function entryTable(entries: readonly Entry[], classifier: Classifier, supply?: TraceSupply): Markup {
  const { of } = accuracyOf(classifier);
  const isTested = entries.some(({ test }) => test);
  const row = (entry: Entry): Markup => html`<tr class="${entry.formula === classifier.best?.formula && "picked"}">
    <td>${entry.operators}</td><td>${percent(of(entry.train))}</td>${entry.test && html`<td>${percent(of(entry.test))}</td>`}
    <td>${formulaBlock(entry, !supply)}</td></tr>`;
  return html`<table class="entries">
    <tr><th>size</th><th class="train">train</th>${isTested && html`<th class="test">test</th>`}<th>formula</th></tr>
    ${entries.map(row)}
  </table>`;
}

function distinct(entries: readonly Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.formula, entry])).values()];
}

function classifierSection(classifier: Classifier, supply?: TraceSupply, label?: string): Markup {
  const { best, top = [] } = classifier;
  const picks = best ? [best] : [];
  const front = distinct([...classifier.front, ...picks]).sort((a, b) => a.operators - b.operators);
  const choices = distinct([...picks, ...front, ...top]).map(({ formula }) => ({ title: formula, formula }));
  return html`<section>
    ${labelHeading(label)}
    ${pickCard(classifier)}
    ${front.length > 0 && html`<div class="card"><h3>Size against accuracy</h3><div class="front">${frontPlot(front, classifier)}${entryTable(front, classifier, supply)}</div></div>`}
    ${top.length > 0 && html`<div class="card"><h3>Explanations about different things</h3>${entryTable(top, classifier, supply)}</div>`}
    ${weightsCard(best, "TLNet's weights")}
    ${explorerSection(supply, { choices, label })}
  </section>`;
}

function confusionCard({ labels, counts, accuracy }: Confusion, title: string): Markup {
  const rows = counts.map((row, actual): [string, HeatCell[]] => {
    const total = sum(row) || 1;
    return [
      labels[actual],
      row.map((count, given) => ({ text: `${count}`, heat: count / total, isBad: given !== actual })),
    ];
  });
  return html`<div class="card confusion"><h3>${title}: ${percent(accuracy)} right</h3>${heatTable(CORNER, labels, rows)}</div>`;
}

function confusionCards({ train, test }: NonNullable<Result["confusion"]>, classifier: string): Markup {
  const onTest = test && confusionCard(test, `${classifier}, on test traces`);
  return html`<div class="columns">${confusionCard(train, `${classifier}, on training traces`)}${onTest}</div>`;
}

/** The classifier that was chosen comes first. */
export function resultSections(result: Result, supply?: TraceSupply): Markup {
  if (result.engine === "mine") return minedSection(result, supply);
  const { classes, confusion, scorecard, classifier } = result;
  const formulas = classes
    ? [
        confusion && confusionCards(confusion, "The formulas together"),
        Object.entries(classes).map(([label, each]) => classifierSection(each, supply, label)),
      ]
    : classifierSection(result, supply);
  const card = scorecard && [
    scorecardCard(scorecard),
    classes && confusionCards(scorecard, "The scorecard"),
    pointsSection(scorecard, supply),
  ];
  return html`${estimateCards(result)}${classifier === "scorecard" ? [card, formulas] : [formulas, card]}`;
}
