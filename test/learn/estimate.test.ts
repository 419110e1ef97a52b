import { expect, test } from "vitest";
import { estimateAccuracy } from "../../src/learn/estimate.ts";
import { metricsOfVerdicts } from "../../src/logic/metrics.ts";

function estimate(positives: number, negatives: number, missed: number, operators: number) {
  const traces = Array.from({ length: positives + negatives }, (_, i) => ({ score: i < positives ? 1 : -1 }));
  const verdicts = traces.map((_, i) => i >= missed && i < positives);
  return estimateAccuracy({ metrics: metricsOfVerdicts(traces, verdicts), operators, quantifiers: 0 });
}

test("a separator that explains as much as luck could is halfway to chance", () => {
  expect(estimate(3, 6, 0, 4)).toBeCloseTo(0.75);
});

test("many traces make the estimate the training accuracy, unless one class is tiny", () => {
  expect(estimate(1000, 1000, 200, 4)).toBeCloseTo(0.9);
  expect(estimate(1, 1999, 0, 4)).toBeLessThan(0.65);
});

test("a formula that is never true is at chance", () => {
  expect(estimate(5, 5, 5, 0)).toBe(0.5);
});
