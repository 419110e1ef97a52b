import type { Result, Scorecard } from "../../result/result.ts";
import { choiceSentence, doubtSentence, estimateOf, meaningOf, methodSentence, SCORECARD_RULE } from "../assessment.ts";
import { percent } from "../figures.ts";
import { signed, termName } from "../scorecard-text.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { figures, heatCell } from "./parts.ts";

/** What to expect of the result on unseen traces, and any reason to doubt it. */
export function estimateCards(result: Result): Content {
  const [estimate, choice, doubt] = [estimateOf(result), choiceSentence(result), doubtSentence(result)];
  const notes = [choice, estimate && result.validation && methodSentence(result.validation)].filter(Boolean);
  const expected =
    estimate &&
    figures([
      ["estimated balanced accuracy on unseen traces", estimate.value],
      ["95% interval", estimate.interval],
    ]);
  return [
    doubt && html`<div class="card warning doubt">${doubt}</div>`,
    (estimate || choice) &&
      html`<div class="card estimate">${expected}${notes.map((note) => html`<p class="note">${note}</p>`)}</div>`,
  ];
}

export function scorecardCard({ labels, terms, base, train, test }: Scorecard): Markup {
  const cells = (points: Scorecard["base"]): Markup[] => {
    const most = Math.max(...labels.map((label) => Math.abs(points[label]))) || 1;
    return labels.map((label) =>
      heatCell({ text: signed(points[label]), heat: Math.abs(points[label]) / most, isBad: points[label] < 0 }),
    );
  };
  const rows = terms.map(
    (term, i) => html`<tr><th>${termName(i)}</th>${cells(term.points)}
      <td class="term"><code class="formula">${term.term}</code><div class="english">${meaningOf(term)}</div></td></tr>`,
  );
  return html`<div class="card scorecard"><h3>Scorecard <small>${SCORECARD_RULE}</small></h3>
    <div class="scroll"><table class="heat">
      <tr><th></th>${labels.map((label) => html`<th>${label}</th>`)}<th class="term">term</th></tr>
      ${rows}
      <tr><th>base</th>${cells(base)}</tr>
    </table></div>
    ${figures([
      ["training balanced accuracy", percent(train.balancedAccuracy)],
      ["test balanced accuracy", test && percent(test.balancedAccuracy)],
    ])}</div>`;
}
