// Terms over all the states, or all the objects, of a trace.
import { binary, type Formula, type Term, TRUE, unary } from "../../logic/formula.ts";
import { type Spans, sizeOf } from "../../logic/spans.ts";
import { aggregate, arithmetic, comparison, tally } from "../../logic/term.ts";
import { objectsOf } from "../../logic/trace.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import { type Budget, TERM_WORK } from "./budget.ts";
import type { Collector } from "./collector.ts";
import type { Condition, Pattern } from "./conditions.ts";
import { offerQuantified } from "./crisp.ts";
import type { Survey } from "./survey.ts";

/** The share of the states in which an atom without variables holds. */
export function offerShare({ traces }: Survey, { timelines, formula }: Pattern, collector: Collector): void {
  collector.values.fill(0);
  timelines.forEach((spans, trace) => {
    collector.values[trace] = sizeOf(spans) / traces[trace].length;
  });
  collector.offer(1, () => tally("share", formula([])));
}

/** The number of states in which an atom without variables holds, and for an action its steps per object. */
export function offerCounts(survey: Survey, pattern: Pattern, collector: Collector, budget: Budget): void {
  const { traces, sorts } = survey;
  const types = pattern.hasAction ? pattern.family.sorts.flatMap((sort) => sorts.typeOf(sort) ?? []) : [];
  if (!budget.affords((1 + types.length) * (traces.length + TERM_WORK))) return;
  const counts = traces.map((_, trace) => sizeOf(pattern.timelines.get(trace) ?? []));
  const count = (): Term => tally("count", pattern.formula([]));
  collector.values.set(counts);
  collector.offer(1 + PLAN_TERMS.countComplexity, count);
  offerPerObject(survey, counts, count, types, collector);
}

export function offerPerObject(
  { traces, variables: [variable] }: Survey,
  counts: readonly number[],
  count: () => Term,
  types: readonly string[],
  collector: Collector,
): void {
  for (const type of new Set(types)) {
    if (traces.some((trace) => objectsOf(trace, type).length === 0)) continue;
    collector.values.set(counts.map((each, trace) => each / objectsOf(traces[trace], type).length));
    collector.offer(2.5, () => arithmetic("/", count(), tally("count", TRUE, { over: { variable, type } })));
  }
}

/** What may be said of one object, and how much its timeline, which is not empty, counts towards that. */
interface History {
  readonly complexity: number;
  readonly weight: (spans: Spans, length: number) => number;
  /** Without it, the term is the mean over the states of the share of objects that meet the condition. */
  readonly formula?: (condition: Formula) => Formula;
}

const EVER: History = { complexity: 2, weight: () => 1, formula: (c) => unary("F", c) };

const moreOftenThan = (times: number): History => ({
  complexity: 2 + times,
  weight: (spans) => +(sizeOf(spans) > times),
  formula: (c) => comparison(tally("count", c), ">", times),
});

const OF_ACTIONS: readonly History[] = [EVER, moreOftenThan(1), moreOftenThan(2)];

const OF_FACTS: readonly History[] = [
  EVER,
  { complexity: 2, weight: (spans, length) => +(spans[1] - spans[0] === length), formula: (c) => unary("G", c) },
  { complexity: 2, weight: (spans, length) => sizeOf(spans) / length },
  { complexity: 3, weight: (spans, length) => +(spans.at(-1) === length), formula: (c) => unary("F", unary("G", c)) },
];

/** That a fact is lost and comes back. It names its condition three times, so it is only for atoms. */
const REGAINED: History = {
  complexity: 4,
  weight: (spans) => +(spans.length > 2),
  formula: (c) => unary("F", binary("&", c, unary("F", binary("&", unary("!", c), unary("F", c))))),
};

function offerHistory(
  survey: Survey,
  condition: Condition,
  type: string,
  history: History,
  collector: Collector,
): void {
  const { traces, sorts, radix, variables } = survey;
  const values = collector.values.fill(0);
  condition.timelines.forEach((spans, key) => {
    const trace = Math.floor(key / radix);
    if (sorts.isOfType(trace, key % radix, type)) values[trace] += history.weight(spans, traces[trace].length);
  });
  for (let trace = 0; trace < traces.length; trace++) values[trace] /= objectsOf(traces[trace], type).length || 1;
  const complexity = condition.complexity + history.complexity;
  const formula = (): Formula => history.formula?.(condition.formula(variables)) ?? condition.formula(variables);
  const share = (): Term => tally("share", formula(), { over: { variable: variables[0], type } });
  collector.offer(complexity, history.formula ? share : () => aggregate("mean", share()));
  if (history.formula && complexity <= PLAN_TERMS.variantComplexity) {
    offerQuantified(survey, { type, complexity, formula }, collector);
  }
}

/** The shares of the objects of a type of which a condition holds ever, always, in the end, and so on. */
export function offerObjectShares(survey: Survey, condition: Condition, collector: Collector, budget: Budget): void {
  const { timelines, hasAction, family } = condition;
  if (condition.sorts.length !== 1 || !condition.changes || (hasAction && !family)) return;
  const histories = hasAction ? OF_ACTIONS : family ? [...OF_FACTS, REGAINED] : OF_FACTS;
  for (const type of survey.sorts.typesWithin(condition.sorts[0])) {
    for (const history of histories.filter(({ complexity }) => collector.wants(condition.complexity + complexity))) {
      if (!budget.affords(timelines.size + survey.traces.length + TERM_WORK)) return;
      offerHistory(survey, condition, type, history, collector);
    }
  }
}
