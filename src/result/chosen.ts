import { countOf } from "../count.ts";
import { InputError, unknownName } from "../errors.ts";
import type { Classifier, Entry, Result } from "./result.ts";

/** `--label` and `--front`. */
interface Choice {
  readonly label?: string;
  readonly front?: number;
}

export function pickOf({ best }: Classifier, label?: string): Entry {
  if (best) return best;
  throw new InputError(
    `the model has no formula${label === undefined ? "" : ` for "${label}"`}: its search found none`,
  );
}

function entryText(classifier: Classifier, { front }: Choice, label?: string): string {
  if (front === undefined) return pickOf(classifier, label).formula;
  if (front <= classifier.front.length) return classifier.front[front - 1].formula;
  const whose = label === undefined ? "the front" : `the front of "${label}"`;
  throw new InputError(`--front ${front}: ${whose} has ${countOf(classifier.front.length, "formula")}`);
}

/** The text of the pick, or of an entry of the front; with several labels, of each. */
export function chosenFrom(model: Result, options: Choice): { label?: string; text: string }[] {
  const classes = new Map(Object.entries(model.classes ?? {}));
  const { label: wanted } = options;
  if (classes.size === 0) {
    if (wanted !== undefined) throw new InputError("--label needs a model with several labels");
    return [{ text: entryText(model, options) }];
  }
  if (wanted !== undefined && !classes.has(wanted)) throw unknownName("label", wanted, classes.keys());
  return [...classes]
    .filter(([label]) => wanted === undefined || label === wanted)
    .map(([label, classifier]) => ({ label, text: entryText(classifier, options, label) }));
}

/** For a command that takes one formula. */
export function onlyOf(chosen: ReturnType<typeof chosenFrom>): string {
  if (chosen.length === 1) return chosen[0].text;
  const labels = chosen.map(({ label }) => label).join(", ");
  throw new InputError(`the model has a formula for each of ${labels}; choose one with --label`);
}
