// A formula is monotone in each of its thresholds. So with the others fixed, each trace has one critical value of that
// threshold at which its verdict flips: the formula's value when the open comparison reads as its signal, and every
// other atom as plus or minus infinity.
import { cached } from "../../cached.ts";
import { peakOf } from "../../logic/extremes.ts";
import { type Formula, junction, type Threshold, type TimeWindow } from "../../logic/formula.ts";
import { childrenOf, operandsOf, subformulas } from "../../logic/structure.ts";
import { directionOf } from "../../logic/threshold.ts";
import { positionsWithin } from "../../logic/windows.ts";
import { overRows } from "./rows.ts";
import { RecentSeries } from "./series.ts";
import type { Setup } from "./setup.ts";
import { type Bound, contains, isTemporal, opened, openKeyOf, thresholdsIn } from "./shapes.ts";

/** The clause holds on a trace exactly if its critical value is above `sign * open.value`. */
export function signOf(clause: Formula, open: Threshold): number {
  const child = childrenOf(clause).find((each) => contains(each, open));
  if (!child) return directionOf(open);
  return (clause.kind === "unary" && clause.operator === "!" ? -1 : 1) * signOf(child, open);
}

const FIRST_STEP: TimeWindow = [0, 0];
const PAID_OPERANDS = 4;

/** A formula's series is `sign * values`, trace by trace. The formula holds where that is above `cut`. */
interface Reading {
  readonly values: readonly Float64Array[];
  readonly sign: number;
  readonly cut: number;
}

function isSignal(formula: Formula): formula is Threshold {
  return formula.kind === "threshold" && !formula.args && !(formula as Bound).less;
}

/** The peak of `sign` times a series, over the steps at which its one or two guards hold; for sign -1, at which they fail. */
function guardedPeak(
  own: Reading,
  sign: number,
  guards: readonly Reading[],
  trace: number,
  from: number,
  to: number,
): number {
  const values = own.values[trace];
  const factor = sign * own.sign;
  const holds = sign > 0;
  const { values: first, sign: firstSign, cut: firstCut } = guards[0];
  const { values: last, sign: lastSign, cut: lastCut } = guards[guards.length - 1];
  const a = first[trace];
  const b = last[trace];
  let peak = -Infinity;
  for (let i = from; i < to; i++) {
    const value = factor * values[i];
    // One branch, which is seldom taken, in place of three that noise decides.
    if (+(value > peak) & +(firstSign * a[i] > firstCut === holds) & +(lastSign * b[i] > lastCut === holds))
      peak = value;
  }
  return peak;
}

export class CriticalValues {
  readonly #series: RecentSeries;
  readonly #signals = new Map<string, Float64Array[]>();
  readonly #ofScopes = new Map<Setup, CriticalValues>();
  #paid: readonly string[] = [];

  constructor(private readonly setup: Setup) {
    this.#series = new RecentSeries(setup);
  }

  /** One for each trace. Without an open threshold they are infinite, and their signs are the verdicts. */
  of(clause: Formula, open: Threshold | undefined): Float64Array {
    if (clause.kind === "quantified") {
      const { binders, body } = opened(clause);
      const scope = this.setup.scopeOf(binders);
      const ofRows = cached(this.#ofScopes, scope, () => new CriticalValues(scope)).of(body, open);
      return overRows(clause.quantifier, ofRows, scope.firstRows);
    }
    if (!isTemporal(clause)) return this.#peaks(clause, open, 1, FIRST_STEP);
    return this.#peaks(clause.operand, open, clause.operator === "G" ? -1 : 1, clause.window);
  }

  /** In `F (a & b)` and `G (a | b)`, the parts without the open threshold only say which steps count. */
  #peaks(operand: Formula, open: Threshold | undefined, sign: 1 | -1, window?: TimeWindow): Float64Array {
    const { traces } = this.setup;
    this.#chargeFor(operand, open);
    const join = sign > 0 ? "&" : "|";
    const parts = operandsOf(join, operand);
    const place = open ? parts.findIndex((part) => contains(part, open)) : 0;
    const own = this.#readingOf(parts[place], open);
    const others = parts.toSpliced(place, 1);
    const guards = (others.length > 2 ? [junction(join, others.slice(0, -1)), ...others.slice(-1)] : others).map(
      (guard) => this.#guardOf(guard),
    );
    const peaks = new Float64Array(traces.length);
    for (let i = 0; i < traces.length; i++) {
      const positions = positionsWithin(traces[i], window);
      const from = positions[0];
      const to = positions[1];
      if (guards.length > 0) peaks[i] = sign * guardedPeak(own, sign, guards, i, from, to);
      else peaks[i] = sign * peakOf(own.values[i], sign * own.sign, from, to);
    }
    return peaks;
  }

  /** With one of its thresholds left open, its series still serves once that has moved. */
  #guardOf(guard: Formula): Reading {
    return this.#readingOf(
      guard,
      thresholdsIn(guard).findLast((leaf) => signOf(guard, leaf) === directionOf(leaf)),
    );
  }

  #readingOf(formula: Formula, open: Threshold | undefined): Reading {
    const cut = open ? directionOf(open) * open.value : 0;
    if (!isSignal(formula)) return { values: this.#series.of(formula, open), sign: 1, cut };
    const values = cached(this.#signals, formula.signal, () =>
      this.setup.traces.map(({ signals }) => signals?.get(formula.signal) as Float64Array),
    );
    return { values, sign: directionOf(formula), cut };
  }

  /** An operand costs by its size, but not again while only the window around it moves. */
  #chargeFor(operand: Formula, open: Threshold | undefined): void {
    const { setup } = this;
    setup.charge(setup.steps / 2 + 50 * setup.traces.length);
    if (isSignal(operand)) return;
    const key = openKeyOf(operand, open);
    if (this.#paid.includes(key)) return;
    this.#paid = [key, ...this.#paid.slice(0, PAID_OPERANDS - 1)];
    const nodes = subformulas(operand);
    const quantified = nodes.find(({ kind }) => kind === "quantified");
    setup.charge(
      2 * setup.steps * nodes.length + (quantified ? 4 * setup.scopeOf(opened(quantified).binders).steps : 0),
    );
  }
}
