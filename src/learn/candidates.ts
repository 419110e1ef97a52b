import type { Formula } from "../logic/formula.ts";
import { type Metrics, metricsOfVerdicts, verdictsOf } from "../logic/metrics.ts";
import { operatorCount, quantifierCount, subformulas } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { tidy } from "./tidy.ts";
import type { Json } from "./unit.ts";

/** A formula that an engine offered, scored afresh on the training traces. */
export interface Candidate {
  readonly formula: Formula;
  readonly operators: number;
  readonly quantifiers: number;
  readonly verdicts: readonly boolean[];
  readonly metrics: Metrics;
  readonly details?: Readonly<Record<string, Json>>;
}

export function candidateOf(formula: Formula, traces: readonly Trace[], details?: Candidate["details"]): Candidate {
  const verdicts = verdictsOf(formula, traces);
  const sizes = { operators: operatorCount(formula), quantifiers: quantifierCount(formula) };
  return { formula, ...sizes, verdicts, metrics: metricsOfVerdicts(traces, verdicts), details };
}

/** A weighted formula is left alone: it is a picture of its network. */
export function tidied(candidate: Candidate, traces: readonly Trace[]): Candidate {
  if (candidate.details || subformulas(candidate.formula).some(({ kind }) => kind === "weighted")) return candidate;
  const formula = tidy(candidate.formula, traces, candidate.verdicts);
  return { ...candidate, formula, operators: operatorCount(formula), quantifiers: quantifierCount(formula) };
}

/** The top scorer of each size at which the score improves. Of equals, the earlier wins. */
export function frontOf(candidates: readonly Candidate[]): Candidate[] {
  const front: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.operators - b.operators || a.metrics.cost - b.metrics.cost)) {
    if (candidate.metrics.cost < (front.at(-1)?.metrics.cost ?? Infinity)) front.push(candidate);
  }
  return front;
}
