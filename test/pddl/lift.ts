import { readFileSync } from "node:fs";

export const fixture = (name: string) => readFileSync(`test/fixtures/inputs/${name}`, "utf8");

export const LIFT = {
  domain: fixture("lift/domain.pddl"),
  problem: fixture("lift/problem.pddl"),
  plan: fixture("forms/plain.plan"),
};
