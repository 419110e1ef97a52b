import { sum } from "../../arithmetic.ts";
import { InputError } from "../../errors.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import { operatorCount, quantifierCount } from "../../logic/structure.ts";
import { SequenceNumbers } from "../../sequence-numbers.ts";
import { TLNET } from "../../tuning.ts";
import type { Predicate } from "./clauses.ts";
import { MAX_WIDTH } from "./options.ts";
import type { TruthTable } from "./truth-table.ts";

export interface ProfiledPredicate extends Predicate {
  /** For each example: whether the predicate holds never (0), sometimes (1) or always (2). */
  readonly profile: Uint8Array;
  /** The cosine of the two classes' shares of never, sometimes and always. */
  readonly similarity: number;
}

export function profileOf(formula: Formula, table: TruthTable): Uint8Array {
  const bits = table.bitsOf(formula);
  return new Uint8Array(table.examples.length).map(
    (_, trace) => Number(table.holds(0, bits, trace)) + Number(table.holds(1, bits, trace)),
  );
}

export function similarityOf(profile: Uint8Array, weights: ArrayLike<number>): number {
  const [positive, negative] = [new Float64Array(3), new Float64Array(3)];
  for (let i = 0; i < profile.length; i++) (weights[i] > 0 ? positive : negative)[profile[i]] += Math.abs(weights[i]);
  const product = positive.reduce((total, share, kind) => total + share * negative[kind], 0);
  return product / (Math.hypot(...positive) * Math.hypot(...negative) || 1);
}

/**
 * The features that are not constant, and neither repeat nor negate an earlier one on these examples. With the filter,
 * the one that is less alike in the two classes wins a tie.
 */
export function profiled(features: readonly Formula[], table: TruthTable, usesFilter: boolean): ProfiledPredicate[] {
  const seen = new SequenceNumbers<Int32Array>();
  seen.numberOf(table.steps);
  return table.add(features).flatMap((bits, rank) => {
    const formula = features[rank];
    const known = seen.sequences.length;
    if (seen.numberOf(bits[0] & 1 ? bits : bits.map((word, i) => word ^ table.steps[i])) < known) return [];
    const profile = profileOf(formula, table);
    const similarity = similarityOf(profile, table.weights);
    const parts = operatorCount(formula) + quantifierCount(formula);
    const doubt = (usesFilter ? similarity : 0) + (0.01 * rank) / features.length;
    return { formula, profile, similarity, size: 1 + TLNET.partSize * parts + TLNET.doubtSize * doubt };
  });
}

/** The inputs of a network that nothing narrows by label: all the predicates, or the simplest features of plans. */
export function unnarrowed<Item>(predicates: readonly Item[], { kind }: Vocabulary): readonly Item[] {
  if (kind === "plans") return predicates.slice(0, TLNET.planFeatures);
  if (predicates.length <= MAX_WIDTH) return predicates;
  throw new InputError(
    `all ${predicates.length} predicates would enter TLNet's network, which takes at most ${MAX_WIDTH}; ` +
      "give it fewer, or leave out --baseline and --without filter, so that it chooses among them",
  );
}

/** The Gini impurity that is left when each group of examples is split by the profile. */
function impurityAfter(groups: Int32Array, count: number, profile: Uint8Array, weights: Float64Array): number {
  const totals = new Float64Array(6 * count);
  for (let i = 0; i < groups.length; i++) {
    totals[6 * groups[i] + 2 * profile[i] + (weights[i] > 0 ? 1 : 0)] += Math.abs(weights[i]);
  }
  let impurity = 0;
  for (let i = 0; i < totals.length; i += 2) impurity += (totals[i] * totals[i + 1]) / (totals[i] + totals[i + 1] || 1);
  return impurity;
}

/** At most `width` candidates, in teams whose members each tell apart what the earlier ones leave mixed. */
export function narrowed(
  candidates: readonly ProfiledPredicate[],
  width: number,
  table: TruthTable,
): readonly ProfiledPredicate[] {
  if (candidates.length <= width) return candidates;
  const { weights } = table;
  const meanWeight = sum([...weights].map(Math.abs)) / weights.length;
  const left = [...candidates];
  let groups = new Int32Array(weights.length);
  return Array.from({ length: width }, (_, place) => {
    if (place % TLNET.teamSize === 0) groups.fill(0);
    const count = 3 ** (place % TLNET.teamSize);
    const scores = left.map(({ profile, size }) => impurityAfter(groups, count, profile, weights) + meanWeight * size);
    const [best] = left.splice(scores.indexOf(Math.min(...scores)), 1);
    groups = groups.map((group, i) => 3 * group + best.profile[i]);
    return best;
  });
}
