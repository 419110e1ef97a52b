import { expect, test } from "vitest";
import { plantedTraces } from "../../bench/signal-sets.ts";
import { signalDataset } from "../../src/data/signals/memory.ts";
import { signalTerms } from "../../src/measures/signals.ts";
import { seededRandom } from "../../src/random.ts";
import { decide } from "../../src/scorecard/card.ts";
import { scorecardFitter } from "../../src/scorecard/fit.ts";

const fitScorecard = (pool, rows, labels, options) => scorecardFitter(pool, labels, options)(rows);

const upTo = (count) => [...Array(count).keys()];
const column = (values, complexity = 1) => ({ values: Float64Array.from(values), complexity });
const accuracy = (card, pool, labels, rows) =>
  rows.filter((row) => decide(card, pool, row) === labels[row]).length / rows.length;
const chosen = (card) => card.rows.map(({ index }) => index).sort((a, b) => a - b);

function noisePool(terms, traces, seed = 0) {
  const random = seededRandom(seed);
  return upTo(terms).map(() => column(upTo(traces).map(random)));
}

/** Fits the first half, and scores the second. */
function halves(pool, labels, options = {}) {
  const rows = upTo(labels.length);
  const card = fitScorecard(pool, rows.slice(0, rows.length / 2), labels, { maxTerms: 16, ...options });
  return { card, score: accuracy(card, pool, labels, rows.slice(rows.length / 2)) };
}

test.each(["mean(x) > 0.2", "max(y) > 1.5"])("the rule %s gives a card of one term", (formula) => {
  const { train, vocabulary } = signalDataset(plantedTraces({ formula, traces: 240, steps: 40, signals: 2 }));
  const { card, score } = halves(
    signalTerms(train, vocabulary),
    train.map(({ label }) => Number(label === "1")),
  );
  expect(card.rows).toHaveLength(1);
  expect(score).toBeGreaterThan(0.95);
});

test("one term that decides but for flipped labels is not padded with terms that fit the flips", () => {
  const pool = noisePool(2000, 300);
  const labels = upTo(300).map((i) => Number(pool[7].values[i] > 0.5 !== (i % 12 === 0)));
  expect(chosen(halves(pool, labels).card)).toEqual([7]);
});

test("a small sample that one term separates still gets a full card", () => {
  const labels = upTo(16).map((i) => i % 2);
  const pool = noisePool(500, 16).map(({ values }) => column(values.map((value, i) => value + 0.6 * labels[i])));
  const one = fitScorecard(pool, upTo(16), labels, { maxTerms: 1 });
  expect(accuracy(one, pool, labels, upTo(16))).toBe(1);
  expect(fitScorecard(pool, upTo(16), labels, { maxTerms: 16 }).rows).toHaveLength(16);
});

test("three classes that a sum of two terms decides get those two", () => {
  const pool = noisePool(500, 400);
  const { card, score } = halves(
    pool,
    upTo(400).map((i) => Math.floor(1.5 * (pool[3].values[i] + pool[9].values[i]))),
  );
  expect(chosen(card)).toEqual([3, 9]);
  expect(score).toBeGreaterThan(0.95);
});

test("many weak terms are added up, as far as maxTerms allows", () => {
  const labels = upTo(600).map((i) => i % 2);
  const pool = noisePool(30, 600).map(({ values }) => column(values.map((value, i) => value + 0.2 * labels[i])));
  const [none, one, many] = [0, 1, 16].map((maxTerms) => halves(pool, labels, { maxTerms }));
  expect([none, one, many].map(({ card }) => card.rows.length)).toEqual([0, 1, 16]);
  expect(one.score).toBeLessThan(0.7);
  expect(many.score).toBeGreaterThan(0.85);
});

test("points are small and whole whatever the terms' units, and 0 for the first of two classes", () => {
  const plain = noisePool(4, 600);
  const labels = upTo(600).map((i) => Number(plain.reduce((sum, { values }) => sum + values[i], 0) > 2));
  const pool = [1e-7, 1, 30, 1e9].map((unit, i) => column(plain[i].values.map((value) => unit * (value + 1000))));
  const { card, score } = halves(pool, labels);
  expect(score).toBeGreaterThan(0.95);
  expect(card.base[0]).toBe(0);
  for (const { points, scale, usual, index } of card.rows) {
    expect(points.join(" ")).toMatch(/^0 [1-9]\d?$/);
    expect(scale.toExponential()).toMatch(/^1e/);
    expect(usual / pool[index].values[0]).toBeCloseTo(1, 2);
  }
});

test("of equal terms only the simplest is taken, and a constant never", () => {
  const values = [0, 1, 0.2, 0.9, 0.1, 0.7];
  const pool = [
    column(values.map(() => 0.1)),
    column(values, 3),
    column(values, 1),
    column(
      values.map((v) => -v),
      2,
    ),
  ];
  expect(chosen(fitScorecard(pool, upTo(6), [0, 1, 0, 1, 0, 1], { maxTerms: 16 }))).toEqual([2]);
});

test("traces outside the rows, or without weight, have no say", () => {
  const pool = noisePool(50, 80);
  const labels = upTo(80).map((i) => i % 3);
  const spoilt = pool.map(({ values }) => column(values.map((value, i) => (i < 40 ? value : 100 * labels[i]))));
  const card = fitScorecard(pool, upTo(40), labels, { maxTerms: 5 });
  expect(fitScorecard(spoilt, upTo(40), labels, { maxTerms: 5 })).toEqual(card);
  expect(fitScorecard(spoilt, upTo(80), labels, { maxTerms: 5, weights: upTo(80).map((i) => +(i < 40)) })).toEqual(
    card,
  );
});

test("a class that is not among the rows never wins", () => {
  const pool = [column([1, 2, 8, 9, -50, 50])];
  const labels = [1, 1, 2, 2, 0, 3];
  const card = fitScorecard(pool, upTo(4), labels, { maxTerms: 16 });
  expect(upTo(6).map((row) => decide(card, pool, row))).toEqual([1, 1, 2, 2, 1, 2]);
  const lone = fitScorecard(pool, [2, 3], labels, { maxTerms: 16 });
  expect(upTo(6).map((row) => decide(lone, pool, row))).toEqual([2, 2, 2, 2, 2, 2]);
});

test("an empty pool gives a card without terms", () => {
  expect(fitScorecard([], upTo(4), [0, 1, 0, 1], { maxTerms: 16 })).toEqual({ rows: [], base: [0, 0] });
});

test("a rare class is found among many traces", () => {
  const labels = upTo(12_000).map((i) => Number(i % 200 === 7));
  const pool = noisePool(3, 12_000).map(({ values }) => column(values.map((value, i) => value + 0.5 * labels[i])));
  const { card } = halves(pool, labels);
  const rare = upTo(12_000).filter((i) => i >= 6000 && labels[i] === 1);
  expect(accuracy(card, pool, labels, rare)).toBeGreaterThan(0.8);
});
