// Whether `classify` should use the formulas or the scorecard.
import { LEARN } from "../tuning.ts";
import { balancedAccuracyOf, standardErrorOf, type Trial } from "./statistics.ts";

/** Three sets of answers for the same traces. */
export interface Contest {
  /** By the formulas that were learned from all traces, these included. */
  readonly fitted: readonly Trial[];
  readonly formulas: readonly Trial[];
  readonly scorecard: readonly Trial[];
  /** The formulas are just one, which is far easier to read than a scorecard. */
  readonly isSingle: boolean;
}

/**
 * A single formula wins when it is about as good. But formulas that do much better on their own traces than on held-out
 * ones change with the traces, and such formulas fail on larger problems: that gap counts against them once more.
 * A vote of several formulas is no easier to read than a scorecard, so it has to lead by a standard error.
 */
export function prefersScorecard({ fitted, formulas, scorecard, isSingle }: Contest): boolean {
  const heldOut = balancedAccuracyOf(formulas);
  const merit = heldOut - Math.max(0, balancedAccuracyOf(fitted) - heldOut);
  const standardError = standardErrorOf(heldOut, formulas.length);
  return balancedAccuracyOf(scorecard) > merit + (isSingle ? LEARN.asGood : -standardError);
}

/**
 * The trials of choosing between the two. The better of two lucky figures would promise too much, so each fold is
 * answered by the classifier that the other folds choose.
 */
export function trialsOfChoice(contest: Contest): Trial[] {
  const folds = [...new Set(contest.formulas.map(({ fold }) => fold))];
  return folds.flatMap((fold) => {
    const [fitted, formulas, scorecard] = [contest.fitted, contest.formulas, contest.scorecard].map((trials) =>
      trials.filter((trial) => trial.fold !== fold || folds.length === 1),
    );
    const chosen = prefersScorecard({ ...contest, fitted, formulas, scorecard }) ? "scorecard" : "formulas";
    return contest[chosen].filter((trial) => trial.fold === fold);
  });
}
