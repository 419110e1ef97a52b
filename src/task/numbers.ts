// The signals and fluents on which a search places thresholds, and the variables that they take.
import { combinations } from "../lists.ts";
import { valuesOfCategory } from "../logic/categories.ts";
import { fitsParameter, type Parameter, type Range } from "../logic/dataset.ts";
import type { Argument, Binder, Signal } from "../logic/formula.ts";
import { numberTimeline, spreadOver } from "../logic/leaves.ts";
import { signal } from "../logic/term.ts";
import { assignmentsIn, objectsOf, type Trace } from "../logic/trace.ts";
import { mayMention } from "./mentions.ts";
import type { Task } from "./task.ts";
import { VARIABLES, variableNames } from "./variables.ts";

/** A small set of codes is searched by its values, and not cut at 2.5. */
function searched<Known extends Range>(task: Task, all: ReadonlyMap<string, Known> = new Map()): [string, Known][] {
  const { vocabulary, language } = task;
  const isCode = (name: string): boolean =>
    language.atoms.includes("state") && valuesOfCategory(name, vocabulary.predicates.keys()).length > 0;
  return language.atoms.includes("threshold")
    ? [...all].filter(([name]) => mayMention(language, "state", name) && !isCode(name))
    : [];
}

export function searchedSignals(task: Task): [string, Range][] {
  return searched(task, task.vocabulary.signals);
}

/** The fluents that vary, by name, with their parameters. */
function searchedFluents(task: Task): [string, readonly Parameter[]][] {
  const varying = searched(task, task.vocabulary.fluents).filter(([, { min, max }]) => min < max);
  return varying.map(([name, { parameters }]) => [name, parameters]);
}

export function hasFluentsToSearch(task: Task): boolean {
  return searchedFluents(task).length > 0;
}

export function tuplesOf(trace: Trace, binders: readonly Binder[]): number[][] {
  return combinations(binders.map(({ type }) => objectsOf(trace, type)));
}

/** For each tuple of objects, the values that a signal or fluent takes along the trace. */
export function valuesByTuple(
  { name, args }: Signal,
  trace: Trace,
  binders: readonly Binder[],
  tuples: readonly number[][] = tuplesOf(trace, binders),
): Float64Array[] {
  const variables = binders.map(({ variable }) => variable);
  const timeline = numberTimeline(name, args, trace, variables);
  return tuples.map((objects) => spreadOver(timeline(objects), trace.length));
}

export function bindersFor({ vocabulary }: Task, types: readonly string[]): Binder[] {
  const names = variableNames(vocabulary);
  return types.map((type, i) => ({ variable: names[i], type }));
}

/** The lists of different variables that fit the parameters. */
export function argumentLists(task: Task, parameters: readonly Parameter[], binders: readonly Binder[]): Argument[][] {
  const fitting = parameters.map((each) => binders.filter(({ type }) => fitsParameter(task.vocabulary, type, each)));
  return combinations(fitting)
    .filter((chosen) => new Set(chosen).size === chosen.length)
    .map((chosen) => chosen.map(({ variable }) => ({ kind: "variable", name: variable })));
}

/** The fluents over some of these variables, or over none. */
export function fluentsOver(task: Task, binders: readonly Binder[]): Signal[] {
  return searchedFluents(task).flatMap(([name, parameters]) =>
    argumentLists(task, parameters, binders).map((args) => signal(name, args)),
  );
}

/** The variables that a formula needs for each fluent with objects, and in recordings for each such predicate. */
export function fluentScopes(task: Task, maxQuantifiers: number = VARIABLES.length): Binder[][] {
  const { vocabulary, language } = task;
  const typesFor = (parameter: Parameter): readonly string[] => {
    const own = language.types.filter((type) => parameter.includes(type));
    return own.length > 0 ? own : language.types.filter((type) => fitsParameter(vocabulary, type, parameter));
  };
  const predicates = vocabulary.kind === "signals" && language.atoms.includes("state") ? vocabulary.predicates : [];
  const typings = [...searchedFluents(task), ...predicates]
    .filter(([, { length }]) => length > 0 && length <= Math.min(maxQuantifiers, VARIABLES.length))
    .flatMap(([, parameters]) => combinations(parameters.map(typesFor)).map((types) => types.toSorted()));
  const distinct = [...new Map(typings.map((types) => [JSON.stringify(types), types])).values()];
  return distinct.sort((a, b) => a.length - b.length).map((types) => bindersFor(task, types));
}

/** The steps of all the rows that these variables make. */
export function cellCount(traces: readonly Trace[], binders: readonly Binder[]): number {
  const types = binders.map(({ type }) => type);
  return traces.reduce((sum, trace) => sum + trace.length * assignmentsIn(trace, types), 0);
}
