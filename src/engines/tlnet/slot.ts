import { termSeries } from "../../logic/evaluate.ts";
import { peakOf } from "../../logic/extremes.ts";
import type { Threshold } from "../../logic/formula.ts";
import { signal } from "../../logic/term.ts";
import { directionOf } from "../../logic/threshold.ts";
import { bestCut, statisticOf } from "../../thresholds/cuts.ts";
import { THRESHOLDS, TLNET } from "../../tuning.ts";
import type { Literal, Structure } from "./clauses.ts";
import type { TruthTable } from "./truth-table.ts";

/**
 * The place for one more literal in a clause, or in a new clause after the last. The rest of the formula settles most
 * traces; on each other one the literal must hold at some (F) or all (G) of the steps that are still open.
 */
export class Slot {
  private readonly openSteps: Int32Array;
  private readonly openTraces: number[] = [];
  private settledCost = 0;

  constructor(
    private readonly table: TruthTable,
    private readonly structure: Structure,
    private readonly half: number,
    private readonly index: number,
  ) {
    const opposite = table.conjunction(structure[1 - half]);
    const siblings = table.conjunction(structure[half].toSpliced(index, 1));
    const withoutLiteral = table.conjunction(structure[half].toSpliced(index, 1, structure[half][index] ?? []));
    this.openSteps = siblings.map((word, i) => word & ~withoutLiteral[i]);
    for (let trace = 0; trace < table.weights.length; trace++) {
      const canHold = table.holds(1 - half, opposite, trace) && table.holds(half, siblings, trace);
      const weight = table.weights[trace];
      if (canHold && !table.holds(half, withoutLiteral, trace)) this.openTraces.push(trace);
      else if (canHold !== weight > 0) this.settledCost += Math.abs(weight);
    }
  }

  filledWith(literal: Literal): Structure {
    const clauses = this.structure[this.half];
    const clause = [...(clauses[this.index] ?? []), literal];
    return this.structure.with(this.half, clauses.toSpliced(this.index, 1, clause));
  }

  /** The cost of the formula with the literal in place. Stops counting once it passes the bound. */
  costWith({ predicate, negated }: Literal, bound: number): number {
    const { starts, weights } = this.table;
    const [bits, open, traces] = [this.table.bitsOf(predicate.formula), this.openSteps, this.openTraces];
    // F looks for a step at which the literal holds, G for one at which it fails.
    const underF = this.half === 0;
    const flip = negated === underF ? -1 : 0;
    let cost = this.settledCost;
    for (let i = 0; i < traces.length && cost <= bound; i++) {
      const trace = traces[i];
      let found = 0;
      for (let word = starts[trace]; found === 0 && word < starts[trace + 1]; word++)
        found = (bits[word] ^ flip) & open[word];
      if (((found !== 0) === underF) !== weights[trace] > 0) cost += Math.abs(weights[trace]);
    }
    return cost;
  }

  /** The comparison with the best round threshold for this place. `unit` is the weight of a typical trace. */
  tuned(threshold: Threshold, unit: number): { literal: Literal; cost: number } {
    const direction = directionOf(threshold);
    const values = Float64Array.from(this.openTraces, (trace) => this.criticalValue(trace, threshold, direction));
    const weights = Float64Array.from(this.openTraces, (trace) => this.table.weights[trace]);
    const cut = bestCut(statisticOf(values), weights, () => THRESHOLDS.bitsAnError / unit);
    const formula: Threshold = {
      ...threshold,
      comparison: direction > 0 ? ">" : "<",
      value: direction * cut.value + 0,
    };
    const size = 1 + TLNET.doubtSize * (cut.bits / (1 + Math.abs(cut.bits)) - 1);
    return { literal: { predicate: { formula, size }, negated: false }, cost: this.settledCost + cut.cost };
  }

  /** The trace satisfies the formula if this value, the signal times its direction, is above the threshold. */
  private criticalValue(trace: number, { signal: name, args }: Threshold, direction: number): number {
    const values = termSeries(signal(name, args), this.table.examples[trace].trace);
    const side = this.half === 0 ? 1 : -1;
    return side * peakOf(values, side * direction, 0, values.length, this.openSteps.subarray(this.table.starts[trace]));
  }
}
