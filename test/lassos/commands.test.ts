import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, classify, compare, exportFormulas, learn, loadData, makeDataset, mine } from "../../src/index.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { randomBelow, seededRandom } from "../../src/random.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { scratch, tracelaw } from "../support/cli.ts";
import { randomWords, spelled, wordsOf } from "./support.ts";

async function labelledBy(text: string, data: Awaited<ReturnType<typeof makeDataset>>) {
  const formula = parseFormula(text, data.vocabulary);
  return { ...data, train: data.train.map((trace) => ({ ...trace, score: referenceHolds(formula, trace) ? 1 : -1 })) };
}

test("a file may mix finite traces and lassos, and two spellings of one word conflict", async () => {
  const folder = scratch({ "a.trace": "1,0::0\r\n0,1;1,0;0,1;1,0; :: 2\r\n1,0\r\n---\r\n0,1;1,0::0\r\n" });
  const data = await loadData(join(folder, "a.trace"));
  expect(data.train.map(({ length, loop }) => `${length} ${loop}`)).toEqual(["1 0", "2 0", "1 undefined", "2 0"]);
  expect((await learn(data, { maxOps: 1 })).conflicts).toEqual([["positive/2", "negative/1"]]);
});

test.each([
  [{ states: [["a"]], loop: 1 }, "from 0 to 0"],
  [{ states: [["a"], []], loop: 0.5 }, "from 0 to 1"],
  [{ states: [["a"], []], actions: ["go"], loop: 0 }, "2 states with a loop need 2 actions, not 1"],
  [{ signals: { x: [1, 2] }, loop: 0 }, 'only a trace of "states" can be a lasso'],
])("%j is refused", async (trace, message) => {
  await expect(makeDataset({ train: [trace] })).rejects.toThrow(message);
});

test("a default run measures its pick, and leaves out terms and the scorecard", async () => {
  const result = await learn(await labelledBy("G F a", await randomWords(1, 80, { finite: 0 })), { jobs: 1 });
  expect(result.best).toMatchObject({ formula: "G F a", english: "a is true again and again" });
  expect(result).toMatchObject({ classifier: "formulas", estimatedAccuracy: 1, data: { lassos: 80 } });
  expect(result.scorecard).toBeUndefined();
  expect(result.lengthBaseline.rule).toContain("length tells nothing");
  const { traces } = classify(result, await makeDataset({ train: ["(a-)", "a(b)"].map(spelled) }));
  expect(traces.map(({ label }) => label)).toEqual(["positive", "negative"]);
});

test("a default run quantifies over the objects of lassos", async () => {
  const random = seededRandom(1);
  const objects = { room: ["hall", "lab", "dock"] };
  const train = Array.from({ length: 80 }, () => {
    const rooms = Array.from({ length: 7 }, () => objects.room[randomBelow(random, 3)]);
    return { objects, states: rooms.map((room) => [["at", room]]), loop: randomBelow(random, 5) };
  });
  const data = await labelledBy("forall x:room. G F at(x)", await makeDataset({ train }));
  expect((await learn(data, { jobs: 1, folds: 0 })).best.formula).toBe("forall r:room. G F at(r)");
});

test.each([
  [{ engine: "tlnet" }, "--engine tlnet has no meaning on lassos"],
  [{ atoms: ["state", "measure"] }, "--atoms measure has no meaning on lassos"],
  [{ maxTerms: 3 }, "--max-terms has no meaning on lassos"],
  [{ template: "count(?) > 1" }, "count(...) over the states of a trace has no meaning on a lasso"],
])("learn refuses %j", async (options, message) => {
  await expect(learn(await wordsOf(["(a)"], ["b", "-"]), { ...options, jobs: 1 })).rejects.toThrow(message);
});

test("check refuses a count by name, even where it would not decide, and a window too far ahead", async () => {
  const data = await wordsOf(["(a-)"]);
  expect(() => check(data, "a | share(b) > 0.5")).toThrow("share(...) over the states");
  expect(() => check(data, "F[1e9,2e9] a")).toThrow("10,000,000 steps");
  expect(check(data, "G (holds(a) + holds(X a) = 1)").results[0].traces[0].verdict).toBe(true);
});

test("compare leaves out the learners that need finite traces, and refuses them by name", async () => {
  const data = await labelledBy("F G a", await randomWords(2, 40));
  const { tables } = await compare(data, { seeds: 1, jobs: 1 });
  expect(tables[0].learners.map(({ learner }) => learner)).toEqual(["auto"]);
  await expect(compare(data, { learners: ["auto", "tlnet"] })).rejects.toThrow("--learners tlnet has no meaning");
});

test("a named predicate that looks back is true in the rounds in which it holds", async () => {
  const data = await wordsOf(["a(b-)"], [], { predicate: ["fresh: Y a"] });
  const verdicts = check(data, ["F fresh", "G F fresh"]).results.map(({ traces }) => traces[0].verdict);
  expect(verdicts).toEqual([true, false]);
});

test("mine finds what recurs", async () => {
  const formulas = mine(await wordsOf(["(a-)", "b(-ba)", "(aab)"])).properties.map(({ formula }) => formula);
  expect(formulas).toContain("G F a");
});

test("Spot gets plain LTL only if every trace was a lasso", async () => {
  const exported = async (negatives: string[]) =>
    (
      await exportFormulas(await learn(await wordsOf(["-(a)"], negatives), { maxOps: 1, operators: ["X"] }), {
        to: "spot",
      })
    ).text;
  expect([await exported(["(-)"]), await exported(["--"])]).toEqual(["X a", "X[!] a"]);
});

test.each(["pddl", "pddl3", "rtamt"] as const)("--to %s refuses a model of lassos", async (to) => {
  const model = await learn(await wordsOf(["(a-)"], ["a(-)"]), { maxOps: 2, operators: ["F", "G"] });
  await expect(exportFormulas(model, { to })).rejects.toThrow("learned on lassos");
});

test("a separator is shrunk to the frame that its parts belong in", async () => {
  const random = seededRandom(1);
  const state = () => Object.fromEntries([..."abcde"].map((name) => [name, random() < 0.6]));
  const train = Array.from({ length: 120 }, () => ({
    states: Array.from({ length: 5 }, state),
    loop: randomBelow(random, 5),
  }));
  const data = await labelledBy("G (a & b & c & d -> G e)", await makeDataset({ train }));
  const { best } = await learn(data, {
    select: "score",
    operators: ["G", "F", "!", "U", "&", "|", "->", "X"],
    jobs: 1,
  });
  expect([best.train.cost, best.operators]).toEqual([0, 6]);
});

test("the report shows a lasso as far as its formula needs it unrolled", () => {
  const folder = scratch({ "a.trace": "1,0;0,1::0\n---\n1,0;0,0;0,1::1\n1,0;0,1;0,0::1\n" });
  const [model, page] = ["m.json", "r.html"].map((name) => join(folder, name));
  const template = ["--template", "G (x1 -> Y ?)", "--max-ops", "0"];
  expect(tracelaw("learn", join(folder, "a.trace"), ...template, "--out", model).status).toBe(0);
  expect(tracelaw("report", model, "--out", page).status).toBe(0);
  expect(readFileSync(page, "utf8")).toContain('"length":4,"loop":2');
});
