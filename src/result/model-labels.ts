import type { Sides } from "../logic/dataset.ts";
import { sideLabelsOf } from "../logic/scoring.ts";
import type { HasData } from "./result.ts";

/** The parts of a model that tell its labels. */
export type HasLabels = HasData & { readonly classes?: Readonly<Record<string, unknown>> };

/** The labels that were set against each other, unless the model was learned from scores or from all labels. */
export function sidesOf({ data }: HasData): Sides | undefined {
  const { positive, negative } = (data.options ?? {}) as Partial<Sides>;
  return positive === undefined ? undefined : { positive, negative };
}

/** The labels that a model chooses from, in the order of `learn`, which settles ties. A positive one comes first. */
export function labelsOfModel(model: HasLabels): string[] {
  return model.classes ? Object.keys(model.classes).sort() : sideLabelsOf(sidesOf(model));
}
