import { makeDataset } from "../../src/data/memory/make.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { seededRandom } from "../../src/random.ts";
import { parseFormula } from "../../src/syntax/parse.ts";

export interface WordOptions {
  readonly length?: number;
  readonly seed?: number;
  /** The share of training labels that are flipped. */
  readonly noise?: number;
}

/** Random traces over a, b and c, as many that satisfy the formula as do not, with a clean test part of the same size. */
export async function wordsOf(text: string, count: number, { length = 10, seed = 1, noise = 0 }: WordOptions = {}) {
  const random = seededRandom(seed);
  const formula = parseFormula(text);
  const draw = () => Array.from({ length }, () => ({ a: random() < 0.4, b: random() < 0.4, c: random() < 0.4 }));
  const { train, ...rest } = await makeDataset({
    train: Array.from({ length: 30 * count }, () => ({ states: draw() })),
  });
  const [yes, no] = [true, false].map((verdict) => train.filter((trace) => referenceHolds(formula, trace) === verdict));
  const part = (from: number, flipped: number) =>
    Array.from({ length: count }, (_, i) => {
      const trace = (i % 2 ? yes : no)[from + (i >> 1)];
      return { ...trace, score: (i % 2 ? 1 : -1) * (i < flipped ? -1 : 1) };
    });
  return { ...rest, train: part(0, noise * count), test: part(count / 2, 0) };
}
