import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parsePlan } from "../../src/pddl/plan/parse.ts";
import { fixture } from "./lift.ts";

const names = {
  actions: new Set(["board", "move", "unload", "ring"]),
  objects: new Set(["box", "keg", "ground", "first", "roof"]),
};
const read = (text: string) => parsePlan(text, names, "plan");
const stepsOf = (text: string) => read(text).steps.map(({ action, args }) => [action, ...args].join(" "));
const STEPS = ["board box ground", "board keg ground", "move ground roof", "unload roof", "ring"];

test.each(readdirSync("test/fixtures/inputs/forms"))("%s holds the five steps, with any line ends", (form) => {
  for (const end of ["\n", "\r\n", "\r"])
    expect(stepsOf(fixture(`forms/${form}`).replaceAll("\n", end))).toEqual(STEPS);
});

test.each([
  "(move ground roof",
  "move ground roof)",
  "(move (ground) roof)",
  "(move ground roof) junk",
  "x (move ground roof)",
  "move(ground, roof",
  "mvoe(ground, roof",
  "3: (move ground roof) [1",
  "3:",
  "()",
])("the line %s is an error wherever it stands", (line) => {
  expect(() => read(`${line}\n(ring)`)).toThrow("plan:1: cannot read");
  expect(() => read(`(ring)\n${line}\n`)).toThrow("plan:2: cannot read");
  expect(() => read(`Found Plan:\n${line}\n`)).toThrow("plan:2: cannot read");
});

test("a misspelt step without brackets is never skipped", () => {
  expect(stepsOf("ring\nmvoe ground roof")).toEqual(["ring", "mvoe ground roof"]);
  expect(() => read("ring\nmvoe gruond roof")).toThrow("plan:2: cannot read");
  expect(() => read("rign\nring")).toThrow("plan:1: cannot read");
  expect(stepsOf("SequentialPlan:\n    ring\n    rign")).toEqual(["ring", "rign"]);
});

test("text may stand around a plan, but not inside it", () => {
  expect(stepsOf("My best plan\n(ring)\nTook 3 s.")).toEqual(["ring"]);
  expect(stepsOf("(ring)\n; plan found in 2 s\n(ring)\nPlan found")).toEqual(["ring", "ring"]);
  expect(() => read("(ring)\nand then\n(ring)")).toThrow('plan:2: cannot read "and then"');
});

test("an empty plan differs from a log without a plan", () => {
  for (const text of [
    "",
    "; cost = 0\n",
    "SequentialPlan([])",
    "ff: goal can be simplified to TRUE. The empty plan solves it",
  ]) {
    expect(stepsOf(text)).toEqual([]);
  }
  for (const text of ["Problem unsolvable", "No solution found.", "Found Plan:", "PLAN NOT FOUND: steps 0..5 tested"]) {
    expect(() => read(text), text).toThrow("found no plan");
  }
});

test("scores", () => {
  const comments = [";TLL Score: -80", "; score: 0.5", ";; SCORE = +1e2", "; score: 3 (good)", "; high score: 9"];
  expect(comments.map((text) => read(text).score)).toEqual([-80, 0.5, 100, 3, undefined]);
  for (const text of ["high", "0,5", "1 000", "", "1e999"])
    expect(() => read(`; score: ${text}`)).toThrow("a score must be");
  expect(() => read("; score: 1\n; score: 2")).toThrow("plan:2: this plan has two scores");
});
