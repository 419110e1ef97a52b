import type { Dataset } from "../../logic/dataset.ts";
import { labelsOf, sideOf } from "../../logic/scoring.ts";
import type { Trace } from "../../logic/trace.ts";
import { type HasLabels, labelsOfModel, sidesOf } from "../../result/model-labels.ts";

/** The model's label for each of the data's that stands for one. A label that is absent may be there in another case. */
function spellingsOf(known: readonly string[], found: readonly string[]): Map<string, string> {
  const absent = new Map(known.filter((label) => !found.includes(label)).map((label) => [label.toLowerCase(), label]));
  return new Map(
    found.flatMap((label) => {
      const meant = known.includes(label) ? label : absent.get(label.toLowerCase());
      return meant === undefined ? [] : [[label, meant] as const];
    }),
  );
}

/** What the data says that the model should call a trace, if it says so. */
export function actualLabels(model: HasLabels, dataset: Dataset): (trace: Trace) => string | undefined {
  const [labels, sides] = [labelsOfModel(model), model.classes ? undefined : sidesOf(model)];
  if (!model.classes && !sides) return (trace) => sideOf(trace, labels);
  const isAgainstRest = sides !== undefined && sides.negative === undefined;
  const found = labelsOf([...dataset.train, ...(dataset.test ?? [])]);
  const spellings = spellingsOf(isAgainstRest ? [sides.positive] : labels, found);
  // Every plan has a file name, so names that the model never saw are no labels.
  if (dataset.vocabulary.kind === "plans" && spellings.size === 0) return () => undefined;
  const ofOthers = (label: string): string | undefined => (isAgainstRest ? labels[1] : sides ? undefined : label);
  return ({ label }) => (label === undefined ? undefined : (spellings.get(label) ?? ofOthers(label)));
}
