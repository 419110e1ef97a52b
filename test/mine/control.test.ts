import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { choicesIn } from "../../src/commands/mine/control/choices.ts";
import { columnsOf } from "../../src/commands/mine/control/columns.ts";
import { Conditions } from "../../src/commands/mine/control/conditions.ts";
import { controlFormulaOf, forbids, obeys } from "../../src/commands/mine/control/control-rule.ts";
import { withRepairable } from "../../src/commands/mine/control/repair.ts";
import { ANY, OTHER, patternOf } from "../../src/commands/mine/control/situation.ts";
import { tryRules } from "../../src/commands/mine/control/trials.ts";
import { classify, loadData, mine, mineModel, referenceHolds } from "../../src/index.ts";
import { anyOf, seededRandom } from "../../src/random.ts";
import { hasExample } from "../../src/search/combine/example-sets.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { printFormula } from "../../src/syntax/print.ts";
import { scratch, tracelaw } from "../support/cli.ts";

const DOMAIN = `(define (domain van) (:requirements :typing) (:types parcel town)
  (:predicates (road ?a ?b - town) (van-at ?t - town) (at ?p - parcel ?t - town) (aboard ?p - parcel))
  (:action drive :parameters (?a ?b - town) :precondition (and (van-at ?a) (road ?a ?b))
    :effect (and (van-at ?b) (not (van-at ?a))))
  (:action load :parameters (?p - parcel ?t - town) :precondition (and (van-at ?t) (at ?p ?t))
    :effect (and (aboard ?p) (not (at ?p ?t))))
  (:action unload :parameters (?p - parcel ?t - town) :precondition (and (van-at ?t) (aboard ?p))
    :effect (and (at ?p ?t) (not (aboard ?p)))))`;

/** Four towns, with roads between all but t0 and t3. The good agent takes one parcel at a time; the bad one unloads on the way. */
function vanTask(problems: number): string {
  const random = seededRandom(1);
  const towns = [0, 1, 2, 3];
  const isRoad = (a: number, b: number) => a !== b && Math.abs(a - b) < 3;
  const roads = towns.flatMap((a) => towns.filter((b) => isRoad(a, b)).map((b) => `(road t${a} t${b})`));
  const way = (a: number, b: number): string[] =>
    a === b ? [] : isRoad(a, b) ? [`(drive t${a} t${b})`] : [...way(a, 1), ...way(1, b)];
  const files = { "domain.pddl": DOMAIN };
  for (let n = 0; n < problems; n++) {
    const trips = [0, 1, 2, 3, 4].map((p) => {
      const from = anyOf(random, towns);
      return { p, from, to: (from + anyOf(random, [1, 2, 3])) % 4 };
    });
    const plan = (dawdles: boolean) =>
      trips.flatMap(({ p, from, to }) => [
        ...way(trips[p - 1]?.to ?? 0, from),
        `(load p${p} t${from})`,
        ...(dawdles ? [`(unload p${p} t${from})`, `(load p${p} t${from})`] : []),
        ...way(from, to),
        `(unload p${p} t${to})`,
      ]);
    const at = (end: "from" | "to") => trips.map((trip) => `(at p${trip.p} t${trip[end]})`).join(" ");
    const name = `${n < problems - 2 ? "train" : "test"}/p${n}`;
    files[`${name}.pddl`] = `(define (problem p) (:domain van) (:objects p0 p1 p2 p3 p4 - parcel t0 t1 t2 t3 - town)
      (:init (van-at t0) ${roads.join(" ")} ${at("from")}) (:goal (and ${at("to")})))`;
    files[`${name}/good.plan`] = plan(false).join("\n");
    files[`${name}/bad.plan`] = plan(true).join("\n");
  }
  return scratch(files);
}

async function vanData() {
  const dataset = await loadData(vanTask(10), { positive: "good" });
  return { dataset, good: dataset.train.filter(({ label }) => label === "good") };
}

const part = (source, name, slots) => ({
  pattern: patternOf(source, name, slots, source === "goal"),
  positive: true,
});

const UNLOAD = "forall p:parcel. forall t:town. G (do:unload(p, t) -> goal:at(p, t))";
const LOAD = "forall p:parcel. forall t:town. G (do:load(p, t) -> !goal:at(p, t))";

test("the actions not taken are contrast enough, and the test part has no say", async () => {
  const { dataset, good } = await vanData();
  const rulesOf = (data) => mine(data).properties.flatMap(({ kind, formula }) => (kind === "control" ? formula : []));
  const rules = rulesOf({ ...dataset, train: good, test: undefined });
  expect(rules).toEqual(expect.arrayContaining([UNLOAD, LOAD]));
  expect(rulesOf(dataset).sort()).toEqual(rules.sort());
});

test("a rule that one plan breaks needs a lower support, or by default a repair of that plan", async () => {
  const { dataset, good } = await vanData();
  const stray = { ...dataset.train.find(({ label }) => label === "bad"), score: 1 };
  const supportOf = (support?: number) =>
    mine({ ...dataset, train: [...good, stray] }, { support, maxQuantifiers: 2 }).properties.find(
      ({ formula }) => formula === UNLOAD,
    )?.support;
  expect([supportOf(1), supportOf(0.8), supportOf()]).toEqual([undefined, 8 / 9, 8 / 9]);
});

test("a plan is not repaired if the rule makes it longer", async () => {
  const folder = scratch({
    "domain.pddl": DOMAIN,
    "train/p.pddl": `(define (problem p) (:domain van) (:objects a b - parcel t0 t1 t2 - town)
      (:init (van-at t0) (road t0 t1) (road t1 t0) (road t1 t2) (at a t0) (at b t0)) (:goal (and (at a t1) (at b t1))))`,
    "train/p/together.plan": "(load a t0)\n(load b t0)\n(drive t0 t1)\n(unload a t1)\n(unload b t1)",
    "train/p/wasteful.plan": `(load a t0)\n(load b t0)\n(drive t0 t1)\n(drive t1 t0)\n(drive t0 t1)\n(unload a t1)\n(unload b t1)`,
  });
  const [together, wasteful] = (await loadData(folder)).train;
  const oneAtATime = {
    action: "load",
    tests: [{ condition: { parts: [part("state", "aboard", [ANY])] }, holds: true }],
  };
  expect(withRepairable([], new Map([[oneAtATime, [together]]]))).toEqual([]);
  expect(withRepairable([], new Map([[oneAtATime, [wasteful]]]))).toEqual([oneAtATime]);
});

test("tables, situations and steps all agree with the reference evaluator on a rule's formula", async () => {
  const { dataset } = await vanData();
  const random = seededRandom(2);
  const [trace] = dataset.train;
  const conditions = new Conditions(dataset.vocabulary, [trace], ["state", "goal", "wildcard"]);
  const verdicts = new Set();
  for (const [action, choices] of choicesIn([trace])) {
    const columns = columnsOf(conditions.of(action), choices);
    for (let i = 0; i < 60; i++) {
      const rule = { action, tests: [anyOf(random, columns), anyOf(random, columns)].slice(i % 2) };
      const text = printFormula(controlFormulaOf(rule, dataset.vocabulary));
      const verdict = referenceHolds(parseFormula(text, dataset.vocabulary), trace);
      verdicts.add(verdict);
      expect([
        text,
        obeys(rule, trace, dataset.vocabulary),
        !choices.taken.some(({ situation, objects }) => forbids(rule, situation, objects)),
        !choices.taken.some((_, row) => rule.tests.every(({ taken }) => hasExample(taken, row))),
      ]).toEqual([text, verdict, verdict, verdict]);
    }
  }
  expect(verdicts.size).toBe(2);
});

test("trials drop a rule that fails on a sparser map, and keep a sound one", async () => {
  const { dataset, good } = await vanData();
  const unless = (condition) => ({ condition, holds: false });
  const onlyAtGoal = { action: "unload", tests: [unless({ parts: [part("goal", "at", [0, 1])] })] };
  const onlyToWork = {
    action: "drive",
    tests: [
      unless({ parts: [part("state", "at", [ANY, 1])] }),
      unless({ type: "parcel", parts: [part("goal", "at", [OTHER, 1]), part("state", "aboard", [OTHER])] }),
    ],
  };
  const { rules, detours } = tryRules([onlyToWork, onlyAtGoal], good);
  expect(rules).toEqual([onlyAtGoal]);
  const goal = parseFormula("forall p:parcel. forall t:town. goal:at(p, t) -> F G at(p, t)", dataset.vocabulary);
  expect(detours.map((detour) => referenceHolds(goal, detour))).toEqual(new Array(24).fill(true));
});

test("the saved model joins the control rules, and the other commands take it", () => {
  const [task, out] = [vanTask(10), join(scratch(), "rules.json")];
  const { properties } = tracelaw("mine", task, "--positive", "good", "--support", "1", "--out", out, "--json").json();
  const model = JSON.parse(readFileSync(out, "utf8"));
  for (const { formula, kind } of properties) expect(model.best.formula.includes(formula)).toBe(kind === "control");
  expect(tracelaw("classify", out, task, "--json").json().confusion.train.accuracy).toBe(1);
  expect(tracelaw("check", task, "--model", out, "--json").json().results[0]).toMatchObject(model.best);
  expect(tracelaw("export", out, "--to", "english").stdout.trim()).toBe(model.best.english);
  expect(tracelaw("export", out, "--to", "latex").stdout).toContain("unload");
  expect(tracelaw("report", out, "--json").json().warnings).toEqual([]);
});

test("without a control rule the model keeps the other properties, but joins them only on request", async () => {
  const [dataset, out] = [await loadData(vanTask(3), { positive: "good" }), join(scratch(), "rules.json")];
  const { properties, warnings } = await mine(dataset, { maxQuantifiers: 0, out });
  const formulas = properties.map(({ formula }) => formula);
  expect(JSON.parse(readFileSync(out, "utf8"))).toMatchObject({
    best: { formula: "true" },
    front: [...formulas, "true"].map((formula) => ({ formula })),
  });
  expect(warnings).toEqual([expect.stringContaining("no control rule is listed")]);
  expect(mineModel(dataset, { maxQuantifiers: 0, pick: "all" }).best?.formula).toBe(formulas.join(" & "));
});

test("a model needs no labels, and replaces no other file", async () => {
  const folder = scratch({ "a.trace": "1,0;0,1\n1,0;0,0;0,1\n---\n0,1;1,0\n" });
  const words = await loadData(join(folder, "a.trace"));
  expect(classify(mineModel(words, { positivesOnly: true }), words).confusion.train.accuracy).toBe(1);
  expect(mineModel(words).best.train).toMatchObject({ truePositives: 3, accuracy: 1 });
  const out = join(folder, "notes.json");
  writeFileSync(out, "{}");
  await expect(mine(words, { out })).rejects.toThrow("is not a result of mine");
  expect(() => mine(words, { pick: "all" })).toThrow("no effect without --out");
  expect(() => mineModel(words, { pick: "control" })).toThrow("needs plans");
});

test("a short list keeps the control rules, which make the model", async () => {
  const dataset = await loadData(vanTask(10), { positive: "good" });
  const rules = mine(dataset).properties.filter(({ kind }) => kind === "control");
  expect(rules.length).toBeGreaterThan(0);
  expect(mine(dataset, { top: rules.length })).toMatchObject({ properties: rules, complete: false });
});
