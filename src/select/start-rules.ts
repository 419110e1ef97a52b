// Rules that read only what is settled before the first step: the goal and the initial state.

import { sum } from "../arithmetic.ts";
import { cached } from "../cached.ts";
import { countOf } from "../count.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import { type Fact, objectsOf, type Relation, type Trace } from "../logic/trace.ts";
import { printName } from "../syntax/names.ts";
import { roundestBetween } from "../thresholds/round-numbers.ts";
import { GIVEAWAY } from "../tuning.ts";
import { bestThreshold } from "./best-threshold.ts";

export type StartPart = "goal" | "initial state";

/** The traces of one problem, for which the first stands. Over all starts, each class's scores add up to 1 or -1. */
export interface Start {
  readonly trace: Trace;
  readonly score: number;
}

export interface StartRule {
  readonly part: StartPart;
  /** When it calls a trace positive. */
  readonly text: string;
  /** The sum of the scores of the starts where it holds. */
  readonly score: number;
  /** Among how many rules of its kind it was the best. */
  readonly candidates: number;
  holds(trace: Trace): boolean;
}

const PARTS: readonly StartPart[] = ["goal", "initial state"];

function relationOf({ relations }: Trace, part: StartPart, predicate: string): Relation {
  return relations[part === "goal" ? "goal" : "state"].get(predicate) ?? [];
}

const isInitial = ({ spans }: Fact): boolean => spans[0] === 0;

function factCount(trace: Trace, part: StartPart, predicate: string): number {
  return relationOf(trace, part, predicate).reduce((count, fact) => count + Number(isInitial(fact)), 0);
}

/** By the names of their objects, which is all that two problems have in common. */
function factsOf(trace: Trace, part: StartPart, predicates: readonly string[]): string[] {
  const { names } = trace.universe;
  return predicates.flatMap((predicate) => {
    const name = printName(predicate);
    return relationOf(trace, part, predicate)
      .filter(isInitial)
      .map(({ args }) => (args.length > 0 ? `${name}(${args.map((object) => names[object]).join(", ")})` : name));
  });
}

interface Quantity {
  readonly part: StartPart;
  of(trace: Trace): number;
  /** The rule for the values up to a limit, or for those above it. */
  text(limit: number, isBelow: boolean): string;
  readonly isCount: boolean;
}

function quantitiesOf({ predicates, types, signals }: Vocabulary): Quantity[] {
  const counted = (part: StartPart, noun: string, of: Quantity["of"]): Quantity => ({
    part,
    of,
    text: (limit, isBelow) => `the ${part} has ${isBelow ? "at most" : "more than"} ${countOf(limit, noun)}`,
    isCount: true,
  });
  const relational = [...predicates].flatMap(([name, parameters]) => (parameters.length > 0 ? name : []));
  return [
    ...PARTS.flatMap((part) =>
      relational.map((name) => counted(part, `${printName(name)} fact`, (trace) => factCount(trace, part, name))),
    ),
    counted("goal", "fact", ({ relations }) => sum([...relations.goal.values()].map(({ length }) => length))),
    ...[...types.keys()].map((type) =>
      counted(
        "initial state",
        type === "object" ? type : `${printName(type)} object`,
        (trace) => objectsOf(trace, type).length,
      ),
    ),
    ...[...signals.keys()].map(
      (name): Quantity => ({
        part: "initial state",
        of: (trace) => trace.signals?.get(name)?.[0] ?? 0,
        text: (limit, isBelow) => `${printName(name)} starts ${isBelow ? "at or below" : "above"} ${limit}`,
        isCount: false,
      }),
    ),
  ];
}

function thresholdRules(starts: readonly Start[], vocabulary: Vocabulary): StartRule[] {
  const fits = quantitiesOf(vocabulary).map((quantity) => ({
    ...quantity,
    ...bestThreshold(starts, ({ trace }) => quantity.of(trace)),
  }));
  const candidates = 2 * sum(fits.map((fit) => fit.candidates));
  return fits.flatMap(({ part, of, text, isCount, score, gap, isPositiveBelow }) => {
    if (!gap) return [];
    const limit = isCount ? (gap[0] + gap[1]) >> 1 : roundestBetween(...gap);
    const holds = (trace: Trace): boolean => of(trace) <= limit === isPositiveBelow;
    return { part, text: text(limit, isPositiveBelow), score, candidates, holds };
  });
}

/** The predicates whose facts are read one by one, the smallest first. The rest, such as a road map, are only counted. */
function smallPredicates(starts: readonly Start[], part: StartPart, { predicates }: Vocabulary): string[] {
  let facts = 0;
  return [...predicates.keys()]
    .map((name) => ({ name, size: sum(starts.map(({ trace }) => relationOf(trace, part, name).length)) }))
    .sort((a, b) => a.size - b.size)
    .flatMap(({ name, size }) => {
      facts += size;
      return size > 0 && facts <= GIVEAWAY.mostFacts ? name : [];
    });
}

/** For each key, the starts that have it and their score. */
function tallied(starts: readonly Start[], keysOf: (trace: Trace) => readonly string[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { trace, score } of starts) {
    for (const key of keysOf(trace)) {
      const tally = cached(tallies, key, () => ({ first: trace, starts: 0, score: 0 }));
      tally.starts++;
      tally.score += score;
    }
  }
  return tallies;
}

interface Tally {
  readonly first: Trace;
  starts: number;
  score: number;
}

function factRules(starts: readonly Start[], part: StartPart, vocabulary: Vocabulary): StartRule[] {
  const bests = smallPredicates(starts, part, vocabulary).flatMap((predicate) => {
    const facts = [...tallied(starts, (trace) => factsOf(trace, part, [predicate]))];
    const varying = facts.filter(([, tally]) => tally.starts < starts.length);
    if (varying.length === 0) return [];
    const [fact, { score }] = varying.reduce((a, b) => (Math.abs(b[1].score) > Math.abs(a[1].score) ? b : a));
    return { predicate, fact, score, rivals: varying.length };
  });
  const candidates = 2 * sum(bests.map(({ rivals }) => rivals));
  return bests.map(({ predicate, fact, score }) => ({
    part,
    text: `the ${part} ${score > 0 ? "has" : "lacks"} ${fact}`,
    score: Math.abs(score),
    candidates,
    holds: (trace) => factsOf(trace, part, [predicate]).includes(fact) === score > 0,
  }));
}

const NAMED_GOALS = 3;

/** Each goal that several problems share goes to the class that has more of it, and all other goals go together. */
function goalRules(starts: readonly Start[], vocabulary: Vocabulary): StartRule[] {
  const predicates = smallPredicates(starts, "goal", vocabulary);
  const goalOf = (trace: Trace): string => factsOf(trace, "goal", predicates).sort().join();
  const repeated = [...tallied(starts, (trace) => [goalOf(trace)])].filter(([, tally]) => tally.starts > 1);
  const restIsPositive = sum(repeated.map(([, { score }]) => score)) < -1e-9;
  const listed = new Map(repeated.filter(([, { score }]) => (restIsPositive ? score < 0 : score > 0)));
  if (listed.size === 0) return [];
  const names = [...listed.values()].slice(0, NAMED_GOALS).map(({ first }) => first.problem ?? `trace ${first.name}`);
  const more = listed.size > names.length ? [countOf(listed.size - names.length, "other")] : [];
  return [
    {
      part: "goal",
      text: `the goal is ${restIsPositive ? "not " : ""}that of ${[...names, ...more].join(" or ")}`,
      score: Math.abs(sum([...listed.values()].map(({ score }) => score))),
      candidates: 2 ** (repeated.length + 1),
      holds: (trace) => listed.has(goalOf(trace)) !== restIsPositive,
    },
  ];
}

/** The best rule on each number and on each predicate's facts, and on the goal as a whole. */
export function startRules(starts: readonly Start[], vocabulary: Vocabulary): StartRule[] {
  return [
    ...thresholdRules(starts, vocabulary),
    ...PARTS.flatMap((part) => factRules(starts, part, vocabulary)),
    ...goalRules(starts, vocabulary),
  ];
}
