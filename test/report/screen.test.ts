import { expect, test } from "vitest";
import { loadData, type Result } from "../../src/index.ts";
import { describeData } from "../../src/report/data-text.ts";
import { scoreText } from "../../src/report/figures.ts";
import { learnText } from "../../src/report/learn-text.ts";
import { hanging } from "../../src/report/lines.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { cardOf, storedResult } from "../result/support.ts";
import { tracelaw } from "../support/cli.ts";
import { hasSharedData, sharedPath } from "../support/shared-data.ts";

function expectOnScreen(text: string, most = 70) {
  const lines = text.trimEnd().split("\n");
  expect(lines.filter(({ length }) => length > 120)).toEqual([]);
  expect(lines.length).toBeLessThanOrEqual(most);
}

test.each(["spanner", "rovers"])("learn on the labels of %s fits a screen", (domain) => {
  const { stdout } = tracelaw("learn", `domains/${domain}`, "--jobs", "1");
  expect(stdout).toMatch(/^Read .*Pick: .*Scorecard: .*--full prints.*Estimated/s);
  expectOnScreen(stdout);
});

test("--full prints the front of each label", () => {
  const { stdout } = tracelaw(
    "learn",
    "domains/spanner",
    "--max-ops",
    "1",
    "--max-quantifiers",
    "1",
    "--folds",
    "0",
    "--full",
  );
  expect(stdout.match(/^ +size +score/gm)).toHaveLength(3);
  expect(stdout.match(/covers the operators/g)).toHaveLength(1);
  expect(stdout).not.toContain("--full");
  expectOnScreen(stdout, Infinity);
});

test.skipIf(!hasSharedData).each([
  ["agents/few/ferry", []],
  ["agents/few/ferry", ["--positive", "hadd", "--negative", "best"]],
])("learn on %s %j fits a screen", (path, options) => {
  const { status, stdout } = tracelaw("learn", sharedPath(path), "--jobs", "1", "--folds", "0", ...options);
  expect(status).toBe(0);
  expectOnScreen(stdout, options.length > 0 ? 70 : 78);
});

test.each([false, true])("three labels fit a screen however long their formulas are (rules: %s)", (hasRules) => {
  const stored = storedResult();
  const long = Array.from({ length: 60 }, (_, i) => `p${i}`).join(" & ");
  const rule = { formula: long, english: long, decides: ["t".repeat(200)], wrongly: 0 };
  const labels = ["first", "second", "third"].map((label) => label.repeat(4));
  const [one] = Object.values(stored.classes ?? {});
  const best = {
    ...one.best,
    formula: `${long} & ${"q".repeat(300)}`,
    english: long.repeat(9),
    ...(hasRules && { rules: Array(30).fill(rule), rulesNeeded: "all" }),
  };
  const conflicts = Array(20).fill(Array(50).fill("name"));
  const result = {
    ...stored,
    classes: Object.fromEntries(labels.map((label) => [label, { ...one, best, conflicts }])),
    scorecard: cardOf(labels, Array(16).fill([`share(${long})`, 0, [1, 2, 3]])),
  } as Result;
  expectOnScreen(learnText(result), 69);
  const full = learnText(result, true);
  expectOnScreen(full, Infinity);
  expect(full.match(/It alone rejects/g)?.length ?? 0).toBe(hasRules ? 90 : 0);
});

test("a formula that is broken over lines reads back the same", () => {
  const text = Array.from({ length: 40 }, (_, i) => `F ("wheel speed ${i}" - y > 1)`).join(" & ");
  const lines = hanging("    ", text);
  expect(lines.length).toBeGreaterThan(8);
  expect(parseFormula(lines.join("\n"))).toEqual(parseFormula(text));
});

test("a line does not end inside a short list of arguments", () => {
  const lines = hanging("", Array(40).fill("do:drive(t, _, l)").join(" & "));
  expect(lines.filter((line) => !/[)&]$/.test(line))).toEqual([]);
});

test("the line on what was read names all labels before it counts predicates", async () => {
  const dataset = await loadData("domains/spanner/train");
  const train = dataset.train.map((trace) => ({ ...trace, label: `${trace.label}-planner` }));
  expect(describeData({ ...dataset, train })).toMatch(/stuck-planner \(3\); domain spanner$/);
});

test("what rounding left of a score is 0, and a small score is not", () => {
  expect([8.88178e-16, -1 / 3].map((score) => scoreText({ score, cost: 3 }))).toEqual(["0", "-0.333333"]);
  expect(scoreText({ score: 2e-15, cost: 1e-15 })).toBe("2e-15");
});
