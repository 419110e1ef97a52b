import type { Vocabulary } from "../../logic/dataset.ts";
import type { AtomSource } from "../../logic/formula.ts";
import type { Relation, Trace } from "../../logic/trace.ts";
import { mayMention } from "../../task/mentions.ts";
import type { Language } from "../../task/task.ts";
import { variableNames } from "../../task/variables.ts";
import { type Sort, Sorts, sortOf } from "./sorts.ts";

/** An action, a predicate or its goals, as the traces use it. */
export interface Family {
  readonly source: AtomSource;
  readonly name: string;
  readonly sorts: readonly Sort[];
  /** Whether some fact of it holds for only part of a trace. */
  readonly changes: boolean;
  /** Its facts in all traces. */
  readonly facts: number;
}

/** What one pass over the traces tells of them. */
export interface Survey {
  readonly traces: readonly Trace[];
  readonly sorts: Sorts;
  readonly families: readonly Family[];
  /** More than the number of any object. */
  readonly radix: number;
  readonly variables: readonly string[];
}

interface Usage {
  readonly kinds: readonly Set<number>[];
  changes: boolean;
  facts: number;
  /** The traces of a problem come in a row, and share its static facts. */
  last?: Relation;
}

function familiesOf(traces: readonly Trace[], vocabulary: Vocabulary, sorts: Sorts, source: AtomSource): Family[] {
  const signatures = [...(source === "action" ? vocabulary.actions : vocabulary.predicates)];
  const usages = new Map<string, Usage>(
    signatures.map(([name, parameters]) => [
      name,
      { kinds: parameters.map(() => new Set()), changes: false, facts: 0 },
    ]),
  );
  traces.forEach(({ relations, length }, trace) => {
    relations[source].forEach((relation, name) => {
      const usage = usages.get(name);
      if (!usage) return;
      usage.facts += relation.length;
      if (usage.last === relation) return;
      usage.last = relation;
      for (const { args, spans } of relation) {
        usage.changes ||= spans[0] > 0 || spans[1] < length;
        for (let place = 0; place < args.length; place++) usage.kinds[place].add(sorts.kindsOf[trace][args[place]]);
      }
    });
  });
  return signatures.flatMap(([name, parameters]) => {
    const { kinds, changes, facts } = usages.get(name) as Usage;
    if (facts === 0) return [];
    return { source, name, sorts: kinds.map((seen, place) => sortOf(seen, parameters[place])), changes, facts };
  });
}

export function surveyOf(traces: readonly Trace[], vocabulary: Vocabulary, language: Language): Survey {
  const sorts = new Sorts(traces, vocabulary, language.types);
  const sources = (["action", "goal", "state"] as const).filter((source) => language.atoms.includes(source));
  return {
    traces,
    sorts,
    families: sources
      .flatMap((source) => familiesOf(traces, vocabulary, sorts, source))
      .filter(({ source, name }) => mayMention(language, source, name)),
    radix: traces.reduce((most, { universe }) => Math.max(most, universe.names.length), 1),
    variables: variableNames(vocabulary),
  };
}
