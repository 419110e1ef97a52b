import { mean } from "../../arithmetic.ts";
import { groupBy } from "../../lists.ts";
import { binary, type Formula, junction, unary } from "../../logic/formula.ts";
import { contains, NEVER, sizeOf } from "../../logic/spans.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import { Budget, ENTRY_WORK } from "./budget.ts";
import { atomOf, type Pattern } from "./conditions.ts";
import type { Sort } from "./sorts.ts";
import type { Family, Survey } from "./survey.ts";

/** Some states of the traces, trace by trace. Those of trace t are numbered from `starts[t]` up to `starts[t + 1]`. */
export interface Steps {
  readonly starts: readonly number[];
  readonly positions: readonly number[];
  /** The arguments of the action that is taken there. */
  readonly args: readonly (readonly number[])[];
}

/** What a share is taken of: the steps of an action, or the states in which a proposition holds. */
export interface Event {
  readonly steps: Steps;
  readonly sorts: readonly Sort[];
  /** What it adds to a term's. */
  readonly complexity: number;
  /** That the event happens with the variables in the given places. It leaves out what `given` adds. */
  readonly formula: (places: readonly number[], variables: readonly string[]) => Formula;
  readonly given: Formula;
  /** `merged` is several actions as one. If it is `narrowed`, `given` says more than `formula` does. */
  readonly kind: "single" | "merged" | "narrowed";
}

function stepsOf({ traces }: Survey, families: readonly Family[]): Steps {
  const [starts, positions, args]: [number[], number[], (readonly number[])[]] = [[0], [], []];
  for (const { relations, length } of traces) {
    for (const { source, name } of families) {
      for (const fact of relations[source].get(name) ?? []) {
        for (let i = 0; i < fact.spans.length; i += 2) {
          for (let position = fact.spans[i]; position < Math.min(length, fact.spans[i + 1]); position++) {
            positions.push(position);
            args.push(fact.args);
          }
        }
      }
    }
    starts.push(positions.length);
  }
  return { starts, positions, args };
}

const OPERATORS = { single: 0, merged: 1, narrowed: 2 } as const;

function complexityOf(kind: Event["kind"], { starts }: Steps): number {
  const noises = starts.slice(1).map((end, trace) => 1 / (1 + end - starts[trace]));
  return OPERATORS[kind] + PLAN_TERMS.rarity * mean(noises);
}

export function eventOf(survey: Survey, families: readonly Family[]): Event {
  const formula: Event["formula"] = (places, variables) =>
    junction(
      "|",
      families.map((family) => atomOf(family, places, variables)),
    );
  const sorts = families[0].sorts.map((_, place) => ({
    kinds: families.reduce((kinds, { sorts }) => kinds | sorts[place].kinds, 0n),
    parameters: families.flatMap(({ sorts }) => sorts[place].parameters),
  }));
  const steps = stepsOf(survey, families);
  const kind = families.length > 1 ? "merged" : "single";
  return { kind, steps, sorts, complexity: complexityOf(kind, steps), formula, given: formula([], []) };
}

/** The groups of actions whose parameters are alike place by place: of one type, or of types under one top type. */
export function likeActions({ families, sorts }: Survey): Family[][] {
  const actions = families.filter(({ source }) => source === "action");
  const groupsBy = (typeOf: (sort: Sort) => string | undefined): Family[][] => {
    const groups = groupBy(actions, (family) => JSON.stringify(family.sorts.map(typeOf)));
    return [...groups.values()].filter(({ length }) => length > 1 && length <= PLAN_TERMS.mergedActions);
  };
  const alike = groupsBy((sort) => sorts.typeOf(sort));
  const isNew = (group: Family[]): boolean => !alike.some((known) => group.every((each) => known.includes(each)));
  return [...alike, ...groupsBy((sort) => sorts.topTypeOf(sort)).filter(isNew)];
}

/** Each action and proposition, and then like actions taken as one. `bare` has the atoms without variables. */
export function plainEvents(survey: Survey, bare: readonly Pattern[], budget: Budget): Event[] {
  const sizes = new Map(
    bare
      .filter(({ family, hasAction }) => hasAction || (family.changes && family.sorts.length === 0))
      .map(({ family, timelines }) => [family, [...timelines.values()].reduce((sum, spans) => sum + sizeOf(spans), 0)]),
  );
  const groups = [...[...sizes.keys()].map((family) => [family]), ...likeActions(survey)];
  const room = new Budget(PLAN_TERMS.conditionShare * budget.limit);
  return groups.flatMap((families) => {
    const work = families.reduce((sum, family) => sum + (sizes.get(family) ?? Infinity), survey.traces.length);
    return room.affords(work) ? eventOf(survey, families) : [];
  });
}

function stepsBeside({ starts, positions, args }: Steps, neighbour: Pattern, offset: number): Steps {
  const kept: number[] = [];
  const keptStarts = [0];
  for (let trace = 0; trace + 1 < starts.length; trace++) {
    const spans = neighbour.timelines.get(trace) ?? NEVER;
    for (let step = starts[trace]; step < starts[trace + 1]; step++) {
      if (contains(spans, positions[step] + offset)) kept.push(step);
    }
    keptStarts.push(kept.length);
  }
  return { starts: keptStarts, positions: kept.map((step) => positions[step]), args: kept.map((step) => args[step]) };
}

/** The steps of an event that come right after, or right before, some action or proposition. */
export function* narrowedEvents(
  events: readonly Event[],
  neighbours: readonly Pattern[],
  budget: Budget,
): Generator<Event> {
  for (const event of events.filter(({ kind }) => kind === "single")) {
    const { length } = event.steps.positions;
    for (const neighbour of neighbours) {
      for (const [operator, offset] of [
        ["Y", -1],
        ["X", 1],
      ] as const) {
        if (!budget.affords(ENTRY_WORK + length + event.steps.starts.length)) return;
        const steps = stepsBeside(event.steps, neighbour, offset);
        const share = steps.positions.length / length;
        if (Math.min(share, 1 - share) <= PLAN_TERMS.neighbourShare) continue;
        const given = binary("&", event.given, unary(operator, neighbour.formula([])));
        yield { ...event, kind: "narrowed", steps, complexity: complexityOf("narrowed", steps), given };
      }
    }
  }
}
