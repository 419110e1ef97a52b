// What a clause of a warning may speak of: some variables, and the literals and numbers over them.
import { combinations } from "../../lists.ts";
import { fitsParameter } from "../../logic/dataset.ts";
import { openSpans, termSeries } from "../../logic/evaluate.ts";
import { type Argument, type Binder, type Formula, type Leaf, type Term, unary } from "../../logic/formula.ts";
import type { Spans } from "../../logic/spans.ts";
import { freeVariables, inComparison, operatorCount } from "../../logic/structure.ts";
import { call, signal } from "../../logic/term.ts";
import { assignmentsIn, type Trace } from "../../logic/trace.ts";
import { seriesOf } from "../../measures/series.ts";
import { timingOf } from "../../measures/timing.ts";
import { type Size, sizeOf } from "../../search/price.ts";
import { listAtoms } from "../../space/atoms.ts";
import { typeMultisetsUpTo } from "../../space/prefixes.ts";
import { mayMention } from "../../task/mentions.ts";
import { bindersFor, tuplesOf } from "../../task/numbers.ts";
import { stepCount } from "../../task/sample.ts";
import type { Task } from "../../task/task.ts";
import { EARLY } from "../../tuning.ts";

/** One trace with objects for the variables. */
export interface Case {
  /** Its place among the scope's cases, and its example's among the task's. */
  readonly index: number;
  readonly example: number;
  readonly trace: Trace;
  readonly objects: number[];
}

/** A formula over the present and the past. */
export interface Condition {
  readonly formula: Formula;
  readonly size: Required<Size>;
  spansIn(each: Case): Spans;
}

export interface Quantity {
  readonly term: Term;
  /** In fitted numbers, beside those that it has. */
  readonly surcharge: number;
  valuesIn(each: Case): Float64Array;
}

export interface Scope {
  readonly variables: readonly Binder[];
  /** In the order of their examples. */
  readonly cases: readonly Case[];
  readonly literals: readonly Condition[];
  readonly quantities: readonly Quantity[];
  /** Those that a clause may start with: they have all the variables, so no smaller scope has them. */
  readonly openers: Pick<Scope, "literals" | "quantities">;
}

export function remembered<Value>(compute: (each: Case) => Value): (each: Case) => Value {
  const known: Value[] = [];
  return (each) => (known[each.index] ??= compute(each));
}

function literalOf(formula: Formula, variables: readonly Binder[]): Condition {
  const timelines: ((objects: number[]) => Spans)[] = [];
  const spansIn = ({ example, trace, objects }: Case): Spans => {
    timelines[example] ??= openSpans(formula, trace, variables);
    return timelines[example](objects);
  };
  return { formula, size: sizeOf(formula), spansIn: variables.length > 1 ? spansIn : remembered(spansIn) };
}

/** An action is known only in the state that it leads to. Beside thresholds, which take the time, the list is brief. */
function formsOf(leaf: Leaf, isBrief: boolean): Formula[] {
  if (leaf.kind === "constant") return [];
  if (leaf.kind !== "atom" || leaf.source === "goal") return [leaf, unary("!", leaf)];
  const now = leaf.source === "action" ? unary("Y", leaf) : leaf;
  if (isBrief) return [now, unary("!", now)];
  const never = unary("!", unary("O", now));
  const before = leaf.source === "action" ? [] : [unary("Y", leaf), unary("Y", unary("!", leaf))];
  return [now, unary("!", now), unary("O", now), never, ...before];
}

function quantityOf(term: Term, variables: readonly Binder[]): Quantity {
  const valuesIn = ({ trace, objects }: Case): Float64Array =>
    termSeries(term, trace, new Map(variables.map(({ variable }, i) => [variable, objects[i]])));
  return { term, surcharge: term.kind === "signal" ? 0 : EARLY.termPrice, valuesIn: remembered(valuesIn) };
}

/** The signals, and as many of their magnitudes, changes and pairs as the data's size allows. */
function signalTerms({ vocabulary, language, examples }: Task, usesTerms: boolean): Term[] {
  const signals = [...vocabulary.signals].filter(
    ([name, { min, max }]) => min < max && mayMention(language, "state", name),
  );
  const names = signals.map(([name]) => name);
  if (!usesTerms || names.length === 0) return names.map((name) => signal(name));
  const magnitudes = signals.flatMap(([name, { min, max }]) =>
    min < 0 && max > 0 ? { term: call("abs", signal(name)), rank: 0.1 } : [],
  );
  // Those with more operators look ahead, or are changes of changes, which mostly show how the values were rounded.
  const isPlain = (term: Term): boolean => operatorCount(inComparison(term)) <= 1;
  const all = [...seriesOf(names, timingOf(examples.map(({ trace }) => trace))), ...magnitudes]
    .filter(({ term }) => isPlain(term))
    .sort((a, b) => a.rank - b.rank);
  const room = Math.min(EARLY.mostTerms, Math.floor(EARLY.values / stepCount(examples)));
  // Terms of one rank come for all the signals or for none.
  const bar = all[Math.max(names.length, room)]?.rank ?? Infinity;
  return all.filter(({ rank }) => rank < bar).map(({ term }) => term);
}

function fluentTerms({ vocabulary, language }: Task, variables: readonly Binder[]): Term[] {
  return [...(vocabulary.fluents ?? [])].flatMap(([name, { parameters, min, max, isCost }]) => {
    if (min === max || isCost || !mayMention(language, "state", name)) return [];
    const choices = parameters.map((parameter) =>
      variables.flatMap(({ variable, type }): Argument[] =>
        fitsParameter(vocabulary, type, parameter) ? [{ kind: "variable", name: variable }] : [],
      ),
    );
    return combinations(choices).map((args) => signal(name, args));
  });
}

function scopeOf(task: Task, types: readonly string[], signals: readonly Term[]): Omit<Scope, "cases"> {
  const variables = bindersFor(task, types);
  const literals = listAtoms(task, types)
    .flatMap((leaf) => formsOf(leaf, task.vocabulary.kind === "signals" && task.language.atoms.includes("threshold")))
    .map((formula) => literalOf(formula, variables));
  const terms = task.language.atoms.includes("threshold") ? [...signals, ...fluentTerms(task, variables)] : [];
  const quantities = terms.map((term) => quantityOf(term, variables));
  const hasAll = (formula: Formula): boolean => freeVariables(formula).size === types.length;
  // Of pairs of objects, nearly all satisfy a negation.
  const isSparse = (formula: Formula): boolean =>
    formula.kind === "atom" || (formula.kind === "unary" && formula.operator === "Y" && isSparse(formula.operand));
  const openers = {
    literals: literals.filter(({ formula }) => hasAll(formula) && (types.length < 2 || isSparse(formula))),
    quantities: quantities.filter(({ term }) => hasAll(inComparison(term))),
  };
  return { variables, literals, quantities, openers };
}

function casesOf({ examples }: Task, variables: readonly Binder[]): Case[] {
  let index = 0;
  return examples.flatMap(({ trace }, example) =>
    tuplesOf(trace, variables).map((objects) => ({
      index: index++,
      example,
      trace,
      objects,
    })),
  );
}

/** The cheapest scopes, as far as the budget goes. */
export function scopesOf(task: Task, quantifiers: number, usesTerms: boolean): { scopes: Scope[]; isAll: boolean } {
  const signals = signalTerms(task, usesTerms);
  const caseCount = (types: readonly string[]): number =>
    task.examples.reduce((sum, { trace }) => sum + assignmentsIn(trace, types), 0);
  const all = typeMultisetsUpTo(task.language.types, quantifiers)
    .map((types) => {
      const scope = scopeOf(task, types, signals);
      const { literals, quantities } = scope.openers;
      return { scope, cells: caseCount(types) * (literals.length + quantities.length) };
    })
    .filter(({ cells }) => cells > 0)
    .sort((a, b) => Math.min(2, a.scope.variables.length) - Math.min(2, b.scope.variables.length) || a.cells - b.cells);
  let spent = 0;
  const kept = all.filter(({ scope, cells }) => {
    spent += cells;
    return scope.variables.length < 2 || spent <= EARLY.cells;
  });
  const scopes = kept.map(({ scope }) => ({ ...scope, cases: casesOf(task, scope.variables) }));
  return { scopes, isAll: kept.length === all.length };
}
