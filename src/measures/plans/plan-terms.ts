// The pool of counts and shares on plans and on propositional traces.

import type { Vocabulary } from "../../logic/dataset.ts";
import { TRUE } from "../../logic/formula.ts";
import { tally } from "../../logic/term.ts";
import type { Trace } from "../../logic/trace.ts";
import { MAX_QUANTIFIERS } from "../../task/options.ts";
import type { Language } from "../../task/task.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import type { TermPool } from "../pool.ts";
import { termFilter } from "./allowed.ts";
import { Budget, ENTRY_WORK } from "./budget.ts";
import { Collector } from "./collector.ts";
import { type Condition, isInOrder, openPatterns, type Pattern, patternOf } from "./conditions.ts";
import { offerCrispFormulas } from "./crisp.ts";
import { narrowedEvents, plainEvents } from "./events.ts";
import { joinedConditions } from "./joins.ts";
import { StepShares } from "./step-shares.ts";
import { type Survey, surveyOf } from "./survey.ts";
import { offerCounts, offerObjectShares, offerPerObject, offerShare } from "./trace-shares.ts";

/** Offers the share of each atom without variables, whatever the budget, and returns those that there is room for. */
function barePatterns(survey: Survey, collector: Collector, budget: Budget): Pattern[] {
  const changing = survey.families.filter(({ changes, sorts }) => changes || sorts.length === 0);
  const room = new Budget(budget.limit / 4);
  return changing.slice(0, collector.capacity).flatMap((family) => {
    const pattern = patternOf(survey, family, []);
    offerShare(survey, pattern, collector);
    return room.affords(ENTRY_WORK * pattern.timelines.size) ? pattern : [];
  });
}

/**
 * Counts and shares that vary over the traces, the simplest first. It does not look at labels or scores. Terms are made
 * roughly in the order of their complexity, until the work is spent.
 */
export function planTerms(
  traces: readonly Trace[],
  vocabulary: Vocabulary,
  language: Language,
  maxQuantifiers = MAX_QUANTIFIERS,
): TermPool {
  const survey = surveyOf(traces, vocabulary, language);
  const sizes = traces.map(({ universe }) => Math.log1p(universe.names.length));
  const collector = new Collector(sizes, termFilter(survey, language, maxQuantifiers));
  const budget = new Budget(PLAN_TERMS.work);
  const bare = barePatterns(survey, collector, budget);
  const actions = bare.filter(({ hasAction }) => hasAction);
  for (const pattern of bare) offerCounts(survey, pattern, collector, budget);
  const types = actions.flatMap(({ family }) => family.sorts.flatMap((sort) => survey.sorts.typeOf(sort) ?? []));
  const lengths = traces.map(({ length }) => length);
  offerPerObject(survey, lengths, () => tally("count", TRUE), types, collector);

  const events = plainEvents(survey, bare, budget);
  const shares = new StepShares(survey, actions, collector, budget);
  const offerAll = (condition: Condition): void => {
    offerObjectShares(survey, condition, collector, budget);
    for (const event of events) if (!budget.isSpent) shares.offer(event, condition);
  };
  for (const pattern of bare) offerAll(pattern);
  offerCrispFormulas(survey, bare, collector, budget);
  const patterns: Pattern[] = [];
  for (const pattern of openPatterns(survey, budget)) {
    patterns.push(pattern);
    if (isInOrder(pattern)) offerAll(pattern);
  }
  for (const condition of joinedConditions(survey, patterns, budget)) offerAll(condition);
  const atoms = [...bare, ...patterns.filter(isInOrder)];
  const neighbours = actions.length > 0 ? actions : bare.filter(({ family }) => family.sorts.length === 0);
  for (const event of narrowedEvents(events, neighbours, budget)) for (const atom of atoms) shares.offer(event, atom);
  return collector.finish();
}
