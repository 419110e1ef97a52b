import fc from "fast-check";
import { expect, test } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { makeDataset } from "../../src/data/memory/make.ts";
import { verdictsOf } from "../../src/logic/metrics.ts";
import { operatorCount } from "../../src/logic/structure.ts";
import { rulesOf } from "../../src/result/rules.ts";
import { candidateOf, tidied } from "../../src/select/candidates.ts";
import { parseFormula, printFormula } from "../../src/syntax/index.ts";
import { withTypedNames } from "../../src/task/typed-names.ts";
import { TOY_VOCABULARY, toyFormulas, toyTrace } from "../support/arbitraries.ts";

const wordsOf = (positives: string[], negatives: string[]) => {
  const traceOf = (score: number) => (word: string) => ({
    name: word,
    score,
    states: word.split(" ").map((state) => [...state.replace("-", "")]),
  });
  return makeDataset({ train: [...positives.map(traceOf(1)), ...negatives.map(traceOf(-1))] });
};

test("a tidied formula has the same verdicts, no more operators, only allowed ones, and can be read back", () => {
  const train = [1, 2, 3, 4, 5, 6].map((seed) => toyTrace(seed, seed));
  const operatorsOf = (text: string): string[] => text.match(/\b[A-Z]+\b\[?|<->|->|[!&|]/g) ?? [];
  const property = fc.property(toyFormulas(4), (formula) => {
    const tidy = tidied(candidateOf(formula, train), { train, vocabulary: TOY_VOCABULARY, warnings: [] }, ["G", "->"]);
    const text = printFormula(tidy.formula);
    expect(verdictsOf(parseFormula(text, TOY_VOCABULARY), train)).toEqual(verdictsOf(formula, train));
    expect(tidy.operators).toBe(operatorCount(tidy.formula));
    expect(tidy.operators).toBeLessThanOrEqual(operatorCount(formula));
    expect(["G", "->", ...operatorsOf(printFormula(formula))]).toEqual(expect.arrayContaining(operatorsOf(text)));
  });
  fc.assert(property, { numRuns: 300 });
});

test.each([
  [["a ab", "b"], ["- b", "- a"], "a U b", "a | b"],
  [["a a b", "b"], ["a a", "- b"], "a U b", "a U b"],
  [["a b", "- b", "-"], ["b a", "a -"], "!F (a & !F b)", "G (a -> F b)"],
])("on %j against %j, %s is shown as %s", async (positives, negatives, offered, shown) => {
  const dataset = await wordsOf(positives, negatives);
  const candidate = candidateOf(parseFormula(offered), dataset.train);
  expect(printFormula(tidied(candidate, dataset, ["!", "&", "|", "->", "F", "G"]).formula)).toBe(shown);
});

test("a plainer operator that --operators rules out is not used", async () => {
  const { best } = await learn(await wordsOf(["a ab", "b"], ["- b", "- a"]), {
    operators: ["U"],
    maxOps: 1,
    maxQuantifiers: 0,
    select: "score",
    folds: 0,
  });
  expect(best?.formula).toBe("a U b");
});

test.each([
  ["forall x:box. exists y:room. in(x, y)", "forall b:box. exists r:room. in(b, r)"],
  ["forall b2:box. count(b1:box. open(b1) & open(b2)) > 1", "forall b1:box. count(b2:box. open(b2) & open(b1)) > 1"],
  ["(exists r:box. open(r)) & (exists v:object. open(v))", "(exists b:box. open(b)) & (exists x:object. open(x))"],
  ["forall x:box. in(x, b)", "forall b1:box. in(b1, b)"],
])("the variables of %s are named %s", (text, named) => {
  expect(printFormula(withTypedNames(parseFormula(text), TOY_VOCABULARY))).toBe(named);
});

test("a template's own variables keep their names, and those in its holes keep clear of them", () => {
  const [blank, filled] = ["true", "forall y:box. exists z:room. in(y, z) & in(b, z)"].map((hole) =>
    parseFormula(`(exists b:object. F (${hole})) & (exists x:box. open(x))`),
  );
  expect(printFormula(withTypedNames(filled, TOY_VOCABULARY, blank))).toBe(
    "(exists b:object. F (forall b1:box. exists r:room. in(b1, r) & in(b, r))) & (exists x:box. open(x))",
  );
});

test("each rule lists the traces that it alone decides", async () => {
  const dataset = await wordsOf(["a b", "- b"], ["a", "-", "b", "ab"]);
  const listed = (text: string) => {
    const formula = parseFormula(text);
    const { rules, rulesNeeded } = rulesOf(formula, dataset, verdictsOf(formula, dataset.train));
    return [rulesNeeded, ...(rules ?? []).map(({ formula, decides, wrongly }) => `${formula}: ${decides}; ${wrongly}`)];
  };
  expect(listed("a & F b")).toEqual(["all", "a: - b,b; 1", "F b: a; 0"]);
  expect(listed("a | X b")).toEqual(["any", "a: a,ab; 2", "X b: - b; 0"]);
  expect(listed("forall x:t. a & b")[1]).toMatch(/^forall x:t\. a:/);
  expect(listed("exists x:t. a & b")).toEqual([undefined]);
  expect(listed("0.5*a & 0.5*b")).toEqual([undefined]);
});
