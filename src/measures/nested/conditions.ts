// What a nested rule may ask of a step's objects: an atom, or a small formula with a quantifier of its own.
import { binary, quantified, unary } from "../../logic/formula.ts";
import { complement, intersection, NEVER } from "../../logic/spans.ts";
import { type Budget, ENTRY_WORK } from "../plans/budget.ts";
import { type Condition, isInOrder, openPatterns, patternOf } from "../plans/conditions.ts";
import { joinedConditions } from "../plans/joins.ts";
import { meet, overlap } from "../plans/sorts.ts";
import type { Survey } from "../plans/survey.ts";
import { TimelinesBuilder } from "../plans/timelines.ts";

/** `exists x:type. first(x)`, perhaps with `& second(x)` or `& !second(x)`. */
function closed(survey: Survey, type: string, first: Condition, second?: Condition, negated = false): Condition {
  const { traces, radix, sorts } = survey;
  const builder = new TimelinesBuilder();
  first.timelines.forEach((spans, key) => {
    const trace = Math.floor(key / radix);
    if (!sorts.isOfType(trace, key % radix, type)) return;
    const other = second ? (second.timelines.get(key) ?? NEVER) : spans;
    builder.add(trace, intersection(spans, negated ? complement(other, traces[trace].length) : other));
  });
  return {
    sorts: [],
    timelines: builder.finish(),
    changes: true,
    hasAction: false,
    complexity: first.complexity + (second ? 1 + second.complexity : 0),
    formula: (variables) => {
      const [a, b] = [first.formula(variables), second?.formula(variables)];
      return quantified("exists", variables[0], type, b ? binary("&", a, negated ? unary("!", b) : b) : a);
    },
  };
}

/** The arguments of `closed`, from conditions about one object. */
type Closing = [type: string, first: Condition, second?: Condition, negated?: boolean];

function closingsOfPair({ sorts }: Survey, first: Condition, second: Condition, signs: readonly boolean[]): Closing[] {
  if (first === second || !(first.changes || second.changes) || !overlap(first.sorts[0], second.sorts[0])) return [];
  const fitting = sorts.typesIn(meet(first.sorts[0], second.sorts[0]));
  const types = sorts.typesWithin(first.sorts[0]).filter((type) => fitting.includes(type));
  return types.flatMap((type) => signs.map((negated): Closing => [type, first, second, negated]));
}

function* closings(survey: Survey, atoms: Condition[], joins: Condition[], budget: Budget): Generator<Closing> {
  for (const [i, first] of atoms.entries()) {
    if (!budget.affords(atoms.length)) return;
    yield* atoms.flatMap((second, j) => closingsOfPair(survey, first, second, i < j ? [false, true] : [true]));
  }
  for (const condition of [...atoms, ...joins].filter(({ changes }) => changes)) {
    // With its widest type an atom only needs a wildcard.
    for (const type of survey.sorts.typesWithin(condition.sorts[0]).slice(condition.family ? 1 : 0))
      yield [type, condition];
  }
}

function* closedConditions(
  survey: Survey,
  atoms: Condition[],
  joins: Condition[],
  budget: Budget,
): Generator<Condition> {
  for (const closing of closings(survey, atoms, joins, budget)) {
    if (!budget.affords(ENTRY_WORK * (1 + closing[1].timelines.size))) return;
    yield closed(survey, ...closing);
  }
}

/** The atoms, and then the quantified conditions, until the work is spent. Those about two objects come last. */
export function conditionsOf(survey: Survey, budget: Budget): Condition[] {
  const bare = survey.families
    .filter(({ changes, facts }) => changes && budget.affords(ENTRY_WORK * facts))
    .map((family) => patternOf(survey, family, []));
  const patterns = [...openPatterns(survey, budget)];
  const facts = patterns.filter(({ hasAction }) => !hasAction);
  const joins = [...joinedConditions(survey, facts, budget, { narrowTypes: true })];
  const about = (objects: number, some: readonly Condition[]): Condition[] =>
    some.filter(({ sorts }) => sorts.length === objects);
  return [
    ...bare,
    ...patterns.filter(isInOrder),
    ...about(1, joins),
    ...closedConditions(survey, about(1, facts), about(1, joins), budget),
    ...about(2, joins),
  ];
}
