import type { Dataset } from "../logic/dataset.ts";
import type { Formula } from "../logic/formula.ts";
import { hasLoops } from "../logic/lasso.ts";
import { metricsOfVerdicts, verdictsOf } from "../logic/metrics.ts";
import { conciseness, strictness } from "../logic/readability.ts";
import { isScored } from "../logic/scoring.ts";
import { atomCount, operatorCount, quantifierCount } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import type { RunnableNetwork, SavedNetwork } from "../search/network.ts";
import { toEnglish } from "../syntax/english.ts";
import { printFormula } from "../syntax/print.ts";
import type { Entry } from "./result.ts";

/** What a caller may know already. */
export interface Known {
  readonly train?: readonly boolean[];
  readonly test?: readonly boolean[];
  /** Which test traces repeat a training trace. */
  readonly repeats?: readonly boolean[];
  readonly network?: RunnableNetwork;
}

function scoredNetwork(
  { layers, verdictsOn }: RunnableNetwork,
  train: readonly Trace[],
  test?: readonly Trace[],
): SavedNetwork {
  const accuracyOn = (traces: readonly Trace[]): number => metricsOfVerdicts(traces, verdictsOn(traces)).accuracy;
  return { ...layers, trainAccuracy: accuracyOn(train), ...(test && { testAccuracy: accuracyOn(test) }) };
}

export function entryOf(formula: Formula, dataset: Dataset, known: Known = {}): Entry {
  const { train, vocabulary } = dataset;
  const test = dataset.test && isScored(dataset.test) ? dataset.test : undefined;
  const { repeats = [], network } = known;
  const testVerdicts = known.test ?? verdictsOf(formula, test ?? []);
  const unseen = <Item>(items: readonly Item[]): Item[] => items.filter((_, i) => !repeats[i]);
  const partlyRepeats = repeats.includes(true) && repeats.includes(false);
  return {
    formula: printFormula(formula),
    english: toEnglish(formula, { loops: hasLoops(dataset), vocabulary }),
    operators: operatorCount(formula),
    quantifiers: quantifierCount(formula),
    atoms: atomCount(formula),
    conciseness: conciseness(formula),
    strictness: strictness(formula, vocabulary),
    train: metricsOfVerdicts(train, known.train ?? verdictsOf(formula, train)),
    ...(test && { test: metricsOfVerdicts(test, testVerdicts) }),
    ...(test && partlyRepeats && { unseen: metricsOfVerdicts(unseen(test), unseen(testVerdicts)) }),
    ...(network && { network: scoredNetwork(network, train, test) }),
  };
}
