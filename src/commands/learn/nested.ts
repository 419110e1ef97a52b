import { cached } from "../../cached.ts";
import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { refuseTooManyAssignments } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import type { NestedRules, Proposal } from "../../measures/nested/nested-rules.ts";
import type { SearchOptions } from "../../task/options.ts";
import type { Task } from "../../task/task.ts";
import { NESTED_RULES } from "../../tuning.ts";

/** Proposes a rule with nested quantifiers for a task on some of the training traces. */
export type Proposer = (task: Task) => Proposal | undefined;

function canEvaluate(formula: Formula, { train, test = [] }: Dataset): boolean {
  try {
    for (const part of [train, test]) for (const trace of part) refuseTooManyAssignments(formula, trace);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export async function proposerFor(dataset: Dataset, options: SearchOptions, questions: number): Promise<Proposer> {
  const { NestedRules: Rules } = await import("../../measures/nested/nested-rules.ts");
  const traces = dataset.train.filter(({ score }) => score !== 0);
  const isBrief = questions > NESTED_RULES.mostLabels && !options.atoms?.includes("quantified");
  const { manyLabels, mostTraces, fewestTraces } = NESTED_RULES;
  const most = isBrief ? Math.max(fewestTraces, Math.floor((manyLabels * mostTraces) / questions)) : Infinity;
  const byLanguage = new Map<string, NestedRules>();
  return (task) => {
    const rules = cached(byLanguage, JSON.stringify(task.language), () => new Rules(traces, task, options, isBrief));
    const proposal = rules.best(task.examples, most);
    return proposal && canEvaluate(proposal.formula, dataset) ? proposal : undefined;
  };
}
