import type { Vocabulary } from "../logic/dataset.ts";
import { satisfies } from "../logic/evaluate.ts";
import type { Formula } from "../logic/formula.ts";
import type { Metrics } from "../logic/metrics.ts";
import { robustness } from "../logic/robustness.ts";
import type { Trace } from "../logic/trace.ts";

/** For each label, the formula that sets it apart from the rest, and how that did on the training traces. */
export type Classes = ReadonlyMap<string, { readonly formula: Formula; readonly train: Metrics }>;

export interface Decision {
  readonly label: string;
  /** The labels whose formulas hold. Unless there is exactly one, `label` is only the likeliest. */
  readonly matches: readonly string[];
}

/** Of the training traces with this verdict, the share that had the label. One made-up trace of each kind smooths it. */
function likelihood(train: Metrics, verdict: boolean): number {
  const own = verdict ? train.truePositives : train.falseNegatives;
  const others = verdict ? train.falsePositives : train.trueNegatives;
  return (own + 1) / (own + others + 2);
}

/**
 * The label whose formula holds. Where several do, the choice is among those, and where none does, among all: the most
 * robust formula wins on signals, then the highest likelihood from training, then the first label.
 */
export function decide(classes: Classes, trace: Trace, vocabulary: Vocabulary): Decision {
  const holding = [...classes].filter(([, { formula }]) => satisfies(formula, trace));
  const matches = holding.map(([label]) => label);
  if (matches.length === 1) return { label: matches[0], matches };
  const ranked = (matches.length > 0 ? holding : [...classes])
    .map(([label, { formula, train }]) => ({
      label,
      margin: vocabulary.kind === "signals" ? robustness(formula, trace, vocabulary) : 0,
      likelihood: likelihood(train, matches.length > 0),
    }))
    .sort((a, b) => b.margin - a.margin || b.likelihood - a.likelihood);
  return { label: ranked[0].label, matches };
}
