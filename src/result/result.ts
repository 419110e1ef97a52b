import type { NamedPredicate, Range, Reading, Vocabulary } from "../logic/dataset.ts";
import type { Metrics } from "../logic/metrics.ts";
import type { StopReason } from "../search/engine.ts";
import type { SavedNetwork } from "../search/network.ts";
import type { Proof } from "../search/proof.ts";
import type { Json } from "../search/unit.ts";
import type { LengthBaseline } from "../select/length-baseline.ts";
import type { StartBaseline } from "../select/start-baseline.ts";

export const FORMAT_VERSION = 2;

/** How a warning does on some traces. A lead is the number of steps from its firing to the end of the trace. */
export interface Warned {
  readonly positives: number;
  readonly flagged: number;
  readonly negatives: number;
  readonly falseAlarms: number;
  /** Of the positives that are flagged; null if none is. */
  readonly medianLead: number | null;
  /** The same in the unit of the traces' times, if they have any. */
  readonly medianLeadTime?: number | null;
  /** Of the pick: each trace on which it fires, and the state at which a monitor first says "true". */
  readonly firings?: readonly {
    readonly name: string;
    readonly step: number;
    readonly positive: boolean;
    readonly lead: number;
  }[];
}

/** One operand of a pick's `&`, or of its `|`. */
export interface Rule {
  readonly formula: string;
  readonly english: string;
  /** The training traces whose verdict would change without it, and how many of them it gets wrong. */
  readonly decides: readonly string[];
  readonly wrongly: number;
}

/** A formula with its figures, each from the Boolean reading of `formula` exactly as printed. */
export interface Entry {
  readonly formula: string;
  readonly english: string;
  readonly operators: number;
  readonly quantifiers: number;
  readonly atoms: number;
  readonly conciseness: number;
  readonly strictness: number;
  readonly train: Metrics;
  readonly test?: Metrics;
  /** On the test traces that repeat no training trace; present only if some do and some do not. */
  readonly unseen?: Metrics;
  /** The weights and figures of the network that the formula was read from. */
  readonly network?: SavedNetwork;
  /** Of a pick that is a conjunction, which needs them all, or a disjunction. */
  readonly rules?: readonly Rule[];
  readonly rulesNeeded?: "all" | "any";
  /** With `--early`. */
  readonly early?: { readonly train: Warned; readonly test?: Warned };
}

/** The answer to one two-class question. */
export interface Classifier {
  readonly stop: StopReason;
  /** The search ran to its end, and no formula within `proven`, whatever its numbers, beats an entry of `front`. */
  readonly optimal: boolean;
  readonly proven?: Proof;
  /** Engine `sat` only: false if it proved that no formula within the bounds separates the traces. */
  readonly separable?: boolean;
  /** Only formulas that hold on every positive training trace were considered. */
  readonly keepsPositives?: true;
  readonly floor: number;
  /** Groups of identical training traces with opposite scores, by name. */
  readonly conflicts: readonly (readonly string[])[];
  /** Null only if engine `sat` found no separator. */
  readonly best: Entry | null;
  readonly front: readonly Entry[];
  readonly top?: readonly Entry[];
  /** Both classes weigh the same in all, so the search goes by balanced accuracy. */
  readonly balanced?: boolean;
  /** What the number of states alone tells. */
  readonly lengthBaseline?: LengthBaseline;
  /** Only if the goal or the initial state gives the label away. A run that makes no estimate does not look. */
  readonly startBaseline?: StartBaseline;
}

/** Counts by true label, then by given label. */
export interface Confusion {
  readonly labels: readonly string[];
  readonly counts: readonly (readonly number[])[];
  readonly accuracy: number;
  /** The mean of the accuracies on the true labels that occur. */
  readonly balancedAccuracy: number;
}

export interface ScorecardTerm {
  readonly term: string;
  readonly english: string;
  readonly points: Readonly<Record<string, number>>;
  /** About its mean on the training traces. It stands in where the term has no value. */
  readonly usual: number;
}

/** The label with the highest base + sum of points x term wins, and of several the first. */
export interface Scorecard {
  readonly labels: readonly string[];
  readonly terms: readonly ScorecardTerm[];
  readonly base: Readonly<Record<string, number>>;
  readonly train: Confusion;
  readonly test?: Confusion;
}

export const CLASSIFIERS = ["formulas", "scorecard"] as const;

/** How the estimate was measured. Accuracies are balanced. */
export interface Validation {
  readonly folds: number;
  /** What was held out whole. */
  readonly by: "problem" | "trace";
  /** How many traces were held out, each once. Large data needs only some of the folds. */
  readonly heldOut: number;
  /** Absent if the formulas fell so far behind the scorecard that their folds were not finished. */
  readonly formulas?: number;
  readonly scorecard?: number;
  readonly chance: number;
  /** How often chance does as well. */
  readonly pValue: number;
}

/** What `learn` says beyond its formulas. */
export interface Assessment {
  readonly scorecard?: Scorecard;
  /** What `classify` uses. */
  readonly classifier: (typeof CLASSIFIERS)[number];
  /** The balanced accuracy to expect of that classifier on unseen traces. It is measured only if there is an interval. */
  readonly estimatedAccuracy?: number;
  readonly estimatedInterval?: readonly [low: number, high: number];
  /** False if chance would explain the result. */
  readonly significant?: boolean;
  readonly validation?: Validation;
  /** Set if an estimate was wanted, and the traces were too few to hold some out. */
  readonly unmeasured?: true;
}

/** What a saved result knows of its data, to refuse other data and to read new traces alike. */
export interface DataSummary {
  readonly kind: Vocabulary["kind"];
  readonly domain?: string;
  readonly signals: readonly (Range & { readonly name: string })[];
  /** Numbers that may have objects, each with the types that its parameters take. */
  readonly fluents?: readonly (Range & {
    readonly name: string;
    readonly parameters: readonly (readonly string[])[];
  })[];
  readonly predicates: readonly (NamedPredicate & { readonly name: string })[];
  /** Of signals: the time between samples, or null if it varies. Absent in results of 0.1.0. */
  readonly samplingPeriod?: number | null;
  readonly trainTraces: number;
  readonly testTraces: number;
  /** How many of the training and test traces are lassos, if any. */
  readonly lassos?: number;
  /** How many test traces are identical to a training trace. */
  readonly repeatedTestTraces: number;
  /** As the user gave it. Absent for traces built in memory. */
  readonly path?: string;
  /** Those of `loadData`, with `positive` and `negative` as the data spells them. Of traces in memory, only these two. */
  readonly options?: Readonly<Record<string, Json>>;
  /** For signals. Results of 0.1.0 lack it. */
  readonly reading?: Reading;
}

/** A saved result, or anything else that says what data it came from. */
export interface HasData {
  readonly data: DataSummary;
}

/**
 * What `learn` returns and `--out` saves. With several labels `classes` holds a classifier for each; the outer `best`
 * is then null, `front` is empty, and `stop`, `optimal` and `floor` sum up the classes.
 */
export interface Result extends Classifier, Assessment {
  readonly version: typeof FORMAT_VERSION;
  readonly engine: string;
  readonly data: DataSummary;
  readonly classes?: Readonly<Record<string, Classifier>>;
  readonly confusion?: { readonly train: Confusion; readonly test?: Confusion };
  readonly warnings: readonly string[];
  /** Tells a resumed run whether its data and options are those of this one. */
  readonly fingerprint?: { readonly data: string; readonly options: Readonly<Record<string, Json>> };
  /** Only in a saved file whose search can go on. */
  readonly checkpoint?: Json;
}
