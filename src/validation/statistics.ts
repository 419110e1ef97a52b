// What the answers on held-out traces say about unseen ones.
import { mean, sum } from "../arithmetic.ts";
import { randomBelow, seededRandom } from "../random.ts";
import { LEARN } from "../tuning.ts";

/** The label that was given to a trace by a classifier that had not seen its group. */
export interface Trial {
  readonly actual: number;
  readonly given: number;
  readonly fold: number;
  readonly group: number;
}

/** Each label weighs the same in all, and the weights add up to 1. */
function weightsOf(trials: readonly Trial[]): number[] {
  const sizes = new Map<number, number>();
  for (const { actual } of trials) sizes.set(actual, (sizes.get(actual) ?? 0) + 1);
  return trials.map(({ actual }) => 1 / (sizes.get(actual) as number) / sizes.size);
}

export function balancedAccuracyOf(trials: readonly Trial[]): number {
  const wrong = weightsOf(trials).filter((_, i) => trials[i].given !== trials[i].actual);
  return Number((1 - sum(wrong)).toFixed(12));
}

export function standardErrorOf(accuracy: number, traces: number): number {
  return Math.sqrt((accuracy * (1 - accuracy)) / traces);
}

/** The normal quantile of a 95% interval. */
const Z = 1.96;

/** Wilson's interval, for as many independent traces as would be as precise. Errors that come by problem count once. */
export function intervalOf(trials: readonly Trial[]): [low: number, high: number] {
  const accuracy = balancedAccuracyOf(trials);
  const weights = weightsOf(trials);
  const residuals = trials.map(({ actual, given }, i) => weights[i] * (Number(actual === given) - accuracy));
  const byGroup = new Map<number, number>();
  for (const [i, { group }] of trials.entries()) byGroup.set(group, (byGroup.get(group) ?? 0) + residuals[i]);
  const squares = (values: Iterable<number>): number => sum(Array.from(values, (value) => value * value));
  const designEffect = Math.max(1, squares(byGroup.values()) / squares(residuals) || 1);
  const spread = Z * Z * squares(weights) * designEffect;
  const centre = (accuracy + spread / 2) / (1 + spread);
  const reach = Math.sqrt(spread * accuracy * (1 - accuracy) + (spread * spread) / 4) / (1 + spread);
  return [Math.max(0, Math.min(accuracy, centre - reach)), Math.min(1, Math.max(accuracy, centre + reach))];
}

/**
 * A permutation test: how often the same answers, dealt to the traces at random, do as well. Where each problem has one
 * label, its traces are not independent evidence, and it is the problems' labels that are dealt.
 */
export function pValueOf(trials: readonly Trial[]): number {
  const labelOfGroup = new Map(trials.map(({ group, actual }) => [group, actual]));
  const byProblem = trials.every(({ group, actual }) => labelOfGroup.get(group) === actual);
  const groups = new Map([...labelOfGroup.keys()].map((group, place) => [group, place]));
  const places = trials.map(({ group }, i) => (byProblem ? (groups.get(group) as number) : i));
  const labels = byProblem ? [...labelOfGroup.values()] : trials.map(({ actual }) => actual);
  const labelCount = Math.max(...labels) + 1;
  const accuracy = (): number => {
    const [right, all] = [new Int32Array(labelCount), new Int32Array(labelCount)];
    for (let i = 0; i < trials.length; i++) {
      all[labels[places[i]]]++;
      if (trials[i].given === labels[places[i]]) right[trials[i].given]++;
    }
    return mean([...all.keys()].flatMap((label) => (all[label] > 0 ? right[label] / all[label] : [])));
  };
  const observed = accuracy();
  const random = seededRandom(0);
  let asGood = 1;
  for (let shuffle = 1; shuffle < LEARN.shuffles; shuffle++) {
    for (let i = labels.length - 1; i > 0; i--) {
      const other = randomBelow(random, i + 1);
      [labels[i], labels[other]] = [labels[other], labels[i]];
    }
    if (accuracy() >= observed - 1e-9) asGood++;
  }
  return asGood / LEARN.shuffles;
}
