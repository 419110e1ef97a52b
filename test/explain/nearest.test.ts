import fc from "fast-check";
import { expect, test } from "vitest";
import { loadData, parseFormula, reasonFor, referenceHolds } from "../../src/index.ts";
import { nearnessToTrue } from "../../src/reasons/nearness.ts";
import { toyFormulas, toyTraces } from "../support/arbitraries.ts";
import { scratch } from "../support/cli.ts";
import { formulasWithTerms } from "../support/terms.ts";
import { word } from "./traces.ts";

test("nearness is 1 exactly where a formula holds", () => {
  const property = fc.property(
    fc.oneof(toyFormulas(3), formulasWithTerms(2)),
    toyTraces([1, 3, 8]),
    (formula, trace) => {
      const degrees = [...nearnessToTrue(formula, trace, new Map())];
      expect(degrees.map((degree) => degree === 1)).toEqual(degrees.map((_, i) => referenceHolds(formula, trace, i)));
    },
  );
  fc.assert(property, { numRuns: 1000 });
});

test("a conjunction that never holds is told at the step where most of it does", () => {
  expect(reasonFor(parseFormula("F (b & X c & X X a)"), word(["a", "c", "b", "c", "b", "b"]))).toEqual({
    objects: {},
    step: null,
    nearest: { objects: {}, step: 2 },
    reason:
      "b & X c & X X a is false at every step; closest at step 2: b is true at step 2; X c is true at step 2; " +
      "a is false at step 4 (it is true earlier, at step 0)",
  });
});

test.each([
  ["exists x:object. X X do:tighten(_, _, x, _)"],
  ["exists x:object. F (do:tighten(_, _, x, _) & X !tightened(_))"],
  ["exists x:object. exists y:object. exists z:object. F (do:tighten(y, z, x, _) & X !tightened(_))"],
])("of all objects, %s names one that the action takes", async (text) => {
  const { train, vocabulary } = await loadData("domains/spanner/train");
  for (const trace of train) {
    const { objects, nearest } = reasonFor(parseFormula(text, vocabulary), trace);
    const taken = trace.relations.action.get("tighten")?.map(({ args }) => trace.universe.names[args[2]]);
    expect(objects).toEqual({});
    expect(taken).toContain(nearest?.objects.x);
  }
});

test("a rule that is kept is shown on objects to which it applies", async () => {
  const { train, vocabulary } = await loadData("domains/spanner/train");
  const rule = "forall x:object. forall y:object. F do:tighten(_, x, y, _) -> goal:tightened(y)";
  const told = /do:tighten\(_, spanner\d+, (nut\d+), _\) is true at step .*; goal:tightened\(\1\) is true$/;
  expect(reasonFor(parseFormula(rule, vocabulary), train[0]).reason).toMatch(told);
});

test("the objects of like quantifiers make one list", async () => {
  const { train, vocabulary } = await loadData("domains/spanner/train");
  const formula = parseFormula("exists w:worker. exists s:spanner. F holding(w, s)", vocabulary);
  expect(reasonFor(formula, train[0]).reason).toMatch(/^witness w = worker1, s = spanner\d+: holding/);
});

test.each([
  ["exists c:car. G (gap(c) > 5)", "false for every car, and closest is c = b", "b", 1, "4.5"],
  ["exists c:car. F (gap(c) > 9.5)", "false for every car, and closest is c = c", "c", 2, "9"],
  ["forall c:car. G (gap(c) > 0)", "true for every car, and closest to failing is c = c", "c", 1, "0.5"],
])("%s names the object, the step and the value that came closest", async (text, opening, c, step, value) => {
  const gaps = { a: [3, 2, 3], b: [6, 4.5, 7], c: [8, 0.5, 9] };
  const rows = Object.entries(gaps).flatMap(([car, values]) => values.map((gap, t) => `run,${t},${car},${gap}\n`));
  const folder = scratch({ "cars.csv": `trace,t,car,gap\n${rows.join("")}` });
  const { train, vocabulary } = await loadData(`${folder}/cars.csv`, { objectColumn: "car" });
  const { reason, nearest } = reasonFor(parseFormula(text, vocabulary), train[0]);
  expect(nearest).toEqual({ objects: { c }, step });
  expect(reason).toMatch(new RegExp(`^${opening}: .*(is|closest:) ${value}\\b`));
});
