import fc from "fast-check";
import { expect, test } from "vitest";
import { signalDataset } from "../../src/data/signals/memory.ts";
import { existing } from "../../src/logic/arithmetic.ts";
import { satisfies, termSeries, termValue, truthSpans } from "../../src/logic/evaluate.ts";
import { ExactMean } from "../../src/logic/exact-mean.ts";
import { referenceHolds, referenceValue } from "../../src/logic/reference.ts";
import { robustness, robustnessSeries } from "../../src/logic/robustness.ts";
import { contains, spansWhere } from "../../src/logic/spans.ts";
import { atomCount, freeVariables, operatorCount } from "../../src/logic/structure.ts";
import { parseFormula, parseTerm } from "../../src/syntax/parse.ts";
import { EDGE_LENGTHS, TOY_VOCABULARY, toyTrace, toyTraces } from "../support/arbitraries.ts";
import { formulasWithTerms, toyTerms } from "../support/terms.ts";

const SHORT = [1, 2, 3, 5, 9];

test.each([
  [1, EDGE_LENGTHS],
  [3, SHORT],
])("terms of depth %i have exactly the reference's value at every position", (depth, lengths) => {
  const property = fc.property(toyTerms(depth), toyTraces(lengths), (term, trace) => {
    const expected = Array.from({ length: trace.length }, (_, i) => referenceValue(term, trace, i));
    expect([...termSeries(term, trace)].map(existing)).toEqual(expected);
    expect(termValue(term, trace)).toBe(expected[0]);
  });
  fc.assert(property, { numRuns: 500 });
});

test.each([
  [1, EDGE_LENGTHS],
  [3, SHORT],
])("formulas of depth %i get the reference's verdict, and a robustness of that sign", (depth, lengths) => {
  const property = fc.property(formulasWithTerms(depth), toyTraces(lengths), (formula, trace) => {
    const expected = spansWhere(trace.length, (i) => referenceHolds(formula, trace, i));
    expect(truthSpans(formula, trace)).toEqual(expected);
    expect(satisfies(formula, trace)).toBe(expected[0] === 0);
    const margins = [...robustnessSeries(formula, trace, TOY_VOCABULARY)];
    expect(margins.filter((m, i) => !(Math.abs(m) <= 1) || (m !== 0 && m > 0 !== contains(expected, i)))).toEqual([]);
  });
  fc.assert(property, { numRuns: 500 });
});

const { train, vocabulary } = signalDataset([{ signals: { x: [1, 4, 2, 0, 3] }, times: [0, 0.1, 0.2, 0.4, 0.5] }]);
const NONE = Number.NaN;

test.each([
  ["count(x > 1)", [3, 3, 2, 1, 1]],
  ["count[0.1,0.3](x > 1)", [2, 1, 1, 1, 0]],
  ["share(X x > 1 given x < 3)", [2 / 3, 1 / 2, 1 / 2, 1, 0]],
  ["share[0.4,inf](x > 0)", [1 / 2, 1, 0, 0, 0]],
  ["max[0.2,0.3](x)", [2, 0, 3, NONE, NONE]],
  ["mean(x) - min(x)", [2, 2.25, 5 / 3, 1.5, 0]],
  ["delta(x)", [0, 3, -2, -2, 3]],
  ["delta[0.2](x)", [0, 0, 1, -2, 0]],
  ["max(4 / x) + 4 / x", [8, 3, 4, NONE, 8 / 3]],
  ["holds(max[9,9](x) != 1) - 2^2", [-4, -4, -4, -4, -4]],
  ["holds(x > 0 U[0.2,0.3] x < 1)", [0, 1, 1, 0, 0]],
  ["holds(x < 4 S[0.3,inf] x = 4)", [0, 0, 0, 1, 1]],
  ["holds(O[0.1,0.2] x > 1) + 2*holds(H[0.1,0.1] x > 1)", [2, 0, 3, 3, 0]],
  ["holds(x != 2 W x = 4)", [1, 1, 0, 1, 1]],
])("%s", (text, values) => {
  expect(values.map((_, i) => referenceValue(parseTerm(text, vocabulary), train[0], i))).toEqual(values);
});

test.each([
  ["jitter", 0.2, [0, 0.103, 0.198, 0.305, 0.397], [0, 0, 3, 6, 12]],
  ["a slow clock", 0.3, [0, 0.11, 0.22, 0.33, 0.44], [0, 0, 0, 7, 14]],
  ["a gap", 0.2, [0, 0.1, 0.6, 0.71, 0.79], [0, 0, 0, 0, 12]],
  ["a lag half way between two steps", 0.35, [0, 0.1, 0.2, 0.3, 0.4], [0, 0, 0, 0, 0]],
  ["a lag that is shorter than the step", 0.07, [0, 0.1, 0.2, 0.3, 0.4], [0, 0, 0, 0, 0]],
])("delta with %s", (_, lag, times, changes) => {
  const data = signalDataset([{ signals: { x: [1, 2, 4, 8, 16] }, times }]);
  const term = parseTerm(`delta[${lag}](x)`, data.vocabulary);
  expect([...termSeries(term, data.train[0])]).toEqual(changes);
  expect(changes.map((_, i) => referenceValue(term, data.train[0], i))).toEqual(changes);
});

test("count and share over objects", () => {
  const trace = toyTrace(3, 4);
  const objects = trace.universe.names.length;
  const texts = ["count(x:object. true)", "share(x:object. x = hall)", "share(x:room. true given false)"];
  expect(texts.map((text) => termValue(parseTerm(text, TOY_VOCABULARY), trace))).toEqual([objects, 1 / objects, 0]);
});

test("a mean does not depend on the order of its values, or on those that have left", () => {
  const values = fc.array(
    fc.oneof(
      fc.double({ noNaN: true }),
      fc.integer().map((n) => n / 10),
    ),
    { minLength: 1 },
  );
  const meanOf = (all: number[]) => all.reduce((mean, value) => mean.add(value), new ExactMean());
  const property = fc.property(values, values, (kept, gone) => {
    const mean = gone.reduce((rest, value) => rest.add(value, -1), meanOf([...gone, ...kept].reverse()));
    expect(mean.value()).toBe(meanOf(kept).value());
  });
  fc.assert(property, { numRuns: 500 });
  const samples = [[0.1, 0.1, 0.1], [1e17, 1, -1e17, 1], [1.7e308, 1.7e308], Array(49).fill(0.7)];
  expect(samples.map((sample) => meanOf(sample).value())).toEqual([0.1, 0.5, 1.7e308, 0.7]);
});

test.each([
  ["max(x) > 3", "F x > 3"],
  ["min[0,0.2](x) >= 2", "G[0,0.2] x >= 2"],
  ["2*x + 1 < 4", "x < 1.5"],
  ["x > 0 U[0,9] x > 3", "x > 0 U x > 3"],
  ["x > 0.5 U[0.2,0.2] x < 3", "x > 0.5 & X x > 0.5 & X X x < 3"],
  ["x > 0 W x > 3", "(x > 0 U x > 3) | G x > 0"],
])("%s is as robust as %s", (...texts) => {
  const [a, b] = texts.map((text) => robustness(parseFormula(text), train[0], vocabulary));
  expect(a).toBeCloseTo(b, 12);
});

test.each([
  ["speed > 3.5", 0, 1],
  ["gap > 0.3*speed", 1, 2],
  ["share(X do:sail given do:sail) < 0.06", 2, 2],
  ["G (mean(abs(delta(v))) - count(x:t. !p(x)) > -1)", 7, 2],
])("%s has %i operators and %i atoms", (text, operators, atoms) => {
  const formula = parseFormula(text);
  expect([operatorCount(formula), atomCount(formula), freeVariables(formula).size]).toEqual([operators, atoms, 0]);
});
