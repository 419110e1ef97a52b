import { sum } from "../../arithmetic.ts";
import { leafTimeline } from "../../logic/leaves.ts";
import type { Trace } from "../../logic/trace.ts";
import { MINE } from "../../tuning.ts";
import { assignmentsOf } from "./facts.ts";
import type { Literal } from "./rule.ts";
import type { Scope } from "./scopes.ts";

/** The number of traces in which the leaf holds at some moment, and for one without variables also fails at some. */
function activityOf(leaf: Literal["leaf"], { variables }: Scope, traces: readonly Trace[]): number {
  return traces.filter((trace) => {
    if (variables.length > 0 && leaf.kind === "atom") return assignmentsOf(leaf, variables, trace).length > 0;
    const spans = leafTimeline(leaf, trace, [])([]);
    return spans.length > 0 && (spans[0] > 0 || spans[1] < trace.length);
  }).length;
}

/** Where the scopes have too many pairs of atoms, the largest scopes pair only those that are active in most traces. */
export function narrowed(scopes: readonly Scope[], traces: readonly Trace[], mostPairs: number): Scope[] {
  const pairsWith = (width: number): number => sum(scopes.map(({ changing }) => Math.min(width, changing.length) ** 2));
  let width = Math.floor(Math.sqrt(mostPairs));
  while (width > 1 && pairsWith(width) > mostPairs) width--;
  const sample = traces.slice(0, MINE.activityTraces);
  return scopes.map((scope) => {
    if (scope.changing.length <= width) return scope;
    const ranked = scope.changing
      .map((leaf) => ({ leaf, activity: activityOf(leaf, scope, sample) }))
      .sort((a, b) => b.activity - a.activity);
    return { ...scope, paired: new Set(ranked.slice(0, width).map(({ leaf }) => leaf)) };
  });
}
