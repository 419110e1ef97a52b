import type { Operator } from "../../logic/operators.ts";
import type { Search } from "../../search/engine.ts";
import { isLarge } from "../../search/exact/sampling.ts";
import { wantsSeparator } from "../../task/options.ts";
import { BUDGET } from "../../tuning.ts";

/** Those of plain LTLf. */
const USUAL: readonly Operator[] = ["!", "&", "|", "X", "F", "G", "U"];

/**
 * Further operators spread the same work over more formulas, so a combined separator can come out larger with them. This
 * is the search without them, where that is brief and a small separator is what was asked for.
 */
export function withUsualOperators(search: Search): Search | undefined {
  const { task, options, budget } = search;
  const { operators, types } = task.language;
  const hasMore = operators.length > USUAL.length && USUAL.every((operator) => operators.includes(operator));
  if (!hasMore || types.length > 0 || !wantsSeparator(options) || isLarge(task)) return undefined;
  return {
    ...search,
    task: { ...task, language: { ...task.language, operators: USUAL } },
    budget: Math.min(budget, BUDGET.usualOperators),
  };
}
