// A warning is `F c`, where c looks only at the present and the past, or several such under `|` and `exists`. So once it
// is true of a prefix, it stays true.

import { sum } from "../arithmetic.ts";
import { truthSpans } from "../logic/evaluate.ts";
import type { Formula } from "../logic/formula.ts";
import { mapChildren } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { EARLY } from "../tuning.ts";

function conditionOf(warning: Formula): Formula {
  return warning.kind === "unary" && warning.operator === "F" ? warning.operand : mapChildren(warning, conditionOf);
}

/** For each trace, the state with which the warning becomes true, if it does. */
export function firingSteps(warning: Formula, traces: readonly Trace[]): (number | undefined)[] {
  const condition = conditionOf(warning);
  return traces.map((trace) => truthSpans(condition, trace)[0]);
}

/** A false alarm, or a part of a miss. The first steps of lead are worth the most. */
export function costOfFiring(score: number, step: number, { length }: Trace): number {
  if (score < 0) return -score * EARLY.falseAlarm;
  return score * EARLY.miss * EARLY.lastStep * (1 - (1 - step / Math.max(1, length - 1)) ** EARLY.leadPower);
}

/** Of its misses, its false alarms and its lateness. */
export function costOfWarning(warning: Formula, traces: readonly Trace[]): number {
  const costs = firingSteps(warning, traces).map((step, i) => {
    const { score = 0 } = traces[i];
    return step === undefined ? EARLY.miss * Math.max(0, score) : costOfFiring(score, step, traces[i]);
  });
  return sum(costs);
}
