import { sum } from "../arithmetic.ts";
import { cached } from "../cached.ts";
import type { Dataset } from "../logic/dataset.ts";
import { type Metrics, metricsOfVerdicts } from "../logic/metrics.ts";
import { isScored } from "../logic/scoring.ts";
import type { Trace } from "../logic/trace.ts";
import { GIVEAWAY } from "../tuning.ts";
import { type Start, type StartPart, type StartRule, startRules } from "./start-rules.ts";

/** A rule on the goal or on the initial state alone that gives the label away. */
export interface StartBaseline {
  readonly part: StartPart;
  /** When it calls a trace positive, such as `the goal has more than 4 served facts`. */
  readonly rule: string;
  readonly train: Metrics;
  readonly test?: Metrics;
}

interface CountedStart extends Start {
  /** How many independent positive and negative traces it is worth. */
  readonly evidence: readonly [number, number];
}

/** Of many traces, an even selection from each class. Only plans of one problem are sure to start alike. */
function startsOf({ train, vocabulary }: Dataset): CountedStart[] {
  const problems = new Map<unknown, { trace: Trace; counts: number[] }>();
  const [positives, negatives] = [1, -1].map((sign, side) => {
    const all = train.filter(({ score = 0 }) => sign * score > 0);
    const size = Math.min(all.length, GIVEAWAY.mostTraces);
    for (let i = 0; i < size; i++) {
      const trace = all[Math.floor((i * all.length) / size)];
      const key = (vocabulary.kind === "plans" && trace.problem) || trace;
      cached(problems, key, () => ({ trace, counts: [0, 0] })).counts[side]++;
    }
    return size;
  });
  return [...problems.values()].map(({ trace, counts: [own, others] }) => ({
    trace,
    score: own / positives - others / negatives,
    evidence: [Math.ceil(own / GIVEAWAY.plansAsOne), Math.ceil(others / GIVEAWAY.plansAsOne)],
  }));
}

/** Fisher's exact test: how often labels that are dealt at random put as many positive traces where the rule holds. */
function luckOf({ holds }: StartRule, starts: readonly CountedStart[]): number {
  const countsAmong = (some: readonly CountedStart[]): number[] =>
    [0, 1].map((side) => sum(some.map(({ evidence }) => evidence[side])));
  const [positives, negatives] = countsAmong(starts);
  const [found, admitted] = countsAmong(starts.filter(({ trace }) => holds(trace)));
  const logFactorials = [0];
  for (let n = 1; n <= positives + negatives; n++) logFactorials.push(logFactorials[n - 1] + Math.log(n));
  const logChoose = (n: number, k: number): number => logFactorials[n] - logFactorials[k] - logFactorials[n - k];
  const logAll = logChoose(positives + negatives, found + admitted);
  return sum(
    Array.from({ length: Math.min(positives - found, admitted) + 1 }, (_, more) =>
      Math.exp(logChoose(positives, found + more) + logChoose(negatives, admitted - more) - logAll),
    ),
  );
}

/** The rule that best predicts the training labels, if it does so nearly always and luck would not explain that. */
export function startBaseline(dataset: Dataset): StartBaseline | undefined {
  const starts = startsOf(dataset);
  const isTelling = (score: number): boolean => (1 + score) / 2 >= GIVEAWAY.accuracy - 1e-9;
  // Where the classes share their problems, no rule can tell them apart, and no fact need be read.
  if (!isTelling(sum(starts.map(({ score }) => Math.max(0, score))))) return undefined;
  // However many rules there are, they can split a few problems in only a few ways.
  const isBeyondLuck = (rule: StartRule): boolean =>
    luckOf(rule, starts) * Math.min(rule.candidates, 2 ** starts.length - 2) <= GIVEAWAY.luck;
  // A predicate that a formula defines may look ahead, so it is no part of the start.
  const { vocabulary } = dataset;
  const given = [...vocabulary.predicates].filter(([name]) => !vocabulary.namedPredicates.get(name)?.parameters);
  const best = startRules(starts, { ...vocabulary, predicates: new Map(given) })
    .filter(({ score }) => isTelling(score))
    .sort((a, b) => Math.round(1e9 * (b.score - a.score)))
    .find(isBeyondLuck);
  if (!best) return undefined;
  const metricsOn = (traces: readonly Trace[]): Metrics => metricsOfVerdicts(traces, traces.map(best.holds));
  const [train, { test = [] }] = [metricsOn(dataset.train), dataset];
  if (train.balancedAccuracy < GIVEAWAY.accuracy) return undefined;
  return { part: best.part, rule: best.text, train, ...(isScored(test) && { test: metricsOn(test) }) };
}
