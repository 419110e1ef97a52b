/** The `network` field of TLNet's entry in a result: all that is needed to draw the network or run it again. */
export type SavedNetwork = {
  /** The share of traces on which the sign of the network's output is right. */
  readonly trainAccuracy: number;
  readonly testAccuracy?: number;
  /** The columns of the matrices: the predicates, then their negations in the same order. */
  readonly literals: readonly string[];
  /** One row for each clause under F. The matrix sums to 1, or is empty. */
  readonly eventually: readonly (readonly number[])[];
  /** The same under G. */
  readonly always: readonly (readonly number[])[];
  readonly sigma: number;
  readonly sharpness: number;
};
