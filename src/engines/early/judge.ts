// What a clause adds to the other clauses of a warning. Losses are in mistakes on average traces.

import { sum } from "../../arithmetic.ts";
import { cached } from "../../cached.ts";
import { ALWAYS, type Spans } from "../../logic/spans.ts";
import { priceOfSize, type Size, sizeOf } from "../../search/price.ts";
import { softened } from "../../task/hard-positives.ts";
import { type Example, totalWeight } from "../../task/task.ts";
import { costOfFiring } from "../../task/warning.ts";
import { bestCut, statisticOf, totalOf } from "../../thresholds/cuts.ts";
import { EARLY, THRESHOLDS } from "../../tuning.ts";
import type { WorkMeter } from "../../work-meter.ts";
import type { Axis } from "./axis.ts";
import { type Clause, emptyClause, sizeWith, warningOf } from "./clause.ts";
import { Records } from "./records.ts";
import type { Condition, Scope } from "./scope.ts";

export interface Setup {
  readonly examples: readonly Example[];
  /** The training traces that they stand for. */
  readonly count: number;
  readonly costs: readonly Float64Array[];
  readonly maxOps: number;
  readonly maxQuantifiers: number;
  readonly meter: WorkMeter;
}

export interface Figures {
  /** Of the whole warning: misses, false alarms and lateness. The loss has the price of size too. */
  readonly cost: number;
  readonly loss: number;
  /** How much more often the clause holds in positive traces than in negative ones, in standard deviations. */
  readonly contrast: number;
  readonly operators: number;
}

export interface Rated extends Figures {
  readonly clause: Clause;
}

/** For each example, what it costs to fire at each step, and last what it costs not to fire. */
export function costsOf(examples: readonly Example[], count: number): Float64Array[] {
  const unit = totalWeight(softened(examples)) / count;
  return examples.map(({ weight, trace, excess = 1 }) => {
    const costs = new Float64Array(trace.length + 1);
    for (let step = 0; step < trace.length; step++) costs[step] = costOfFiring(weight / excess / unit, step, trace);
    costs[trace.length] = (EARLY.miss * Math.max(0, weight)) / unit;
    return costs;
  });
}

/** Most conjunctions are rated and never kept, so their spans are only counted. */
const overlap = { first: 0, states: 0 };

function addOverlap(a: Spans, b: Spans): void {
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const start = Math.max(a[i], b[j]);
    const end = Math.min(a[i + 1], b[j + 1]);
    if (start < end) {
      overlap.states += end - start;
      if (start < overlap.first) overlap.first = start;
    }
    if (a[i + 1] < b[j + 1]) i += 2;
    else j += 2;
  }
}

export class Judge {
  /** By example: the step at which the other clauses fire, or its length if they do not, and what that costs. */
  private readonly fired: Int32Array;
  private readonly costs: Float64Array;
  /** What a new clause could win or lose on each example, as a share of that on its side. Negative for a loss. */
  private readonly stakes: Float64Array;
  /** For how many examples each stands in a screening; 0 if it is left out. */
  private readonly screened: Float64Array;
  private readonly overheads = new Map<Scope, Required<Size>>();
  /** Of the other clauses alone, without the price of size. */
  readonly cost: number;

  constructor(
    readonly setup: Setup,
    readonly others: readonly Clause[],
  ) {
    const { examples } = setup;
    this.fired = Int32Array.from(examples, ({ trace }) => trace.length);
    for (const match of others.flatMap(({ matches }) => matches)) {
      this.fired[match.in.example] = Math.min(this.fired[match.in.example], match.spans[0]);
    }
    this.costs = Float64Array.from(this.fired, (step, example) => this.costAt(example, step));
    this.cost = this.costs.reduce((total, cost) => total + cost, 0);
    const stakes = this.costs.map((cost, example) => cost - this.costAt(example, 0));
    const [gains, losses] = [1, -1].map((side) => totalOf(stakes, side) || 1);
    this.stakes = stakes.map((stake) => stake / (stake > 0 ? gains : losses));
    this.screened = new Float64Array(examples.length);
    for (const side of [1, -1]) {
      const own = [...stakes.keys()].filter((example) => side * stakes[example] > 0);
      const stride = Math.ceil(own.length / EARLY.screened);
      for (let i = 0; i < own.length; i += stride) this.screened[own[i]] = stride;
    }
  }

  /** Infinite beyond the bounds on size. */
  price(scope: Scope, { operators, numbers }: Required<Size>): number {
    const { count, maxOps, maxQuantifiers } = this.setup;
    const rest = cached(this.overheads, scope, () => ({
      ...sizeOf(warningOf([...this.others, emptyClause(scope)])),
      numbers: sum(this.others.map(({ size }) => size.numbers)),
    }));
    const size = {
      operators: rest.operators + operators,
      quantifiers: rest.quantifiers + scope.variables.length,
      numbers: rest.numbers + numbers,
    };
    return size.operators > maxOps || size.quantifiers > maxQuantifiers ? Infinity : priceOfSize(count, size);
  }

  rate(clause: Clause): Rated {
    return { clause, ...this.figures(clause) };
  }

  /** Of the clause, or of the clause with one more part, which is not built. */
  figures(clause: Clause, added?: Condition): Figures {
    const { matches } = clause;
    let [cost, difference, total, squares, bounds] = [this.cost, 0, 0, 0, 0];
    for (let i = 0; i < matches.length; ) {
      const { example } = matches[i].in;
      overlap.first = this.fired[example];
      overlap.states = 0;
      for (; i < matches.length && matches[i].in.example === example; i++) {
        if (this.stakes[example] === 0) continue;
        const own = added ? added.spansIn(matches[i].in) : ALWAYS;
        if (own.length > 0) addOverlap(matches[i].spans, own);
        bounds += own.length + matches[i].spans.length;
      }
      if (overlap.states === 0) continue;
      cost += this.costAt(example, overlap.first) - this.costs[example];
      const amount = Math.log1p(overlap.states);
      const weighed = (Math.abs(this.stakes[example]) * amount) / 2;
      difference += this.stakes[example] * amount;
      total += weighed;
      squares += weighed * amount;
    }
    this.setup.meter.spend(EARLY.work.match * (matches.length + bounds / 8));
    const size = added ? sizeWith(clause, added.size) : clause.size;
    const contrast = total > 0 ? difference / Math.sqrt(Math.max(1e-6, squares - total ** 2)) : -Infinity;
    return { cost, loss: cost + this.price(clause.scope, size), contrast, operators: size.operators };
  }

  /** The best threshold for the axis as one more part. False alarms weigh `tilt` times less. */
  threshold(clause: Clause, axis: Axis, tilt = 1): number {
    const factors = this.stakes.map((stake) => (stake < 0 ? 1 / tilt : Math.sign(stake)));
    return this.cut(clause, axis, EARLY.stretches.fit, factors).threshold;
  }

  /** About what the warning would cost with that threshold, from some of the examples. */
  screen(clause: Clause, axis: Axis): number {
    return this.cut(clause, axis, EARLY.stretches.screen, this.screened).cost;
  }

  private cut(
    { matches }: Clause,
    axis: Axis,
    stretches: number,
    factors: Float64Array,
  ): { threshold: number; cost: number } {
    const records = new Records(stretches);
    let read = 0;
    for (let i = 0; i < matches.length; ) {
      const { example } = matches[i].in;
      const factor = factors[example];
      records.begin(this.fired[example], this.stakes[example] > 0);
      for (; i < matches.length && matches[i].in.example === example; i++) {
        if (factor > 0) read += records.take(axis.valuesIn(matches[i].in), axis.sign, matches[i].spans);
      }
      if (factor > 0) records.end(this.setup.costs[example], factor);
    }
    const { values, weights, mostSaved } = records;
    this.setup.meter.spend(EARLY.work.record * values.length + EARLY.work.value * read);
    const best = bestCut(
      statisticOf(new Float64Array(values)),
      new Float64Array(weights),
      () => THRESHOLDS.bitsAnError,
    );
    return { threshold: best.value, cost: this.cost - mostSaved + best.cost };
  }

  private costAt(example: number, step: number): number {
    return this.setup.costs[example][step];
  }
}
