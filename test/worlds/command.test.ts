import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, tracelaw } from "../support/cli.ts";

test("generate writes beside a user's files, and reports what it wrote", () => {
  const folder = scratch({ "notes.txt": "mine" });
  const run = tracelaw("generate", "Spanner", "--out", folder, "--test-problems", "1", "--json");
  expect(run.json()).toMatchObject({ name: "spanner", seed: 1, labels: ["all", "last", "stuck"] });
  expect(readdirSync(folder).sort()).toEqual(["domain.pddl", "notes.txt", "test", "train"]);
});

test("it writes nothing where one of its files exists", () => {
  const folder = scratch({ "test.csv": "mine" });
  const { status, stderr } = tracelaw("generate", "planar-push", "--out", folder);
  expect([status, readdirSync(folder), readFileSync(join(folder, "test.csv"), "utf8")]).toEqual([
    2,
    ["test.csv"],
    "mine",
  ]);
  expect(stderr).toContain("test.csv: exists already");
});

test.each([
  [["childsnak"], 'did you mean "childsnack"'],
  [["rovers", "--traces", "10"], "but not --traces"],
  [["rovers", "--size", "2"], "--size takes a whole number from 3"],
  [["rovers", "--size", "2000", "--train-problems", "20000"], "the limit is"],
])("it refuses %j", (args, message) => {
  const folder = scratch();
  const { status, stderr } = tracelaw("generate", ...args, "--out", folder);
  expect([status, readdirSync(folder)]).toEqual([2, []]);
  expect(stderr).toContain(message);
});
