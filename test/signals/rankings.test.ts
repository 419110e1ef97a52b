import fc from "fast-check";
import { expect, test } from "vitest";
import { type ClauseColumn, Rankings } from "../../src/engines/stl/column.ts";

const EXAMPLES = 9;
const listOf = (value: fc.Arbitrary<number>) => fc.array(value, { minLength: EXAMPLES, maxLength: EXAMPLES });
const values = listOf(fc.oneof(fc.integer({ min: -4, max: 4 }), fc.constant(-Infinity)));

test("the kernel finds the extreme weights below a cut, and a cut that has each of them", () => {
  const rankings = new Rankings(EXAMPLES);
  fc.assert(
    fc.property(fc.array(values, { maxLength: 7 }), listOf(fc.constantFrom(-2, -1, 1, 3)), (lists, weights) => {
      const ranked = lists.map((list) => ({ list, ranking: rankings.add(Float64Array.from(list)) }));
      for (const { list, ranking } of ranked) expect(ranking === 0).toBe(new Set(list).size === 1);
      const columns = ranked.filter(({ ranking }) => ranking !== 0);
      const sums = [...rankings.weigh(columns as unknown as ClauseColumn[], Float64Array.from(weights))];
      for (const [i, column] of columns.entries()) {
        const { list } = column;
        const below = (cut: number) => weights.reduce((sum, weight, k) => (list[k] <= cut ? sum + weight : sum), 0);
        const all = list.filter((value) => value < Math.max(...list)).map(below);
        const extremes = [Math.min(...all), Math.max(...all)];
        expect([sums[2 * i] + 0, 0 - sums[2 * i + 1]]).toEqual(extremes);
        for (const sum of extremes) expect(below(rankings.widestGap(column, sum).cut)).toBe(sum);
      }
    }),
  );
});
