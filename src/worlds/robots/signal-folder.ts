import { seededRandom } from "../../random.ts";
import type { DataSet, GeneratedFile } from "../data-set.ts";
import { RECORDING_FILES, recordings } from "./recordings.ts";
import type { Reading, Scenario } from "./scenario.ts";

const PRECISION = 1e4;

function predicatesText({ summary, predicates, irrelevant }: Scenario): string {
  const entries = predicates.map(
    ([name, expression, meaning]) =>
      `# ${meaning}${irrelevant.includes(name) ? " (irrelevant to the task)" : ""}\n${name}: ${expression}\n`,
  );
  return [`# ${summary}\n`, ...entries].join("\n");
}

function rows(trace: string, label: number, episode: readonly Reading[]): string {
  const cells = (reading: Reading): number[] =>
    Object.values(reading).map((value) => Math.round(value * PRECISION) / PRECISION);
  return episode.map((reading, t) => `${trace},${label},${t},${cells(reading)}\n`).join("");
}

/** Episodes of the policy have label 1, whether they succeed or not; random walks have label -1. */
export function signalFolder(scenario: Scenario): DataSet {
  return {
    options: ["traces"],
    entries: ["predicates.txt", ...RECORDING_FILES],
    labels: ["1", "-1"],
    *files(seed, { traces = 500 }): Iterable<GeneratedFile> {
      const random = seededRandom(seed);
      const simulate = scenario.simulator();
      yield ["predicates.txt", predicatesText(scenario)];
      yield* recordings(traces, (number) => {
        const [policy, walk] = [simulate(random, true), simulate(random, false)];
        return {
          columns: Object.keys(policy[0]),
          rows: rows(`policy${number}`, 1, policy) + rows(`walk${number}`, -1, walk),
        };
      });
    },
  };
}
