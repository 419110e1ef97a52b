// Probes on fluents: `exists x. F (f(x) > c)` and `forall x. F (f(x) > c)`, perhaps with a condition beside the comparison.
import { fitsParameter } from "../logic/dataset.ts";
import { peakOf } from "../logic/extremes.ts";
import {
  type Argument,
  atom,
  type Binder,
  type Leaf,
  type Signal,
  type Threshold,
  type TimeWindow,
  WILDCARD,
} from "../logic/formula.ts";
import { leafTimeline } from "../logic/leaves.ts";
import { ALWAYS, complement, type Spans } from "../logic/spans.ts";
import { comparison, signal } from "../logic/term.ts";
import { DIRECTIONS, directionOf } from "../logic/threshold.ts";
import type { Trace } from "../logic/trace.ts";
import { positionsWithin } from "../logic/windows.ts";
import { mayMention } from "../task/mentions.ts";
import {
  cellCount,
  fluentScopes,
  fluentsOver,
  hasFluentsToSearch,
  searchedSignals,
  tuplesOf,
  valuesByTuple,
} from "../task/numbers.ts";
import type { Example, Task } from "../task/task.ts";
import { THRESHOLDS } from "../tuning.ts";
import { guardLevels } from "./guard-levels.ts";
import { bothWays, type Probe, type Split, splitsOf, thresholdOf } from "./probes.ts";

/** For each example, something for each tuple of its objects. */
type ByRow<Value> = readonly (readonly Value[])[];

class Scope {
  /** The fluents that take all the variables, and then the other numbers. */
  readonly own: readonly Signal[];
  readonly numbers: ReadonlyMap<Signal, ByRow<Float64Array>>;
  private readonly tuples: ByRow<number[]>;
  private readonly variables: readonly string[];

  constructor(
    task: Task,
    readonly binders: readonly Binder[],
    private readonly traces: readonly Trace[],
  ) {
    this.variables = binders.map(({ variable }) => variable);
    this.tuples = traces.map((trace) => tuplesOf(trace, binders));
    const all = [...fluentsOver(task, binders), ...searchedSignals(task).map(([name]) => signal(name))];
    this.own = all.filter(({ args }) => args?.length === binders.length);
    const valuesOf = (number: Signal): ByRow<Float64Array> =>
      traces.map((trace, i) => valuesByTuple(number, trace, binders, this.tuples[i]));
    this.numbers = new Map(all.map((number) => [number, valuesOf(number)]));
  }

  spansOf(leaf: Leaf, holds = true): ByRow<Spans> {
    return this.traces.map((trace, i) => {
      const all = this.tuples[i].map(leafTimeline(leaf, trace, this.variables));
      return holds ? all : all.map((spans) => complement(spans, trace.length));
    });
  }

  /** For `exists` and for `forall`, each with its opposite. */
  probes(number: Signal, direction: 1 | -1, window?: TimeWindow, guard?: ByRow<Spans>): Probe[] {
    const some = new Float64Array(this.traces.length).fill(-Infinity);
    const every = new Float64Array(this.traces.length).fill(Infinity);
    for (const [i, rows] of (this.numbers.get(number) ?? []).entries()) {
      const [from, to] = positionsWithin(this.traces[i], window);
      for (let row = 0; row < rows.length; row++) {
        const spans = guard?.[i][row] ?? ALWAYS;
        let peak = -Infinity;
        for (let k = 0; k < spans.length; k += 2) {
          peak = Math.max(peak, peakOf(rows[row], direction, Math.max(from, spans[k]), Math.min(to, spans[k + 1])));
        }
        some[i] = Math.max(some[i], peak);
        every[i] = Math.min(every[i], peak);
      }
    }
    const probe = { signal: number.name, args: number.args, direction, window };
    return [some, every].flatMap((peaks) => bothWays(probe, peaks));
  }
}

/** Facts and steps that have the one object of a scope in some place. */
function atomsAbout({ vocabulary, language }: Task, binders: readonly Binder[]): Leaf[] {
  const sources = (["state", "action"] as const).filter((source) => language.atoms.includes(source));
  return sources.flatMap((source) =>
    [...(source === "state" ? vocabulary.predicates : vocabulary.actions)].flatMap(([name, parameters]) => {
      if (!mayMention(language, source, name)) return [];
      if (parameters.length === 0 || binders.length === 0)
        return atom(
          name,
          parameters.map(() => WILDCARD),
          source,
        );
      return parameters.flatMap((parameter, place) => {
        const binder = binders.find(({ type }) => fitsParameter(vocabulary, type, parameter));
        const args = parameters.map((_, i) => (binder && i === place ? variableOf(binder) : WILDCARD));
        return binder ? atom(name, args, source) : [];
      });
    }),
  );
}

const variableOf = ({ variable }: Binder): Argument => ({ kind: "variable", name: variable });

function levelsOf(number: Signal, values: ByRow<Float64Array>): Threshold[] {
  const levels = new Set(guardLevels(Float64Array.from(values.flat(), (row, i) => row[i % row.length])));
  return [...levels].flatMap((level) =>
    (["<", ">"] as const).map((side) => comparison(number, side, level) as Threshold),
  );
}

/** `F (guard & bound)` under some quantifier, or its negation. */
interface Pair {
  readonly scope: Scope;
  readonly guard: Leaf;
  readonly bound: Threshold;
  readonly cost: number;
}

function pairWith(
  scope: Scope,
  guard: Leaf,
  spans: ByRow<Spans>,
  number: Signal,
  direction: 1 | -1,
  weights: Float64Array,
): Pair {
  const [best]: Split[] = splitsOf(scope.probes(number, direction, undefined, spans), weights);
  return { scope, guard, bound: { ...thresholdOf(best), comparison: direction > 0 ? ">" : "<" }, cost: best.cost };
}

/** Each of two thresholds in turn moves to its best place. */
function refined(start: Pair, weights: Float64Array): Pair {
  let pair = start;
  for (let turn = 0; turn < THRESHOLDS.refinings && pair.guard.kind === "threshold"; turn++) {
    const { scope, guard, bound } = pair;
    const number = [...scope.numbers.keys()].find(({ name, args }) => name === guard.signal && args === guard.args);
    pair = pairWith(scope, bound, scope.spansOf(bound), number as Signal, directionOf(guard), weights);
  }
  return pair;
}

export class FluentProbes {
  private readonly scopes: readonly Scope[];

  constructor(
    private readonly task: Task,
    examples: readonly Example[],
  ) {
    const traces = examples.map(({ trace }) => trace);
    this.scopes = (hasFluentsToSearch(task) ? [[], ...fluentScopes(task)] : [])
      .filter((binders) => binders.length < 2 || cellCount(traces, binders) <= THRESHOLDS.mostCells)
      .map((binders) => new Scope(task, binders, traces));
  }

  /** Those on every fluent, or on one within a window. */
  plain(name?: string, window?: TimeWindow): Probe[] {
    return this.scopes.flatMap((scope) =>
      scope.own
        .filter((number) => (name ?? number.name) === number.name)
        .flatMap((number) => DIRECTIONS.flatMap((direction) => scope.probes(number, direction, window))),
    );
  }

  /** The thresholds of the best pair, if it does better than any threshold alone. */
  paired(weights: Float64Array): Threshold[] {
    const [alone] = splitsOf(this.plain(), weights);
    if (!alone || alone.cost === 0) return [];
    const pairs = this.scopes.flatMap((scope) => {
      const levels = [...scope.numbers].flatMap(([number, values]) => levelsOf(number, values));
      const atoms = atomsAbout(this.task, scope.binders);
      const guards = [
        ...[...levels, ...atoms].map((leaf) => [leaf, true] as const),
        ...atoms.map((leaf) => [leaf, false] as const),
      ];
      if (scope.own.length === 0) return [];
      return guards.slice(0, THRESHOLDS.mostPairs / this.scopes.length / scope.own.length).flatMap(([guard, holds]) => {
        const spans = scope.spansOf(guard, holds);
        return scope.own.flatMap((number) =>
          DIRECTIONS.map((direction) => pairWith(scope, guard, spans, number, direction, weights)),
        );
      });
    });
    const byCost = (a: Pair, b: Pair): number => a.cost - b.cost;
    const leaders = pairs.sort(byCost).slice(0, THRESHOLDS.refinedPairs);
    const [best] = leaders.map((pair) => refined(pair, weights)).sort(byCost);
    if (!best || best.cost >= alone.cost) return [];
    return best.guard.kind === "threshold" ? [best.guard, best.bound] : [best.bound];
  }
}
