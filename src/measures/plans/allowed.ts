import { assignmentCount } from "../../logic/evaluate.ts";
import type { Formula, Term } from "../../logic/formula.ts";
import { inComparison, quantifierCount, subformulas } from "../../logic/structure.ts";
import type { Language } from "../../task/task.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import type { Survey } from "./survey.ts";

/** Whether a term keeps to the language, and is cheap enough to evaluate. Its atoms and types come from the survey. */
export function termFilter(survey: Survey, language: Language, maxQuantifiers: number): (term: Term) => boolean {
  const hasWildcards = language.atoms.includes("wildcard");
  const isAllowed = (node: Formula): boolean => {
    if (node.kind === "unary" || node.kind === "binary") return language.operators.includes(node.operator);
    return hasWildcards || node.kind !== "atom" || node.args.every(({ kind }) => kind !== "wildcard");
  };
  return (term) => {
    const formula = inComparison(term);
    return (
      subformulas(formula).every(isAllowed) &&
      quantifierCount(formula) <= maxQuantifiers &&
      assignmentCount(formula, (type) => survey.sorts.mostObjects(type)) * survey.traces.length <=
        PLAN_TERMS.mostAssignments
    );
  };
}
