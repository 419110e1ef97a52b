import { ENGINES } from "../../engines/list.ts";
import type { LearnOptions } from "../../engines/options.ts";
import { InputError } from "../../errors.ts";
import { exactBounds } from "../../task/bounds.ts";
import { LEARN } from "../../tuning.ts";
import type { Selection } from "./selection.ts";

/** What a run does beside its engine's search. */
export interface Extras {
  readonly comparisons: boolean;
  /** Whether rules with a quantifier under a temporal operator are screened. */
  readonly nested: boolean;
  readonly maxTerms: number;
  readonly folds: number;
}

function screensNested({ kind, built }: Selection, options: LearnOptions, isOpen: boolean, hasLoops: boolean): boolean {
  const hindrance =
    (ENGINES[options.engine ?? "auto"].fixedForm && `with --engine ${options.engine}`) ||
    (kind.otherAnswers !== "unasked" && `with ${kind.flag}`) ||
    (hasLoops && "on lassos") ||
    (options.maxQuantifiers === 0 && "with --max-quantifiers 0") ||
    (built.task.language.types.length === 0 && "without objects to quantify over");
  const isNamed = options.atoms?.includes("quantified");
  if (isNamed && hindrance) throw new InputError(`--atoms quantified has no effect ${hindrance}`);
  return !hindrance && (isNamed ?? isOpen);
}

function refuseFiniteOnly({ engine = "auto", atoms, maxTerms }: LearnOptions): void {
  const asked =
    (ENGINES[engine].finiteOnly && `--engine ${engine}`) ||
    (atoms?.includes("measure") && "--atoms measure") ||
    (maxTerms && "--max-terms");
  if (asked) throw new InputError(`${asked} has no meaning on lassos, which never end`);
}

/** Who asks for an optimum, a separator or a network gets just that, unless the options name more. */
export function extrasOf(selection: Selection, options: LearnOptions, hasLoops: boolean): Extras {
  const { otherAnswers } = selection.kind;
  if (hasLoops) refuseFiniteOnly(options);
  if (options.folds === 1) throw new InputError("--folds takes 0 for no estimate, or at least 2");
  if (otherAnswers === "never")
    return { comparisons: false, nested: false, maxTerms: 0, folds: options.folds ?? LEARN.folds };
  const { mustSeparate, fixedForm } = ENGINES[options.engine ?? "auto"];
  const isOpen =
    !mustSeparate && !fixedForm && options.select !== "score" && !exactBounds(selection.built.task, options);
  const comparisons = options.atoms?.includes("measure") ?? (isOpen && otherAnswers === "unasked" && !hasLoops);
  const { keepPositives, maxTerms = comparisons && !keepPositives ? LEARN.maxTerms : 0 } = options;
  if (keepPositives && maxTerms > 0) {
    throw new InputError("--max-terms has no effect with --keep-positives, since a scorecard may reject a positive");
  }
  const { folds = isOpen || maxTerms > 0 ? LEARN.folds : 0 } = options;
  const nested = screensNested(selection, options, isOpen, hasLoops);
  return { comparisons, nested, maxTerms, folds };
}
