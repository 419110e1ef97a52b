import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, loadData, parseFormula, reasonFor, referenceHolds } from "../../src/index.ts";
import { quantified, unary } from "../../src/logic/formula.ts";
import { TOY_VOCABULARY, toyFormulas, toyTraces } from "../support/arbitraries.ts";
import { scratch, tracelaw } from "../support/cli.ts";
import { hasSharedData, sharedPath } from "../support/shared-data.ts";
import { formulasWithTerms } from "../support/terms.ts";
import { word } from "./traces.ts";

const TASKS = ["childsnack_NML", "childsnack_OST", "rover_BFWS", "spanner_ALL", "spanner_SME"];

test.skipIf(!hasSharedData)("reproduces the 4,157 costs that the FTL paper's solver reported", async () => {
  let count = 0;
  for (const task of TASKS) {
    const rows = readFileSync(sharedPath("lequen", `${task}.costs.tsv`), "utf8")
      .trim()
      .split("\n")
      .slice(1);
    const dataset = await loadData(sharedPath("lequen", task), { invalidSteps: "apply" });
    const formulas = rows.map((row) => row.split("\t")[0]);
    const { results } = check({ ...dataset, test: undefined }, formulas, { traces: "none" });
    expect(results.map(({ train }) => train?.cost)).toEqual(rows.map((row) => Number(row.split("\t")[1])));
    count += rows.length;
  }
  expect(count).toBe(4157);
});

test.each([
  ["F (b & X c)", 2, "b is true at step 2; c is true at step 3"],
  ["G (c -> F a)", 3, "c is true at step 3; a is false at step 3"],
  ["G !(a & c)", null, "a & c is false at every step"],
  ["a U b", 2, "b is true at step 2; a is true at every step from 0 to 1"],
  ["a U c", 2, "a is false at step 2; c is false at every step from 0 to 2"],
  ["b R a", 2, "a is false at step 2; b is false at every step from 0 to 1"],
  ["F (c & !a S a)", 3, "c is true at step 3; a is true at step 1; a is false at every step from 2 to the end"],
  ["X X X X a", 3, "the trace ends at step 3"],
  ["F[7,9] a", 0, "the window opened at step 0 holds no state"],
  ["count(a | c) <= 2", null, "count(a | c) <= 2 is false (the value is 3: steps 0, 1, 3)"],
  ["share(X a given a) > 0.4", null, "share(X a given a) > 0.4 is true (the value is 0.5: 1 of 2, namely step 0)"],
  ["share(!b) > 0.4", null, "share(!b) > 0.4 is true (the value is 0.75: 3 of 4, all but step 2)"],
  ["G (a & b -> c)", null, "a & b is false at every step"],
  ["G count(a) >= count(c)", 2, "count(a) >= count(c) is false at step 2 (0 against 1)"],
  ["F count(a) > 5", null, "count(a) > 5 is false at every step (closest: 2 at step 0)"],
  ["max[7,9](holds(a)) != 1", null, "max[7,9](holds(a)) != 1 is false (the value does not exist)"],
  ["a W c", 2, "a is false at step 2; c is false at every step from 0 to 2"],
  ["!(a & b) W false", null, "a & b is false at every step"],
  ["a U[0,1] b", null, "b is false at every step from 0 to 1"],
  ["F (c & O[2,2] a)", 3, "c is true at step 3; a is true at step 1"],
])("the reason for %s on a;a;b;c", (text, step, reason) => {
  expect(reasonFor(parseFormula(text), word(["a", "a", "b", "c"]))).toMatchObject({ step, reason });
});

test("every claim that a reason makes about a step is right", () => {
  let claims = 0;
  const property = fc.property(
    fc.oneof(toyFormulas(4), formulasWithTerms(2)),
    toyTraces([1, 3, 8]),
    (formula, trace) => {
      const { reason } = reasonFor(formula, trace);
      const pattern =
        /(?:^|; |= \w+: )+([^;]*?) is (true|false) at (?:step (\d+)|every step(?: from (\d+) to (\d+|the end))?)/g;
      for (const [, claim, value, at, from = at ?? "0", to = at] of reason.matchAll(pattern)) {
        if (claim.endsWith("...")) continue;
        const last = to === undefined || to === "the end" ? trace.length - 1 : Number(to);
        const part = parseFormula(claim.replace(/^.*(= \w+|closest at step [^:]+): /, ""));
        for (let i = Number(from); i <= last; i++, claims++)
          expect(`${referenceHolds(part, trace, i)}`, reason).toBe(value);
      }
    },
  );
  fc.assert(property, { numRuns: 2000 });
  expect(claims).toBeGreaterThan(1000);
});

test("the counterexample and its step do break the formula", () => {
  const bodies = toyFormulas(2, [{ name: "x", type: "box" }]);
  const property = fc.property(bodies, toyTraces([4]), (body, trace) => {
    const [{ verdict, objects }] =
      check(
        { vocabulary: TOY_VOCABULARY, train: [trace], warnings: [] },
        quantified("forall", "x", "box", unary("G", body)),
      ).results[0].traces ?? [];
    fc.pre(!verdict);
    expect(referenceHolds(unary("G", body), trace, 0, new Map([["x", trace.universe.names.indexOf(objects.x)]]))).toBe(
      false,
    );
  });
  fc.assert(property);
});

test("plans with named labels need no --positive, and get counts by label", () => {
  const formula = "exists x:sandwich. X X ontray(x, _)";
  const [result] = tracelaw("check", "domains/childsnack/train", "--formula", formula, "--json").json().results;
  expect(result.train).toBeUndefined();
  expect(result.counts.map(({ label, satisfied }) => [label, satisfied])).toEqual([
    ["gs", 3],
    ["ngf", 0],
    ["ngl", 0],
  ]);
  expect(result.traces[0]).toMatchObject({ name: "train01/gs.plan", verdict: true, step: 2 });
  expect(result.traces[0].objects.x).toMatch(/^sandwich/);
});

test("--expect sets the exit status", () => {
  const status = (formula: string, ...args: string[]) =>
    tracelaw("check", "domains/childsnack/train", "--formula", formula, "--expect", ...args).status;
  expect(status("forall x:child. F served(x)", "true")).toBe(0);
  expect(status("X do:load", "false")).toBe(1);
  expect(status("X do:load", "labels", "--positive", "gs")).toBe(0);
  expect(status("X do:load", "labels", "--positive", "ngf")).toBe(1);
  expect(status("X do:load", "labels")).toBe(2);
});

test("a file of formulas may have a BOM, CRLF and comments, and a fault names its line", () => {
  const folder = scratch({
    "runs.csv": "trace,t,__proto__,F\na,0,1,0\na,0.5,4,0\nb,0,2,0\n",
    "good.txt": '\ufeff# limits\r\nF __proto__ > 3\r\n\r\nG "F" < 1\r\n',
    "bad.txt": "true\n\nG speed < 1\n",
  });
  const run = (file: string) => tracelaw("check", join(folder, "runs.csv"), "--formulas", join(folder, file), "--json");
  const { results } = run("good.txt").json();
  expect(results.map(({ formula }) => formula)).toEqual(["F (__proto__ > 3)", 'G ("F" < 1)']);
  expect(results[0].traces).toMatchObject([
    { verdict: true, robustness: 1, step: 1 },
    { verdict: false, robustness: -0.5, reason: "__proto__ > 3 is false at every step (closest: 2 at step 0)" },
  ]);
  expect(run("bad.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/bad.txt:3:3: unknown signal "speed"/),
  });
});

test("a large batch lists traces only on request", async () => {
  const dataset = await loadData("domains/childsnack", { positive: "gs" });
  const formulas = Array(200).fill(parseFormula("do:make_gluten_free"));
  expect(check(dataset, formulas).results[0].traces).toBeUndefined();
  const [{ traces = [] }] = check(dataset, formulas, { traces: "wrong" }).results;
  expect(new Set(traces.map(({ label }) => label))).toEqual(new Set(["ngf"]));
});
