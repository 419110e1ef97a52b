import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withTestPart } from "../../src/commands/compare/hold-out.ts";
import { compare, consistency, lengthBaseline } from "../../src/commands/compare/index.ts";
import { tabulate } from "../../src/commands/compare/tabulate.ts";
import { loadData } from "../../src/data/load.ts";
import { measure, verdictsOf } from "../../src/logic/metrics.ts";
import { entryOf } from "../../src/result/entry.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { scratch, tracelaw } from "../support/cli.ts";
import { planted } from "../tlnet/planted.ts";

test.each([
  [["F a & G b", "0.5*G b & 0.5*F a"], 1],
  [["F (x < 3) & G (a | b)", "F (x <= 4) & G (0.3*b | 0.7*a)"], 1],
  [["F a", "F a"], 0.5],
  [["F a & G b", "F a"], (1 + 1 / 2) / 2],
  [["F a & G b", "F a & G b", "F a & G c"], (1 + 2 / (3 * 2)) / 2],
  [["F (x < 3)", "F (x > 3)"], 1 / (2 * 2) / 2],
  [["a U b", "b U a"], 1 / (2 * 2) / 2],
  [["forall x:t. F p(x)", "exists x:t. F p(x)"], 1 / (2 * 2) / 2],
  [["true", "true"], 0],
])("the consistency of %j is %d", (texts, expected) => {
  expect(consistency(texts.map((text) => parseFormula(text)))).toBeCloseTo(expected, 12);
});

test("the length baseline is fitted on training traces and scored on test traces", () => {
  const traces = (positive: number[], negative: number[]) => [
    ...positive.map((length) => ({ length, score: 1 })),
    ...negative.map((length) => ({ length, score: -1 })),
  ];
  expect(lengthBaseline(traces([3, 4], [10, 12]), traces([7], [8]))).toMatchObject({
    rule: "length <= 7",
    givesLabelAway: true,
  });
  expect(lengthBaseline(traces([10, 12], [3, 4]), traces([5], [2]))).toMatchObject({
    rule: "length > 7",
    test: { accuracy: 0.5 },
    givesLabelAway: false,
  });
  expect(lengthBaseline(traces([5], [5, 5]))).toMatchObject({ train: { trueNegatives: 2 }, givesLabelAway: false });
});

test("agreement is the share of test traces with equal verdicts", () => {
  const dataset = planted("G p0", { traces: 60 });
  const runs = (...texts: string[]) =>
    texts.map((text, seed) => {
      const formula = parseFormula(text);
      const run = { seed, seconds: 1, best: entryOf(formula, dataset) };
      return { run, formula, verdicts: verdictsOf(formula, dataset.test ?? []) };
    });
  const table = tabulate(
    dataset,
    new Map([
      ["a", runs("G p0", "G p0", "G p0")],
      ["b", runs("G p0", "F p1", "F p1")],
    ]),
  );
  const { accuracy } = measure(parseFormula("F p1"), dataset.test ?? []);
  expect(table.agreement[0][1]).toBeCloseTo((1 + 2 * accuracy) / 3, 12);
  expect(table.learners[1]).toMatchObject({ usual: { formula: "F p1" }, usualRuns: 2 });
  const wrong = dataset.test?.filter((trace) => measure(parseFormula("F p1"), [trace]).cost > 0) ?? [];
  expect(wrong.length).toBeGreaterThan(5);
  expect(table.disagreements).toEqual(
    wrong.map(({ name, score }) => ({ name, expected: score === 1, verdicts: [score === 1, score !== 1] })),
  );
});

test("without a test part, a fifth of each class is held out and never learned from", () => {
  const whole = { ...planted("G p0", { traces: 100 }), test: undefined };
  const { train, test = [], warnings } = withTestPart(whole, 0);
  expect([test.length, test.filter(({ score }) => score === 1).length, train.length]).toEqual([20, 10, 80]);
  expect(train.filter((trace) => test.includes(trace))).toEqual([]);
  expect(warnings[0]).toContain("20 of its 100");
  expect(() => withTestPart({ ...whole, train: whole.train.slice(0, 4) }, 0)).toThrow("--test");
});

test("the plans of one problem are held out together, and a label of one problem is still learned", async () => {
  const { train, ...rest } = await loadData("domains/spanner/test");
  const rare = train.map((trace) => ({ ...trace, label: `only in ${trace.problem}` }));
  const parts = withTestPart({ ...rest, train: [...train, ...rare] }, 0);
  const problems = new Set(parts.test?.map(({ problem }) => problem));
  expect(parts.test).toHaveLength(train.length / 5);
  expect(parts.test).toEqual(train.filter(({ problem }) => problems.has(problem)));
});

test("an interrupted comparison keeps the seeds that every learner finished", async () => {
  const controller = new AbortController();
  const comparison = await compare(planted("G p0", { traces: 40 }), {
    signal: controller.signal,
    onProgress: ({ phase }) => phase === "tlnet, seed 1" && controller.abort(),
  });
  expect(comparison).toMatchObject({ interrupted: true, seeds: [0] });
  expect(comparison.tables[0].learners.map(({ runs }) => runs.length)).toEqual([1, 1, 1]);
});

test("compare works on plans, and saves what it prints", () => {
  const out = `${scratch()}/comparison.json`;
  const comparison = tracelaw(
    "compare",
    "domains/childsnack",
    "--positive",
    "gs",
    "--seeds",
    "1",
    "--out",
    out,
    "--json",
  ).json();
  expect(comparison.tables[0].learners).toMatchObject([
    { learner: "auto", usual: { train: { accuracy: 1 } } },
    { learner: "tlnet", accuracy: 1, networkAccuracy: 1 },
    { learner: "scorecard", scorecard: { labels: ["gs", "not gs"] } },
  ]);
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(comparison);
});

test("on signals with several labels, each gets a table, and telling lengths are pointed out", () => {
  const rows = ["low", "mid", "high"].flatMap((label, level) =>
    Array.from({ length: 10 }, (_, i) => `${label}${i},${label},${level + i / 50}\n`.repeat(level === 0 ? 2 : 5)),
  );
  const folder = scratch({ "levels.csv": `trace,label,x\n${rows.join("")}` });
  const { stdout, stderr } = tracelaw("compare", `${folder}/levels.csv`, "--seeds", "1", "--learners", "tlnet");
  expect(stdout.match(/^(== \w+|tlnet +100%|Trace length alone)/gm)?.map((line) => line.replace(/ +/g, " "))).toEqual([
    ...["== high", "tlnet 100%"],
    ...["== low", "tlnet 100%", "Trace length alone"],
    ...["== mid", "tlnet 100%"],
  ]);
  expect(stderr).toContain("6 of its 30 traces are held out");
});
