import { extremes } from "../../logic/extremes.ts";
import type { Binder, Signal, Threshold } from "../../logic/formula.ts";
import { comparison } from "../../logic/term.ts";
import type { Trace } from "../../logic/trace.ts";
import { valuesByTuple } from "../../task/numbers.ts";

/** The tightest thresholds on one signal or fluent that the traces meet: throughout, at some moment, and at their end. */
export type SignalRange = Readonly<Record<"always" | "sometime" | "finally", readonly Threshold[]>>;

function roundedDown(value: number, step: number): number {
  const nearby = [0, 1].map((less) => Number(((Math.round(value / step) - less) * step).toPrecision(15)));
  return nearby.find((candidate) => candidate <= value) ?? value;
}

/**
 * They hold of every object, wherever it has a value. Thresholds are rounded outwards, to about a hundredth of the
 * number's range. So many traces may miss each.
 */
export function boundsOf(
  number: Signal,
  binders: readonly Binder[],
  traces: readonly Trace[],
  exceptions: number,
): SignalRange {
  const rows = traces.map((trace) => valuesByTuple(number, trace, binders));
  const ranges = rows.map((own) => own.map(extremes));
  const trimmed = <Row>(all: readonly Row[][], atLeast: (row: Row) => number, atMost = atLeast): [number, number] => {
    const lows = Float64Array.from(all, (own) => extremes(own.map(atLeast))[0]).sort();
    const highs = Float64Array.from(all, (own) => extremes(own.map(atMost))[1]).sort();
    return [lows[exceptions], highs[highs.length - 1 - exceptions]];
  };
  const [lowOf, highOf] = [0, 1].map((end) => (range: readonly number[]) => range[end]);
  const [lowest, highest] = trimmed(ranges, lowOf, highOf);
  const step = 10 ** Math.floor(Math.log10(highest - lowest) - 2) || 1;
  const both = (atLeast: number, atMost: number): Threshold[] =>
    [
      comparison(number, ">=", roundedDown(atLeast, step)) as Threshold,
      comparison(number, "<=", 0 - roundedDown(-atMost, step)) as Threshold,
    ].filter(({ value }) => Number.isFinite(value));
  return {
    always: both(lowest, highest),
    sometime: both(...trimmed(ranges, highOf, lowOf)),
    finally: both(...trimmed(rows, (values) => values[values.length - 1])),
  };
}
