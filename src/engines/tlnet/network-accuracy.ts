import type { Dataset, Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import { metricsOfVerdicts } from "../../logic/metrics.ts";
import type { Trace } from "../../logic/trace.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { inputsOf } from "./inputs.ts";
import type { NetworkLayers, SavedNetwork } from "./saved-network.ts";
import { SimdBackend } from "./simd-backend.ts";

const TRACES_AT_ONCE = 2048;

/** Whether the network's output is positive on each trace. A network without weights accepts them all. */
export function networkVerdicts(
  { eventually, always, sigma, sharpness }: Omit<NetworkLayers, "literals">,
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

/** Runs a saved network on all the data. Its engine saw neither the test traces nor those that cancel each other. */
export function withAccuracies(network: NetworkLayers, { train, test, vocabulary }: Dataset): SavedNetwork {
  const predicates = network.literals
    .slice(0, network.literals.length / 2)
    .map((text) => parseFormula(text, vocabulary));
  const accuracyOn = (traces: readonly Trace[]): number =>
    metricsOfVerdicts(traces, networkVerdicts(network, predicates, traces, vocabulary)).accuracy;
  return { ...network, trainAccuracy: accuracyOn(train), ...(test && { testAccuracy: accuracyOn(test) }) };
}
