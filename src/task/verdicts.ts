import { cached } from "../cached.ts";
import { satisfies } from "../logic/evaluate.ts";
import type { Formula } from "../logic/formula.ts";
import type { Trace } from "../logic/trace.ts";
import type { Example } from "./task.ts";

/** From this length on, looking a verdict up costs far less than working it out. */
const LONG_TRACE = 4000;
/** Copies of a trace with other scores share its relations. */
const known = new WeakMap<Trace["relations"], Map<string, boolean>>();

/** As `satisfies`, but long traces remember their verdicts: the search, the pick and each fold ask for the same ones. */
export function verdictOf(formula: Formula, trace: Trace): boolean {
  if (trace.length < LONG_TRACE || trace.signals || trace.times) return satisfies(formula, trace);
  const verdicts = cached(known, trace.relations, () => new Map<string, boolean>());
  return cached(verdicts, `${trace.length} ${JSON.stringify(formula)}`, () => satisfies(formula, trace));
}

/** The examples on which a formula is wrong. The list ends early once their weight reaches `bound`. */
export function mistakenBy(formula: Formula, examples: readonly Example[], bound = Infinity): Example[] {
  const wrong: Example[] = [];
  for (let i = 0, cost = 0; i < examples.length && cost < bound; i++) {
    const { trace, weight } = examples[i];
    if (verdictOf(formula, trace) === weight > 0) continue;
    wrong.push(examples[i]);
    cost += Math.abs(weight);
  }
  return wrong;
}
