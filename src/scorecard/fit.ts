// A full card, whose many terms even out each other's noise, is best on most real data. Where a term or two truly
// decide, the others only fit noise, and a shorter card is taken.

import { sum } from "../arithmetic.ts";
import { SCORECARD } from "../tuning.ts";
import { type Card, type Column, decide } from "./card.ts";
import { cardsOf } from "./cards.ts";
import { Designer } from "./design.ts";
import { type Sample, sampleOf } from "./sample.ts";

export interface FitOptions {
  readonly maxTerms: number;
  /** How much each trace counts within its class. */
  readonly weights?: ArrayLike<number>;
  /** What the ridge penalties are multiplied by. */
  readonly noise?: number;
}

/** The weight of the traces on which the card errs, among those at the given places in the sample. */
function errorOf(card: Card, pool: readonly Column[], sample: Sample, places: readonly number[]): number {
  const { traces, labels, classes, weights } = sample;
  return sum(places.map((i) => (decide(card, pool, traces[i]) === labels[classes[i]] ? 0 : weights[i])));
}

/** How many terms the labels can vouch for. Among thousands of terms, a few fit a small sample by luck. */
function termsInEvidence({ labels, classes }: Sample, poolSize: number): number {
  const sizes = labels.map((_, label) => classes.filter((each) => each === label).length);
  const information = sum(sizes.map((size) => size * Math.log(classes.length / size)));
  return information / (SCORECARD.evidence * (labels.length - 1) * Math.log(poolSize + 1));
}

function fitScorecard(
  designer: Designer,
  rows: readonly number[],
  labels: readonly number[],
  { maxTerms, weights, noise = 1 }: FitOptions,
): Card {
  const { pool } = designer;
  const sample = sampleOf(rows, labels, weights);
  const places = [...sample.traces.keys()];
  const { full, shorter } = cardsOf(designer, sample, maxTerms, noise);
  const foldError = (fold: number): number => {
    const kept = places.filter((i) => i % SCORECARD.folds !== fold).map((i) => sample.traces[i]);
    const held = places.filter((i) => i % SCORECARD.folds === fold);
    return errorOf(cardsOf(designer, sampleOf(kept, labels, weights), maxTerms, noise).full, pool, sample, held);
  };
  const fullError = errorOf(full, pool, sample, places);
  let heldOutError: number | undefined;
  for (const card of shorter(termsInEvidence(sample, pool.length))) {
    const error = errorOf(card, pool, sample, places);
    if (error <= fullError + 1e-9) return card;
    // The full card flatters itself far more than a short one, so it must show its worth on traces that it has not seen.
    const toBeat = (error + (card.rows.length - 0.5) / places.length) / SCORECARD.errorShare;
    if (toBeat > fullError + SCORECARD.mostFlattery / places.length) continue;
    heldOutError ??= sum(Array.from({ length: SCORECARD.folds }, (_, fold) => foldError(fold)));
    if (toBeat <= heldOutError) return card;
  }
  return full;
}

/**
 * Gives a scorecard for the traces whose numbers are in `rows`, of which there is at least one. `labels` numbers the
 * class of every trace of the pool, from 0. A class that is not among the rows never wins.
 */
export function scorecardFitter(
  pool: readonly Column[],
  labels: readonly number[],
  options: FitOptions,
): (rows: readonly number[]) => Card {
  const designer = new Designer(pool, new Set(labels).size);
  return (rows) => fitScorecard(designer, rows, labels, options);
}
