import type { OptionsOf, OptionTable } from "../../option-table.ts";
import { SEARCH_OPTIONS, type SearchOptions } from "../../task/options.ts";

const BACKENDS = ["simd", "tfjs-node"] as const;
export const BASELINES = ["greedy", "top-3", "top-5", "paper"] as const;
const TLNET_PARTS = ["filter", "regularisers", "pruning", "sharpening", "repair"] as const;
export type TlnetPart = (typeof TLNET_PARTS)[number];

/** The most predicates that a network takes: its size grows with their square. */
export const MAX_WIDTH = 64;
/** Below this, e^(1/sigma) leaves the range of 32-bit numbers on its way through the layers. */
export const LEAST_SIGMA = 0.05;

export const NEURAL_OPTIONS = {
  backend: { kind: "choice", choices: BACKENDS, help: "TLNet: what computes the gradients (default: simd)" },
  baseline: {
    kind: "choice",
    choices: BASELINES,
    help: "TLNet: run a baseline of the paper's, or (paper) its Algorithm 1 as written",
  },
  without: { kind: "list", choices: TLNET_PARTS, help: "TLNet: parts of the method to leave out" },
  restarts: { kind: "integer", min: 1, max: 1000, help: "TLNet: random initialisations to choose from (default: 1)" },
  width: {
    kind: "integer",
    min: 1,
    max: MAX_WIDTH,
    help: "TLNet: most predicates that the filter keeps (default: 12)",
  },
  similarity: { kind: "number", min: 0, max: 1, help: "TLNet: threshold of the predicate filter (default: 0.99)" },
  sigma: { kind: "number", min: LEAST_SIGMA, max: 10, help: "TLNet: softness of the operators (default: 0.5)" },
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
} as const;
export type NeuralOptions = OptionsOf<typeof NEURAL_OPTIONS>;

/** The options that travel with a unit. */
export type RunOptions = NeuralOptions & Pick<SearchOptions, "seed" | "select" | "maxOps" | "maxQuantifiers">;

const { seed, select, maxOps, maxQuantifiers } = SEARCH_OPTIONS;
export const RUN_OPTIONS: OptionTable<RunOptions> = { ...NEURAL_OPTIONS, seed, select, maxOps, maxQuantifiers };

const PAPER_PARTS: readonly TlnetPart[] = ["filter", "regularisers", "pruning"];

/** The parts of the method that a run goes through. */
export function partsInUse({ baseline, without = [] }: NeuralOptions): TlnetPart[] {
  const parts = baseline === undefined ? TLNET_PARTS : baseline === "paper" ? PAPER_PARTS : [];
  return parts.filter((part) => !without.includes(part));
}

export function idleOptions(options: NeuralOptions): Record<string, string> {
  const { baseline, without = [], restarts = 1 } = options;
  const uses = (part: TlnetPart): boolean => partsInUse(options).includes(part);
  const ratesFormulas = !baseline && (uses("pruning") || uses("repair"));
  const takesEffect = {
    similarity: uses("filter"),
    width: uses("filter") && !baseline,
    lambdaTemporal: uses("regularisers"),
    lambdaDisjunctive: uses("regularisers"),
    pruneRounds: uses("pruning"),
    pruneWeights: uses("pruning"),
    without: without.length === 0 || without.some((part) => partsInUse({ baseline }).includes(part)),
    maxOps: ratesFormulas,
    select: ratesFormulas || restarts > 1 || (uses("filter") && !baseline),
  };
  const cause = baseline ? `with --baseline ${baseline}` : `with --without ${without}`;
  const idle = Object.entries(takesEffect).flatMap(([name, effective]) => (effective ? [] : [[name, cause]]));
  const never = ["tolerance", "memory", "keepPositives", "template"].map((name) => [name, "with --engine tlnet"]);
  return Object.fromEntries([...never, ...idle]);
}
