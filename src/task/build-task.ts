import { cleanSum } from "../arithmetic.ts";
import { InputError } from "../errors.ts";
import type { Dataset } from "../logic/dataset.ts";
import type { Trace } from "../logic/trace.ts";
import { withHardPositives } from "./hard-positives.ts";
import { traceKey } from "./identity.ts";
import { taskOf } from "./language.ts";
import type { SearchOptions } from "./options.ts";
import type { Example, Task } from "./task.ts";
import { wholeWeights } from "./weights.ts";

export interface BuiltTask {
  readonly task: Task;
  /** The cost that identical traces with opposite scores force on every formula. */
  readonly floor: number;
  readonly conflicts: readonly (readonly string[])[];
}

const scoreOf = ({ score = 0 }: Trace): number => score;

/** Positives and negatives by turns, so that a wrong formula meets a trace that refutes it early. */
export function alternate(examples: readonly Example[]): Example[] {
  const [positives, negatives] = [true, false].map((side) =>
    [...examples.keys()].filter((i) => examples[i].weight > 0 === side),
  );
  const order: Example[] = [];
  for (let turn = 0; turn < Math.max(positives.length, negatives.length); turn++) {
    const [a, b] = [positives[turn] ?? Infinity, negatives[turn] ?? Infinity];
    order.push(examples[Math.min(a, b)]);
    if (a + b < Infinity) order.push(examples[Math.max(a, b)]);
  }
  return order;
}

export function requireTwoClasses(dataset: Dataset): void {
  const unscored = dataset.train.find(({ score }) => score === undefined);
  if (unscored && dataset.train.some(({ score }) => score !== undefined)) {
    const remedy = "give it one (0 leaves it out), or name a label with --positive";
    throw new InputError(`this trace has no score, while others have; ${remedy}`, { file: unscored.name });
  }
  const signs = new Set(dataset.train.map((trace) => Math.sign(scoreOf(trace))));
  if (signs.has(1) && signs.has(-1)) return;
  const found = signs.has(1) ? "only positive" : signs.has(-1) ? "only negative" : "no scored";
  const reason = `learning needs two classes, but there are ${found} training traces; "mine" describes a single class`;
  throw new InputError(reason, { file: dataset.origin?.path });
}

/** Identical traces, and their net weight. */
interface Group {
  readonly traces: Trace[];
  weight: number;
}

function isMixed({ traces }: Group): boolean {
  return traces.length > 1 && traces.some((trace) => scoreOf(trace) > 0 !== scoreOf(traces[0]) > 0);
}

/** What the engines get: the scored training traces, identical ones merged, and the language. */
export function buildTask(dataset: Dataset, options: SearchOptions = {}): BuiltTask {
  const traces = dataset.train.filter((trace) => scoreOf(trace) !== 0);
  const weights = wholeWeights(traces.map(scoreOf));
  const groups = new Map<string, Group>();
  for (let i = 0; i < traces.length; i++) {
    const trace = traces[i];
    const key = traceKey(trace);
    const group = groups.get(key);
    if (!group) {
      groups.set(key, { traces: [trace], weight: weights[i] });
      continue;
    }
    group.traces.push(trace);
    // A positive that must be kept is not cancelled by its negative twins.
    const isOpposed = options.keepPositives && group.weight * weights[i] < 0;
    group.weight = isOpposed ? Math.max(group.weight, weights[i]) : group.weight + weights[i];
  }
  const merged = [...groups.values()];
  const mixed = merged.filter(isMixed);
  const outweighed = mixed.flatMap((group) => group.traces.filter((trace) => scoreOf(trace) > 0 !== group.weight > 0));
  const examples = alternate(
    merged
      .filter(({ weight }) => weight !== 0)
      .map((group) => ({ trace: group.traces[0], weight: group.weight, count: group.traces.length })),
  );
  return {
    task: taskOf(dataset, options.keepPositives ? withHardPositives(examples) : examples, options),
    floor: cleanSum(outweighed.map((trace) => Math.abs(scoreOf(trace)))),
    conflicts: mixed.map((group) => group.traces.map(({ name }) => name)),
  };
}
