// All that is learned from the pool of terms. The pool is made without the labels, so the folds can share it.
import { sum } from "../arithmetic.ts";
import { arithmetic, numeral } from "../logic/term.ts";
import { bestComparisons, cutFormula } from "../measures/comparisons.ts";
import type { TermPool } from "../measures/pool.ts";
import { termsOfTask } from "../measures/task-terms.ts";
import type { Unit, UnitResult } from "../search/unit.ts";
import { printFormula, printTerm } from "../syntax/print.ts";
import type { Task } from "../task/task.ts";
import { tidyNumber } from "../thresholds/round-numbers.ts";
import { SCORECARD } from "../tuning.ts";
import { type Card, decide } from "./card.ts";
import { scorecardFitter } from "./fit.ts";
import type { PrintedCard, ScorecardDetails, ScorecardUnit } from "./unit-shape.ts";

const WORK_A_VALUE = 0.1;

function printed({ rows, base }: Card, pool: TermPool): PrintedCard {
  const terms = rows.map(({ index, scale, points, usual }) => {
    const term = scale === 1 ? pool[index].term() : arithmetic("*", numeral(scale), pool[index].term());
    return { term: printTerm(term), points, usual: tidyNumber(scale * usual) };
  });
  return { terms, base };
}

/** One label against the others, which weigh as much in all unless the user's scores say otherwise. */
function scoresFor({ labels, weights, scored }: ScorecardUnit, rows: readonly number[], label: number): number[] {
  const totalOf = (isOwn: boolean): number =>
    sum(rows.filter((row) => (labels[row] === label) === isOwn).map((row) => weights[row]));
  const [own, others] = scored ? [1, 1] : [totalOf(true), totalOf(false)];
  return labels.map((each, row) => (each === label ? weights[row] / own : -weights[row] / others));
}

export default function run(task: Task, given: Unit): UnitResult {
  const unit = given as ScorecardUnit;
  const { labels, weights, folds, turns, questions, maxTerms } = unit;
  const pool = termsOfTask(task, unit);
  // The shares of a short trace are noisy. Signals are summed up over windows that all traces have.
  const reliabilities = task.examples.map(({ trace }) => (trace.signals ? 1 : trace.length));
  const trust = weights.map((weight, row) => weight * reliabilities[row]);
  const noise = task.vocabulary.kind === "plans" ? SCORECARD.planNoise : 1;
  const all = [...labels.keys()];
  const trainingRows = [all, ...Array.from({ length: turns }, (_, fold) => all.filter((row) => folds[row] !== fold))];
  const cards =
    maxTerms > 0 && pool.length > 0
      ? trainingRows.map(scorecardFitter(pool, labels, { maxTerms, weights: trust, noise }))
      : [];
  const details: ScorecardDetails = {
    card: cards[0] && printed(cards[0], pool),
    heldOut: folds.map((fold, row) => (cards[fold + 1] ? decide(cards[fold + 1], pool, row) : -1)),
    comparisons: trainingRows.map((rows) =>
      Array.from({ length: questions }, (_, label) =>
        bestComparisons(pool, rows, scoresFor(unit, rows, label), reliabilities, unit.keepPositives)
          // A fold needs only the one that may be picked.
          .slice(0, rows === all ? undefined : 1)
          .map((cut) => printFormula(cutFormula(pool, cut))),
      ),
    ),
  };
  return {
    finds: [],
    stop: "exhausted",
    work: WORK_A_VALUE * pool.length * labels.length * trainingRows.length,
    details,
  };
}
