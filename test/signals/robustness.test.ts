import fc from "fast-check";
import { expect, test } from "vitest";
import { signalDataset } from "../../src/data/signals/memory.ts";
import type { Formula } from "../../src/logic/formula.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { robustness, robustnessSeries } from "../../src/logic/robustness.ts";
import { mapChildren } from "../../src/logic/structure.ts";
import { seededRandom } from "../../src/random.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { TOY_VOCABULARY, toyFormulas, toyTraces } from "../support/arbitraries.ts";

/** With random weights, and thresholds that no value equals, so that no robustness is 0. */
function disguised(formula: Formula, random: () => number): Formula {
  const inner = mapChildren(formula, (child) => disguised(child, random));
  const operand = inner.kind === "threshold" ? { ...inner, value: inner.value + 0.25 } : inner;
  return random() < 0.3 ? { kind: "weighted", weight: Math.floor(random() * 5) / 2, operand } : operand;
}

test("the sign is the Boolean verdict at every position, and the size is at most 1", () => {
  fc.assert(
    fc.property(toyFormulas(), toyTraces([1, 2, 3, 5, 12, 33]), fc.nat(), (plain, trace, seed) => {
      const formula = disguised(plain, seededRandom(seed));
      const values = [...robustnessSeries(formula, trace, TOY_VOCABULARY)];
      expect(values.map(Math.sign)).toEqual(values.map((_, i) => (referenceHolds(formula, trace, i) ? 1 : -1)));
      expect(Math.max(...values.map(Math.abs))).toBeLessThanOrEqual(1);
    }),
    { numRuns: 400 },
  );
});

const { train, vocabulary } = signalDataset([{ signals: { x: [2, 6, 4] } }, { signals: { x: [0, 10] } }], undefined, {
  predicate: ["low: 2 * x <= 8"],
});

test.each([
  ["F (x > 5)", 0.2],
  ["G (x > 8)", -0.75],
  ["G[1,2] (x < 8)", 0.25],
  ["x > 2", 0],
  ["!(x > 2)", 0],
  ["low", 0.5],
  ["G low", -1 / 3],
  ["(x > 1) U (x > 5)", 1 / 9],
  ["F[5,6] low", -1],
  ["X X WX false", 1],
  ["x > 20", -0.9],
  ["0.5*low", 0.25],
  ["0.5*low & 0.5*F (x > 5)", 0.2],
  ["0.8*low & 0.4*F (x > 5)", 0.4],
  ["0.8*low & 0.4*G (x > 8)", -0.375],
  ["0.2*low | 0.8*F (x > 5)", 0.2],
])("%s has robustness %d", (text, value) => {
  expect(robustness(parseFormula(text, vocabulary), train[0], vocabulary)).toBeCloseTo(value, 12);
});

test("margins beyond the training range, or over an empty one, stay finite and keep their sign", () => {
  const ofValue = (value: number, min: number, max: number) => {
    const trace = { ...train[0], length: 1, signals: new Map([["x", Float64Array.of(value)]]) };
    const ranged = { ...vocabulary, signals: new Map([["x", { min, max }]]) };
    return robustness(parseFormula("x > 0", ranged), trace, ranged);
  };
  expect(ofValue(7, -1, 2)).toBe(1);
  expect(ofValue(1, -4, 0)).toBe(0.25);
  expect(ofValue(-0.5, 0, 0)).toBe(-0.5);
});
