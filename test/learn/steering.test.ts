import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import { makeDataset } from "../../src/data/memory/make.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { OPERATORS, takesWindow } from "../../src/logic/operators.ts";
import { inComparison } from "../../src/logic/structure.ts";
import { seededRandom } from "../../src/random.ts";
import { learnText } from "../../src/report/learn-text.ts";
import { loosened } from "../../src/select/loosen.ts";
import { parseFormula, parseTerm } from "../../src/syntax/parse.ts";
import { taskOf } from "../../src/task/language.ts";
import { mentionsOf } from "../../src/task/mentions.ts";
import { TOY_VOCABULARY, toyTraces } from "../support/arbitraries.ts";
import { bruteForceOptima, optimaOf } from "../support/brute-force.ts";
import { wordsOf } from "../support/words.ts";

const QUICK = { jobs: 1, folds: 0 };
const word = (text, score) => ({ score, states: [...text].map((letter) => [letter]) });

/** A run is positive if it gets hot. Its fan follows the heat, its noise does so loosely, and its load not at all. */
function machines(count, flipped = 0, options = {}) {
  const random = seededRandom(3);
  const train = Array.from({ length: count }, (_, i) => {
    const series = (peak) => Array.from({ length: 6 }, (_, step) => random() + (step === 1 + (i % 5) ? peak : 0));
    const signals = {
      heat: series(3 * (i % 2)),
      fan: series(2 * (i % 2)),
      noise: series(0.8 * (i % 2)),
      load: series(0),
    };
    return { score: i % 2 || i < 2 * flipped ? 1 : -1, signals };
  });
  return makeDataset({ train }, options);
}

function mentioned({ front, top = [], scorecard }, { vocabulary }) {
  const formulas = [...front, ...top].map(({ formula }) => parseFormula(formula, vocabulary));
  const terms = (scorecard?.terms ?? []).map(({ term }) => inComparison(parseTerm(term, vocabulary)));
  return [...new Set([...formulas, ...terms].flatMap((formula) => [...mentionsOf(formula)]))].sort();
}

describe("--include and --exclude", () => {
  test.each([
    { engine: "auto" },
    { engine: "stl" },
    { engine: "tlnet" },
    { engine: "enumerate", maxOps: 1 },
    { engine: "maxsat", maxOps: 1 },
  ])("keep signals from $engine", async (options) => {
    const data = await machines(30);
    const result = await learn(data, { ...QUICK, ...options, include: ["noise", "Heat"], exclude: ["heat"] });
    expect(mentioned(result, data)).toEqual(["noise"]);
  });

  test.each([{ engine: "auto", maxOps: 2 }, { engine: "tlnet" }, { engine: "maxsat", maxOps: 1, maxQuantifiers: 1 }])(
    "keep predicates, goals and actions from $engine",
    async (options) => {
      const data = await loadData("domains/spanner", { positive: "last" });
      const result = await learn(data, { ...QUICK, ...options, include: ["goal:tightened", "advance", "holding"] });
      const names = mentioned(result, data);
      expect(names.length).toBeGreaterThan(0);
      expect(["goal:tightened", "do:advance", "holding", "goal:holding"]).toEqual(expect.arrayContaining(names));
    },
  );

  test("a predicate is barred with its goals, a goal alone, and the proof says so", async () => {
    const data = await loadData("domains/spanner", { positive: "last" });
    const result = await learn(data, { exclude: ["at", "goal:tightened"], maxOps: 0, maxQuantifiers: 1 });
    expect(result.proven.excluded.toSorted()).toEqual(["at", "goal:at", "goal:tightened"]);
    expect(learnText(result)).toContain("It leaves out formulas that mention at, goal:tightened.");
  });

  test("named predicates and signals can be chosen together or apart", async () => {
    const data = await machines(30, 0, { predicate: ["hot: heat > 2"] });
    const atoms = (options) => taskOf(data, [], options).language.atoms;
    expect(atoms({ include: ["hot"] })).toEqual(["state"]);
    expect(atoms({ include: ["hot", "fan"] })).toEqual(["state", "threshold"]);
    expect(atoms({ exclude: ["hot"] })).toEqual(["threshold"]);
    expect(mentioned(await learn(data, { ...QUICK, include: ["hot"] }), data)).toEqual(["hot"]);
  });

  test("unknown names, and lists that leave nothing, are refused", async () => {
    const data = await loadData("domains/spanner", { positive: "last" });
    await expect(learn(data, { exclude: ["do:advanse"] })).rejects.toThrow('did you mean "do:advance"?');
    await expect(learn(data, { include: ["do:advance"], atoms: ["state"] })).rejects.toThrow("nothing is left");
  });
});

describe("--keep-positives", () => {
  const rejected = ({ front, top = [] }) => [...front, ...top].filter(({ train }) => train.falseNegatives > 0);

  test("the exact engines find the optimum of brute force", async () => {
    const pairs = fc.tuple(toyTraces([1, 2, 4]), fc.constantFrom(1, 2, 0.1, 1 / 3, 50));
    const operators = fc.shuffledSubarray(
      OPERATORS.filter((each) => !takesWindow(each)),
      { minLength: 1, maxLength: 3 },
    );
    const traces = fc.array(pairs, { minLength: 6, maxLength: 10 });
    const property = fc.asyncProperty(traces, operators, fc.nat(1), async (drawn, operators, maxQuantifiers) => {
      // The last trace is a negative twin of a positive one, and outweighs it.
      const scored = [...drawn.map(([trace, score], i) => [trace, i % 2 ? score : -score]), [drawn[1][0], -60]];
      const train = scored.map(([trace, score], i) => ({ ...trace, name: `t${i}`, score }));
      const dataset = { vocabulary: TOY_VOCABULARY, train, warnings: [] };
      const options = { operators, atoms: ["state", "action"], maxOps: 2 - maxQuantifiers, maxQuantifiers, jobs: 1 };
      const hard = train.map((trace) => (trace.score > 0 ? { ...trace, score: Infinity } : trace));
      const expected = bruteForceOptima(hard, taskOf(dataset, [], options).language, options.maxOps, maxQuantifiers);
      for (const engine of ["enumerate", "maxsat"]) {
        const result = await learn(dataset, { ...options, engine, keepPositives: true });
        expect(optimaOf(result.front, options.maxOps), engine).toEqual(expected);
        expect(rejected(result)).toEqual([]);
      }
    });
    await fc.assert(property, { numRuns: 20, endOnFailure: true });
  });

  test("the default search still pays for a rule, also where it sees a rare positive only outside its sample", async () => {
    const data = await wordsOf("F (a & X (a & b))", 700, { length: 6 });
    const rare = data.train.findLast((trace) => trace.score < 0 && satisfies(parseFormula("F (a & X a)"), trace));
    const train = data.train.map((trace) => (trace === rare ? { ...trace, score: 1 } : trace));
    const result = await learn({ ...data, train }, { ...QUICK, keepPositives: true });
    expect(rejected(result)).toEqual([]);
    expect(result.best.train.accuracy).toBeGreaterThan(0.85);
  });

  test("on signals a threshold gives way, and classify uses the formula", async () => {
    const data = await machines(40, 1);
    const result = await learn(data, { jobs: 1, folds: 2, keepPositives: true, include: ["heat", "load"] });
    expect(rejected(result)).toEqual([]);
    expect(result.best.train.trueNegatives).toBeGreaterThan(10);
    expect(result).toMatchObject({ classifier: "formulas", keepsPositives: true, validation: { folds: 2 } });
    expect(result.scorecard).toBeUndefined();
  });

  test("a comparison that was cut on a sample is moved past the last positive", async () => {
    const { train, vocabulary } = await makeDataset({ train: [word("aaa", 1), word("aab", 1), word("abb", -1)] });
    for (const text of ["count(a) > 2", "count(b) < 1"]) {
      const formula = loosened(parseFormula(text, vocabulary), train);
      expect(train.map((trace) => satisfies(formula, trace))).toEqual([true, true, false]);
    }
  });

  test("with several labels it holds for each", async () => {
    const options = { keepPositives: true, maxOps: 1, maxQuantifiers: 1, jobs: 1 };
    const { classes } = await learn(await loadData("domains/childsnack"), options);
    expect(Object.values(classes).map(rejected)).toEqual([[], [], []]);
  });

  test("says when only true is left", async () => {
    const data = await makeDataset({ train: [word("ab", 1), word("ab", -5), word("ba", 1)] });
    const result = await learn(data, { keepPositives: true });
    expect(result).toMatchObject({ best: { formula: "true" }, floor: 5 });
    expect(learnText(result)).toContain("Only `true` is left");
  });

  test("is refused with a network or a scorecard", async () => {
    const data = await machines(10);
    await expect(learn(data, { keepPositives: true, engine: "tlnet" })).rejects.toThrow("--keep-positives has no");
    await expect(learn(data, { keepPositives: true, maxTerms: 4 })).rejects.toThrow("--max-terms has no effect");
  });
});

describe("--top", () => {
  const namesOf = ({ top }, data) => top.map((entry) => `${mentioned({ front: [entry] }, data)}`);

  test.each([{ engine: "auto" }, { engine: "stl" }, { engine: "tlnet" }, { engine: "maxsat", maxOps: 1 }])(
    "$engine lists the pick, and then the other signals that tell",
    async (options) => {
      const data = await machines(30);
      const result = await learn(data, { ...QUICK, ...options, top: 5, exclude: ["load"] });
      expect(result.top[0]).toEqual(result.best);
      expect(namesOf(result, data).slice(0, 3).sort()).toEqual(["fan", "heat", "noise"]);
      expect(namesOf(result, data).join()).not.toContain("load");
    },
  );

  test("on plans no name comes twice, and the pick and the front stay as they are", async () => {
    const data = await loadData("domains/spanner", { positive: "last" });
    const options = { jobs: 1, maxOps: 2, maxQuantifiers: 1 };
    const { top, ...rest } = await learn(data, { ...options, top: 2 });
    const names = namesOf({ top }, data).join().split(",");
    expect(top).toHaveLength(2);
    expect(new Set(names).size).toBe(names.length);
    expect(rest.front).toEqual((await learn(data, options)).front);
  });

  test("answers share names once none is left, and wide bounds do not make the search endless", async () => {
    const data = await wordsOf("F (a & b)", 40, { length: 4 });
    const result = await learn(data, { jobs: 1, maxOps: 30, top: 20, include: ["a", "b"] });
    expect(namesOf(result, data)).toEqual(["a,b", "b", "a"]);
  });
});
