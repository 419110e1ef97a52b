/** All that is needed to draw a network or to run it again. */
export type NetworkLayers = {
  /** The columns of the matrices: the predicates, then their negations in the same order. */
  readonly literals: readonly string[];
  /** One row for each clause under F. The matrix sums to 1, or is empty. */
  readonly eventually: readonly (readonly number[])[];
  /** The same under G. */
  readonly always: readonly (readonly number[])[];
  readonly sigma: number;
  readonly sharpness: number;
};

/** The `network` field of TLNet's entry in a result. An accuracy is the share of traces with the right sign of output. */
export type SavedNetwork = NetworkLayers & { readonly trainAccuracy: number; readonly testAccuracy?: number };
