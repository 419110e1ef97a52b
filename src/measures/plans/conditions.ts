import { type Argument, type Atom, atom, type Formula, WILDCARD } from "../../logic/formula.ts";
import { clip } from "../../logic/spans.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import { type Budget, ENTRY_WORK } from "./budget.ts";
import type { Sort } from "./sorts.ts";
import type { Family, Survey } from "./survey.ts";
import { type Timelines, TimelinesBuilder } from "./timelines.ts";

/** Something that holds of no, one or two objects in a state. Terms count where it does. */
export interface Condition {
  readonly sorts: readonly Sort[];
  readonly timelines: Timelines;
  readonly changes: boolean;
  readonly complexity: number;
  /** Takes the names of its free variables, and then names that it may bind. */
  readonly formula: (variables: readonly string[]) => Formula;
  /** Present if the condition is one atom. */
  readonly family?: Family;
  /** Whether it speaks of the action of its state. */
  readonly hasAction: boolean;
}

/** An atom with variables in the given places, and wildcards in the others. */
export interface Pattern extends Condition {
  readonly family: Family;
  readonly places: readonly number[];
}

export function atomOf({ source, name, sorts }: Family, places: readonly number[], variables: readonly string[]): Atom {
  if (source === "action" && places.length === 0) return atom(name, [], source);
  const argumentAt = (place: number): Argument =>
    places.includes(place) ? { kind: "variable", name: variables[places.indexOf(place)] } : WILDCARD;
  return atom(name, [...sorts.keys()].map(argumentAt), source);
}

/** The ways to put no, one or two variables in some argument places. */
export function placings(places: number, variables: number): number[][] {
  if (variables === 0) return [[]];
  return placings(places, variables - 1).flatMap((taken) =>
    Array.from({ length: places }, (_, place) => place).flatMap((place) =>
      taken.includes(place) ? [] : [[...taken, place]],
    ),
  );
}

/** Two variables can fill two places in either order. This is the one in which the first comes first. */
export function isInOrder({ places }: Pick<Pattern, "places">): boolean {
  return places.length < 2 || places[0] < places[1];
}

export function patternOf({ traces, radix }: Survey, family: Family, places: readonly number[]): Pattern {
  const builder = new TimelinesBuilder();
  for (let trace = 0; trace < traces.length; trace++) {
    const { relations, length } = traces[trace];
    for (const { args, spans } of relations[family.source].get(family.name) ?? []) {
      let key = trace;
      for (const place of places) key = key * radix + args[place];
      builder.add(key, clip(spans, length));
    }
  }
  return {
    family,
    places,
    sorts: places.map((place) => family.sorts[place]),
    timelines: builder.finish(),
    changes: family.changes,
    hasAction: family.source === "action",
    complexity: places.length / 2,
    formula: (variables) => atomOf(family, places, variables),
  };
}

/** The atoms with one variable, and then with two. An action's two come in one order, since nothing is joined to it. */
export function* openPatterns(survey: Survey, budget: Budget): Generator<Pattern> {
  for (const variables of [1, 2]) {
    for (const family of survey.families) {
      for (const places of placings(family.sorts.length, variables)) {
        if (family.source === "action" && !isInOrder({ places })) continue;
        const work = ENTRY_WORK * family.facts + survey.traces.length;
        if (budget.affords(work, PLAN_TERMS.conditionShare)) yield patternOf(survey, family, places);
      }
    }
  }
}
