// Good plans often choose at random among equal steps. A rule that some of them break does no harm if they need not have.
import type { Trace } from "../../../logic/trace.ts";
import type { Problem } from "../../../pddl/model.ts";
import { problemOf } from "../../../pddl/traces.ts";
import { REPAIR } from "../../../tuning.ts";
import { WorkMeter } from "../../../work-meter.ts";
import { movesOf } from "./choices.ts";
import { type ControlRule, forbidsMove } from "./control-rule.ts";
import { Course, canEnforce } from "./course.ts";
import { factsAt, Setting, Situation } from "./situation.ts";

/** Whether the plan can be finished under the rules, from the step that first breaks one, at no more cost. */
function isRepairable(trace: Trace, rules: readonly ControlRule[], meter: WorkMeter): boolean {
  const problem = problemOf(trace) as Problem;
  if (meter.isSpent || !canEnforce(rules[rules.length - 1], problem)) return false;
  const [plan, setting] = [movesOf(trace), new Setting(trace)];
  const breach = plan.findIndex((move, position) => {
    const situation = new Situation(setting, factsAt(trace, position));
    return forbidsMove(rules, situation, move);
  });
  const course = new Course(problem, plan.slice(0, breach));
  const attempt = course.solve(rules, REPAIR.searchWork, course.costOf(plan.slice(breach)));
  meter.spend(attempt.work);
  return attempt.plan !== undefined;
}

/** Adds to the rules each doubtful one whose shortest breaking plans can be repaired. */
export function withRepairable(
  rules: readonly ControlRule[],
  doubtful: ReadonlyMap<ControlRule, readonly Trace[]>,
): ControlRule[] {
  const meter = new WorkMeter(REPAIR.work);
  const kept = [...rules];
  for (const [rule, breakers] of doubtful) {
    const shortest = breakers.toSorted((a, b) => a.length - b.length).slice(0, REPAIR.plans);
    if (shortest.every((trace) => isRepairable(trace, [...kept, rule], meter))) kept.push(rule);
  }
  return kept;
}
