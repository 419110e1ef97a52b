import fc from "fast-check";
import { expect, test } from "vitest";
import { satisfies, truthSpans } from "../../src/logic/evaluate.ts";
import { atom, quantified, unary } from "../../src/logic/formula.ts";
import { metricsOfVerdicts } from "../../src/logic/metrics.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { spansWhere } from "../../src/logic/spans.ts";
import { reachOf, sideOfWindow, windowRanges } from "../../src/logic/windows.ts";
import { toyFormulas, toyTrace, toyTraces } from "../support/arbitraries.ts";

test("the span evaluator agrees with the reference at every position", () => {
  const property = fc.property(toyFormulas(3), toyTraces(), (formula, trace) => {
    const expected = spansWhere(trace.length, (i) => referenceHolds(formula, trace, i));
    expect(truthSpans(formula, trace)).toEqual(expected);
    expect(satisfies(formula, trace)).toBe(expected[0] === 0);
  });
  fc.assert(property, { numRuns: 500 });
});

test("X is strong, WX weak, and an empty window makes F false and G true", () => {
  const [trace, yes] = [toyTrace(1, 1), { kind: "constant", value: true } as const];
  const formulas = [
    unary("X", yes),
    unary("WX", unary("!", yes)),
    unary("F", yes, [2, 3]),
    unary("G", unary("!", yes), [2, 3]),
  ];
  expect(formulas.map((formula) => referenceHolds(formula, trace))).toEqual([false, true, false, true]);
});

test("decimal times fall inside the window that they spell", () => {
  expect([0.4, 0.41].map((then) => sideOfWindow(0.1, then, [0.3, 0.3]))).toEqual([0, 1]);
});

test("the window of one position is the one that the sweep over all positions finds", () => {
  const tenths = (min: number) => fc.integer({ min, max: 12 }).map((count) => count / 10);
  const property = fc.property(fc.array(tenths(1), { minLength: 1 }), tenths(0), tenths(0), (steps, from, width) => {
    const times = Float64Array.from(steps);
    for (let i = 1; i < times.length; i++) times[i] += times[i - 1];
    const clock = { length: times.length, times };
    const window = [from, from + width] as const;
    const { starts, ends } = windowRanges(clock, window);
    expect(steps.map((_, at) => reachOf(clock, at, "ahead", window))).toEqual(
      steps.map((_, at) => [starts[at], ends[at]]),
    );
  });
  fc.assert(property, { numRuns: 300 });
});

test("a formula with too many assignments is refused", () => {
  const many = Array.from({ length: 1000 }, (_, i) => i);
  const trace = { ...toyTrace(1, 2), universe: { names: many.map(String), byType: new Map([["box", many]]) } };
  const formula = ["a", "b", "c"].reduce(
    (body, name) => quantified("forall", name, "box", body),
    unary("F", atom("lit")),
  );
  expect(() => satisfies(formula, trace)).toThrow(/1,000,000,000 assignments/);
});

test("metrics weigh score and cost, count accuracy, and ignore score 0", () => {
  const traces = [3, 0.1, -0.2, -5, -1, 0].map((score) => ({ score }));
  const metrics = metricsOfVerdicts(traces, [true, false, true, false, false, true]);
  expect(metrics).toMatchObject({ score: 2.8, cost: 0.3, accuracy: 0.6 });
  expect(metrics.balancedAccuracy).toBeCloseTo((1 / 2 + 2 / 3) / 2);
});
