export function percent(share: number): string {
  // 99.96% must not pass for perfect.
  return `${share === 1 ? "100" : Math.min(99.9, share * 100).toFixed(1)}%`;
}

export function onBothParts(train: number, test?: number): string {
  return `${percent(train)} on training traces${test === undefined ? "" : `, ${percent(test)} on test traces`}`;
}

export const sixDigits = (value: number): number => Number(value.toPrecision(6));

/** What rounding left of a sum that cancels is 0. */
export function scoreText({ score, cost }: { score: number; cost: number }): string {
  return Math.abs(score) < 1e-12 * cost ? "0" : `${sixDigits(score)}`;
}
