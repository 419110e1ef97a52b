import { isObject } from "../data/json.ts";
import { refuseOtherUnit } from "../data/signals/conform.ts";
import { timingOf } from "../data/signals/times.ts";
import { InputError, type Place } from "../errors.ts";
import type { Dataset, Timing } from "../logic/dataset.ts";
import type { TimeWindow } from "../logic/formula.ts";
import { inComparison } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { definitionsIn } from "../syntax/definition.ts";
import { parseFormula, parseTerm } from "../syntax/parse.ts";
import { withPredicatesOf } from "./model-predicates.ts";
import type { HasData, Result } from "./result.ts";
import { windowsIn } from "./windows-in.ts";

/** What will be evaluated of a model: its picks, those and its scorecard's terms, or all its formulas. */
export type Uses = "picks" | "picks and terms" | "all";

/** A window that opens this many times later than any trace ends is in another unit. */
const FAR_BEYOND = 20;

/** The windows and lags of the formulas, terms and predicates in a saved result or comparison. */
export function windowsOf(model: HasData, uses: Uses): TimeWindow[] {
  const passedOver = ["data", "checkpoint", "fingerprint", "scorecard", ...(uses === "all" ? [] : ["front", "top"])];
  const formulas = new Set<string>();
  const pending: [value: unknown, holdsLabels: boolean][] = [[model, false]];
  for (const [value, holdsLabels] of pending) {
    if (!isObject(value) && !Array.isArray(value)) continue;
    for (const [key, part] of Object.entries(value)) {
      if (key === "formula" && typeof part === "string") formulas.add(part);
      else if (holdsLabels || !passedOver.includes(key)) pending.push([part, key === "classes" && !holdsLabels]);
    }
  }
  const terms = (uses === "picks and terms" && (model as Partial<Result>).scorecard?.terms) || [];
  const place = { file: "the model" };
  return [
    ...[...formulas].flatMap((text) => (text.includes("[") ? parseFormula(text, undefined, place) : [])),
    ...definitionsIn(model.data.predicates).map(({ body }) => body),
    ...terms.map(({ term }) => inComparison(parseTerm(term, undefined, place))),
  ].flatMap(windowsIn);
}

/** For a model that does not say what its unit is: a window may still show that these times are in another. */
function refuseMisfitWindows(windows: readonly TimeWindow[], own: Timing, place: Place): void {
  const misfit = windows.find(
    ([from, to]) =>
      (own.column === undefined && [from, to].some((bound) => Number.isFinite(bound) && bound % 1 !== 0)) ||
      (to > 0 && to < own.period) ||
      from > FAR_BEYOND * own.duration,
  );
  if (!misfit || own.period === 0) return;
  const steps = own.column === undefined ? "traces without a time column" : `steps that take ${own.period}`;
  const remedy = "give the factor from these times, or steps, to the model's with --time-scale";
  throw new InputError(`the model's window [${misfit}] does not fit ${steps}; ${remedy}`, place);
}

/** The traces in the unit of the model's windows. Times in another unit are refused, unless they were scaled. */
export function withTimingOf(model: HasData, dataset: Dataset, uses: Uses): Dataset {
  const { reading, origin } = dataset;
  const known = model.data.reading?.timing;
  if (!reading || (origin && "timeScale" in origin.options)) return dataset;
  const windows = windowsOf(model, uses);
  if (windows.length === 0) return dataset;
  if (known && known.column === undefined) {
    const inSteps = (trace: Trace): Trace => (trace.times ? { ...trace, times: undefined } : trace);
    const train = dataset.train.map(inSteps);
    const test = dataset.test?.map(inSteps);
    return withPredicatesOf(
      model.data,
      { ...dataset, train, test, reading: { ...reading, timing: timingOf(train) } },
      true,
    );
  }
  for (const part of [dataset.train, dataset.test ?? []]) {
    const own = timingOf(part, reading.timing.column ?? (part[0]?.times && "time"));
    if (known) refuseOtherUnit(known, own, { file: origin?.path });
    else refuseMisfitWindows(windows, own, { file: origin?.path });
  }
  return dataset;
}
