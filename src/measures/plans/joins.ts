// Conditions that speak of one more object: `exists c:car. at(c,l) & !goal:at(c,l)` holds of a place l.
import { binary, type Formula, quantified, unary } from "../../logic/formula.ts";
import { complement, intersection, type Spans } from "../../logic/spans.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import { type Budget, ENTRY_WORK } from "./budget.ts";
import type { Condition, Pattern } from "./conditions.ts";
import { meet, overlap, type Sorts } from "./sorts.ts";
import type { Survey } from "./survey.ts";
import { type Timelines, TimelinesBuilder } from "./timelines.ts";

/** `exists h:type. link(h,x) & other`. */
interface Join {
  readonly link: Pattern;
  readonly type: string;
  /** Its first variable is h. A second one is x again if the join is `parallel`, and else a new free variable. */
  readonly other?: Pattern;
  readonly parallel?: boolean;
  readonly negated?: boolean;
}

/** A join of static facts describes the problem and not the agent, unless the goal is in it. */
function canMatter(link: Pattern, other: Pattern): boolean {
  return [link, other].some(({ changes, family }) => changes || family.source === "goal");
}

function* joinsWith(link: Pattern, other: Pattern, type: string): Generator<Join> {
  if (other.places.length === 1) {
    if (other.family === link.family && other.places[0] === link.places[0]) return;
    yield { link, type, other };
    if (!other.hasAction) yield { link, type, other, negated: true };
    return;
  }
  const isOwnGoal =
    other.family !== link.family && other.family.name === link.family.name && `${other.places}` === `${link.places}`;
  const comesFirst =
    `${link.family.source} ${link.family.name} ${link.places}` >=
    `${other.family.source} ${other.family.name} ${other.places}`;
  if (isOwnGoal && comesFirst) yield { link, type, other, parallel: true };
  if (isOwnGoal) yield { link, type, other, parallel: true, negated: true };
  if (comesFirst) yield { link, type, other };
}

/** The joins of two atoms over a type that only some objects of the link have, such as the packages that are `at` a place. */
function* narrowJoins(sorts: Sorts, link: Pattern, other: Pattern, usual?: string): Generator<Join> {
  const fitting = sorts.typesIn(meet(link.sorts[0], other.sorts[0]));
  for (const type of sorts.typesWithin(link.sorts[0]).slice(1)) {
    if (type !== usual && fitting.includes(type)) yield* joinsWith(link, other, type);
  }
}

function* listJoins({ sorts }: Survey, patterns: readonly Pattern[], budget: Budget, narrow: boolean): Generator<Join> {
  const links = patterns.filter(({ places, hasAction }) => places.length === 2 && !hasAction);
  for (const link of links) {
    for (const type of sorts.typesWithin(link.sorts[0]).slice(1)) yield { link, type };
  }
  for (const other of [...patterns.filter(({ places }) => places.length === 1), ...links]) {
    if (budget.isSpent) return;
    budget.spend(links.length);
    for (const link of links) {
      if (!overlap(link.sorts[0], other.sorts[0]) || !canMatter(link, other)) continue;
      const type = sorts.typeOf(meet(link.sorts[0], other.sorts[0]));
      if (type !== undefined) yield* joinsWith(link, other, type);
      if (narrow) yield* narrowJoins(sorts, link, other, type);
    }
  }
}

/** The entries of timelines over two objects, by trace and first object. */
function byFirstObject(timelines: Timelines, radix: number): Map<number, [object: number, spans: Spans][]> {
  const groups = new Map<number, [number, Spans][]>();
  timelines.forEach((spans, key) => {
    const first = Math.floor(key / radix);
    if (!groups.get(first)?.push([key % radix, spans])) groups.set(first, [[key % radix, spans]]);
  });
  return groups;
}

function isChain({ other, parallel }: Join): boolean {
  return other?.places.length === 2 && !parallel;
}

/** Adds what one entry of the link gives under the key of its x, and returns the work that this took. */
type Joiner = (key: number, spans: Spans, own: number, length: number) => number;

function joinerOf(join: Join, radix: number, builder: TimelinesBuilder): Joiner {
  const { other, parallel, negated } = join;
  if (other && isChain(join)) {
    const groups = byFirstObject(other.timelines, radix);
    return (key, spans, own) => {
      let work = 0;
      for (const [object, further] of groups.get(Math.floor(key / radix)) ?? []) {
        work += ENTRY_WORK + spans.length + further.length;
        builder.add(own * radix + object, intersection(spans, further));
      }
      return work;
    };
  }
  return (key, spans, own, length) => {
    const found = other?.timelines.get(parallel ? key : Math.floor(key / radix));
    if (found) builder.add(own, intersection(spans, negated ? complement(found, length) : found));
    else if (negated || !other) builder.add(own, spans);
    return spans.length + (found?.length ?? 0);
  };
}

/** Gives up on a join that takes more than its share of the work. */
function timelinesOf(join: Join, { traces, sorts, radix }: Survey, budget: Budget): Timelines | undefined {
  const builder = new TimelinesBuilder();
  const add = joinerOf(join, radix, builder);
  const limit = PLAN_TERMS.conditionShare * budget.limit;
  let work = ENTRY_WORK * (1 + (join.other && isChain(join) ? join.other.timelines.size : 0));
  for (const [key, spans] of join.link.timelines) {
    if (work > limit) break;
    const trace = Math.floor(key / radix / radix);
    work += ENTRY_WORK;
    if (!sorts.isOfType(trace, Math.floor(key / radix) % radix, join.type)) continue;
    work += add(key, spans, trace * radix + (key % radix), traces[trace].length);
  }
  budget.spend(work);
  return work > limit ? undefined : builder.finish();
}

function formulaOf(join: Join, [x, ...rest]: readonly string[]): Formula {
  const { link, type, other, negated } = join;
  const [y, hidden] = isChain(join) ? rest : [x, rest[0]];
  const first = link.formula([hidden, x]);
  const second = other?.formula([hidden, y]);
  return quantified("exists", hidden, type, second ? binary("&", first, negated ? unary("!", second) : second) : first);
}

export function* joinedConditions(
  survey: Survey,
  patterns: readonly Pattern[],
  budget: Budget,
  { narrowTypes = false } = {},
): Generator<Condition> {
  for (const join of listJoins(survey, patterns, budget, narrowTypes)) {
    if (budget.isSpent) return;
    const timelines = timelinesOf(join, survey, budget);
    if (!timelines?.size) continue;
    const { link, other, negated } = join;
    yield {
      sorts: other && isChain(join) ? [link.sorts[1], other.sorts[1]] : [link.sorts[1]],
      timelines,
      changes: link.changes || (other?.changes ?? false),
      hasAction: other?.hasAction ?? false,
      complexity: link.complexity + (other ? 1 + other.complexity : 0) + (negated ? 0.5 : 0),
      formula: (variables) => formulaOf(join, variables),
    };
  }
}
