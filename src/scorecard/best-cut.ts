import { Beam, bestOf } from "../beam.ts";
import { valuesAt } from "../lists.ts";
import { bestCut, statisticOf } from "../thresholds/cuts.ts";
import { SCORECARD } from "../tuning.ts";
import type { Column } from "./card.ts";
import type { Design } from "./design.ts";
import type { Sample } from "./sample.ts";
import { gainsOf } from "./selection.ts";

/** So many bits of margin for all the weight that margin only settles ties. */
const PRICE_OF_ERRORS = 1e6;

/**
 * For two classes, the term that one threshold makes most accurate. Where the label is a threshold on a term, that term
 * is among the best by least squares, but seldom the very best.
 */
export function bestCutTerm(pool: readonly Column[], design: Design, sample: Sample): number | undefined {
  const { labels, traces, classes, weights } = sample;
  if (labels.length !== 2) return undefined;
  const leaders = new Beam<number>(SCORECARD.cutCandidates);
  for (const [term, gain] of gainsOf(design.covariances, design.favour).entries()) {
    if (gain > 0) leaders.consider(term, -gain);
  }
  const cuts = leaders.items.map((term) => {
    const above = design.covariances[1][term] > 0 ? 1 : 0;
    const signed = weights.map((weight, i) => (classes[i] === above ? weight : -weight));
    const feature = statisticOf(valuesAt(pool[term].values, traces));
    return { term, loss: Math.round(PRICE_OF_ERRORS * bestCut(feature, signed, () => PRICE_OF_ERRORS).cost) };
  });
  return bestOf(cuts, 1)[0]?.term;
}
