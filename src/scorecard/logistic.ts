// Multinomial logistic regression with a ridge penalty.

import { SCORECARD } from "../tuning.ts";
import type { Input } from "./design.ts";
import { type Evaluated, minimise } from "./minimise.ts";
import type { Sample } from "./sample.ts";
import { addScaled, dot } from "./vectors.ts";

/** A class's log-odds are its intercept, plus each input times its slope. */
export interface Model {
  readonly inputs: readonly Input[];
  /** For each input, by class. */
  readonly slopes: readonly Float64Array[];
  readonly intercepts: Float64Array;
}

/** Turns the log-odds of each class on each trace into the derivatives of the loss, which it returns. */
function crossEntropy(odds: readonly Float64Array[], { classes, weights }: Sample): number {
  let loss = 0;
  for (let i = 0; i < classes.length; i++) {
    let top = -Infinity;
    for (const each of odds) top = Math.max(top, each[i]);
    const shortfall = top - odds[classes[i]][i];
    let total = 0;
    for (const each of odds) {
      each[i] = Math.exp(each[i] - top);
      total += each[i];
    }
    for (const each of odds) each[i] *= weights[i] / total;
    odds[classes[i]][i] -= weights[i];
    loss += weights[i] * (Math.log(total) + shortfall);
  }
  return loss;
}

export function fitLogistic(inputs: readonly Input[], sample: Sample, ridge: number): Model {
  const count = sample.labels.length;
  const columns = [sample.weights.map(() => 1), ...inputs.map(({ values }) => values)];
  const odds = sample.labels.map(() => new Float64Array(sample.traces.length));
  const evaluate = (point: Float64Array): Evaluated => {
    for (const each of odds) each.fill(0);
    for (let i = 0; i < point.length; i++) addScaled(odds[i % count], point[i], columns[Math.floor(i / count)]);
    const penalised = point.slice().fill(0, 0, count);
    const value = crossEntropy(odds, sample) + (ridge / 2) * dot(penalised, penalised);
    const gradient = penalised.map((slope, i) => ridge * slope + dot(odds[i % count], columns[Math.floor(i / count)]));
    return { value, gradient };
  };
  const point = minimise(evaluate, columns.length * count, SCORECARD.iterations);
  const [intercepts, ...slopes] = columns.map((_, i) => point.subarray(i * count, (i + 1) * count));
  return { inputs, slopes, intercepts };
}
