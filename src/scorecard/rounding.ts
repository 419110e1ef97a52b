import { tidyNumber } from "../thresholds/round-numbers.ts";
import { SCORECARD } from "../tuning.ts";
import type { Card, CardRow } from "./card.ts";
import type { Input } from "./design.ts";
import type { Model } from "./logistic.ts";

/** How many values of the points per unit of log-odds are tried in each power of ten. */
const RATES_PER_DECADE = 12;

interface PricedRow extends Omit<CardRow, "usual"> {
  readonly price: number;
}

const powerOfTen = (exponent: number): number => Number(`1e${exponent}`);
const largest = (values: readonly number[]): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The multiple of a power of ten that is nearest to the value, for the largest such power up to `grain`. */
function roundTo(value: number, grain: number): number {
  const step = powerOfTen(Math.floor(Math.log10(grain)));
  return tidyNumber(Math.round(value / step) * step);
}

/** Adding the same to every class changes no decision, so the middle class gets 0; of two classes, the first. */
function aboutZero(values: Float64Array): number[] {
  const zero = values.length === 2 ? values[0] : values.toSorted()[(values.length - 1) >> 1];
  return Array.from(values, (value) => value - zero);
}

/** The best of: the term as it is, scaled for points of two digits, and scaled for points of one. */
function roundRow({ index, spread }: Input, slopes: readonly number[], rate: number): PricedRow {
  const exact = slopes.map((slope) => (rate * slope) / spread);
  const finest = Math.ceil(Math.log10(largest(exact) / SCORECARD.mostPoints));
  const rows = [...(finest <= 0 ? [0] : []), finest, finest + 1].map((exponent) => {
    const scale = powerOfTen(exponent);
    const points = exact.map((value) => Math.round(value / scale) + 0);
    const error = (largest(exact.map((value, i) => value - scale * points[i])) * spread) / rate;
    const price =
      Number(scale !== 1) +
      SCORECARD.secondDigit * Number(largest(points) > 9) +
      (error / SCORECARD.roundingError) ** 2;
    return { index, scale, points, price };
  });
  return rows.reduce((best, row) => (row.price < best.price ? row : best));
}

/** The card that is nearest to the model and easiest to read. All points may be multiplied by any one rate. */
export function roundedCard(model: Model): Card {
  const exact = model.inputs
    .map((input, i) => ({ input, slopes: aboutZero(model.slopes[i]) }))
    .filter(({ slopes }) => largest(slopes) > 1e-6);
  // For each row, the rates that give it from 1 to 100 points.
  const steps = exact.flatMap(({ input, slopes }) => {
    const first = Math.round(RATES_PER_DECADE * Math.log10(input.spread / largest(slopes)));
    return Array.from({ length: 2 * RATES_PER_DECADE }, (_, i) => first + i);
  });
  let best = { rate: 1, rows: [] as PricedRow[], price: Infinity };
  for (const step of new Set(steps)) {
    const rate = 10 ** (step / RATES_PER_DECADE);
    const rows = exact.map(({ input, slopes }) => roundRow(input, slopes, rate));
    const price = rows.reduce((sum, row) => sum + row.price, 0);
    if (price < best.price) best = { rate, rows, price };
  }
  const { rate, rows } = best;
  const base = model.intercepts.map((intercept, label) =>
    rows.reduce((sum, { points, scale }, i) => sum - points[label] * scale * exact[i].input.mean, rate * intercept),
  );
  return {
    rows: rows.flatMap(({ index, scale, points }, i) => {
      const { mean, spread } = exact[i].input;
      return points.some((value) => value !== 0) ? { index, scale, points, usual: roundTo(mean, spread / 5) } : [];
    }),
    base: aboutZero(base).map((value) => roundTo(value, 2 * SCORECARD.roundingError * rate)),
  };
}
