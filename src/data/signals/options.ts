import type { OptionTable } from "../../option-table.ts";

export interface SignalOptions {
  readonly traceColumn?: string;
  readonly labelColumn?: string;
  readonly timeColumn?: string;
  readonly scoreColumn?: string;
  /** For new traces that are read with the options of a saved result. */
  readonly optionalLabels?: boolean;
  readonly signals?: readonly string[];
  readonly skipSignals?: readonly string[];
  readonly signalNames?: readonly string[];
  /** Each is `name: condition`. */
  readonly predicate?: readonly string[];
  /** A file of such definitions. */
  readonly predicates?: string;
}

export const SIGNAL_OPTIONS: OptionTable<SignalOptions> = {
  traceColumn: { kind: "text", help: "column that says which trace a row belongs to (default: trace)" },
  labelColumn: { kind: "text", help: "column of labels (default: label)" },
  timeColumn: { kind: "text", help: "column of times (default: t)" },
  scoreColumn: { kind: "text", help: "column of scores (default: score)" },
  optionalLabels: { kind: "switch", help: "accept files that lack the label or score column named above" },
  signals: { kind: "list", help: "read only these columns as signals" },
  skipSignals: { kind: "list", help: "columns to leave out" },
  signalNames: { kind: "list", help: "new names for the signals, in their order" },
  predicate: {
    kind: "repeated",
    placeholder: "definition",
    help: "name a condition on signals, as in 'near: dist(x, y, gx, gy) < 0.3'; may be repeated",
  },
  predicates: {
    kind: "text",
    placeholder: "file",
    help: "file of such definitions, one a line (default: predicates.txt beside train.csv)",
  },
};
