import { cached } from "../cached.ts";
import { fillSpans } from "../logic/spans.ts";
import type { Trace } from "../logic/trace.ts";

const known = new WeakMap<Trace, readonly string[]>();

/** The action that leaves each state, such as `move(a, b)`. Empty for a trace without actions. */
export function stepsOf(trace: Trace): readonly string[] {
  const { length, loop, relations, universe } = trace;
  return cached(known, trace, () => {
    const steps = new Array<string>(relations.action.size > 0 ? length - Number(loop === undefined) : 0).fill("");
    for (const [name, facts] of relations.action) {
      for (const { args, spans } of facts) {
        const text = args.length > 0 ? `${name}(${args.map((object) => universe.names[object]).join(", ")})` : name;
        fillSpans(steps, spans, text);
      }
    }
    return steps;
  });
}
