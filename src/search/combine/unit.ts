import type { Formula } from "../../logic/formula.ts";
import { operatorCount, quantifierCount } from "../../logic/structure.ts";
import { isOutOfMemory } from "../../simd.ts";
import { wantsSeparator } from "../../task/options.ts";
import { type Task, totalWeight } from "../../task/task.ts";
import { mistakenBy } from "../../task/verdicts.ts";
import { COMBINE } from "../../tuning.ts";
import type { Find, RunUnit, UnitContext, UnitResult } from "../unit.ts";
import type { CombineUnit, Separation } from "./combine.ts";
import { type Cover, type CoverLimits, findCover } from "./cover.ts";
import { allExamples, countIn } from "./example-sets.ts";
import { factor } from "./factor.ts";
import { gatherFeatures } from "./features.ts";
import { beatsConstants, type Draft, draftGreedily, nodePrice } from "./greedy.ts";
import { Operands } from "./operands.ts";
import { Pool } from "./pool.ts";
import { CONNECTIVES, type Connective } from "./survey.ts";

/** The most for the pool, and as much again for the tables behind it. */
const MOST_BYTES = 64 * 2 ** 20;

type Found = Pick<UnitResult, "finds"> & { readonly details?: Separation };

/** Joins small and directed formulas with `&` and `|`. */
class Combiner {
  readonly pool: Pool;
  private readonly connectives: readonly Connective[];

  constructor(
    private readonly task: Task,
    private readonly unit: CombineUnit,
    bytes: number,
    signal: UnitContext["signal"],
  ) {
    this.pool = new Pool(task, { bytes, work: unit.work, signal });
    this.connectives = CONNECTIVES.filter((connective) => task.language.operators.includes(connective));
  }

  async combine(): Promise<Found> {
    const { tolerance, work } = this.unit;
    await this.fillPool(work / 2);
    if (this.pool.size === 0) return { finds: [] };
    const takesAnySeparator = wantsSeparator(this.unit);
    if (takesAnySeparator) {
      const finds = this.separators(await this.covers(COMBINE.mostNodes));
      if (finds.length > 0) return { finds, details: { separator: 0, suffices: true } };
    }
    const rounds = draftGreedily(this.task, this.pool, this.connectives);
    const drafts = rounds.flat().sort((a, b) => a.loss - b.loss);
    const tolerant = [...rounds.flatMap(([best]) => best?.formula ?? []), ...(await this.chooseAmong(drafts))];
    const finds = this.scored(this.finish(tolerant));
    if (takesAnySeparator) return { finds };
    if (tolerance) {
      const covers = (await this.covers(COMBINE.mostNodes)).map(({ formula }) => formula);
      return { finds: [...finds, ...this.scored(this.finish(covers))] };
    }
    // A separator with more nodes than this has learned some examples by heart, and would not be picked.
    const breakEven = beatsConstants(this.task, drafts[0]) ? drafts[0].loss / nodePrice(this.task) : Infinity;
    const covers = await this.covers(Math.min(COMBINE.mostNodes, Math.max(COMBINE.fewNodes, 2 * breakEven)));
    const separators = this.separators(covers);
    if (separators.length === 0) return { finds };
    const details = { separator: finds.length, suffices: covers[0].nodes <= breakEven };
    return { finds: [...finds, ...separators], details };
  }

  private async fillPool(work: number): Promise<void> {
    const quantifiers = Math.min(COMBINE.quantifiers, this.unit.maxQuantifiers ?? Infinity);
    await gatherFeatures(this.task, this.pool, quantifiers, work);
  }

  private scored(formulas: readonly Formula[]): Find[] {
    return formulas.map((formula) => ({ formula, cost: totalWeight(mistakenBy(formula, this.task.examples)) }));
  }

  /** The smallest of them, if one is within the bounds. */
  private separators(covers: readonly Cover[]): Find[] {
    const formulas = this.finish(covers.map(({ formula }) => formula));
    const [formula] = formulas.sort((a, b) => operatorCount(a) - operatorCount(b));
    return formula ? [{ formula, cost: 0 }] : [];
  }

  private finish(formulas: readonly Formula[]): Formula[] {
    const { maxOps = Infinity, maxQuantifiers = Infinity } = this.unit;
    return formulas
      .map((formula) => factor(formula, this.task.language.operators))
      .filter((formula) => operatorCount(formula) <= maxOps && quantifierCount(formula) <= maxQuantifiers);
  }

  /** A greedy cover, and before it a smaller one if a beam as wide as the work allows finds one. */
  private async covers(maxNodes: number): Promise<Cover[]> {
    const { pool } = this;
    const { work } = this.unit;
    const before = pool.meter.spent;
    const sets = allExamples(this.task);
    const spareOf = (side: Int32Array): number => Math.floor(2 * (this.unit.tolerance ?? 0) * countIn(side));
    const limits: CoverLimits = {
      connectives: this.connectives,
      width: 1,
      maxNodes,
      workLimit: before + (maxNodes < COMBINE.mostNodes ? 1 : COMBINE.coverOverrun) * work,
      spare: [spareOf(sets.positives), spareOf(sets.negatives)],
    };
    const operands = new Operands(pool, this.task.language.operators);
    const greedy = await findCover(operands, sets, limits);
    if (!greedy) return [];
    const width = Math.min(COMBINE.coverWidth, Math.floor(work / 2 / (pool.meter.spent - before)));
    const better = width > 1 && (await findCover(operands, sets, { ...limits, width, maxNodes: greedy.nodes - 1 }));
    return better ? [better, greedy] : [greedy];
  }

  /** The combinations of the drafts' literals that MaxSAT finds better than the best draft. */
  private async chooseAmong(drafts: readonly Draft[]): Promise<Formula[]> {
    if (this.connectives.length < 2) return [];
    const shortlist = [...new Set(drafts.flatMap(({ literals }) => literals))].slice(0, COMBINE.shortlist);
    const { chooseByMaxSat } = await import("./choose-by-maxsat.ts");
    const chosen: Formula[] = [];
    for (const outer of this.connectives) {
      await this.pool.meter.pause();
      const formula = chooseByMaxSat(this.task, this.pool, shortlist, outer, {
        bound: drafts[0].loss,
        workLimit: this.unit.work / 8,
      });
      if (formula) chosen.push(formula);
    }
    return chosen;
  }
}

const runCombine: RunUnit = async (task, given, { memoryBytes, signal }) => {
  const unit = given as CombineUnit;
  const bytes = Math.min(MOST_BYTES, memoryBytes / 2);
  try {
    const combiner = new Combiner(task, unit, bytes, signal);
    const found = await combiner.combine();
    return { ...found, stop: bytes < MOST_BYTES ? "memory" : "budget", work: combiner.pool.meter.spent };
  } catch (error) {
    if (isOutOfMemory(error)) return { finds: [], stop: "memory", work: 0 };
    throw error;
  }
};

export default runCombine;
