// Fits the numbers of a template. A verdict is monotone in most of them, so with the others fixed each trace has one
// critical value, which bisection finds. The other numbers go through a grid, and are then refitted one at a time.
import { cached } from "../../cached.ts";
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { quantifierCount, subformulas } from "../../logic/structure.ts";
import type { Filling, Template } from "../../syntax/template.ts";
import { stepCount } from "../../task/sample.ts";
import type { Task } from "../../task/task.ts";
import type { WorkMeter } from "../../work-meter.ts";
import { NumberValues, type Values } from "./values.ts";

export interface Fit extends Filling {
  readonly cost: number;
}

/** Fillings that differ in their numbers, and whether they stand for all. */
interface Grid {
  readonly fillings: Iterable<Filling>;
  isComplete: boolean;
}

const FEWEST_LINES = 3;

const withNumber = (filling: Filling, hole: number, value: number): Filling => ({
  formulas: filling.formulas,
  numbers: filling.numbers.with(hole, value),
});

/** At most `most` of the indexes below `count`, evenly spread. */
function spread(count: number, most: number): number[] {
  const length = Math.min(count, Math.max(1, Math.floor(most)));
  return Array.from({ length }, (_, i) => Math.floor(((i + 0.5) * count) / length));
}

export class NumberFitter {
  readonly #values: NumberValues;
  /** The work of one formula on all traces. */
  readonly #scoring: number;

  constructor(
    private readonly task: Task,
    private readonly template: Template,
    private readonly meter: WorkMeter,
    /** Hears of the best numbers so far, since a timeout may end a fit. */
    private readonly onBetter: (fit: Fit) => void,
  ) {
    this.#values = new NumberValues(task, template, meter);
    const blank = template.fill(template.blank);
    const objects = Math.max(1, (task.examples[0]?.trace.universe.names.length ?? 0) / 2) ** quantifierCount(blank);
    this.#scoring = objects * subformulas(blank).length * (task.examples.length / 2 + stepCount(task.examples) / 80);
  }

  /** It is exact only below the bound. */
  #costOf(filling: Filling, bound = Infinity): number {
    const formula = this.template.fill(filling);
    const { examples } = this.task;
    let [cost, seen] = [0, 0];
    for (; seen < examples.length && cost < bound; seen++) {
      const { trace, weight } = examples[seen];
      if (satisfies(formula, trace) !== weight > 0) cost += Math.abs(weight);
    }
    this.meter.spend(10 + (this.#scoring * seen) / examples.length);
    return cost;
  }

  /** About `most` fillings, in which the first `count` numbers vary. */
  grid(start: Filling, count: number, most: number): Grid {
    const values = this.#values;
    function* vary(filling: Filling, hole: number, room: number): Generator<Filling> {
      if (hole === count) return yield filling;
      const own = values.of(hole, filling);
      const later = Array.from({ length: count - hole - 1 }, (_, i) => values.of(hole + 1 + i, filling).count);
      const share = Math.max(room ** (1 / (count - hole)), room / later.reduce((all, each) => all * each, 1));
      const indexes = spread(own.count, share);
      grid.isComplete &&= own.isComplete && indexes.length === own.count;
      for (const index of indexes)
        yield* vary(withNumber(filling, hole, own.at(index)), hole + 1, room / indexes.length);
    }
    const grid: Grid = {
      fillings: vary({ ...start, numbers: this.template.blank.numbers }, 0, most),
      isComplete: true,
    };
    return grid;
  }

  /** The best numbers for these formulas that about so much work finds. A cost from `bound` up may be too low. */
  fit(start: Filling, work: number, bound?: number): { best: Fit; isComplete: boolean } {
    const last = this.template.numbers.length - 1;
    if (last < 0) return { best: { ...start, cost: this.#costOf(start, bound) }, isComplete: true };
    const scorings = work / this.#scoring;
    const perLine = this.template.numbers[last].isMonotone ? 16 : Math.max(16, scorings ** (1 / (last + 1)));
    const grid = this.grid(start, last, Math.max(FEWEST_LINES, scorings / perLine));
    let ties: Fit[] = [];
    for (const filling of grid.fillings) {
      const { best, isComplete } = this.#line(filling, last, perLine);
      grid.isComplete &&= isComplete;
      if (best.cost < (ties[0]?.cost ?? Infinity)) {
        ties = [];
        this.onBetter(best);
      }
      if (ties.length === 0 || best.cost === ties[0].cost) ties.push(best);
    }
    return { best: this.refit(ties[ties.length >> 1]), isComplete: grid.isComplete };
  }

  /** Moves one number at a time to the middle of its best stretch, for as long as that gains. */
  refit(start: Fit): Fit {
    let best = start;
    for (const hole of this.template.numbers.keys()) {
      const next = this.#line(best, hole, 32).best;
      if (next.cost <= best.cost) best = next;
    }
    return best.cost < start.cost ? this.refit(best) : best;
  }

  /** The best value of one number, with the others as they are. If it is not monotone, `most` values are tried. */
  #line(filling: Filling, hole: number, most: number): { best: Fit; isComplete: boolean } {
    const values = this.#values.of(hole, filling);
    const fitOf = (value: number): Fit => {
      const next = withNumber(filling, hole, value);
      return { ...next, cost: this.#costOf(next) };
    };
    if (this.template.numbers[hole].isMonotone) {
      return { best: fitOf(this.#bisect(filling, hole, values)), isComplete: values.isComplete };
    }
    const fits = spread(values.count, most).map((index) => fitOf(values.at(index)));
    const best = fits.reduce((leader, each) => (each.cost < leader.cost ? each : leader));
    return { best, isComplete: values.isComplete && fits.length === values.count };
  }

  #bisect(filling: Filling, hole: number, values: Values): number {
    const formulas = new Map<number, Formula>();
    const formulaAt = (index: number): Formula =>
      cached(formulas, index, () => this.template.fill(withNumber(filling, hole, values.at(index))));
    // How the cost changes at each critical value.
    const changes = new Map([[0, 0]]);
    for (const { trace, weight } of this.task.examples) {
      const atFirst = satisfies(formulaAt(0), trace);
      let [low, high] = [0, values.count - 1];
      if (satisfies(formulaAt(high), trace) === atFirst) continue;
      while (high - low > 1) {
        const middle = (low + high) >>> 1;
        if (satisfies(formulaAt(middle), trace) === atFirst) low = middle;
        else high = middle;
      }
      changes.set(high, (changes.get(high) ?? 0) + (atFirst ? weight : -weight));
    }
    this.meter.spend(this.#scoring * (2 + Math.log2(values.count)) + 3 * formulas.size);
    const starts = [...changes.keys()].sort((a, b) => a - b);
    let [cost, best] = [0, { cost: Infinity, width: 0, first: 0, last: 0 }];
    for (const [i, first] of starts.entries()) {
      cost += changes.get(first) as number;
      const last = (starts[i + 1] ?? values.count) - 1;
      const width = values.at(last) - values.at(first);
      if (cost < best.cost || (cost === best.cost && width > best.width)) best = { cost, width, first, last };
    }
    return values.within(best.first, best.last);
  }
}
