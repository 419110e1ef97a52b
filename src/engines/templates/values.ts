// The values of a hole for a number that differ in what they say about the traces.
import { cached } from "../../cached.ts";
import { combinations } from "../../lists.ts";
import { termSeries } from "../../logic/evaluate.ts";
import { UNBOUNDED } from "../../logic/formula.ts";
import { freeVariables, inComparison } from "../../logic/structure.ts";
import { objectsOf } from "../../logic/trace.ts";
import type { Filling, Template } from "../../syntax/template.ts";
import { stepCount } from "../../task/sample.ts";
import type { Task } from "../../task/task.ts";
import { roundestBetween, tidyNumber } from "../../thresholds/round-numbers.ts";
import { timeScaleOf } from "../../thresholds/time-scale.ts";
import type { WorkMeter } from "../../work-meter.ts";

const MOST_TICKS = 1_000_000;

/** In ascending order. */
export interface Values {
  readonly count: number;
  /** No other value gives other verdicts. */
  readonly isComplete: boolean;
  at(index: number): number;
  /** A round value that does as well as those from `first` to `last`, which all do alike. */
  within(first: number, last: number): number;
}

/** A value in each gap between those that the term takes, or for `=` those values and one more. */
function thresholds(taken: Float64Array, isMatched: boolean): Values {
  const count = taken.length + 1;
  const [least = 0, greatest = 0] = [taken[0], taken.at(-1)];
  const margin = Math.max(greatest - least, Math.abs(greatest), Math.abs(least)) || 1;
  const within = (first: number, last: number): number =>
    roundestBetween(taken[first - 1] ?? least - margin, taken[last] ?? greatest + margin);
  const matched = (index: number): number => taken[index] ?? within(index, index);
  if (isMatched) return { count, isComplete: true, at: matched, within: matched };
  // A round number that spans several gaps might be a value itself, which is as good as the gaps on both its sides.
  return { count, isComplete: true, at: (index) => within(index, index), within };
}

export class NumberValues {
  readonly #thresholds = new Map<string, Values>();
  #ticks?: { tick: number; last: number; isComplete: boolean };

  constructor(
    private readonly task: Task,
    private readonly template: Template,
    private readonly meter: WorkMeter,
  ) {}

  /** They depend on what is in the other holes. */
  of(hole: number, filling: Filling): Values {
    const { role, isMatched, otherEnd } = this.template.numbers[hole];
    if (otherEnd)
      return this.#bounds(role === "to", "value" in otherEnd ? otherEnd.value : filling.numbers[otherEnd.hole]);
    const { term, scope } = this.template.comparedWith(hole, filling);
    if (this.#thresholds.size > 2 * this.template.numbers.length) this.#thresholds.clear();
    return cached(this.#thresholds, JSON.stringify([hole, term]), () => {
      const used = [...freeVariables(inComparison(term))].flatMap(
        (name) => scope.findLast((each) => each.name === name) ?? [],
      );
      const parts = this.task.examples.flatMap(({ trace }) =>
        combinations(used.map(({ type }) => objectsOf(trace, type)))
          .map((objects) => new Map(used.map(({ name }, i) => [name, objects[i]])))
          .map((binding) => termSeries(term, trace, binding).filter(Number.isFinite)),
      );
      const all = new Float64Array(parts.reduce((count, { length }) => count + length, 0));
      for (let i = 0, end = 0; i < parts.length; end += parts[i++].length) all.set(parts[i], end);
      this.meter.spend(10 * parts.length + all.length / 4);
      return thresholds(
        all.sort().filter((value, i) => value !== all[i - 1]),
        isMatched,
      );
    });
  }

  #bounds(isEnd: boolean, other: number): Values {
    this.#ticks ??= this.#findTicks();
    const { tick, last, isComplete } = this.#ticks;
    const timeOf = (ticks: number): number => tidyNumber(ticks * tick);
    // The other end is a value too: the window then holds one instant, or none.
    const first = isEnd ? Math.floor(other / tick + 1e-9) : 0;
    const final = isEnd
      ? Math.max(first, last)
      : Math.min(last + 1, other < UNBOUNDED ? Math.ceil(other / tick - 1e-9) : Infinity);
    const at = (index: number): number => (isEnd ? Math.max : Math.min)(other, timeOf(first + index));
    const within = (low: number, high: number): number =>
      at(Math.ceil(roundestBetween(first + low - 0.5, first + high + 0.5) - 0.5) - first);
    return { count: final - first + 1, isComplete, at, within };
  }

  #findTicks(): { tick: number; last: number; isComplete: boolean } {
    const { examples } = this.task;
    const scale = timeScaleOf(examples);
    const tick = scale.tick * Math.max(1, Math.ceil(scale.horizon / scale.tick / MOST_TICKS));
    const isWhole = (ticks: number): boolean => Math.abs(ticks - Math.round(ticks)) <= 1e-10 * ticks;
    // On a lasso, bounds beyond its length still differ.
    const isComplete = examples.every(({ trace: { times, loop } }) =>
      times ? times.every((time) => isWhole((time - times[0]) / tick)) : loop === undefined && isWhole(1 / tick),
    );
    this.meter.spend(stepCount(examples) / 20);
    return { tick, last: Math.ceil(scale.horizon / tick - 1e-9), isComplete };
  }
}
