import type { Vocabulary } from "../../../logic/dataset.ts";
import { satisfies } from "../../../logic/evaluate.ts";
import {
  type Argument,
  atom,
  binary,
  type Formula,
  junction,
  quantified,
  unary,
  WILDCARD,
} from "../../../logic/formula.ts";
import { negate, negationOf } from "../../../logic/negation.ts";
import type { Trace } from "../../../logic/trace.ts";
import type { Move } from "../../../pddl/replay/replay.ts";
import { variableNames } from "../../../task/variables.ts";
import { nameOf } from "./choices.ts";
import { type Condition, OTHER, type Situation, type Slot } from "./situation.ts";

export interface Test {
  readonly condition: Condition;
  readonly holds: boolean;
}

/** An action is not to be taken where all the tests are met. */
export interface ControlRule {
  readonly action: string;
  readonly tests: readonly Test[];
}

/** The parameters of the action that the tests mention, ascending. */
export function parametersIn(tests: readonly Test[]): number[] {
  const all = tests.flatMap(({ condition }) => condition.parts.flatMap(({ pattern }) => pattern.parameters));
  return [...new Set(all)].sort((a, b) => a - b);
}

export function forbids({ tests }: ControlRule, situation: Situation, objects: readonly number[]): boolean {
  return tests.every(({ condition, holds }) => situation.meets(condition, objects) === holds);
}

export function forbidsMove(rules: readonly ControlRule[], situation: Situation, move: Move): boolean {
  return rules.some((rule) => rule.action === nameOf(move) && forbids(rule, situation, move.objects));
}

/** The formula below its `forall`s, whose variables are the first of `variableNames`. */
function bodyOf({ action, tests }: ControlRule, vocabulary: Vocabulary): Formula {
  const parameters = parametersIn(tests);
  const names = variableNames(vocabulary);
  const argumentOf = (slot: Slot): Argument => {
    if (typeof slot === "string") return { kind: "object", name: slot };
    const place = slot === OTHER ? parameters.length : parameters.indexOf(slot);
    return place < 0 ? WILDCARD : { kind: "variable", name: names[place] };
  };
  const formulaOf = ({ condition: { type, parts } }: Test): Formula => {
    const literals = parts.map(({ pattern: { name, slots, source }, positive }) => {
      const leaf = atom(name, slots.map(argumentOf), source);
      return positive ? leaf : negate(leaf);
    });
    const all = junction("&", literals);
    return type === undefined ? all : quantified("exists", names[parameters.length], type, all);
  };
  const slots = parameters.length > 0 ? [...(vocabulary.actions.get(action) ?? []).keys()] : [];
  const step = atom(action, slots.map(argumentOf), "action");
  const [met, unmet] = [true, false].map((value) => tests.filter(({ holds }) => holds === value).map(formulaOf));
  const demand = unmet.length > 0 ? junction("|", unmet) : negationOf(met.pop() as Formula);
  return unary("G", binary("->", junction("&", [step, ...met]), demand));
}

export function controlFormulaOf(rule: ControlRule, vocabulary: Vocabulary): Formula {
  const names = variableNames(vocabulary);
  const types = vocabulary.actions.get(rule.action) ?? [];
  return parametersIn(rule.tests).reduceRight(
    (body, parameter, i) => quantified("forall", names[i], types[parameter][0], body),
    bodyOf(rule, vocabulary),
  );
}

/** The verdict of its formula. Only the steps of the plan supply objects, which are far fewer than all assignments. */
export function obeys(rule: ControlRule, trace: Trace, vocabulary: Vocabulary): boolean {
  const [body, names, parameters] = [bodyOf(rule, vocabulary), variableNames(vocabulary), parametersIn(rule.tests)];
  return (trace.relations.action.get(rule.action) ?? []).every(({ args }) =>
    satisfies(body, trace, new Map(parameters.map((parameter, i) => [names[i], args[parameter]]))),
  );
}
