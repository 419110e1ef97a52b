import { reasonOfVerdict, shortValue, verdictOf } from "../../commands/classify/scorecard-verdict.ts";
import type { Trace } from "../../logic/trace.ts";
import type { Scorecard } from "../../result/result.ts";
import { type Scoring, scorerOf } from "../../result/scorecard.ts";
import { sixDigits } from "../figures.ts";
import { termName } from "../scorecard-text.ts";
import { html, type Markup } from "./markup.ts";
import { casesInOrder, listCard, type TraceSupply, viewsThatFit } from "./trace-list.ts";
import type { PointsView } from "./view.ts";

/** A trace's points take little room, and leave most of it to the timelines. */
const SHARE_OF_BYTES = 0.25;

/** What each term of the scorecard gives each label, trace by trace. */
export function pointsSection(scorecard: Scorecard, supply?: TraceSupply): Markup {
  if (!supply) return html``;
  const { labels, terms, base } = scorecard;
  const score = scorerOf(scorecard, supply.dataset.vocabulary);
  const scorings = new Map<Trace, Scoring>();
  const cases = casesInOrder(supply, (trace) => {
    const [scoring, expected] = [score(trace), supply.actualOf(trace)];
    scorings.set(trace, scoring);
    return { expected, isWrong: expected !== undefined && expected !== scoring.label };
  });
  const traces = viewsThatFit({ ...supply, maxBytes: SHARE_OF_BYTES * supply.maxBytes }, cases, ({ trace, listed }) => {
    const scoring = scorings.get(trace) as Scoring;
    const { reason } = reasonOfVerdict(
      scoring.label,
      verdictOf(scorecard, scoring),
      (each) => `${termName(each.index)} is ${shortValue(each)} (usually ${each.usual})`,
    );
    const readings = [{ verdict: scoring.label, reason }];
    return { ...listed, readings, values: scoring.values.map(sixDigits), totals: scoring.totals.map(sixDigits) };
  });
  const view: PointsView = { card: { labels, terms, base }, traces };
  return listCard({ kind: "points", name: "", title: "Points, trace by trace", cases, view });
}
