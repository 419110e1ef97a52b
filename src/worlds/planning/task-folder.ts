import { readFileSync } from "node:fs";
import { sum } from "../../arithmetic.ts";
import { assetPath } from "../../assets.ts";
import { InputError } from "../../errors.ts";
import { type Random, seededRandom, shuffled, wholeBetween } from "../../random.ts";
import type { DataSet, GeneratedFile } from "../data-set.ts";
import type { Dice, PlanningDomain, Problem, Tuple } from "./domain.ts";

const MAX_GOALS = 1_000_000;
const LEVELS = [0, 0.5, 1];

function plainDice(random: Random): Dice {
  return { random, between: (low, high) => wholeBetween(random, low, high) };
}

/** Three problems in which each number is once lowest, once middling and once highest, so they share no accident. */
function contrastingDice(random: Random): Dice[] {
  const orders: number[][] = [];
  return LEVELS.map((_, problem) => {
    let asked = 0;
    const between = (low: number, high: number): number => {
      orders[asked] ??= shuffled(random, LEVELS);
      return low + Math.round(orders[asked++][problem] * (high - low));
    };
    return { random, between };
  });
}

function tupleLines(tuples: readonly Tuple[], indent = ""): string {
  return tuples.map((tuple) => `${indent}(${tuple.join(" ")})`).join("\n");
}

function problemText(name: string, domain: string, { objects, init, goal }: Problem): string {
  const declarations = Object.entries(objects).map(([type, names]) => `    ${names.join(" ")} - ${type}`);
  return `(define (problem ${name})
  (:domain ${domain})
  (:objects\n${declarations.join("\n")})
  (:init\n${tupleLines(init, "    ")})
  (:goal (and\n${tupleLines(goal, "    ")})))\n`;
}

function* partFiles<Layout>(
  domain: PlanningDomain<Layout>,
  part: string,
  sizes: readonly number[],
  diceOf: (index: number) => Dice,
): Iterable<GeneratedFile> {
  const digits = Math.max(2, String(sizes.length).length);
  for (const [index, size] of sizes.entries()) {
    const name = `${part}${String(index + 1).padStart(digits, "0")}`;
    const layout = domain.layout(size, diceOf(index));
    yield [`${part}/${name}.pddl`, problemText(name, domain.name, domain.problem(layout))];
    for (const [label, agent] of Object.entries(domain.agents)) {
      yield [`${part}/${name}/${label}.plan`, `${tupleLines(agent(layout))}\n`];
    }
  }
}

/** Training problems take three sizes in turn. Test problems grow on from there, so none repeats a training problem. */
export function taskFolder<Layout>(domain: PlanningDomain<Layout>): DataSet {
  return {
    options: ["trainProblems", "testProblems", "size"],
    entries: ["domain.pddl", "train", "test"],
    labels: Object.keys(domain.agents),
    *files(seed, { trainProblems = 3, testProblems = 20, size = 3 }): Iterable<GeneratedFile> {
      const trainSizes = Array.from({ length: trainProblems }, (_, index) => size + (index % LEVELS.length));
      const testSizes = Array.from({ length: testProblems }, (_, index) => size + LEVELS.length + index);
      const goals = sum([...trainSizes, ...testSizes]);
      if (goals > MAX_GOALS)
        throw new InputError(`these problems have ${goals} goals in all; the limit is ${MAX_GOALS}`);
      // Two streams, so that the test problems do not depend on the number of training problems.
      const [trainRandom, testRandom] = [seededRandom(seed), seededRandom(~seed)];
      const first = contrastingDice(trainRandom);
      yield ["domain.pddl", readFileSync(assetPath(`domains/${domain.name}/domain.pddl`), "utf8")];
      yield* partFiles(domain, "train", trainSizes, (index) => first[index] ?? plainDice(trainRandom));
      yield* partFiles(domain, "test", testSizes, () => plainDice(testRandom));
    },
  };
}
