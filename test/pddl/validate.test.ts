import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_NESTING } from "../../src/pddl/limits.ts";
import { validateTexts } from "../../src/pddl/validate.ts";
import { scratch, tracelaw } from "../support/cli.ts";
import { LIFT } from "./lift.ts";

const FILES = { domain: "domain", problem: "problem", plan: "plan" };
const withPlan = (plan: string) => validateTexts({ ...LIFT, plan }, FILES);
const edited = (part: keyof typeof LIFT, from: string, to: string) => {
  expect(LIFT[part]).toContain(from);
  return () => validateTexts({ ...LIFT, [part]: LIFT[part].replace(from, to) }, FILES);
};
const small = (body: string, problem: string, plan: string) =>
  validateTexts({ domain: `(define (domain d) ${body})`, problem: `(define (problem p) ${problem})`, plan });

test("a valid plan, in any letter case", () => {
  expect(withPlan(LIFT.plan)).toEqual({ valid: true, steps: 5, failure: null, metric: 6, warnings: [] });
  expect(validateTexts({ ...LIFT, domain: LIFT.domain.toUpperCase() }).valid).toBe(true);
});

test("typeset dashes and a terminal's colours change nothing", () => {
  const plan = LIFT.plan.replace("(ring )", "\x1b[32m(ring)\x1b[0m");
  const result = validateTexts({ ...LIFT, problem: LIFT.problem.replaceAll("-", "\u2013"), plan });
  expect(result).toEqual(withPlan(LIFT.plan));
});

test.each([
  ["(move ground island)", 1, "(reachable island) does not hold"],
  ["(move ground ground)", 1, "(not (= ground ground)) does not hold"],
  ["(ring) (board box ground) (move ground roof)", 3, "(imply (open) (idle)) does not hold"],
  ["(board roof ground)", 1, "roof is not of type load"],
  ["(ring)", "goal", "(at box roof) does not hold"],
])("%s fails at %s", (plan, failure, reason) => {
  expect(withPlan(plan)).toMatchObject({ valid: false, failure, reason: expect.stringContaining(reason) });
});

test("numbers: limits hold, tenths add up, and an undefined value fails the step", () => {
  expect(edited("problem", "(weight keg) 30", "(weight keg) 31")().failure).toBe(2);
  expect(edited("problem", "(= (weight keg) 30)", "")().failure).toBe(2);
  expect(edited("domain", "(carried) 10)", "(carried) 0)")().reason).toContain("(total-cost) needs a value");
  const adder = "(:functions (x)) (:action add :effect (increase x 0.1))";
  expect(small(adder, "(:init (= x 0)) (:goal (= (x) .3))", "(add) (add) (add)").valid).toBe(true);
  expect(small(adder, "(:goal (not (< (x) 0)))", "").valid).toBe(false);
});

test.each([
  ["sections in any order", "(:action a :effect (p ?x) :parameters (?x -t)) (:predicates (p?x - t)) (:types t)"],
  ["several parents", "(:types t - u t - v) (:predicates (p ?x - u)) (:action a :parameters (?x - v) :effect (p ?x))"],
  ["a cycle of types", "(:types t - u u - t) (:predicates (p ?x)) (:action a :parameters (?x - u) :effect (p ?x))"],
  ["an undeclared constant", "(:types t) (:predicates (p ?x)) (:action a :parameters (?x) :effect (p o))"],
  [
    "add after delete",
    "(:types t) (:predicates (p ?x)) (:action a :parameters (?x) :effect (and (p ?x) (not (p ?x))))",
  ],
  [
    "actions of one name",
    "(:types t) (:predicates (p ?x)) (:action a :parameters (?x) :precondition (or)) (:action a :parameters (?x) :effect (p ?x))",
  ],
  [
    ":vars",
    "(:types t) (:predicates (p ?x)) (:action a :parameters (?x) :vars (?y) :precondition (= ?x ?y) :effect (p ?y))",
  ],
  [
    "keywords as names",
    "(:types t) (:predicates (p ?x) (assign ?x ?y) (when) (__proto__)) (:action a :parameters (?x) :effect (and (assign ?x ?x) (when) (__proto__) (p ?x)))",
  ],
])("%s", (_, body) => {
  expect(small(body, "(:objects - t o - t) (:goal (p o))", "(a o)").valid).toBe(true);
});

test.each([
  [
    "domain",
    "(reachable ?to)",
    "(reachabel ?to)",
    'domain:17: unknown predicate "reachabel"; did you mean "reachable"?',
  ],
  ["domain", "(lift-at ?to)", "(lift-at ?too)", 'domain:18: unknown variable "?too"; did you mean "?to"?'],
  ["domain", "(lift-at ?to)", "(lift-at ?to ?to)", 'domain:18: the predicate "lift-at" takes 1 argument, not 2'],
  ["domain", "(lift-at ?to)", "(lift-at ?to", 'domain:15: "(:action" is never closed'],
  ["domain", "(lift-at ?to)", "(idle)", 'domain:18: "idle" is derived'],
  ["domain", "?to - floor", "?to - flor", 'domain:16: unknown type "flor"; did you mean "floor"?'],
  ["domain", ":precondition", ":precondtion", 'domain:17: unknown part of an action ":precondtion"; did you mean'],
  ["domain", "(imply (open)", "(impy (open)", 'domain:17: unknown keyword "impy"; did you mean "imply"?'],
  ["domain", "(imply (open) (idle))", "(not (open) (idle))", 'domain:17: expected ")", but found "(" in (not ...)'],
  [
    "domain",
    "(and (reachable ?g)",
    "(and (not (reachable ?g))",
    'domain:11: the derived predicate "reachable" depends',
  ],
  ["domain", "(:action ring", "(:durative-action ring", "domain:29: durative actions are not supported"],
  ["domain", "(:action ring", "(:process ring", "PDDL+ processes are not supported"],
  ["domain", ":effect (open)", ":effect (oneof (open) (and))", "non-deterministic effects"],
  ["domain", ":effect (open)", ":effect (probabilistic 0.5 (open))", "probabilistic effects"],
  ["domain", "(total-cost) - number", "(total-cost) - floor", "object fluents"],
  ["problem", "(lift-at ground)", "(at 10 (open))", "problem:6: timed initial literals are not supported"],
  ["problem", "(at box roof)", "(preference p (at box roof))", "problem:9: preferences are not supported"],
  ["problem", "(:metric", "(:constraints (always (open))) (:metric", "trajectory constraints"],
  ["problem", "(at keg ground)", "(at kegg ground)", 'problem:7: unknown object "kegg"; did you mean "keg"?'],
  ["problem", "(:goal", "(:gaol", 'problem:9: unknown section of a problem ":gaol"'],
  ["problem", "(problem two", "(domain two", "problem:1: expected (problem NAME), but found (domain two-loads)"],
  ["plan", "(unload roof)", "(unlaod roof)", 'plan:5: unknown action "unlaod"; did you mean "unload"?'],
  ["plan", "(unload roof)", "(unload)", 'plan:5: the action "unload" takes 1 argument, not 0'],
] as const)("%s with %s as %s is refused", (part, from, to, message) => {
  expect(edited(part, from, to)).toThrow(message);
});

test("nesting works up to its limit and is refused beyond", () => {
  const nested = (depth: number) => `(:goal ${"(or ".repeat(depth - 3)}(p)${")".repeat(depth - 3)}) (:init (p))`;
  expect(small("(:predicates (p))", nested(MAX_NESTING), "").valid).toBe(true);
  expect(() => small("(:predicates (p))", nested(MAX_NESTING + 1), "")).toThrow("nested more than");
});

test("a quantifier with too many assignments is refused, but one that facts can drive is not", () => {
  const objects = `(:objects ${Array.from({ length: 500 }, (_, i) => `o${i}`).join(" ")}) (:init (p o1 o2 o3 o4))`;
  const check = (goal: string) => small("(:predicates (p ?a ?b ?c ?d))", `${objects} (:goal ${goal})`, "");
  expect(check("(forall (?a ?b ?c ?d) (imply (p ?a ?b ?c ?d) (= ?a o1)))").valid).toBe(true);
  expect(() => check("(exists (?a ?b ?c ?d) (and (not (p ?a ?b ?c ?d)) (not (= ?d ?d))))")).toThrow("the limit");
});

test("the command's exit status tells valid, invalid and unreadable plans apart", () => {
  const folder = scratch({ ...LIFT, short: "(ring)", broken: "(ring" });
  const run = (plan: string) =>
    tracelaw("validate", ...["domain", "problem", plan].map((name) => join(folder, name)), "--json");
  const [valid, short, broken] = ["plan", "short", "broken"].map(run);
  expect([valid.status, short.status, broken.status]).toEqual([0, 1, 2]);
  expect(short.json()).toMatchObject({ valid: false, steps: 1, failure: "goal" });
  expect(broken.stderr).toMatch(/^error: .*broken:1: cannot read [^\n]*\n$/);
});
