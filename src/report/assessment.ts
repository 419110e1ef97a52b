// The scorecard, the choice of classifier and the estimate, in words that the terminal and the page share.
import { countOf } from "../count.ts";
import type { Term } from "../logic/formula.ts";
import { inComparison, termsOf } from "../logic/structure.ts";
import type { Result, ScorecardTerm, Validation } from "../result/result.ts";
import { parseTerm } from "../syntax/parse.ts";
import { LEARN } from "../tuning.ts";
import { percent } from "./figures.ts";

export const SCORECARD_RULE =
  "each label gets its base, plus each term's value times its points; the highest total wins";

/** A window may hold no state, and a divisor may be 0. */
function canLackValue(term: Term): boolean {
  if (term.kind === "aggregate") return (term.window?.[0] ?? 0) > 0;
  if (term.kind === "call") return term.name === "sqrt" || term.name === "log";
  return term.kind === "arithmetic" && term.operator === "/" && term.right.kind !== "number";
}

export function meaningOf({ term, english, usual }: ScorecardTerm): string {
  const parts = termsOf(inComparison(parseTerm(term, undefined, { file: "the model" })));
  return parts.some(canLackValue) ? `${english} (${usual} if it has no value)` : english;
}

function whyChosen({ classifier, classes, validation }: Result, formulaName: string): string {
  const { formulas, scorecard } = validation ?? {};
  if (scorecard === undefined) return "nothing was measured that speaks for the scorecard";
  // Formulas also lose by doing far better on their own traces, so their held-out figure need not have been lower.
  if (formulas === undefined)
    return `${percent(scorecard)} on held-out traces, which ${formulaName} did not reliably ${classes ? "beat" : "match"}`;
  const [own, other] = classifier === "scorecard" ? [scorecard, formulas] : [formulas, scorecard];
  const rival = classifier === "scorecard" ? formulaName : "the scorecard";
  const isFew = (validation?.heldOut ?? 0) < LEARN.fewestForScorecard;
  const caveat = isFew ? "on too few traces to tell" : "which is not reliably better";
  const tiebreak = other >= own ? `, ${caveat}` : "";
  return `${percent(own)} on held-out traces, against ${percent(other)} for ${rival}${tiebreak}`;
}

/** Which classifier `classify` uses, and why. Without a scorecard there is no choice to explain. */
export function choiceSentence(result: Result): string | undefined {
  if (!result.scorecard) return undefined;
  const formulaName = result.classes ? "the formulas" : "the pick";
  const chosen = result.classifier === "scorecard" ? "the scorecard" : formulaName;
  return `classify will use ${chosen}: ${whyChosen(result, formulaName)}.`;
}

/** An estimate without an interval, as 0.1.0 saved it, was never measured. */
export function estimateOf(result: Result): { value: string; interval: string } | undefined {
  const { estimatedAccuracy, estimatedInterval } = result;
  if (estimatedAccuracy === undefined || !estimatedInterval) return undefined;
  return { value: percent(estimatedAccuracy), interval: estimatedInterval.map(percent).join(" to ") };
}

export function methodSentence({ folds, by, heldOut }: Validation): string {
  const whole = by === "problem" ? ", in whole problems" : "";
  return `Measured by ${folds}-fold cross-validation of all the learning, with ${countOf(heldOut, "trace")} held out${whole}.`;
}

/** Why the result is not to be trusted, if there is a reason. */
export function doubtSentence({ significant, validation, unmeasured }: Result): string | undefined {
  if (unmeasured) return "The traces are too few to hold some out, so nothing says how this will do on unseen ones.";
  if (significant !== false) return undefined;
  const figures =
    validation && ` (guessing gets ${percent(validation.chance)}; p = ${Number(validation.pValue.toPrecision(2))})`;
  return `Chance would explain this result${figures ?? ""}. Do not rely on it without more traces.`;
}
