import { cached } from "../../cached.ts";
import type { Trace } from "../../logic/trace.ts";
import type { Setup } from "./setup.ts";

/** Making a view takes longer than filling a short one, and buffers are filled thousands of times. */
const knownViews = new WeakMap<readonly Trace[], WeakMap<object, readonly object[]>>();

/** Each trace's own part of an array that has a value for each step. */
export function viewsOf<Steps extends Float64Array | Uint8Array>({ traces }: Setup, steps: Steps): readonly Steps[] {
  const byBuffer = cached(knownViews, traces, () => new WeakMap());
  return cached(byBuffer, steps, () => {
    let end = 0;
    return traces.map(({ length }) => {
      end += length;
      return steps.subarray(end - length, end);
    });
  }) as Steps[];
}

/** Calls `write` with each trace and its view. */
export function eachTrace<Steps extends Float64Array | Uint8Array>(
  setup: Setup,
  steps: Steps,
  write: (trace: Trace, part: Steps) => void,
): Steps {
  const [{ traces }, views] = [setup, viewsOf(setup, steps)];
  for (let i = 0; i < traces.length; i++) write(traces[i], views[i]);
  return steps;
}
