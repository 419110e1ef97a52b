// Random data with a known rule behind its labels, in shapes that strain a search.
import { join } from "node:path";
import { type Random, randomBelow, seededRandom } from "../src/random.ts";
import { repeated, writeFiles } from "./large-inputs.ts";

/** For each proposition, whether it holds at each step. */
type Word = readonly Uint8Array[];

export interface Rule {
  readonly formula: string;
  holds(word: Word): boolean;
}

export const EVENTUALLY: Rule = { formula: "F x0", holds: ([x0]) => x0.includes(1) };
export const RESPONSE: Rule = {
  formula: "G (x0 -> F x1)",
  holds: ([x0, x1]) => x0.lastIndexOf(1) <= x1.lastIndexOf(1),
};
export const TWO_CLAUSES: Rule = {
  formula: "G (x0 -> F x1) & F (x2 & X x0)",
  holds: (word) => RESPONSE.holds(word) && word[2].some((value, step) => value && word[0][step + 1]),
};

export interface Planting {
  readonly rule: Rule;
  readonly traces: number;
  readonly steps?: readonly [fewest: number, most: number];
  readonly propositions?: number;
  readonly wrongLabels?: number;
}

const DENSITY = 0.35;

function randomWord(random: Random, { steps: [fewest, most] = [10, 20], propositions = 3 }: Planting): Word {
  const length = fewest + randomBelow(random, most - fewest + 1);
  return Array.from({ length: propositions }, () => new Uint8Array(length).map(() => Number(random() < DENSITY)));
}

/** A `.trace` file with as many traces that keep the rule as traces that break it. */
export function writePlantedTraces(folder: string, planting: Planting): string {
  const { rule, traces, wrongLabels = 0 } = planting;
  const random = seededRandom(1);
  const sides: string[][] = [[], []];
  for (let made = 0; made < traces; ) {
    const word = randomWord(random, planting);
    if (rule.holds(word) !== (made % 2 === 0)) continue;
    const isWrong = Math.floor((made + 1) * wrongLabels) > Math.floor(made * wrongLabels);
    const line = repeated(word[0].length, (step) => word.map((values) => values[step]).join(), ";");
    sides[(made++ + Number(isWrong)) % 2].push(line);
  }
  return writeFiles(folder, { "planted.trace": `${sides.map((side) => side.join("\n")).join("\n---\n")}\n` })[0];
}

export interface Switchboard {
  readonly types: number;
  readonly predicates: number;
  readonly objectsAType: number;
  readonly problems: number;
  readonly labels: number;
  readonly steps: number;
}

/** A task folder of plans that set and clear random facts about pairs of objects. The labels mean nothing. */
export function randomPlans(folder: string, shape: Switchboard): string {
  const { types, predicates, objectsAType, problems, labels, steps } = shape;
  const random = seededRandom(1);
  const typesOf = (i: number): number[] => [i % types, (7 * i + Math.floor(i / types) + 1) % types];
  const parameters = (i: number): string => `?a - t${typesOf(i)[0]} ?b - t${typesOf(i)[1]}`;
  const actions = (i: number): string =>
    `(:action set${i} :parameters (${parameters(i)}) :precondition (and) :effect (p${i} ?a ?b))
     (:action clear${i} :parameters (${parameters(i)}) :precondition (and) :effect (not (p${i} ?a ?b)))`;
  const objects = repeated(types, (type) => `${repeated(objectsAType, (i) => `o${type}-${i}`, " ")} - t${type}`);
  const step = (): string => {
    const i = randomBelow(random, predicates);
    const names = typesOf(i).map((type) => `o${type}-${randomBelow(random, objectsAType)}`);
    return `(${random() < 0.5 ? "set" : "clear"}${i} ${names.join(" ")})`;
  };
  writeFiles(folder, {
    "domain.pddl": `(define (domain switchboard) (:requirements :typing) (:types ${repeated(types, (i) => `t${i}`, " ")})
      (:predicates ${repeated(predicates, (i) => `(p${i} ${parameters(i)})`)}) ${repeated(predicates, actions)})`,
  });
  for (let problem = 0; problem < problems; problem++) {
    const plans = Array.from({ length: labels }, (_, i) => [`agent${i}.plan`, repeated(steps, step)]);
    writeFiles(join(folder, "train", `p${problem}`), Object.fromEntries(plans));
    writeFiles(join(folder, "train"), {
      [`p${problem}.pddl`]: `(define (problem p${problem}) (:domain switchboard) (:objects ${objects}) (:init) (:goal (and)))`,
    });
  }
  return folder;
}
