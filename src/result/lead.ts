import { median } from "../arithmetic.ts";
import type { Dataset } from "../logic/dataset.ts";
import type { Formula } from "../logic/formula.ts";
import { isScored } from "../logic/scoring.ts";
import type { Trace } from "../logic/trace.ts";
import { timeAt } from "../logic/windows.ts";
import { firingSteps } from "../task/warning.ts";
import { tidyNumber } from "../thresholds/round-numbers.ts";
import type { Entry, Warned } from "./result.ts";

function tidyMedian(values: readonly number[]): number | null {
  return values.length === 0 ? null : tidyNumber(median(values));
}

function warnedOn(warning: Formula, all: readonly Trace[]): Warned {
  const traces = all.filter(({ score }) => score);
  const fired = firingSteps(warning, traces).flatMap((step, i) => {
    const trace = traces[i];
    return step === undefined
      ? []
      : { trace, step, positive: (trace.score as number) > 0, lead: trace.length - 1 - step };
  });
  const flagged = fired.filter(({ positive }) => positive);
  const positives = traces.filter(({ score = 0 }) => score > 0).length;
  const times = flagged.map(({ trace, step }) => timeAt(trace, trace.length - 1) - timeAt(trace, step));
  return {
    positives,
    flagged: flagged.length,
    negatives: traces.length - positives,
    falseAlarms: fired.length - flagged.length,
    medianLead: tidyMedian(flagged.map(({ lead }) => lead)),
    ...(traces.some((trace) => trace.times) && { medianLeadTime: tidyMedian(times) }),
    firings: fired.map(({ trace, ...rest }) => ({ name: trace.name, ...rest })),
  };
}

/** How early, and how wrongly, a warning fires. */
export function leadOf(warning: Formula, { train, test }: Dataset): NonNullable<Entry["early"]> {
  return {
    train: warnedOn(warning, train),
    ...(test && isScored(test) && { test: warnedOn(warning, test) }),
  };
}

/** Only the pick lists its traces. */
export function withoutFirings(entry: Entry): Entry {
  if (!entry.early) return entry;
  const { train, test } = entry.early;
  const counts = ({ firings: _firings, ...rest }: Warned): Warned => rest;
  return { ...entry, early: { train: counts(train), ...(test && { test: counts(test) }) } };
}
