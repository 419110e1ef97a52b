import type { Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import type { Trace } from "../../logic/trace.ts";
import type { NetworkLayers, RunnableNetwork } from "../../search/network.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { inputsOf } from "./inputs.ts";
import { SimdBackend } from "./simd-backend.ts";

const TRACES_AT_ONCE = 2048;

/** Whether the network's output is positive on each trace. A network without weights accepts them all. */
function networkVerdicts(
  { eventually, always, sigma, sharpness }: NetworkLayers,
  predicates: readonly Formula[],
  traces: readonly Trace[],
  vocabulary: Vocabulary,
): boolean[] {
  if (predicates.length === 0) return traces.map(() => true);
  const verdicts: boolean[] = [];
  for (let first = 0; first < traces.length; first += TRACES_AT_ONCE) {
    const inputs = traces.slice(first, first + TRACES_AT_ONCE).map((trace) => inputsOf(predicates, trace, vocabulary));
    const outputs = new SimdBackend(inputs).outputs([eventually, always], { sigma, sharpness }, [...inputs.keys()]);
    verdicts.push(...outputs.map((output) => output > 0));
  }
  return verdicts;
}

export function runnable(layers: NetworkLayers, vocabulary: Vocabulary): RunnableNetwork {
  const predicates = layers.literals.slice(0, layers.literals.length / 2).map((text) => parseFormula(text, vocabulary));
  return { layers, verdictsOn: (traces) => networkVerdicts(layers, predicates, traces, vocabulary) };
}
