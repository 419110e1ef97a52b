import { alternate } from "../../learn/build-task.ts";
import type { Example, Task } from "../../learn/task.ts";
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { objectsOf } from "../../logic/trace.ts";
import { seededRandom, shuffled } from "../../random.ts";

/** A sample's tables over its two largest types have at most this many bits, unless that leaves too few examples. */
const MOST_TABLE_BITS = 4_000_000;
const FEWEST_EXAMPLES = 24;
const MOST_ADDED = 8;

function tableBits(task: Task, { trace }: Example): number {
  const objects = Math.max(1, ...task.language.types.map((type) => objectsOf(trace, type).length));
  return objects * objects * trace.length;
}

/** The same task on fewer examples, each class keeping its total weight. */
function onExamples(task: Task, chosen: readonly Example[]): Task {
  const total = (examples: readonly Example[], sign: number): number =>
    examples.reduce((sum, { weight }) => sum + Math.max(0, sign * weight), 0);
  const [positive, negative] = [1, -1].map((sign) => total(task.examples, sign) / total(chosen, sign));
  const scaled = chosen.map((example) => ({
    ...example,
    weight: Math.round(example.weight * (example.weight > 0 ? positive : negative)),
  }));
  return { ...task, examples: alternate(scaled) };
}

/** A random part of the examples that is small enough to search; the task itself if it is. */
export function sampleOf(task: Task, seed: number): Task {
  let bits = 0;
  const chosen = alternate(shuffled(seededRandom(seed), task.examples)).filter((example, i) => {
    bits += tableBits(task, example);
    return i < FEWEST_EXAMPLES || bits <= MOST_TABLE_BITS;
  });
  return chosen.length === task.examples.length ? task : onExamples(task, chosen);
}

/** The sample and a few more examples on which the formula is wrong; undefined if there are none. */
export function withCounterexamples(task: Task, sample: Task, formula: Formula): Task | undefined {
  const sampled = new Set(sample.examples.map(({ trace }) => trace));
  const added: Example[] = [];
  for (const example of task.examples) {
    if (
      added.length < MOST_ADDED &&
      !sampled.has(example.trace) &&
      satisfies(formula, example.trace) !== example.weight > 0
    )
      added.push(example);
  }
  return added.length === 0
    ? undefined
    : onExamples(task, [...task.examples.filter(({ trace }) => sampled.has(trace)), ...added]);
}
