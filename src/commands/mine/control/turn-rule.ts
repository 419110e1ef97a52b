import type { Vocabulary } from "../../../logic/dataset.ts";
import { atom, binary, type Formula, junction, quantified, unary, WILDCARD } from "../../../logic/formula.ts";
import type { Move } from "../../../pddl/replay/replay.ts";
import { variableNames } from "../../../task/variables.ts";
import { nameOf } from "./choices.ts";

/** One parameter of an action. */
export interface Role {
  readonly action: string;
  readonly place: number;
}

/** An object that has just had one of the `preparing` roles has the turn: it has a role in the next step too. */
export interface TurnRule {
  readonly type: string;
  /** All in which an object of the type may stand. */
  readonly roles: readonly Role[];
  /** At most one for an action, and only objects of the type stand in them. */
  readonly preparing: readonly Role[];
}

/** The object whose turn it is after the move. */
export function actorAfter({ preparing }: TurnRule, move: Move | undefined): number | undefined {
  const role = move && preparing.find(({ action }) => action === nameOf(move));
  return role && move.objects[role.place];
}

export function actorsIn({ roles }: TurnRule, move: Move): number[] {
  return roles.filter(({ action }) => action === nameOf(move)).map(({ place }) => move.objects[place]);
}

/** No move stands for the start or the end of the plan. */
export function isOutOfTurn(rule: TurnRule, previous: Move | undefined, move: Move | undefined): boolean {
  const actor = actorAfter(rule, previous);
  return actor !== undefined && !(move && actorsIn(rule, move).includes(actor));
}

/** The verdict of its formula. */
export function keepsTurns(rule: TurnRule, plan: readonly Move[]): boolean {
  return plan.every((move, i) => !isOutOfTurn(rule, move, plan[i + 1]));
}

export function turnFormulaOf({ type, roles, preparing }: TurnRule, vocabulary: Vocabulary): Formula {
  const [name] = variableNames(vocabulary);
  const stepOf = ({ action, place }: Role): Formula => {
    const parameters = vocabulary.actions.get(action) ?? [];
    const args = parameters.map((_, i) => (i === place ? { kind: "variable" as const, name } : WILDCARD));
    return atom(action, args, "action");
  };
  const [trigger, next] = [preparing, roles].map((each) => junction("|", each.map(stepOf)));
  return quantified("forall", name, type, unary("G", binary("->", trigger, unary("X", next))));
}
