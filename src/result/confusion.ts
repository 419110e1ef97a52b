import { mean, sum } from "../arithmetic.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Trace } from "../logic/trace.ts";
import { type Classes, decide } from "./decide.ts";
import type { Confusion } from "./result.ts";

/** Counts pairs of a true and a given label. True labels beyond the known ones get rows of their own. */
export function confusionOfPairs(
  known: Iterable<string>,
  pairs: readonly (readonly [actual: string, given: string])[],
): Confusion {
  const labels = [...new Set([...known, ...[...new Set(pairs.map(([actual]) => actual))].sort()])];
  const numbers = new Map(labels.map((label, number) => [label, number]));
  const counts = labels.map(() => labels.map(() => 0));
  for (const [actual, given] of pairs) counts[numbers.get(actual) as number][numbers.get(given) as number]++;
  const right = pairs.filter(([actual, given]) => actual === given).length;
  return { labels, counts, accuracy: right / Math.max(1, pairs.length), balancedAccuracy: meanRecall(counts) };
}

export function meanRecall(counts: Confusion["counts"]): number {
  return mean(counts.flatMap((row, label) => (sum(row) > 0 ? row[label] / sum(row) : [])));
}

/** Traces without a label are left out. */
export function confusionOf(classes: Classes, traces: readonly Trace[], vocabulary: Vocabulary): Confusion {
  const pairs = traces.flatMap((trace) =>
    trace.label === undefined ? [] : [[trace.label, decide(classes, trace, vocabulary).label] as const],
  );
  return confusionOfPairs(classes.keys(), pairs);
}
