// The rows that a formula has in the explorer, whichever the trace.

import type { Vocabulary } from "../../logic/dataset.ts";
import { termSeries } from "../../logic/evaluate.ts";
import { type Binder, type Formula, type TimeWindow, UNBOUNDED } from "../../logic/formula.ts";
import { isTemporal } from "../../logic/operators.ts";
import type { Binding } from "../../logic/reference.ts";
import { bindersOf, flatChildrenOf, freeVariables } from "../../logic/structure.ts";
import { arithmetic, asComparison } from "../../logic/term.ts";
import type { Trace } from "../../logic/trace.ts";
import { printFormula, printTerm } from "../../syntax/print.ts";
import type { RowView, ThresholdView } from "./view.ts";

const MAX_ROWS = 80;

export interface Gauge {
  readonly view: ThresholdView;
  values(trace: Trace, binding: Binding): Float64Array;
}

/** Where a subformula stands in the whole. */
interface Place {
  /** The variables in scope, the outermost first. */
  readonly binders: readonly Binder[];
  /** The last of them, if the row above binds it. */
  readonly over?: Binder;
  /** 1 if its truth helps the formula, -1 if it harms it, and 0 if it may do either. */
  readonly polarity: number;
  /** The times at which it is read, if windows alone bound them. */
  readonly reach?: TimeWindow;
}

export interface Row extends Place {
  readonly formula: Formula;
  /** The places in `binders` of the variables that it mentions. */
  readonly free: readonly number[];
  readonly gauge?: Gauge;
  readonly below: readonly Row[];
}

function reachInside(formula: Formula, reach: TimeWindow | undefined): TimeWindow | undefined {
  if (formula.kind === "unary" && "FG".includes(formula.operator)) {
    const [from, to] = formula.window ?? [0, UNBOUNDED];
    return reach && [reach[0] + from, Math.min(UNBOUNDED, reach[1] + to)];
  }
  return formula.kind === "comparison" || isTemporal(formula) ? undefined : reach;
}

function polarityOf(formula: Formula, operand: number): number {
  if (formula.kind === "unary") return formula.operator === "!" ? -1 : 1;
  if (formula.kind !== "binary") return formula.kind === "comparison" ? 0 : 1;
  if (formula.operator === "<->") return 0;
  return formula.operator === "->" && operand === 0 ? -1 : 1;
}

/**
 * A term against its bound, or else the difference of the sides against 0. Of `max(a) > c` it is `a` that tells more,
 * and of a named predicate its margin.
 */
function gaugeOf(formula: Formula, { reach, polarity }: Place, vocabulary: Vocabulary): Gauge | undefined {
  const sideOf = (text: string, direction: number): Pick<ThresholdView, "text" | "holdsAbove"> => ({
    text: polarity < 0 ? `!(${text})` : text,
    ...(polarity * direction !== 0 && { holdsAbove: direction * polarity > 0 }),
  });
  const named = formula.kind === "atom" && vocabulary.namedPredicates.get(formula.name);
  if (named && !named.parameters) {
    const view = { series: `margin of ${formula.name}`, value: 0, ...sideOf(named.expression, 1), window: reach };
    return { view, values: (trace) => trace.margins?.get(formula.name) ?? new Float64Array() };
  }
  if (formula.kind !== "threshold" && formula.kind !== "comparison") return undefined;
  const { left, comparator, right } = asComparison(formula);
  const whole = right.kind === "number" ? left : arithmetic("-", left, right);
  const isExtreme = whole.kind === "aggregate" && whole.operator !== "mean";
  const [term, [from, to]] = isExtreme ? [whole.operand, whole.window ?? [0, UNBOUNDED]] : [whole, [0, 0]];
  const view: ThresholdView = {
    series: printTerm(term),
    value: right.kind === "number" ? right.value : 0,
    ...sideOf(printFormula(formula), Number(comparator[0] === ">") - Number(comparator[0] === "<")),
    window: reach && [reach[0] + from, Math.min(UNBOUNDED, reach[1] + to)],
  };
  return { view, values: (trace, binding) => termSeries(term, trace, binding) };
}

/** So many levels have rows. */
function levelsOf(whole: Formula): number {
  let [levels, count] = [0, 0];
  for (let level = [whole]; level.length > 0; level = level.flatMap(flatChildrenOf)) {
    count += level.length;
    if (count > MAX_ROWS && levels >= 2) break;
    levels++;
  }
  return levels;
}

/** The subformulas as a tree. Of a very large formula, only the upper levels. */
export function rowsOf(whole: Formula, vocabulary: Vocabulary): Row {
  const rowOf = (formula: Formula, place: Place, levels: number): Row => {
    const bound = bindersOf(formula);
    const below = (levels > 1 ? flatChildrenOf(formula) : []).map((operand, i) => {
      const inner = {
        binders: place.binders.concat(bound[i] ?? []),
        over: bound[i],
        polarity: place.polarity * polarityOf(formula, i),
        reach: reachInside(formula, place.reach),
      };
      return rowOf(operand, inner, levels - 1);
    });
    const free = [...freeVariables(formula)].map((name) =>
      place.binders.findLastIndex((each) => each.variable === name),
    );
    return { ...place, formula, free, gauge: gaugeOf(formula, place, vocabulary), below };
  };
  return rowOf(whole, { binders: [], polarity: 1, reach: [0, 0] }, levelsOf(whole));
}

export function viewOfRow({ formula, over, gauge, below }: Row): RowView {
  return {
    text: printFormula(formula),
    over: over && { variable: over.variable, type: over.type },
    threshold: gauge?.view,
    below: below.map(viewOfRow),
  };
}
