import { paretoFront } from "../lists.ts";
import type { Dataset } from "../logic/dataset.ts";
import type { Formula } from "../logic/formula.ts";
import { type Metrics, metricsOfVerdicts } from "../logic/metrics.ts";
import type { Operator } from "../logic/operators.ts";
import { subformulas } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import type { RunnableNetwork } from "../search/network.ts";
import { type Size, sizeOf } from "../search/price.ts";
import { withTypedNames } from "../task/typed-names.ts";
import { verdictOf } from "../task/verdicts.ts";
import { clearestWithin, plainest } from "./plainest.ts";
import { tidy } from "./tidy.ts";

/** A formula that an engine offered, scored afresh on the training traces. */
export interface Candidate extends Required<Size> {
  readonly formula: Formula;
  readonly verdicts: readonly boolean[];
  readonly metrics: Metrics;
  readonly network?: RunnableNetwork;
  /** The size that the default pick charges for, if that is not its own. */
  readonly pricedAs?: Required<Size>;
}

export function candidateOf(formula: Formula, traces: readonly Trace[], network?: RunnableNetwork): Candidate {
  const verdicts = traces.map((trace) => verdictOf(formula, trace));
  return { formula, ...sizeOf(formula), verdicts, metrics: metricsOfVerdicts(traces, verdicts), network };
}

/**
 * The candidate as a reader should get it, with the same verdicts, no more operators and only the allowed ones. A weighted
 * formula is left alone: it is a picture of its network.
 */
export function tidied(
  candidate: Candidate,
  { train, vocabulary }: Dataset,
  operators: readonly Operator[],
): Candidate {
  const { formula: offered, verdicts, network } = candidate;
  if (network || subformulas(offered).some(({ kind }) => kind === "weighted")) return candidate;
  const plain =
    offered.kind === "comparison" ? offered : plainest(tidy(offered, train, verdicts), train, verdicts, operators);
  const formula = withTypedNames(clearestWithin(plain, operators, vocabulary.glossary?.statics), vocabulary);
  return { ...candidate, formula, ...sizeOf(formula) };
}

/** The top scorer of each size at which the score improves. Of equals, the earlier wins. */
export function frontOf(candidates: readonly Candidate[]): Candidate[] {
  return paretoFront(
    candidates,
    ({ operators }) => operators,
    ({ metrics }) => metrics.cost,
  );
}
