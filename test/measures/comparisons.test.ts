import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { atom } from "../../src/logic/formula.ts";
import { holds, tally } from "../../src/logic/term.ts";
import { bestComparisons, cutFormula } from "../../src/measures/comparisons.ts";
import { seededRandom } from "../../src/random.ts";
import { chargedSize } from "../../src/search/price.ts";
import { prefersComparison } from "../../src/select/comparison-or-formula.ts";
import { printFormula } from "../../src/syntax/index.ts";
import { parseFormula } from "../../src/syntax/parse.ts";

const measure = (name: string, values: number[], complexity = 1, operator: "share" | "count" = "share") => ({
  term: () => tally(operator, atom(name)),
  values: Float64Array.from(values),
  complexity,
});
type Pool = ReturnType<typeof measure>[];

const SIGNS = [1, 1, 1, -1, -1, -1];
const offered = (pool: Pool, weights = SIGNS, rows = [...weights.keys()]) =>
  bestComparisons(pool, rows, weights).map((cut) => printFormula(cutFormula(pool, cut)));

describe("bestComparisons", () => {
  test("puts a round cut in the middle of the gap, on either side", () => {
    const pool = [measure("a", [0, 0.013, 0.021, 0.187, 0.2, 0.31])];
    expect(offered(pool)).toEqual(["share(a) < 0.1"]);
    expect(offered(pool, SIGNS.toReversed())).toEqual(["share(a) > 0.1"]);
  });

  test("compares a count with a whole number", () => {
    const pool = [measure("a", [0, 1, 2, 3, 4, 4], 1, "count")];
    expect(offered(pool)).toEqual(["count(a) < 3"]);
    expect(offered(pool, SIGNS.toReversed())).toEqual(["count(a) > 2"]);
  });

  test("prefers the wider margin, and then the simpler term", () => {
    const [narrow, wide] = [
      [0, 0.2, 0.49, 0.51, 0.8, 1],
      [0, 0.1, 0.1, 0.9, 0.9, 1],
    ];
    expect(offered([measure("a", narrow), measure("b", wide, 3), measure("c", wide, 2)])[0]).toBe("share(c) < 0.5");
  });

  test("offers a simpler term with more mistakes after the best", () => {
    const pool = [measure("a", [0, 0, 1, 1, 1, 1]), measure("b", [0, 0, 0, 1, 1, 1], 3)];
    expect(offered(pool)).toEqual(["share(b) < 0.5", "share(a) < 0.5"]);
  });

  test("leaves crisp formulas to the engines", () => {
    const pool = [{ ...measure("a", [0, 0, 0, 1, 1, 1]), term: () => holds(atom("a")) }];
    expect(bestComparisons(pool, [...SIGNS.keys()], SIGNS)).toEqual([]);
  });

  test("offers nothing that does no better than a constant", () => {
    expect(offered([measure("a", [0, 1, 2, 0, 1, 2]), measure("b", [1, 1, 1, 1, 1, 1])])).toEqual([]);
    expect(offered([measure("a", [0, 0, 0, 1, 1, 1])], SIGNS, [0, 1, 2])).toEqual([]);
    expect(offered([])).toEqual([]);
  });

  test("finds a planted cut, reports true costs, and looks at no other row", () => {
    const property = fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const pool = Array.from({ length: 200 }, (_, i) => measure(`p${i}`, Array.from({ length: 80 }, random)));
      const weights = Array.from(pool[17].values, (value) => (value > 0.4 ? 1 : -1) * (1 + random()));
      const rows = [...weights.keys()].filter((row) => row % 4 > 0);
      const cuts = bestComparisons(pool, rows, weights);
      expect(cuts[0]).toMatchObject({ index: 17, comparator: ">" });
      for (const cut of cuts) {
        const sign = cut.comparator === ">" ? 1 : -1;
        const wrong = rows.filter((row) => sign * pool[cut.index].values[row] > sign * cut.cut !== weights[row] > 0);
        expect(cut.cost).toBeCloseTo(wrong.reduce((sum, row) => sum + Math.abs(weights[row]), 0));
      }
      const flipped = weights.map((weight, row) => (row % 4 > 0 ? weight : -weight));
      expect(bestComparisons(pool, rows, flipped)).toEqual(cuts);
    });
    fc.assert(property, { numRuns: 20 });
  });
});

describe("prefersComparison", () => {
  /** Of 30 traces that are all to be accepted, it rejects `mistakes`, starting at `from`. */
  const contender = (operators: number, mistakes: number, from = 0) => ({
    operators,
    quantifiers: 1,
    mistakes,
    verdicts: Array.from({ length: 30 }, (_, i) => i < from || i >= from + mistakes),
  });

  test("keeps a short formula that makes no mistake, or the same ones", () => {
    expect(prefersComparison(contender(2, 0), contender(4, 0))).toBe(false);
    expect(prefersComparison(contender(2, 3), contender(4, 3))).toBe(false);
  });

  test("replaces a formula that spells out a count", () => {
    expect(prefersComparison(contender(1, 0), contender(10, 0))).toBe(true);
  });

  test("otherwise goes by mistakes and size", () => {
    expect(prefersComparison(contender(4, 3, 10), contender(3, 3))).toBe(true);
    expect(prefersComparison(contender(1, 3, 10), contender(1, 3))).toBe(false);
    expect(prefersComparison(contender(1, 6, 10), contender(3, 3))).toBe(false);
  });
});

test.each([
  ["!do:board U X do:sail", 1, 5],
  ["!do:board U X do:sail", 0, 3],
  ["G (do:board -> F do:sail)", 1, 3],
  ["share(X do:sail given !do:board) < 0.5", 1, 3],
])("%s at cost %i is charged for %i operators", (text, cost, operators) => {
  expect(chargedSize(parseFormula(text), cost).operators).toBe(operators);
});
