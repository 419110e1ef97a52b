// What the page's script is given. Truth is worked out beforehand; the script only draws.
import type { TimeWindow } from "../../logic/formula.ts";
import type { Spans } from "../../logic/spans.ts";
import type { Scorecard } from "../../result/result.ts";

/** A place in the view's `pool`, which holds each value once. */
export type Ref<Value> = number & { readonly to?: Value };

/** A trace in the list. */
export interface Listed {
  readonly name: string;
  /** Its name in the address, if a trace of another part has the same name. */
  readonly key?: string;
  /** Absent where it is not known what the trace was to the model. */
  readonly part?: "train" | "test";
  readonly label?: string;
  /** What the answer should be. Absent for a trace without a class. */
  readonly expected?: boolean | string;
  /** Each learner's verdict, if they disagree. */
  readonly dispute?: string;
  /** One for each formula, or the scorecard's alone. */
  readonly readings: readonly { readonly verdict: boolean | string; readonly reason: string }[];
}

export interface ExplorerView {
  readonly formulas: readonly FormulaView[];
  readonly traces: readonly TraceView[];
  readonly pool: readonly unknown[];
}

interface FormulaView {
  readonly text: string;
  readonly latex: string;
  readonly root: RowView;
}

/** A subformula, and those directly in it. */
export interface RowView {
  readonly text: string;
  /** The variable that the row above binds in this one. */
  readonly over?: { readonly variable: string; readonly type: string };
  readonly threshold?: ThresholdView;
  readonly below: readonly RowView[];
}

export interface ThresholdView {
  /** The signal or term that is compared. */
  readonly series: string;
  readonly text: string;
  readonly value: number;
  /** Whether values above it help the whole formula to hold. Absent where either side may, as below `<->`. */
  readonly holdsAbove?: boolean;
  /** The times at which it counts, from the start of the trace, if windows alone bound them. */
  readonly window?: TimeWindow;
}

export interface TraceView extends Listed {
  readonly length: number;
  /** Of a lasso, the state that follows the last. */
  readonly loop?: number;
  /** The times of evenly spaced states, from the first to the last. Absent if time counts steps. */
  readonly times?: Ref<readonly number[]>;
  /** The action that leaves each state. */
  readonly steps: readonly Ref<string>[];
  readonly readings: readonly Reading[];
}

export interface Reading {
  readonly verdict: boolean;
  readonly reason: string;
  /** The step that decides, or else the one that came closest. */
  readonly mark?: { readonly step: number; readonly decides: boolean };
  readonly timeline: Ref<Timeline>;
}

/** A row on one trace, for one choice of objects. */
export interface Timeline {
  readonly spans: Spans;
  readonly plot?: Plot;
  /** One for each row below: an `ObjectChoice` where that row has `over`. */
  readonly below?: readonly Ref<Timeline | ObjectChoice>[];
}

export interface ObjectChoice {
  readonly objects: Ref<readonly string[]>;
  /** For each object, "1" if the row holds for it at step `at`, or else at the start. */
  readonly holds: string;
  readonly at?: number;
  /** The place of the object that is shown first, and why it is. */
  readonly first: number;
  readonly role: "witness" | "counterexample" | "closest" | "example";
  /** By the object's place. Large data has room for only some. */
  readonly timelines: Readonly<Record<number, Ref<Timeline>>>;
}

export interface Plot {
  readonly curve: Ref<Curve>;
  /** The positions that the threshold's window covers. */
  readonly window?: Spans;
  /** `met` if its clause is as the formula needs it; else `broken` if the value is on the wrong side somewhere. */
  readonly standing: "met" | "broken" | "idle";
}

export interface Curve {
  /** Null where there is no value. */
  readonly values: readonly (number | null)[];
  /** Of a curve that is thinned, the position of each value. */
  readonly positions?: readonly number[];
}

export interface PointsView {
  readonly card: Pick<Scorecard, "labels" | "terms" | "base">;
  readonly traces: readonly ScoredTrace[];
}

export interface ScoredTrace extends Listed {
  /** Of each term, and of each label. */
  readonly values: readonly number[];
  readonly totals: readonly number[];
}
