// Shares, means and extremes mean the same at any sampling rate. Changes and counts of states do not.
import { timingOf } from "../data/signals/times.ts";
import { InputError } from "../errors.ts";
import type { Dataset } from "../logic/dataset.ts";
import type { Formula, Term } from "../logic/formula.ts";
import { partsOf } from "../logic/parts.ts";
import { subformulas, termsOf } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { earlierPositions, missOfLag } from "../logic/windows.ts";
import { printTerm } from "../syntax/print.ts";
import type { DataSummary } from "./result.ts";

/** Steps that differ by this factor are another rate, and not the jitter of the same one. */
const OTHER_RATE = 1.5;
/** A change over a time that differs by more than this share no longer fits the numbers that were learned. */
const OTHER_LAG = 0.075;

function goesBySteps(term: Term): boolean {
  return term.kind === "delta"
    ? term.lag === undefined
    : term.kind === "tally" && term.operator === "count" && !term.over;
}

/** Whether most states that are late enough have none `lag` before them, even allowing for jitter. */
function missesStates(lag: number, traces: readonly Trace[]): boolean {
  let balance = 0;
  for (const trace of traces) {
    const { times, length } = trace;
    if (!times) continue;
    const earlier = earlierPositions(trace, lag, length);
    const misses = (i: number): boolean => earlier[i] < 0 || missOfLag(trace, earlier[i], i, lag) > OTHER_LAG * lag;
    for (let i = 0; i < length; i++) if (times[i] - times[0] > lag) balance += misses(i) ? 1 : -1;
  }
  return balance > 0;
}

/** Refuses traces whose steps would give a term of these formulas another meaning than it was learned with. */
export function refuseOtherRate({ reading }: DataSummary, formulas: readonly Formula[], dataset: Dataset): void {
  const known = reading?.timing;
  if (known?.column === undefined || known.period === 0) return;
  const terms = formulas.flatMap((formula) => subformulas(formula).flatMap(termsOf));
  for (const [, traces] of partsOf(dataset)) {
    const { period } = timingOf(traces);
    if (period === 0 || !traces.some(({ times }) => times)) continue;
    const isOtherRate = Math.abs(Math.log(period / known.period)) >= Math.log(OTHER_RATE);
    const misfit = terms.find((term) =>
      term.kind === "delta" && term.lag !== undefined
        ? missesStates(term.lag, traces)
        : isOtherRate && goesBySteps(term),
    );
    if (!misfit) continue;
    const cause = `the model's ${printTerm(misfit)} was learned on steps of ${known.period}, and does not fit these of about ${period}`;
    const remedy =
      "resample the traces, give --time-scale if only the unit differs, or try the other classifier with --using";
    throw new InputError(`${cause}; ${remedy}`, { file: dataset.origin?.path });
  }
}
