import { expect, test } from "vitest";
import { choicesIn, movesOf } from "../../src/commands/mine/control/choices.ts";
import { tryRules } from "../../src/commands/mine/control/trials.ts";
import { keepsTurns, turnFormulaOf } from "../../src/commands/mine/control/turn-rule.ts";
import { findTurns } from "../../src/commands/mine/control/turns.ts";
import { loadData, mine, referenceHolds } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";

const domainWith = (driveNeeds: string) => `(define (domain vans) (:requirements :typing) (:types van parcel town)
  (:predicates (parked ?v - van ?t - town) (at ?p - parcel ?t - town) (in ?p - parcel ?v - van))
  (:action drive :parameters (?v - van ?a ?b - town) :precondition (and (parked ?v ?a) ${driveNeeds})
    :effect (and (not (parked ?v ?a)) (parked ?v ?b)))
  (:action load :parameters (?p - parcel ?v - van ?t - town) :precondition (and (parked ?v ?t) (at ?p ?t))
    :effect (and (in ?p ?v) (not (at ?p ?t))))
  (:action unload :parameters (?p - parcel ?v - van ?t - town) :precondition (and (parked ?v ?t) (in ?p ?v))
    :effect (and (at ?p ?t) (not (in ?p ?v)))))`;

const IN_TURN = ["load q v b", "drive v b c", "unload q v c", "load p u a", "drive u a b", "unload p u b"];
const MIXED = [3, 0, 1, 4, 5, 2].map((step) => IN_TURN[step]);

function vans(plans: string[][], { driveNeeds = "", goal = "" } = {}) {
  const files = {
    "domain.pddl": domainWith(driveNeeds),
    "train/p.pddl": `(define (problem p) (:domain vans) (:objects u v - van p q - parcel a b c - town)
      (:init (parked u a) (parked v b) (at p a) (at q b)) (:goal (and (at p b) (at q c) ${goal})))`,
  };
  for (const [i, plan] of plans.entries()) files[`train/p/a${i}.plan`] = plan.map((step) => `(${step})`).join("\n");
  return loadData(scratch(files));
}

function turnsOf({ vocabulary, train }) {
  return findTurns(vocabulary, train, choicesIn(train), { exceptions: 0, needsRepair: true, maxQuantifiers: 4 })?.rule;
}

const RULE =
  "forall v:van. G ((do:drive(v, _, _) | do:load(_, v, _)) -> X (do:drive(v, _, _) | do:load(_, v, _) | do:unload(_, v, _)))";

test("a plan that interleaves its vans supports the turn rule, unless --support asks for plans as they are", async () => {
  const dataset = await vans([IN_TURN, MIXED]);
  const found = (support?: number) => mine(dataset, { support }).properties.find(({ formula }) => formula === RULE);
  expect(found()).toMatchObject({ kind: "control", support: 0.5, picked: true });
  expect([found(1), found(0.5)?.support]).toEqual([undefined, 0.5]);
});

test("there is no turn rule if a van must make way or has a goal, or if no plan keeps it", async () => {
  const driveNeeds = "(forall (?w - van) (not (parked ?w ?b)))";
  expect(turnsOf(await vans([IN_TURN, MIXED]))).toMatchObject({ type: "van" });
  expect(turnsOf(await vans([IN_TURN, MIXED], { driveNeeds }))).toBeUndefined();
  expect(turnsOf(await vans([IN_TURN, MIXED], { goal: "(parked v c)" }))).toBeUndefined();
  expect(turnsOf(await vans([MIXED]))).toBeUndefined();
});

test("the steps of a plan give the verdict of the rule's formula, also at its end", async () => {
  const dataset = await vans([IN_TURN, MIXED, [...IN_TURN, "drive v c a"]]);
  const rule = turnsOf(dataset);
  const formula = turnFormulaOf(rule, dataset.vocabulary);
  expect(dataset.train.map((trace) => referenceHolds(formula, trace))).toEqual([true, false, false]);
  expect(dataset.train.map((trace) => keepsTurns(rule, movesOf(trace)))).toEqual([true, false, false]);
});

test("trials drop a turn rule that never lets a second van act", async () => {
  const dataset = await vans([IN_TURN]);
  const rule = turnsOf(dataset);
  expect(tryRules([{ ...rule, preparing: rule.roles }], dataset.train).rules).toEqual([]);
});
