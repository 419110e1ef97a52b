import type { Term } from "../logic/formula.ts";

/** A term that a scorecard may use. */
export interface Measure {
  /** Builds the term, which only the few chosen measures need. */
  readonly term: () => Term;
  /** Its value in the first state of each trace. Always finite. */
  readonly values: Float64Array;
  /** About the number of operators to read: 1 for `mean(x)`. Of two terms that do as well, the simpler is taken. */
  readonly complexity: number;
}

/** A pool is made from traces without their labels, so that folds can share it. Pools are joined as any arrays are. */
export type TermPool = readonly Measure[];

export function varies(values: Float64Array, noise: number): boolean {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    low = Math.min(low, values[i]);
    high = Math.max(high, values[i]);
  }
  return high - low > noise && high - low < Infinity;
}
