import type { Vocabulary } from "../logic/dataset.ts";
import type { AtomSource } from "../logic/formula.ts";
import { contains } from "../logic/spans.ts";
import { objectNamesOf, type Trace } from "../logic/trace.ts";
import { fluentsAt } from "./fluent-values.ts";
import type { MonitorSetting } from "./monitor.ts";
import type { MonitorState } from "./sensors.ts";

export function factsAt(trace: Trace, source: AtomSource, position: number): string[][] {
  return [...trace.relations[source]].flatMap(([name, relation]) =>
    relation
      .filter(({ spans }) => contains(spans, position))
      .map(({ args }) => [name, ...args.map((object) => trace.universe.names[object])]),
  );
}

/** The objects and goal of a loaded trace, or its predicates, for `createMonitor`. */
export function settingOf(trace: Trace, vocabulary: Vocabulary): MonitorSetting {
  const predicates = [...vocabulary.namedPredicates].flatMap(([name, { expression, parameters }]) =>
    parameters ? { name, expression, parameters } : [],
  );
  return { ...surroundingsOf(trace, vocabulary), ...(predicates.length > 0 && { predicates }) };
}

function surroundingsOf(trace: Trace, vocabulary: Vocabulary): MonitorSetting {
  const objects = Object.fromEntries([...vocabulary.types.keys()].map((type) => [type, objectNamesOf(trace, type)]));
  if (vocabulary.kind === "signals") {
    const timing = { period: 1, duration: trace.length - 1 };
    return {
      propositions: [...vocabulary.predicates.keys()],
      ...(vocabulary.types.size > 0 && { objects, keepsCase: true }),
      ...(!trace.times && { reading: { timing } }),
    };
  }
  return vocabulary.kind === "plans" ? { objects, goal: factsAt(trace, "goal", 0) } : {};
}

/** A loaded trace one state at a time, for `Monitor.step`. */
export function* statesOf(trace: Trace): Generator<MonitorState> {
  const hasFacts = !trace.signals || trace.relations.state.size > 0;
  for (let position = 0; position < trace.length; position++) {
    yield {
      facts: hasFacts ? factsAt(trace, "state", position) : undefined,
      action: position > 0 ? factsAt(trace, "action", position - 1)[0] : undefined,
      signals: trace.signals && new Map([...trace.signals].map(([name, values]) => [name, values[position]])),
      fluents: fluentsAt(trace, position),
      time: trace.times?.[position],
    };
  }
}
