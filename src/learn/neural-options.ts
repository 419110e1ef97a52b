import type { OptionTable } from "../option-table.ts";

const BACKENDS = ["simd", "tfjs-node"] as const;
export const BASELINES = ["greedy", "top-3", "top-5"] as const;
const TLNET_PARTS = ["filter", "regularisers", "pruning", "sharpening", "repair"] as const;
export type TlnetPart = (typeof TLNET_PARTS)[number];

export interface NeuralOptions {
  readonly backend?: (typeof BACKENDS)[number];
  readonly baseline?: (typeof BASELINES)[number];
  readonly without?: readonly TlnetPart[];
  readonly restarts?: number;
  readonly width?: number;
  readonly similarity?: number;
  readonly sigma?: number;
  readonly zeta?: number;
  readonly lambdaTemporal?: number;
  readonly lambdaDisjunctive?: number;
  readonly trainSteps?: number;
  readonly pruneRounds?: number;
  readonly pruneWeights?: number;
}

export const NEURAL_OPTIONS: OptionTable<NeuralOptions> = {
  backend: { kind: "choice", choices: BACKENDS, help: "TLNet: what computes the gradients (default: simd)" },
  baseline: { kind: "choice", choices: BASELINES, help: "TLNet: train the bare network, and prune it this way" },
  without: { kind: "list", choices: TLNET_PARTS, help: "TLNet: parts of the method to leave out" },
  restarts: { kind: "integer", min: 1, max: 1000, help: "TLNet: random initialisations to choose from (default: 1)" },
  width: { kind: "integer", min: 1, max: 64, help: "TLNet: most predicates in the network (default: 12)" },
  similarity: { kind: "number", min: 0, max: 1, help: "TLNet: threshold of the predicate filter (default: 0.99)" },
  sigma: { kind: "number", min: 0.05, max: 10, help: "TLNet: softness of the operators (default: 0.5)" },
  zeta: { kind: "number", min: 0.01, max: 20, help: "TLNet: steepness of the loss (default: 3)" },
  lambdaTemporal: { kind: "number", min: 0, max: 100, help: "TLNet: weight of the F/G regulariser (default: 0.01)" },
  lambdaDisjunctive: {
    kind: "number",
    min: 0,
    max: 100,
    help: "TLNet: weight of the clause regulariser (default: 0.1)",
  },
  trainSteps: { kind: "integer", min: 1, max: 1_000_000, help: "TLNet: gradient steps before pruning (default: 120)" },
  pruneRounds: { kind: "integer", min: 1, help: "TLNet: most rounds of pruning (default: until two weights are left)" },
  pruneWeights: { kind: "integer", min: 1, help: "TLNet: weights to prune in a round (default: a quarter of them)" },
};
