import { mean } from "../../arithmetic.ts";
import { isScored } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";

/** Gives a test plan without a score the mean score of its label in training, if those scores agree in sign. */
export function withScoresOfLabels(test: readonly Trace[], train: readonly Trace[]): Trace[] {
  const scores = new Map(train.map(({ label }): [string | undefined, number[]] => [label, []]));
  for (const { label, score } of train) if (label !== undefined && score) scores.get(label)?.push(score);
  const means = new Map(
    [...scores].filter(([, own]) => new Set(own.map(Math.sign)).size === 1).map(([label, own]) => [label, mean(own)]),
  );
  return test.map((trace) => ({ ...trace, score: trace.score ?? means.get(trace.label) }));
}

/** A warning if only some plans have scores. */
export function missingScores(traces: readonly Trace[], folder: string): string[] {
  const missing = isScored(traces) ? traces.filter(({ score }) => score === undefined) : [];
  if (missing.length === 0) return [];
  const others = missing.length > 1 ? `, nor have ${missing.length - 1} more` : "";
  return [`${folder}: ${missing[0].name} has no score${others}, though other plans have one`];
}
