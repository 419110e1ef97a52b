import { takesWindow } from "../logic/operators.ts";
import { inComparison, operatorCount, termsOf } from "../logic/structure.ts";
import type { LanguageOptions } from "../task/options.ts";
import type { Task } from "../task/task.ts";
import { fluentTerms } from "./fluents.ts";
import { planTerms } from "./plans/plan-terms.ts";
import type { Measure, TermPool } from "./pool.ts";
import { signalTerms } from "./signals.ts";

/** The terms that the task's language and the bounds allow, with their values on its examples. Weights are not read. */
export function termsOfTask(task: Task, { maxOps, maxQuantifiers }: LanguageOptions): TermPool {
  const { vocabulary, language } = task;
  const traces = task.examples.map(({ trace }) => trace);
  const hasFacts = vocabulary.predicates.size + vocabulary.actions.size > 0;
  const pool = [
    ...(hasFacts ? planTerms(traces, vocabulary, language, maxQuantifiers) : []),
    ...(language.atoms.includes("threshold") ? signalTerms(traces, vocabulary) : []),
    ...fluentTerms(task, traces, maxQuantifiers),
  ];
  const barsWindows = vocabulary.kind === "signals" && !language.operators.some(takesWindow);
  const isAllowed = ({ term }: Measure): boolean => {
    const formula = inComparison(term());
    const hasWindow = termsOf(formula).some((part) => "window" in part);
    return operatorCount(formula) <= (maxOps ?? Infinity) && !(barsWindows && hasWindow);
  };
  return maxOps !== undefined || barsWindows ? pool.filter(isAllowed) : pool;
}
