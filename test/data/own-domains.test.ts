import { join } from "node:path";
import { expect, test } from "vitest";
import { exportFormulas, learn, loadData } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";

const domain = (gate: string, parameters = "?g - gate") => `(define (domain port) (:types gate)
  (:constants main ${gate} - gate) (:predicates (open ?g - gate) (${gate}-lit))
  (:action open :parameters (${parameters}) :effect (open ?g)) (:action light-${gate} :effect (${gate}-lit)))`;

const problem = (name: string, domainName: string, gate: string, text = domain(gate)) => ({
  [`${name}.pddl`]: "(define (problem p) (:domain port) (:init) (:goal (open main)))",
  [join(name, "..", domainName)]: text,
  [`${name}/wide.plan`]: `(open ${gate})\n(open main)`,
  [`${name}/brief.plan`]: `(light-${gate})\n(open main)`,
});

test.each([
  ["p01", "p01-domain.pddl"],
  ["p01", "p01_domain.pddl"],
  ["p01", "Domain_P01.PDDL"],
  ["p01", "domain-p01.pddl"],
  ["p01-small-2", "p01-domain.pddl"],
])("%s is read with %s, and formulas carry over to other problems' domains", async (name, domainName) => {
  const folder = scratch({
    ...problem(`train/${name}`, domainName, "east"),
    ...problem("train/p02", "p02-domain.pddl", "west"),
    ...problem("test/p03", "p03-domain.pddl", "north"),
  });
  const dataset = await loadData(folder, { positive: "wide" });
  expect(dataset.warnings).toEqual([]);
  expect([...dataset.vocabulary.constants.keys()]).toEqual(["main"]);
  expect([...dataset.vocabulary.predicates.keys()]).toEqual(["open", "east-lit", "west-lit"]);
  expect((await learn(dataset)).best).toMatchObject({ train: { accuracy: 1 }, test: { accuracy: 1 } });
  const options = { to: "spot", problem: join(folder, `train/${name}.pddl`) } as const;
  expect((await exportFormulas("open(_)", options)).text).toBe('"open(main)" | "open(east)"');
});

test("a problem's own domain comes before the task's", async () => {
  const files = {
    ...problem("train/p01", "../domain.pddl", "east"),
    ...problem("train/p02", "p02-domain.pddl", "west"),
  };
  expect((await loadData(scratch(files))).train).toHaveLength(4);
});

test.each([
  [problem("train/p02", "other.pddl", "west"), "found neither domain.pddl nor p02-domain.pddl"],
  [
    problem("test/p02", "p02-domain.pddl", "west", domain("west", "?g ?h - gate")),
    /p02-domain.pddl: "open" must have the same number of parameters/,
  ],
])("a missing or clashing domain is named", async (second, message) => {
  const folder = scratch({ ...problem("train/p01", "p01-domain.pddl", "east"), ...second });
  await expect(loadData(folder)).rejects.toThrow(message);
});
