import { SCORECARD } from "../tuning.ts";
import { bestCutTerm } from "./best-cut.ts";
import type { Card } from "./card.ts";
import type { Designer, Input } from "./design.ts";
import { fitLogistic } from "./logistic.ts";
import { roundedCard } from "./rounding.ts";
import type { Sample } from "./sample.ts";
import { selectForward } from "./selection.ts";

export interface Cards {
  readonly full: Card;
  /** Cards of at most so many terms, shortest first. Each is fitted when it is asked for, and the first must be asked for before the next design. */
  readonly shorter: (most: number) => Iterable<Card>;
}

/** With points for every label. One that the sample lacks gets the first class's points and a lower base. */
function withAllLabels({ rows, base }: Card, { labels, labelCount }: Sample): Card {
  const places = Array.from({ length: labelCount }, (_, label) => labels.indexOf(label));
  return {
    rows: rows.map((row) => ({ ...row, points: places.map((place) => row.points[Math.max(0, place)]) })),
    base: places.map((place) => (place < 0 ? base[0] - Math.abs(base[0]) - 1 : base[place])),
  };
}

export function cardsOf(designer: Designer, sample: Sample, maxTerms: number, noise: number): Cards {
  const count = sample.traces.length;
  const fitted = (inputs: readonly Input[], ridge: number): Card =>
    withAllLabels(roundedCard(fitLogistic(inputs, sample, ridge / count)), sample);
  if (maxTerms === 0 || sample.labels.length === 1) return { full: fitted([], 0), shorter: () => [] };
  const design = designer.designOf(sample);
  const cardOf = (terms: readonly number[], ridge: number): Card => fitted(terms.map(design.inputOf), ridge);
  const terms = selectForward(design, (noise * SCORECARD.selectionRidge) / count, maxTerms);
  function* shorter(most: number): Generator<Card> {
    const sizes = SCORECARD.shorterSizes.filter((size) => size <= Math.min(most, terms.length));
    if (sizes.length === 0) return;
    const sharp = selectForward(design, 1 / count, SCORECARD.sharpTerms, bestCutTerm(designer.pool, design, sample));
    for (const size of sizes) {
      if (size <= sharp.length) yield cardOf(sharp.slice(0, size), SCORECARD.sharpRidge);
      else yield cardOf(terms.slice(0, size), noise * SCORECARD.pointsRidge);
    }
  }
  return { full: cardOf(terms, noise * SCORECARD.pointsRidge), shorter };
}
