import { expect, test } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { mine } from "../../src/commands/mine/mine.ts";
import { loadData } from "../../src/data/load.ts";
import type { Dataset } from "../../src/logic/dataset.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { generate } from "../../src/worlds/generate.ts";
import { scratch } from "../support/cli.ts";

async function traffic(options: object) {
  const out = scratch();
  await generate("highway", { out, traces: 30 });
  return loadData(out, { objectColumn: "car", ...options });
}

/** The mined formulas, each read back and checked on the traces that were mined. */
function minedFrom(data: Dataset) {
  const formulas = mine(data, { top: 100 }).properties.map(({ formula }) => formula);
  const chosen = data.train.filter(({ score = 1 }) => !data.sides || score > 0);
  const broken = formulas.filter(
    (text) => !chosen.every((trace) => satisfies(parseFormula(text, data.vocabulary), trace)),
  );
  expect(broken).toEqual([]);
  return formulas.join("\n");
}

test("mine quantifies over the objects of a table, and bounds their numbers while they are there", async () => {
  const mined = minedFrom(await traffic({ positive: "calm" }));
  expect(mined).toMatch(/forall c:car\. G \(present\(c\) -> gap\(c\) >= /);
  expect(mined).not.toMatch(/F present\(c\)|-> present\(c\)/);
});

test("mine leaves out the fluents and categories that give the labels", async () => {
  const labelFormula = 'exists c:car. F (lane(c) = "left" & gap(c) < 12)';
  const mined = minedFrom(await traffic({ labelFormula }));
  expect(mined).toMatch(/speed/);
  expect(mined).not.toMatch(/lane|gap/);
});

test("mine bounds signals beside a category, and does not say that its values exclude each other", async () => {
  const rows = ["a", "b"].flatMap((trace) =>
    ["idle", "run", "stop", "idle"].map((mode, t) => `${trace},${t},${mode},${t + 0.5}`),
  );
  const mined = minedFrom(await loadData(scratch({ "train.csv": ["trace,t,mode,height", ...rows].join("\n") })));
  expect(mined).toMatch(/height/);
  expect(mined).not.toMatch(/G \(mode = "\w+" -> mode != /);
});

test("mine bounds the fluents that plans change", async () => {
  const folder = scratch({
    "domain.pddl": `(define (domain drones) (:requirements :typing :fluents) (:types drone)
      (:functions (charge ?d - drone) (drain ?d - drone))
      (:action fly :parameters (?d - drone) :effect (decrease (charge ?d) (drain ?d))))`,
    "train/p.pddl": `(define (problem p) (:domain drones) (:objects a b - drone)
      (:init (= (charge a) 9) (= (drain a) 2) (= (charge b) 8) (= (drain b) 1)) (:goal (and)))`,
    "train/p/one.plan": "(fly a)\n(fly a)\n(fly b)",
  });
  const mined = minedFrom(await loadData(folder));
  expect(mined).toContain("forall d:drone. G (charge(d) >= 5)");
  expect(mined).not.toMatch(/drain/);
});

test("a warning pairs two numbers of an object that tell nothing apart", async () => {
  const { best } = await learn(await traffic({ positive: "reckless" }), { early: true, folds: 0, jobs: 1 });
  expect(best?.train.accuracy).toBeGreaterThan(0.95);
  expect(best?.formula).toMatch(/speed.*gap|gap.*speed/);
});
