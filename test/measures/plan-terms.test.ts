import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadData } from "../../src/data/load.ts";
import { makeDataset } from "../../src/data/memory/make.ts";
import type { Dataset } from "../../src/logic/dataset.ts";
import { termValue } from "../../src/logic/evaluate.ts";
import { referenceValue } from "../../src/logic/reference.ts";
import { bindersOf, inComparison, quantifierCount, subformulas } from "../../src/logic/structure.ts";
import { planTerms } from "../../src/measures/plans/plan-terms.ts";
import type { TermPool } from "../../src/measures/pool.ts";
import { seededRandom } from "../../src/random.ts";
import { parseTerm, printTerm } from "../../src/syntax/index.ts";
import { taskOf } from "../../src/task/language.ts";
import type { LanguageOptions } from "../../src/task/options.ts";
import { PLAN_TERMS } from "../../src/tuning.ts";
import { EDGE_LENGTHS } from "../support/arbitraries.ts";
import { randomPlans } from "../support/random-plans.ts";

function randomWords(seed: number, lengths: number[], names = ["a", "b", "c"]) {
  const random = seededRandom(seed);
  const state = () => Object.fromEntries(names.map((name) => [name, random() < 0.4]));
  return makeDataset({ train: lengths.map((length) => ({ states: Array.from({ length }, state) })) });
}

const poolOf = (data: Dataset, options: LanguageOptions = {}) =>
  planTerms(data.train, data.vocabulary, taskOf(data, [], options).language, options.maxQuantifiers);
const textsOf = (pool: TermPool) => pool.map(({ term }) => printTerm(term()));
const nodesOf = (pool: TermPool) => pool.flatMap(({ term }) => subformulas(inComparison(term())));

function wrongTerms(pool: TermPool, { train }: Dataset, evaluate: typeof termValue) {
  const wrong = pool.filter(({ term, values }) => {
    const built = term();
    return train.some((trace, i) => !(Math.abs(evaluate(built, trace) - values[i]) < 1e-12));
  });
  return textsOf(wrong.slice(0, 3));
}

/** Whether the pool has the term, up to scale and offset. */
function hasTwin(pool: TermPool, { train, vocabulary }: Dataset, text: string) {
  const shape = (values: ArrayLike<number>) => {
    const shifted = Array.from(values, (value) => value - values[0]);
    const unit = shifted.find((value) => Math.abs(value) > 1e-9) ?? 1;
    return shifted.map((value) => Math.round((1e6 * value) / unit) + 0).join();
  };
  const term = parseTerm(text, vocabulary);
  const wanted = shape(train.map((trace) => termValue(term, trace)));
  return pool.some(({ values }) => shape(values) === wanted);
}

describe("the values of a pool", () => {
  test("are those of the reference evaluator on plans", async () => {
    const property = fc.asyncProperty(fc.nat(), fc.boolean(), async (seed, isTyped) => {
      const data = await randomPlans(seed, [1, 2, 7, 9, 12], isTyped);
      const pool = poolOf(data);
      expect(pool.length).toBeGreaterThan(50);
      expect(wrongTerms(pool, data, (term, trace) => referenceValue(term, trace))).toEqual([]);
    });
    await fc.assert(property, { numRuns: 4, endOnFailure: true });
  });

  test("are those of the evaluator on longer plans", async () => {
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const data = await randomPlans(seed, [31, 33, 64, 129]);
      expect(wrongTerms(poolOf(data), data, termValue)).toEqual([]);
    });
    await fc.assert(property, { numRuns: 2, endOnFailure: true });
  });

  test("are those of the reference evaluator on propositional traces", async () => {
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const data = await randomWords(seed, EDGE_LENGTHS);
      const pool = poolOf(data);
      expect(textsOf(pool)).toEqual(expect.arrayContaining(["share(a)", "count(a)", "share(X b given a)"]));
      expect(wrongTerms(pool, data, (term, trace) => referenceValue(term, trace))).toEqual([]);
    });
    await fc.assert(property, { numRuns: 3, endOnFailure: true });
  });

  test.each(["childsnack", "rovers", "spanner"])("are right in %s, whose terms can be read back", async (domain) => {
    const data = await loadData(`domains/${domain}`);
    const sample = poolOf(data).filter((_, i) => i % 7 === 0);
    expect(sample.length).toBeGreaterThan(5);
    expect(wrongTerms(sample, data, termValue)).toEqual([]);
    for (const { term } of sample) expect(parseTerm(printTerm(term()), data.vocabulary)).toEqual(term());
  });
});

describe("a pool", async () => {
  const data = await randomPlans(1, [20, 25, 30, 35, 40, 45, 50, 55]);
  const pool = poolOf(data);

  test.each([
    "share(X do:drive given do:drive)",
    "share(exists x:crate. do:load(x, _) & X do:unload(x, _) given do:load)",
    "share(exists x:crate. exists y:town. do:unload(x, y) & goal:at(x, y) given do:unload)",
    "share(exists x:town. do:drive(_, x, _) & (exists y:crate. at(y, x) & !goal:at(y, x)) given do:drive)",
    "share(busy given do:load | do:unload)",
    "share(X do:load given do:drive & Y do:drive)",
    "share(x:town. F G open(x))",
    "count(do:drive) / count(x:town. true)",
  ])("has %s, or a term that says the same", (text) => {
    expect(hasTwin(pool, data, text)).toBe(true);
  });

  test("has the small crisp formulas", async () => {
    const words = await randomWords(2, Array(200).fill(5));
    const ofWords = poolOf(words);
    const formulas = ["G (a -> F b)", "a U b", "!a U b", "F (a & X b)", "F G c"];
    expect(formulas.filter((text) => !hasTwin(ofWords, words, `holds(${text})`))).toEqual([]);
    expect(textsOf(pool).filter((text) => /^holds\((forall|exists)/.test(text))).not.toEqual([]);
  });

  test("has no constant and no term twice, and the simplest come first", () => {
    expect(pool.filter(({ values }) => new Set(values).size === 1)).toEqual([]);
    expect(new Set(pool.map(({ values }) => values.join())).size).toBe(pool.length);
    const complexities = pool.map(({ complexity }) => complexity);
    expect(complexities).toEqual(complexities.toSorted((a, b) => a - b));
  });

  test("takes a term that grows with the problem to be more complex", async () => {
    const plan = (objects: number, busy: number) => ({
      objects: { object: Array.from({ length: objects }, (_, i) => `o${i}`) },
      states: Array.from({ length: 10 }, (_, i) => ({ grows: i < objects, other: i < busy })),
    });
    const sized = poolOf(await makeDataset({ train: [plan(1, 2), plan(2, 5), plan(3, 4), plan(4, 2)] }));
    const complexityOf = (text: string) => sized[textsOf(sized).indexOf(text)].complexity;
    expect(complexityOf("share(grows)")).toBeGreaterThan(complexityOf("share(other)") + 1);
  });

  test("does not depend on labels", () => {
    const train = data.train.map((trace, i) => ({ ...trace, label: `label${i % 2}`, score: i - 3 }));
    expect(textsOf(poolOf({ ...data, train }))).toEqual(textsOf(pool));
  });

  test("keeps to the operators", () => {
    const operators = nodesOf(poolOf(data, { operators: ["&", "X"] })).flatMap((node) =>
      "operator" in node ? node.operator : [],
    );
    expect(new Set(operators)).toEqual(new Set(["&", "X"]));
  });

  test("keeps to the kinds of atom", () => {
    const atoms = nodesOf(poolOf(data, { atoms: ["state", "action"] })).filter((node) => node.kind === "atom");
    expect(new Set(atoms.map(({ source }) => source))).toEqual(new Set(["state", "action"]));
    expect(atoms.flatMap(({ args }) => args).filter(({ kind }) => kind === "wildcard")).toEqual([]);
  });

  test("keeps to the types", () => {
    const binders = nodesOf(poolOf(data, { types: ["town", "van"], skipTypes: ["van"] })).flatMap(bindersOf);
    expect(new Set(binders.flatMap((binder) => binder?.type ?? []))).toEqual(new Set(["town"]));
  });

  test.each([0, 1, 2])("keeps to %i quantifiers", (maxQuantifiers) => {
    const counts = poolOf(data, { maxQuantifiers }).map(({ term }) => quantifierCount(inComparison(term())));
    expect(Math.max(...counts)).toBe(maxQuantifiers);
  });

  test("shrinks with the work, down to the simplest shares", () => {
    const usual = PLAN_TERMS.work;
    onTestFinished(() => {
      PLAN_TERMS.work = usual;
    });
    const [none, some] = [0, 20_000].map((work) => {
      PLAN_TERMS.work = work;
      return poolOf(data);
    });
    expect(textsOf(none)).toContain("share(do:drive)");
    expect(none.length).toBeLessThan(some.length);
    expect(some.length).toBeLessThan(pool.length / 2);
    expect(wrongTerms(some, data, termValue)).toEqual([]);
  });

  test("is empty for one trace, or for none", () => {
    expect(poolOf({ ...data, train: data.train.slice(0, 1) })).toEqual([]);
    expect(poolOf({ ...data, train: [] })).toEqual([]);
  });
});
