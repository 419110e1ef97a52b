// How far a lasso must be unrolled. An operator that looks ahead repeats with the loop if its operands do. One that looks
// back does so only later, since the first rounds have another past (Laroussinie, Markey and Schnoebelen, LICS 2002).
import { cached } from "../cached.ts";
import { InputError } from "../errors.ts";
import { type Formula, type TimeWindow, UNBOUNDED } from "./formula.ts";
import { periodOf, unrolled } from "./lasso.ts";
import { type Operator, PROPERTIES } from "./operators.ts";
import { childrenOf, termsOf } from "./structure.ts";
import type { Trace } from "./trace.ts";

interface Connective {
  readonly operator: Operator;
  readonly window?: TimeWindow;
}

/** So many steps ahead it has seen all that it ever will, once its operands repeat. */
export function horizonOf({ operator, window }: Connective, period: number): number {
  const { looks, oneStep } = PROPERTIES[operator];
  if (looks !== "ahead") return 0;
  return oneStep ? 1 : Math.ceil(window?.[0] ?? 0) + period;
}

/** By so many steps it starts to repeat later than its operands. */
function lagOf({ operator, window: [from, to] = [0, UNBOUNDED] }: Connective, period: number): number {
  const { looks, oneStep } = PROPERTIES[operator];
  if (looks !== "behind") return 0;
  return oneStep ? 1 : Math.ceil(to < UNBOUNDED ? to : from + period - 1);
}

/** The most that so many of these operators lag when nested. */
export function lagOfAny(operators: readonly Operator[], depth: number, period: number): number {
  return period === 0 ? 0 : depth * Math.max(0, ...operators.map((operator) => lagOf({ operator }, period)));
}

function refuseSumsOverTime(formula: Formula, file: string): void {
  for (const term of termsOf(formula)) {
    if (term.kind !== "delta" && term.kind !== "aggregate" && (term.kind !== "tally" || term.over)) continue;
    const name = term.kind === "delta" ? "delta" : term.operator;
    throw new InputError(`${name}(...) over the states of a trace has no meaning on a lasso, which never ends`, {
      file,
    });
  }
}

/** The largest sum of steps along a path of the formula. */
function deepest(formula: Formula, trace: Trace, stepsOf: typeof lagOf): number {
  if (formula.kind === "comparison") refuseSumsOverTime(formula, trace.name);
  const below = childrenOf(formula).reduce((most, child) => Math.max(most, deepest(child, trace, stepsOf)), 0);
  return below + (formula.kind === "unary" || formula.kind === "binary" ? stepsOf(formula, periodOf(trace)) : 0);
}

const lags = new WeakMap<Formula, Map<number, number>>();

/** So many steps after the start of a lasso's loop, every subformula repeats with it. */
export function lagOn(formula: Formula, trace: Trace): number {
  const byPeriod = cached(lags, formula, () => new Map());
  return cached(byPeriod, periodOf(trace), () => deepest(formula, trace, lagOf));
}

/** A spelling in which every subformula has one value for each state, in whichever round. */
export function unrolledFor(formula: Formula, trace: Trace): Trace {
  return trace.loop === undefined ? trace : unrolled(trace, lagOn(formula, trace));
}

/** A spelling so long that whatever decides the formula lies within it, with no step back into the loop. */
export function unrolledToDecide(formula: Formula, trace: Trace): Trace {
  return trace.loop === undefined ? trace : unrolled(trace, lagOn(formula, trace) + deepest(formula, trace, horizonOf));
}
