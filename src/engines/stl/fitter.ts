import { cached } from "../../cached.ts";
import type { Binary, Formula, Threshold } from "../../logic/formula.ts";
import { isJunction } from "../../logic/structure.ts";
import { directionOf } from "../../logic/threshold.ts";
import { bestCut, type Statistic, statisticOf } from "../../thresholds/cuts.ts";
import { BITS } from "../../tuning.ts";
import { errorBits, errorPrice, shapeBits } from "./bits.ts";
import { CriticalValues, signOf } from "./critical.ts";
import type { Setup } from "./setup.ts";
import { clausesIn, contains, openKeyOf, replaced, thresholdsIn } from "./shapes.ts";

export interface Fitted {
  readonly formula: Formula;
  readonly cost: number;
  /** Its description length, in bits. */
  readonly loss: number;
}

/** What is left for one clause to decide, given the rest of its formula. */
export interface Opening {
  /** 0 for the examples that the rest decides. */
  readonly weights: Float64Array;
  /** The cost of those examples. */
  readonly settledCost: number;
}

const MOST_CACHED_VALUES = 8_000_000;

/** A formula's two verdicts on an example share a byte: one if a given clause of it fails, and one if that holds. */
const IF_FALSE = 1;
const IF_TRUE = 2;
const EITHER_WAY = IF_FALSE | IF_TRUE;

/** Sets the thresholds of formulas, and measures them, on the examples of one setup. */
export class Fitter {
  private readonly statistics = new Map<string, Statistic>();
  private readonly verdicts = new WeakMap<Formula, Uint8Array>();
  /** For each depth of `&` and `|`. */
  private readonly buffers: Uint8Array[] = [];
  private readonly critical: CriticalValues;
  /** Room for an opening that is not kept. */
  private readonly weights: Float64Array;

  constructor(
    readonly setup: Setup,
    private readonly onFit: (fitted: Fitted) => void = () => {},
  ) {
    this.critical = new CriticalValues(setup);
    this.weights = new Float64Array(setup.weights.length);
  }

  /** `clause` is one of those that the formula's outermost `&` and `|` join. The opening takes `weights` as its own. */
  openingOf(
    formula: Formula,
    clause?: Formula,
    weights: Float64Array = new Float64Array(this.weights.length),
  ): Opening {
    const verdicts = this.verdictsOf(formula, clause, 0);
    const all = this.setup.weights;
    let settledCost = 0;
    for (let i = 0; i < all.length; i++) {
      const isOpen = +(verdicts[i] === IF_TRUE);
      weights[i] = isOpen * all[i] + 0;
      const isWrong = +(verdicts[i] === 0) ^ +(all[i] < 0);
      settledCost += (isWrong & ~isOpen) * Math.abs(all[i]);
    }
    return { weights, settledCost };
  }

  /** Each threshold in turn moves to its best place, starting with those in `changed`. */
  fit(start: Formula, changed?: Formula): Fitted {
    let formula = start;
    const leaves = thresholdsIn(formula);
    const first = changed ? leaves.findLastIndex((leaf) => contains(changed, leaf)) : 0;
    const marginBits = leaves.map(() => 0);
    for (let turn = 0, steady = 0; steady < leaves.length && turn < 2 * leaves.length; turn++) {
      const index = (Math.max(0, first) + turn) % leaves.length;
      const leaf = leaves[index];
      const { value, bits } = this.bestValue(formula, leaf);
      marginBits[index] = BITS.marginEmphasis * bits;
      steady = value === leaf.value ? steady + 1 : 1;
      if (value === leaf.value) continue;
      leaves[index] = { ...leaf, value };
      formula = replaced(formula, leaf, leaves[index]);
    }
    const { settledCost: cost } = this.openingOf(formula, undefined, this.weights);
    const loss = marginBits.reduce(
      (sum, each) => sum + each,
      errorBits(cost, this.setup) + shapeBits(formula, this.setup),
    );
    const fitted = { formula, cost, loss };
    this.onFit(fitted);
    return fitted;
  }

  private bestValue(formula: Formula, leaf: Threshold): { value: number; bits: number } {
    const clause = clausesIn(formula).find((each) => contains(each, leaf)) as Formula;
    const { weights, settledCost } = this.openingOf(formula, clause, this.weights);
    const cut = bestCut(this.statisticOf(clause, leaf), weights, (cost) => errorPrice(settledCost + cost, this.setup));
    this.setup.charge(20 * weights.length + 8000);
    const sign = signOf(clause, leaf);
    return { value: sign * (sign === directionOf(leaf) ? cut.tight : cut.value) + 0, bits: cut.bits };
  }

  private statisticOf(clause: Formula, open?: Threshold): Statistic {
    const { traces } = this.setup;
    return cached(this.statistics, openKeyOf(clause, open), () => {
      if (this.statistics.size * traces.length > MOST_CACHED_VALUES) this.statistics.clear();
      const statistic = statisticOf(this.critical.of(clause, open));
      this.setup.charge(50 * traces.length);
      return statistic;
    });
  }

  /** Valid until the next call at this depth or a lower one. */
  private verdictsOf(formula: Formula, clause: Formula | undefined, depth: number): Uint8Array {
    const { length } = this.weights;
    if (formula !== clause && formula.kind !== "constant" && !isJunction(formula)) {
      return cached(this.verdicts, formula, () => this.judge(formula));
    }
    this.buffers[depth] ??= new Uint8Array(length);
    const verdicts = this.buffers[depth];
    if (formula === clause) return verdicts.fill(IF_TRUE);
    if (formula.kind === "constant") return verdicts.fill(formula.value ? EITHER_WAY : 0);
    const join = formula as Binary;
    const left = this.verdictsOf(join.left, clause, depth);
    const right = this.verdictsOf(join.right, clause, depth + 1);
    if (join.operator === "&") for (let i = 0; i < length; i++) verdicts[i] = left[i] & right[i];
    else for (let i = 0; i < length; i++) verdicts[i] = left[i] | right[i];
    return verdicts;
  }

  private judge(clause: Formula): Uint8Array {
    const open = thresholdsIn(clause).at(-1);
    const { values } = this.statisticOf(clause, open);
    const cut = open ? signOf(clause, open) * open.value : 0;
    // Under a negation, a value equal to the threshold satisfies the clause.
    const tie = open !== undefined && signOf(clause, open) !== directionOf(open);
    const verdicts = new Uint8Array(values.length);
    for (let i = 0; i < verdicts.length; i++) verdicts[i] = EITHER_WAY * +(values[i] === cut ? tie : values[i] > cut);
    return verdicts;
  }
}
