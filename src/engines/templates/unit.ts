// The whole search for a template's filling. It runs as one unit, since each size is built from the tables of the last.
import { operatorCount } from "../../logic/structure.ts";
import type { Find, Unit, UnitContext, UnitResult } from "../../search/unit.ts";
import { type Filling, parseTemplate, type Template } from "../../syntax/template.ts";
import { MAX_OPERATORS } from "../../task/options.ts";
import type { OpenFormula, Task } from "../../task/task.ts";
import { BUDGET, TEMPLATE_GUIDE, TEMPLATES } from "../../tuning.ts";
import { LimitReached, stopIfSpent, WorkMeter } from "../../work-meter.ts";
import { fillerByClauses } from "./clauses.ts";
import { connectorsOf } from "./connectors.ts";
import { fillerByEnumeration } from "./guide.ts";
import { type Fit, NumberFitter } from "./numbers.ts";
import { oneByOne } from "./one-by-one.ts";
import { type Prefixes, prefixesOf, type Sketch, sketchOf } from "./sketch.ts";
import { type Filler, Standings } from "./standings.ts";
import type { Coverage, TemplateUnit } from "./unit-shape.ts";
import { withUnrolling } from "./unrolling.ts";

const sizeOf = ({ formulas }: Filling): number => formulas.reduce((sum, formula) => sum + operatorCount(formula), 0);

class TemplateSearch {
  readonly meter: WorkMeter;
  stop: UnitResult["stop"] = "exhausted";
  /** Up to this size, every sketch that is to be proven was gone through. */
  reach = 0;
  allNumbers = true;
  /** The front as it stood before any quantifier was added unasked. Its fillings may be worth their smaller price. */
  plainer: readonly Fit[] = [];
  /** By size: the cheapest filling. */
  readonly #leaders: Fit[] = [];
  readonly #fitter: NumberFitter;
  /** Only the evaluator follows counts, so each filling is then tried by itself. */
  readonly #isOneByOne: boolean;
  /** Only the clock or a separator ends the search. */
  readonly #isEndless: boolean;
  /** In an endless search, the work for each sketch in this round. */
  #ration = TEMPLATES.firstRation;
  #workLimit: number;
  readonly #afterSeparator: number;

  constructor(
    private readonly task: Task,
    private readonly template: Template,
    private readonly unit: TemplateUnit,
    private readonly context: UnitContext,
  ) {
    this.#workLimit = unit.workLimit ?? Infinity;
    this.#afterSeparator =
      TEMPLATES.afterSeparator * Math.min(1, this.#workLimit / (TEMPLATES.budgetShare * BUDGET.default));
    this.meter = new WorkMeter(unit.workLimit);
    this.#fitter = new NumberFitter(task, template, this.meter, (fit) => this.#show(fit));
    this.#isEndless = unit.maxOps === undefined && unit.workLimit === undefined;
    this.#isOneByOne = template.formulas.some(({ inTerm }) => inTerm);
  }

  run(): void {
    while (this.#round() && this.#isEndless && this.#toLead(MAX_OPERATORS) > 0) this.#ration *= BUDGET.roundGrowth;
  }

  front(): Fit[] {
    return this.#leaders.filter(({ cost }, size) => cost < this.#toLead(size - 1));
  }

  /** Says whether more work could find more. */
  #round(): boolean {
    [this.stop, this.allNumbers] = ["exhausted", true];
    return this.template.formulas.length > 0 ? this.#fillFormulas() : this.#fillNumbers();
  }

  #fillNumbers(): boolean {
    const { workLimit } = this.unit;
    const before = this.meter.spent;
    const unlimited = this.#isEndless ? this.#ration : TEMPLATES.mostFitting;
    this.#keep(this.#fitted(this.template.blank, workLimit === undefined ? unlimited : TEMPLATES.fitting * workLimit));
    // On irregular times even the finest grid is not complete.
    return !this.allNumbers && this.meter.spent - before > this.#ration / BUDGET.roundGrowth;
  }

  #fillFormulas(): boolean {
    const { task, template, unit } = this;
    const { blank, formulas } = template;
    const numbers = this.#isOneByOne ? 0 : template.numbers.length;
    const prefixes = prefixesOf(formulas.length, task.language.types, unit.quantifiers ?? 1);
    const guesses = unit.quantifiers === undefined ? prefixes.splice(1) : [];
    const grid = this.#fitter.grid(blank, numbers, TEMPLATES.sketches);
    const starts = [...grid.fillings].flatMap((filling) => prefixes.map((prefix) => ({ prefix, filling })));
    const again = grid.isComplete ? 0 : TEMPLATES.refits;
    const kept = guesses.length > 0 ? TEMPLATES.guessing * starts.length : 0;
    this.allNumbers = grid.isComplete;
    this.reach = Math.min(
      ...starts.map(({ prefix, filling }, i) => this.#deepen(prefix, filling, starts.length - i + 2 * again, kept)),
    );
    if (numbers > 0) this.#alternate(prefixes[0], again, kept);
    if (guesses.length > 0) this.#guess(guesses);
    return this.stop === "budget";
  }

  /** Numbers and formulas take turns. */
  #alternate(prefixes: Prefixes, turns: number, keptShares: number): void {
    for (let left = turns, tried: unknown; ; left--) {
      for (const leader of this.#leaders.flat()) this.#leaders[sizeOf(leader)] = this.#fitter.refit(leader);
      const best = this.front().at(-1);
      if (left === 0 || !best || best.cost === tried) return;
      tried = best.cost;
      this.#deepen(prefixes, best, left, keptShares);
    }
  }

  /** Tries one quantifier in front of each hole in turn, and proves nothing. */
  #guess(guesses: readonly Prefixes[]): void {
    this.plainer = this.front();
    if (this.#toLead(MAX_OPERATORS) === 0)
      this.#workLimit = Math.min(this.#workLimit, this.meter.spent + this.#afterSeparator);
    const filling = this.plainer.at(-1) ?? this.template.blank;
    for (const [i, prefixes] of guesses.toReversed().entries()) {
      if (this.#toLead(TEMPLATES.smallEnough) > 0) this.#deepen(prefixes, filling, guesses.length - i);
    }
  }

  #toLead(size: number): number {
    return this.#leaders.slice(0, size + 1).reduce((least, { cost }) => Math.min(least, cost), this.context.bound);
  }

  /** Reports a filling if it would lead, and says so. */
  #show(fit: Fit): boolean {
    const leads = fit.cost < this.#toLead(sizeOf(fit));
    if (leads) this.context.report({ formula: this.template.fill(fit), cost: fit.cost });
    return leads;
  }

  #keep(fit: Fit): void {
    if (!this.#show(fit)) return;
    this.#leaders[sizeOf(fit)] = fit;
    this.#hurry();
  }

  /** Once a filling separates, the smaller ones get only a little more work, unless a bound asks for them all. */
  #hurry(): void {
    if (this.#toLead(MAX_OPERATORS) === 0 && this.unit.maxOps === undefined)
      this.meter.limit = Math.min(this.meter.limit, this.meter.spent + this.#afterSeparator);
  }

  #fitted(filling: Filling, work: number, bound?: number): Fit {
    const { best, isComplete } = this.#fitter.fit(filling, work, bound);
    this.allNumbers &&= isComplete;
    return best;
  }

  #fillerOf(sketch: Sketch): Filler {
    const { task, context, meter } = this;
    const standings = new Standings(
      (size) => this.#toLead(size),
      ({ bodies, cost }) => this.#keep({ ...sketch.filling(bodies), cost }),
    );
    if (!this.#isOneByOne) {
      const fillerBy = this.unit.method === "clauses" ? fillerByClauses : fillerByEnumeration;
      return withUnrolling(task, sketch, (unrolled) =>
        fillerBy(unrolled, sketch, standings, meter, context.memoryBytes),
      );
    }
    const exhaust = (size: number): void => {
      for (const bodies of oneByOne(sketch, connectorsOf(task.language), size)) {
        if (this.#toLead(size) === 0) return;
        stopIfSpent(meter);
        this.#keep(this.#fitted(sketch.filling(bodies), TEMPLATES.fittingEach, this.#toLead(size)));
      }
    };
    return { exhaust };
  }

  /**
   * Goes through the fillings of one sketch by size, with one of `shares` parts of the work that is left. Past the
   * smallest sizes it leaves `keptShares` more. Gives the largest size that it finished.
   */
  #deepen(prefixes: Prefixes, { numbers }: Filling, shares: number, keptShares = 0): number {
    const { meter } = this;
    const { maxOps = MAX_OPERATORS } = this.unit;
    const limitFor = (parts: number): number =>
      meter.spent + (this.#isEndless ? this.#ration : (this.#workLimit - meter.spent) / parts);
    meter.limit = limitFor(shares);
    let size = 0;
    try {
      stopIfSpent(meter);
      const sketch = sketchOf(this.task, this.template, prefixes, numbers);
      const filler = this.#fillerOf(sketch);
      for (; size <= maxOps && this.#toLead(size) > 0; size++) {
        stopIfSpent(meter);
        if (size === 1 && maxOps > 1) filler.probe?.(Math.min(maxOps, TEMPLATE_GUIDE.mostOperators));
        if (size === 2) {
          meter.limit = Math.min(meter.limit, limitFor(shares + keptShares));
          this.#hurry();
        }
        // The beam would have no larger size to look ahead to, and this one is to be searched in full anyway.
        const isLastOfProof = this.unit.maxOps !== undefined && this.#toLead(size + 1) === 0;
        if (size >= 2 && !isLastOfProof) filler.scout?.(Math.min(maxOps, size + TEMPLATES.lookahead));
        filler.exhaust(size);
        meter.spend(TEMPLATES.leastASplit * (size + 1) ** sketch.holes.length);
      }
      return maxOps;
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      this.stop = error.stop;
      return size - 1;
    }
  }
}

export default function run(task: Task, unit: Unit, context: UnitContext): UnitResult {
  const { text, vocabulary } = task.language.template as OpenFormula;
  const template = parseTemplate(text, vocabulary);
  const search = new TemplateSearch(task, template, unit as TemplateUnit, context);
  search.run();
  const front = search.front().toReversed();
  const fits = new Set([...front, ...search.plainer]);
  const finds = [...fits].map((fit): Find => ({ formula: template.fill(fit), cost: fit.cost }));
  const isOpen = (unit as TemplateUnit).maxOps === undefined && front[0]?.cost === 0;
  const details: Coverage = {
    reach: isOpen ? Math.min(search.reach, sizeOf(front[0])) : search.reach,
    allNumbers: search.allNumbers,
  };
  return { finds, stop: search.stop, work: Math.ceil(search.meter.spent), details };
}
