import type { Vocabulary } from "../../logic/dataset.ts";
import { truthSpans } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { robustnessSeries } from "../../logic/robustness.ts";
import { fillSpans } from "../../logic/spans.ts";
import { isLeaf } from "../../logic/structure.ts";
import type { Trace } from "../../logic/trace.ts";
import { TLNET } from "../../tuning.ts";
import type { TraceInputs } from "./network.ts";

const LEAST_MARGIN = 1e-6;

/** The size is that of the robustness, or 1 where there is no signal; the sign is the truth, also on a threshold. */
export function inputsOf(predicates: readonly Formula[], trace: Trace, vocabulary: Vocabulary): TraceInputs {
  return predicates.map((formula) => {
    const values = new Float32Array(trace.length).fill(-1);
    const spans = truthSpans(formula, trace);
    fillSpans(values, spans, 1);
    if (vocabulary.kind !== "signals" || !isLeaf(formula)) return values;
    const margins = robustnessSeries(formula, trace, vocabulary);
    for (let step = 0; step < values.length; step++) values[step] *= Math.max(LEAST_MARGIN, Math.abs(margins[step]));
    return values;
  });
}

/**
 * A long trace cut down for training: evenly spaced steps, and the first step with each combination of truth values.
 * The verdict of `F cnf & G cnf` depends only on which combinations occur.
 */
export function thinned(inputs: TraceInputs): TraceInputs {
  const { length } = inputs[0];
  const stride = Math.floor(length / TLNET.evenSteps);
  if (stride < 2) return inputs;
  const seen = new Set<number>();
  const kept: number[] = [];
  for (let step = 0; step < length; step++) {
    let combination = 0;
    for (const values of inputs) combination = (2 * combination + (values[step] > 0 ? 1 : 0)) % (2 ** 50 - 27);
    if (step % stride === 0 || !seen.has(combination)) kept.push(step);
    seen.add(combination);
  }
  return inputs.map((values) => Float32Array.from(kept, (step) => values[step]));
}
