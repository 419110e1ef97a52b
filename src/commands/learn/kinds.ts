// The kinds of question that `learn` answers: any formula, the filling of a template, or a warning.
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset, Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import type { Trace } from "../../logic/trace.ts";
import { leadOf } from "../../result/lead.ts";
import type { Entry } from "../../result/result.ts";
import { type Size, sizeOf } from "../../search/price.ts";
import type { Candidate } from "../../select/candidates.ts";
import { blankOf } from "../../syntax/template.ts";
import { costOfWarning } from "../../task/warning.ts";
import { TEMPLATES } from "../../tuning.ts";
import { withoutForesight } from "./foresight.ts";

export interface QuestionKind {
  /** The option that asks for it. */
  readonly flag?: string;
  /** When comparisons of terms and a scorecard may answer too. Nested rules answer only where those do unasked. */
  readonly otherAnswers: "unasked" | "on request" | "never";
  /** What every answer contains. */
  readonly given?: Formula;
  readonly mayBeTidied: boolean;
  /** A separator is picked if it has at most so many operators more than the general pick. */
  readonly separatorLead?: number;
  /** With too little work its search finds nothing like the answer, and not just a rougher one. */
  readonly isAllOrNothing?: true;
  /** The data and the options that it is asked with. */
  prepared?(dataset: Dataset, options: LearnOptions): [Dataset, LearnOptions];
  /** The candidate with the cost and the size that it is charged. */
  charged?(candidate: Candidate, traces: readonly Trace[]): Candidate;
  /** What the entry of an answer says beside the usual figures. */
  figuresOf?(formula: Formula, dataset: Dataset): Partial<Entry>;
}

const ANY_FORMULA: QuestionKind = { otherAnswers: "unasked", mayBeTidied: true };

/** Its form decides when it fires, and it pays for being late. The other kinds of answer need the whole trace. */
const WARNING: QuestionKind = {
  flag: "--early",
  otherAnswers: "never",
  mayBeTidied: false,
  prepared: withoutForesight,
  charged: (candidate, traces) => ({
    ...candidate,
    metrics: { ...candidate.metrics, cost: costOfWarning(candidate.formula, traces) },
  }),
  figuresOf: (formula, dataset) => ({ early: leadOf(formula, dataset) }),
};

/** What the user wrote stays as it is, and has no price. */
function fillingOf(given: Formula): QuestionKind {
  const fixed = sizeOf(given);
  return {
    flag: "--template",
    otherAnswers: "on request",
    given,
    mayBeTidied: false,
    separatorLead: TEMPLATES.separatorLead,
    isAllOrNothing: true,
    charged(candidate) {
      const added = (part: keyof Size): number => Math.max(0, candidate[part] - fixed[part]);
      return { ...candidate, operators: added("operators"), quantifiers: added("quantifiers") };
    },
  };
}

export function kindOf({ early, template }: LearnOptions, vocabulary: Vocabulary): QuestionKind {
  if (early) return WARNING;
  return template === undefined ? ANY_FORMULA : fillingOf(blankOf(template, vocabulary));
}
