// The steps that a nested rule speaks of.
import { TRUE } from "../../logic/formula.ts";
import { clip, sizeOf } from "../../logic/spans.ts";
import { objectsOf, type Trace } from "../../logic/trace.ts";
import { NESTED_RULES } from "../../tuning.ts";
import { type Event, eventOf, likeActions } from "../plans/events.ts";
import type { Sort } from "../plans/sorts.ts";
import type { Family, Survey } from "../plans/survey.ts";

export interface RuleEvent extends Event {
  /** Its steps are the first state, once for each object if it has an argument. Its rules begin with no F or G. */
  readonly isStart?: boolean;
}

type Step = readonly [position: number, args: readonly number[]];

function silentEvent({ traces }: Survey, sorts: readonly Sort[], stepsIn: (trace: Trace) => Step[]): Event {
  const byTrace = traces.map(stepsIn);
  const starts = [0];
  for (const { length } of byTrace) starts.push(starts[starts.length - 1] + length);
  const all = byTrace.flat();
  const steps = { starts, positions: all.map(([position]) => position), args: all.map(([, args]) => args) };
  return { kind: "single", steps, sorts, complexity: 0, formula: () => TRUE, given: TRUE };
}

function startEvents(survey: Survey): RuleEvent[] {
  const ofObjects = survey.sorts
    .distinctTypes()
    .slice(0, NESTED_RULES.mostEvents)
    .map(([type, sort]) => silentEvent(survey, [sort], (trace) => objectsOf(trace, type).map((each) => [0, [each]])));
  return [silentEvent(survey, [], () => [[0, []]]), ...ofObjects].map((event) => ({ ...event, isStart: true }));
}

function eventsOf(survey: Survey, groups: readonly Family[][]): Event[] {
  return groups.slice(0, NESTED_RULES.mostEvents).map((group) => eventOf(survey, group));
}

/** Each action, and the start. */
export function mainEvents(survey: Survey): RuleEvent[] {
  const actions = survey.families.flatMap((family) => (family.source === "action" ? [[family]] : []));
  return [...eventsOf(survey, actions), ...startEvents(survey)];
}

/** Every state, like actions taken as one, and the facts that hold of few objects at a time. */
export function otherEvents(survey: Survey): RuleEvent[] {
  const { traces, families } = survey;
  const stepsOf = ({ name }: Family): number =>
    traces.reduce(
      (all, { relations, length }) =>
        (relations.state.get(name) ?? []).reduce((sum, { spans }) => sum + sizeOf(clip(spans, length)), all),
      0,
    );
  const states = silentEvent(survey, [], ({ length }) => Array.from({ length }, (_, position) => [position, []]));
  const isSparse = (family: Family): boolean =>
    family.source === "state" &&
    family.changes &&
    // A fact without arguments is a literal of every state.
    family.sorts.length > 0 &&
    stepsOf(family) <= NESTED_RULES.factsAState * states.steps.positions.length;
  const facts = families.filter(isSparse).map((family) => [family]);
  return [states, ...eventsOf(survey, likeActions(survey)), ...eventsOf(survey, facts)];
}
