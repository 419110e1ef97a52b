import { isLasso, unrolled } from "../logic/lasso.ts";
import type { Trace } from "../logic/trace.ts";
import type { Task } from "./task.ts";

export function hasLassos({ examples }: Task): boolean {
  return examples.some(({ trace }) => isLasso(trace));
}

/** The same task with each lasso unrolled by so many steps. */
export function unrolledTask(task: Task, stepsOf: (trace: Trace) => number): Task {
  if (!hasLassos(task)) return task;
  const examples = task.examples.map((example) => ({
    ...example,
    trace: example.trace.loop === undefined ? example.trace : unrolled(example.trace, stepsOf(example.trace)),
  }));
  return { ...task, examples };
}
