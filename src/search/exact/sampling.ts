import { mean } from "../../arithmetic.ts";
import { objectsOf } from "../../logic/trace.ts";
import { type Random, randomBelow, seededRandom } from "../../random.ts";
import { alternate } from "../../task/build-task.ts";
import { hasHardPositives, softened, withHardPositives } from "../../task/hard-positives.ts";
import { balanced, standingFor } from "../../task/sample.ts";
import type { Example, Task } from "../../task/task.ts";
import { EXACT, SCOUTING } from "../../tuning.ts";
import { abridged, isAbridgeable } from "./abridging.ts";

/** Weights must be whole, so those of a balanced sample are rounded around this mean. */
const MEAN_WEIGHT = 16;

/** The most examples whose tables are small enough to search. */
export function searchableSize({ examples, language }: Task): number {
  const bitsOf = ({ trace }: Example): number =>
    Math.max(1, ...language.types.map((type) => objectsOf(trace, type).length)) ** 2 * trace.length;
  const fitting = Math.floor(EXACT.sampleBits / mean(examples.map(bitsOf)));
  return Math.min(EXACT.mostExamples, Math.max(EXACT.fewestExamples, fitting));
}

/** Whether the exact search can take the task as it is, however slowly. */
export function isSearchable(task: Task): boolean {
  const isHuge = ({ trace }: Example): boolean => trace.length > EXACT.mostSteps && isAbridgeable(trace);
  return task.examples.length <= searchableSize(task) && !task.examples.some(isHuge);
}

/** Whether a search gets further on a sample. */
export function isLarge(task: Task): boolean {
  const { examples } = task;
  const most = Math.min(SCOUTING.wholeExamples, searchableSize(task));
  return examples.length > most || examples.some(({ trace }) => isAbridgeable(trace));
}

export function hasManyAtoms({ vocabulary, language }: Task): boolean {
  return language.types.length === 0 && vocabulary.predicates.size > SCOUTING.wholeAtoms;
}

/** Up to `count` of the examples, at random. */
export function drawn(random: Random, examples: readonly Example[], count: number): Example[] {
  const order = [...examples];
  for (let i = 0; i < count && count < order.length; i++) {
    const place = i + randomBelow(random, order.length - i);
    [order[i], order[place]] = [order[place], order[i]];
  }
  return order.slice(0, count);
}

/** A random part of a task's examples, which can grow. Its long traces are abridged. */
export class Sample {
  readonly members = new Set<Example>();
  readonly #random: Random;

  constructor(
    private readonly whole: Task,
    size: number,
    seed = 0,
  ) {
    this.#random = seededRandom(seed);
    this.fillTo(size);
  }

  /** Adds up to `count` of these examples at random, and says how many. */
  add(examples: readonly Example[], count: number): number {
    const outside = examples.filter((example) => !this.members.has(example));
    const added = drawn(this.#random, outside, count);
    for (const example of added) this.members.add(example);
    return added.length;
  }

  /** Half of the newcomers are from each side, where it has so many. */
  fillTo(size: number): void {
    const { examples } = this.whole;
    const half = Math.floor((size - this.members.size) / 2);
    for (const sign of [1, -1])
      this.add(
        examples.filter(({ weight }) => Math.sign(weight) === sign),
        half,
      );
    this.add(examples, size - this.members.size);
  }

  /** Each side weighs as it does in the whole. */
  standingForAll(): Task {
    return this.#taskOn(standingFor(softened(this.whole.examples), softened(this.#inOrder())), 1);
  }

  /** Both sides weigh the same, so that a rare class is worth explaining. */
  evenlyWeighed(): Task {
    return this.#taskOn(balanced(this.#inOrder()), MEAN_WEIGHT * this.members.size);
  }

  #inOrder(): Example[] {
    return this.whole.examples.filter((example) => this.members.has(example));
  }

  #taskOn(examples: readonly Example[], scale: number): Task {
    const standIns = examples.map(({ trace, weight, count }) => ({
      trace: abridged(trace),
      weight: Math.sign(weight) * Math.max(1, Math.round(scale * Math.abs(weight))),
      count,
    }));
    return {
      ...this.whole,
      examples: alternate(hasHardPositives(this.whole.examples) ? withHardPositives(standIns) : standIns),
    };
  }
}
