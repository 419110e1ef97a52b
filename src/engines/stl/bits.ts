// Formulas are compared by description length: the bits to state a formula, and then the labels that it gets wrong.
// A part earns its place only if it saves more than it takes, so wrong labels are not worth fitting.

import { entropy } from "../../arithmetic.ts";
import type { Formula, TimeWindow } from "../../logic/formula.ts";
import { childrenOf } from "../../logic/structure.ts";
import type { TimeScale } from "../../thresholds/time-scale.ts";
import { BITS } from "../../tuning.ts";
import type { Setup } from "./setup.ts";
import type { Bound, Multiple } from "./shapes.ts";

/** Where all positives are kept, a rejected trace is known to be negative, so only the accepted ones need their labels. */
function acceptedBits(negatives: number, positives: number): number {
  const rate = negatives / (negatives + positives);
  return (negatives + positives) * entropy(rate) + BITS.noise * rate;
}

export function errorBits(cost: number, setup: Setup): number {
  if (setup.kept !== undefined) return setup.emphasis * acceptedBits(Math.max(0, cost) + 0.5, setup.kept + 0.5);
  const rate = (Math.max(0, cost) + 0.5) / (setup.size + 1);
  const bitsALabel = rate >= 0.5 ? 0.5 + rate : entropy(rate);
  return setup.emphasis * ((setup.size + 1) * bitsALabel + BITS.noise * rate);
}

/** What one more error would take, in bits of margin. */
export function errorPrice(cost: number, setup: Setup): number {
  return Math.max(0.5, errorBits(cost + 1, setup) - errorBits(cost, setup)) / BITS.marginEmphasis;
}

/** The rounder the bound, the fewer there are like it. */
function boundBits(bound: number, scale: TimeScale): number {
  const ticks = Math.round(bound / scale.tick);
  const stride = scale.strides.findLast((each) => ticks % each === 0) ?? 1;
  return BITS.bound + Math.log2(Math.max(2, scale.usual / scale.tick / stride));
}

function windowBits([from, to]: TimeWindow, scale: TimeScale): number {
  const fromBits = from === 0 ? 0 : boundBits(from, scale);
  return fromBits + (to >= scale.horizon ? 0 : to === from ? BITS.bound : boundBits(to, scale));
}

/** The other number, the operator, and the digits of the slope. */
function multipleBits(less: Multiple | undefined, setup: Setup): number {
  if (!less) return 0;
  const digits = Math.abs(less.slope).toExponential().indexOf("e");
  return Math.log2(2 * setup.sourceCount) + BITS.operator + (Math.abs(less.slope) === 1 ? 0 : BITS.bound + digits);
}

function nodeBits(formula: Formula, setup: Setup): number {
  const children = childrenOf(formula);
  // Of two useless answers, the one that claims no trace does less harm among several labels.
  if (formula.kind === "constant") return Number(formula.value);
  if (children.length === 0) return Math.log2(2 * setup.sourceCount) + multipleBits((formula as Bound).less, setup);
  const timing = formula.kind === "unary" && formula.window ? windowBits(formula.window, setup.scale) : 0;
  const own = formula.kind === "unary" && formula.operator === "!" ? BITS.operator / 2 : BITS.operator;
  return children.reduce((sum, child) => sum + nodeBits(child, setup), own + timing);
}

/** All but the values of the thresholds. A trace on which a window is empty counts as an error, so that never pays. */
export function shapeBits(formula: Formula, setup: Setup): number {
  const empty = setup.emptyWindows.shareOfAll(formula) * setup.size;
  return nodeBits(formula, setup) + (empty && errorBits(empty, setup) - errorBits(0, setup));
}

/** What the formula would take with no error and the widest margins. */
export function leastBits(formula: Formula, setup: Setup): number {
  return shapeBits(formula, setup) + errorBits(0, setup);
}
