// Forward selection for a ridge regression of the classes on the terms, by orthogonal least squares (Chen, Billings
// and Luo, 1989). The penalty treats every term as noisy, so a second term that says much the same still gains.

import { SCORECARD } from "../tuning.ts";
import type { Design } from "./design.ts";
import { addScaled } from "./vectors.ts";

/** Gains below this are the noise of single precision. */
const NO_GAIN = 1e-7;

/** By how much each term would lower the squared error, times its favour. */
export function gainsOf(covariances: readonly Float64Array[], favour: Float64Array): Float64Array {
  const gains = new Float64Array(favour.length);
  for (const covariance of covariances) {
    for (let term = 0; term < gains.length; term++) gains[term] += favour[term] * (covariance[term] * covariance[term]);
  }
  return gains;
}

/** The term with the most gain for its variance, or -1 if none gains. */
function leaderOf(gains: Float64Array, variances: Float64Array): number {
  let leader = -1;
  for (let term = 0, most = NO_GAIN; term < gains.length; term++) {
    if (!(gains[term] > most * variances[term])) continue;
    leader = term;
    most = gains[term] / variances[term];
  }
  return leader;
}

function dropSameTerms(correlations: Float64Array, favour: Float64Array): void {
  const { sameTerm } = SCORECARD;
  for (let term = 0; term < favour.length; term++) if (Math.abs(correlations[term]) > sameTerm) favour[term] = 0;
}

/** Scales a direction down by its norm, and takes what it explains from each variance. */
function explain(direction: Float64Array, norm: number, variances: Float64Array): void {
  for (let term = 0; term < direction.length; term++) {
    direction[term] /= norm;
    variances[term] -= direction[term] * direction[term];
  }
}

/** Up to `count` terms, each the one that gains most beside those before it. */
export function selectForward(design: Design, ridge: number, count: number, first?: number): number[] {
  const favour = design.favour.slice();
  // Both are of what the chosen terms leave unexplained.
  const covariances = design.covariances.map((covariance) => covariance.slice());
  const variances = new Float64Array(favour.length).fill(1 + ridge);
  const directions: Float64Array[] = [];
  const chosen: number[] = [];
  const best = (): number => leaderOf(gainsOf(covariances, favour), variances);
  for (let term = first ?? best(); term >= 0 && chosen.push(term) < count; term = best()) {
    const direction = design.correlations(term);
    dropSameTerms(direction, favour);
    for (const earlier of directions) addScaled(direction, -earlier[term], earlier);
    const norm = Math.sqrt(variances[term]);
    explain(direction, norm, variances);
    for (const covariance of covariances) addScaled(covariance, -covariance[term] / norm, direction);
    directions.push(direction);
  }
  return chosen;
}
