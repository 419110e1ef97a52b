import { expect, test } from "vitest";
import { compare } from "../../src/commands/compare/compare.ts";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import { makeDataset } from "../../src/data/memory/make.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { proofLines } from "../../src/report/claims.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { parseTemplate } from "../../src/syntax/template.ts";
import { TOY_VOCABULARY } from "../support/arbitraries.ts";
import { hasSharedData, sharedPath } from "../support/shared-data.ts";
import { wordsOf } from "../support/words.ts";

const QUICK = { jobs: 1, folds: 0 };
const word = (text, score) => ({ score, states: [...text].map((letter) => [letter]) });

test.each([
  ["G (? ->", 8, "expected a formula"],
  ["G lit", 1, "has no hole"],
  ["G (lot & ?)", 4, 'did you mean "lit"'],
  ["F open(?)", 8, "object"],
  ["forall b:?. lit", 10, "never for a name"],
  ["forall b:box. ?(b)", 16, "never for a name"],
  ["? < ?", 5, "only one side"],
  ["speed + ? < 3", 9, "a whole side"],
  ["delta[?](speed) > 1", 7, "lag"],
  ["?&?&?&?&?&?&?&?&?", 17, "at most 8 holes"],
])("the template %s is refused at column %i", (text, column, cause) => {
  expect(() => parseTemplate(text, TOY_VOCABULARY)).toThrow(new RegExp(`^template:1:${column}: .*${cause}`));
});

test("a formula has no holes, and TLNet takes no template", async () => {
  expect(() => parseFormula("G ?")).toThrow("only --template");
  await expect(learn(await wordsOf("F a", 8, { length: 2 }), { template: "F ?", engine: "tlnet" })).rejects.toThrow(
    "--template has no effect",
  );
});

test("without bounds a hole takes a quantifier, which the proof does not claim", async () => {
  const data = await loadData("domains/spanner", { positive: "all" });
  const options = { ...QUICK, template: "forall p:place. G (do:advance(_, p, _) -> ?)", operators: ["!"] as const };
  const { best, proven } = await learn(data, { ...options, atoms: ["state"] });
  expect(best?.formula).toBe("forall p:place. G (do:advance(_, p, _) -> (forall s:spanner. !at(s, p)))");
  expect(proven?.maxQuantifiers).toBe(1);
  const bounded = await learn(data, { ...options, atoms: ["state"], maxOps: 1 });
  expect(bounded.best?.train.cost).toBeGreaterThan(0);
});

test("the fixed part may name predicates and objects that the holes may not", async () => {
  const data = await loadData("domains/spanner", { positive: "stuck", predicate: ["idle: G loose(nut1)"] });
  const { best } = await learn(data, { ...QUICK, template: "idle | F ?", include: ["path"], maxOps: 0 });
  expect(best?.formula).toMatch(/^idle \| F (false|true|path)/);
});

test("each label has its own filling, on any number of threads", async () => {
  const data = await loadData("domains/rovers");
  const options = { template: "G (? -> ?)", folds: 2, maxQuantifiers: 0 };
  const { classes } = await learn(data, { ...options, jobs: 1 });
  expect(Object.values(classes).map(({ best }) => [best.formula.slice(0, 3), best.train.cost])).toEqual(
    Array(3).fill(["G (", 0]),
  );
  expect((await learn(data, { ...options, jobs: 2 })).classes).toEqual(classes);
});

test.each(["enumerate", "maxsat"] as const)("%s keeps the positives, or says that only true does", async (engine) => {
  const data = await wordsOf("G (a -> F b)", 30, { length: 5, noise: 0.2 });
  const options = { ...QUICK, engine, maxOps: 1, keepPositives: true };
  const { front } = await learn(data, { ...options, template: "G (a -> ?)" });
  const positives = data.train.filter(({ score }) => score > 0);
  for (const { formula } of front)
    expect(positives.every((trace) => satisfies(parseFormula(formula), trace))).toBe(true);
  const hopeless = await learn(data, { ...options, template: "G a & ?" });
  expect(hopeless.best?.formula).toBe("true");
  expect(proofLines(hopeless).join()).toContain("Only `true` is left");
});

test("--top lists other fillings, though all share the template's names", async () => {
  const data = await makeDataset({ train: [word("abc", 1), word("acb", 1), word("bca", -1), word("a", -1)] });
  const { top } = await learn(data, { ...QUICK, template: "F (a & F ?)", top: 2 });
  expect(top?.map(({ formula }) => formula).sort()).toEqual(["F (a & F b)", "F (a & F c)"]);
});

test("compare fills the template with each exact learner", async () => {
  const data = await wordsOf("G (a -> F b)", 30, { length: 5 });
  const options = { template: "G (a -> ?)", maxOps: 1, seeds: 1, jobs: 1, learners: ["auto", "maxsat"] };
  const { tables } = await compare(data, options);
  expect(tables[0].learners.map(({ usual }) => usual.formula)).toEqual(["G (a -> F b)", "G (a -> F b)"]);
});

test("a timeout ends once all numbers are tried", async () => {
  const trace = (score, ...speed) => ({ score, signals: { speed } });
  const data = await makeDataset({ train: [trace(1, 1, 2), trace(1, 9, 1), trace(-1, 1, 5), trace(-1, 7, 1)] });
  const result = await learn(data, { ...QUICK, template: "G[0,?] (speed < ?)", timeout: 600 });
  expect([result.stop, result.best?.train.cost]).toEqual(["exhausted", 1]);
  expect(proofLines(result)).toEqual(["Proved: no other numbers in the template cost less."]);
});

test.each(["auto", "maxsat"] as const)("%s fills a template on traces that loop", async (engine) => {
  const lasso = (text, loop, score) => ({ ...word(text, score), loop });
  const data = await makeDataset({ train: [lasso("abc", 0, 1), lasso("bac", 1, 1), lasso("abc", 1, -1)] });
  const { best } = await learn(data, { ...QUICK, engine, template: "G F ?", maxOps: 0 });
  expect([best?.formula, best?.train.cost]).toEqual(["G F a", 0]);
});

test("a separator is picked although it mends only one mistake with its operator", async () => {
  const many = (text, score) => Array.from({ length: 60 }, (_, i) => word(text + "d".repeat(i % 7), score));
  const data = await makeDataset({ train: [...many("a", 1), word("b", 1), ...many("c", -1), word("e", -1)] });
  const { best } = await learn(data, { ...QUICK, template: "?", operators: ["|"] });
  expect([best?.operators, best?.train.cost]).toEqual([1, 0]);
});

test.skipIf(!hasSharedData)("a rule that takes most of the budget to find is found in the folds too", async () => {
  const data = await loadData(sharedPath("agents", "many", "blocksworld"));
  const template = "forall b:object. G exists c:object. ?";
  const rule = parseFormula(template.replace("?", "(do:stack(b, _) -> goal:on(b, c) & X on(b, c))"), data.vocabulary);
  const train = data.train.map((trace) => ({ ...trace, label: undefined, score: satisfies(rule, trace) ? 1 : -1 }));
  const { best, estimatedAccuracy } = await learn({ ...data, train, test: undefined }, { template });
  expect(best?.train.cost).toBe(0);
  expect(estimatedAccuracy).toBeGreaterThan(0.95);
});
