import type { Vocabulary } from "../logic/dataset.ts";
import type { Threshold, TimeWindow } from "../logic/formula.ts";
import type { Operator } from "../logic/operators.ts";
import type { Trace } from "../logic/trace.ts";

export const ATOM_KINDS = ["state", "goal", "equality", "action", "wildcard", "object", "threshold"] as const;
export type AtomKind = (typeof ATOM_KINDS)[number];

/** A template as the user wrote it. Its fixed part may have any name of the data, even one that its holes may not. */
export interface OpenFormula {
  readonly text: string;
  readonly vocabulary: Vocabulary;
}

/** The formulas that a search may try, apart from their size. */
export interface Language {
  readonly atoms: readonly AtomKind[];
  readonly operators: readonly Operator[];
  /** The types to quantify over. */
  readonly types: readonly string[];
  /** The names that `--include` and `--exclude` bar, if any. */
  readonly excluded?: readonly string[];
  /** Empty until `withProposals` fills them in, for an engine that does not find its own. */
  readonly thresholds: readonly Threshold[];
  readonly windows: readonly TimeWindow[];
  /** Only its fillings are wanted. */
  readonly template?: OpenFormula;
}

/** A training trace, standing for all those identical to it. */
export interface Example {
  readonly trace: Trace;
  /** The net score, scaled so that sums of weights are exact. Never 0. */
  readonly weight: number;
  /** How many training traces it stands for. */
  readonly count: number;
  /** Of a positive that must be kept: by what factor its weight was raised above its score. */
  readonly excess?: number;
}

export function totalWeight(examples: readonly Example[]): number {
  return examples.reduce((sum, { weight }) => sum + Math.abs(weight), 0);
}

/** How many training traces the examples stand for. */
export function traceCount(examples: readonly Example[]): number {
  return examples.reduce((sum, { count }) => sum + count, 0);
}

/** All that an engine may know. Its cost is the sum of |weight| over the misclassified examples; 0 is the floor. */
export interface Task {
  readonly vocabulary: Vocabulary;
  readonly examples: readonly Example[];
  readonly language: Language;
}
