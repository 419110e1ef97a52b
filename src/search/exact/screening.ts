// Formulas grow in number with a power of the number of propositions, so a search first tries the few that show some
// sign of mattering.

import { mean } from "../../arithmetic.ts";
import { Beam } from "../../beam.ts";
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { clip, contains, NEVER, type Spans, sizeOf } from "../../logic/spans.ts";
import { atomNamesOf } from "../../logic/structure.ts";
import type { Task } from "../../task/task.ts";
import { SCOUTING } from "../../tuning.ts";

/** Ways in which a proposition leaves its mark on a trace, whatever the formula around it. */
const SIGNS: readonly ((spans: Spans, length: number) => number)[] = [
  (spans, length) => sizeOf(spans) / length,
  (spans) => Number(spans.length > 0),
  (spans, length) => Number(sizeOf(spans) === length),
  (spans, length) => spans.length / length,
  (spans, length) => Math.log(1 + (spans[0] ?? length)),
  (spans, length) => Math.log(1 + length - (spans.at(-1) ?? 0)),
  ...[0, 1, 2, 3].map((step) => (spans: Spans) => Number(contains(spans, step))),
];

/** What the formula leaves unexplained of each label: how far it is from the mean of those with the same verdict. */
function residuals({ examples }: Task, formula?: Formula): number[] {
  const verdicts = examples.map(({ trace }) => Number(formula !== undefined && satisfies(formula, trace)));
  const labels = examples.map(({ weight }) => Math.sign(weight));
  const means = [0, 1].map((verdict) => mean(labels.filter((_, i) => verdicts[i] === verdict)));
  return labels.map((label, i) => label - means[verdicts[i]]);
}

/** Their squared correlation, up to a factor that is the same for all values. */
function association(values: readonly number[], targets: readonly number[]): number {
  const centre = mean(values);
  let [joint, spread] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    joint += (values[i] - centre) * targets[i];
    spread += (values[i] - centre) ** 2;
  }
  return spread > 0 ? (joint * joint) / spread : 0;
}

export function screeningWork({ examples, vocabulary }: Task): number {
  return 0.1 * SIGNS.length * examples.length * vocabulary.predicates.size;
}

/** The task with only the propositions of the best formula so far, and those that go best with its mistakes. */
export function screened(task: Task, best?: Formula): Task {
  const { vocabulary, examples } = task;
  const kept = best ? atomNamesOf(best) : new Set<string>();
  const targets = residuals(task, best);
  const passed = new Beam<string>(Math.max(SCOUTING.screenedAtoms - kept.size, SCOUTING.newAtoms));
  for (const name of vocabulary.predicates.keys()) {
    if (kept.has(name)) continue;
    const timelines = examples.map(({ trace }) =>
      clip(trace.relations.state.get(name)?.[0]?.spans ?? NEVER, trace.length),
    );
    const strengths = SIGNS.map((sign) =>
      association(
        timelines.map((spans, i) => sign(spans, examples[i].trace.length)),
        targets,
      ),
    );
    passed.consider(name, -Math.max(...strengths));
  }
  const predicates = [...vocabulary.predicates].filter(([name]) => kept.has(name) || passed.items.includes(name));
  return { ...task, vocabulary: { ...vocabulary, predicates: new Map(predicates) } };
}
