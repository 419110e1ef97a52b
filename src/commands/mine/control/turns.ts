// Good plans interleave the steps of their vehicles at random, and a planner tries every such order. One is enough.

import { sum } from "../../../arithmetic.ts";
import { cached } from "../../../cached.ts";
import { fitsParameter, isSubtype, type Vocabulary } from "../../../logic/dataset.ts";
import type { Trace } from "../../../logic/trace.ts";
import type { Domain, Problem, Signature } from "../../../pddl/model.ts";
import type { Move } from "../../../pddl/replay/replay.ts";
import { problemOf } from "../../../pddl/traces.ts";
import { CONTROL } from "../../../tuning.ts";
import { type Choices, movesOf } from "./choices.ts";
import { Course } from "./course.ts";
import type { Limits } from "./select.ts";
import { Sorts } from "./sorts.ts";
import { actorAfter, actorsIn, isOutOfTurn, keepsTurns, type Role, type TurnRule } from "./turn-rule.ts";

export interface Turns {
  readonly rule: TurnRule;
  /** How many of the passed choices it forbids. */
  readonly forbidden: number;
}

/** The plan with each preparing step put off until its object does something else, or left out if it never does. */
function postponed(rule: TurnRule, plan: readonly Move[]): Move[] {
  const waiting = new Map<number, Move[]>();
  return plan.flatMap((move) => {
    const actor = actorAfter(rule, move);
    if (actor === undefined)
      return [...actorsIn(rule, move).flatMap((each) => waiting.get(each)?.splice(0) ?? []), move];
    cached(waiting, actor, () => []).push(move);
    return [];
  });
}

/** Whether the plan can be reordered to keep the rule, at no more cost. */
function canReorder(rule: TurnRule, trace: Trace): boolean {
  const plan = movesOf(trace);
  const [course, reordered] = [new Course(problemOf(trace) as Problem, []), postponed(rule, plan)];
  return keepsTurns(rule, reordered) && course.isSolvedBy(reordered, course.costOf(plan));
}

/** What the action adds, each with the place in it of the role's object, or -1. */
function additionsOf({ action, place }: Role, domain: Domain): { signature: Signature; at: number }[] {
  return (domain.actions.get(action) ?? []).flatMap(({ parameters, effects }) =>
    effects
      .flatMap(({ changes }) => changes)
      .filter(({ kind }) => kind === "add")
      .map(({ signature, args }) => ({ signature, at: args.indexOf(parameters[place].slot) })),
  );
}

/**
 * A step prepares if all that it adds is about its one object of the type. If such a step can meet a goal, it need have no
 * sequel. There is then no rule, since one for only the other steps splits more states than it saves.
 */
function ruleFor(type: string, vocabulary: Vocabulary, sorts: Sorts, domain: Domain): TurnRule | undefined {
  const own = sorts.ofType(type);
  const isOwn = (sort: string): boolean => own.includes(sort);
  const seenIn = ({ action, place }: Role): string[] => [
    ...(sorts.inPlacesOf("action", action, vocabulary.actions.get(action)?.length ?? 0)?.[place] ?? []),
  ];
  const roles = [...vocabulary.actions].flatMap(([action, parameters]) =>
    parameters.flatMap((declared, place) => {
      const seen = seenIn({ action, place });
      const mayFit = fitsParameter(vocabulary, type, declared) && (seen.length === 0 || seen.some(isOwn));
      return mayFit || declared.some((each) => isSubtype(vocabulary, each, type)) ? { action, place } : [];
    }),
  );
  const preparing = roles.filter((role) => {
    const [seen, added] = [seenIn(role), additionsOf(role, domain)];
    const isSole = roles.every((other) => other === role || other.action !== role.action);
    return isSole && seen.length > 0 && seen.every(isOwn) && added.length > 0 && added.every(({ at }) => at >= 0);
  });
  const meetsGoal = preparing
    .flatMap((role) => additionsOf(role, domain))
    .some(({ signature: { name, parameters }, at }) =>
      [...(sorts.inPlacesOf("goal", name, parameters.length)?.[at] ?? [])].some(isOwn),
    );
  return preparing.length > 0 && !meetsGoal ? { type, roles, preparing } : undefined;
}

function forbiddenBy(rule: TurnRule, byAction: ReadonlyMap<string, Choices>): number {
  return sum(
    [...byAction.values()].map(({ passed, passedCount }) => {
      const count = passed.filter(({ previous, move }) => isOutOfTurn(rule, previous, move)).length;
      return count === 0 ? 0 : (count * passedCount) / passed.length;
    }),
  );
}

/** The turn rule that forbids most, of those that the plans keep or, where they may be repaired, can be reordered to keep. */
export function findTurns(
  vocabulary: Vocabulary,
  traces: readonly Trace[],
  byAction: ReadonlyMap<string, Choices>,
  limits: Limits,
): Turns | undefined {
  if (limits.maxQuantifiers === 0 || byAction.size === 0) return undefined;
  const read = new Set([...byAction.values()].flatMap(({ taken }) => taken.map(({ trace }) => trace)));
  const isSupported = ({ rule }: Turns): boolean => {
    const breakers = traces.filter((trace) => !keepsTurns(rule, movesOf(trace)));
    if (!limits.needsRepair) return breakers.length <= limits.exceptions;
    // A rule that no plan keeps as it stands says nothing of these plans.
    return breakers.length < traces.length && breakers.every((trace) => !read.has(trace) || canReorder(rule, trace));
  };
  const [sorts, { domain }] = [new Sorts(traces), problemOf(traces[0]) as Problem];
  const least = CONTROL.leastShare * sum([...byAction.values()].map(({ passedCount }) => passedCount));
  return [...vocabulary.types.keys()]
    .flatMap((type) => ruleFor(type, vocabulary, sorts, domain) ?? [])
    .map((rule) => ({ rule, forbidden: forbiddenBy(rule, byAction) }))
    .filter(({ forbidden }) => forbidden > least)
    .sort((a, b) => b.forbidden - a.forbidden || a.rule.roles.length - b.rule.roles.length)
    .find(isSupported);
}
