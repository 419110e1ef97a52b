// A number of a clause, turned so that larger values set the warning off.
import { cached } from "../../cached.ts";
import { type TimeWindow, unary } from "../../logic/formula.ts";
import { unarySeries } from "../../logic/series.ts";
import { spansWhere } from "../../logic/spans.ts";
import { inComparison } from "../../logic/structure.ts";
import { comparison } from "../../logic/term.ts";
import { type Size, sizeOf } from "../../search/price.ts";
import { type Case, type Condition, type Quantity, remembered } from "./scope.ts";

interface Past {
  readonly operator: "O" | "H";
  readonly window?: TimeWindow;
}

export interface Axis {
  readonly quantity: Quantity;
  /** 1 for "above", -1 for "below". */
  readonly sign: number;
  /** The operator that the comparison stands under, if any. */
  readonly past?: Past;
  readonly size: Required<Size>;
  /** The comparison holds where these, times the sign, are above its threshold. */
  valuesIn(each: Case): Float64Array;
}

const known = new WeakMap<Quantity, Map<string, Axis>>();

export function axisOf(quantity: Quantity, sign: number, past?: Past): Axis {
  const make = (): Axis => {
    const compared = inComparison(quantity.term);
    const own = sizeOf(past ? unary(past.operator, compared, past.window) : compared);
    const size = { ...own, numbers: own.numbers + quantity.surcharge };
    return { quantity, sign, past, size, valuesIn: past ? extremes(quantity, sign, past) : quantity.valuesIn };
  };
  const axes = cached(known, quantity, () => new Map());
  return cached(axes, `${sign} ${past?.operator} ${past?.window}`, make);
}

function extremes(quantity: Quantity, sign: number, { operator, window }: Past): Axis["valuesIn"] {
  return remembered((each) => {
    const values = quantity.valuesIn(each).slice();
    // A value that does not exist satisfies no comparison.
    for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) values[i] = -sign * Infinity;
    unarySeries(sign > 0 === (operator === "O") ? "O" : "H", values, each.trace, window);
    return values;
  });
}

export function boundOf(axis: Axis, threshold: number): Condition & { readonly axis: Axis } {
  const { quantity, sign, past } = axis;
  const compared = comparison(quantity.term, sign > 0 ? ">" : "<", sign * threshold + 0);
  const formula = past ? unary(past.operator, compared, past.window) : compared;
  const spansIn = remembered((each) => {
    const values = axis.valuesIn(each);
    return spansWhere(values.length, (i) => sign * values[i] > threshold);
  });
  return { formula, size: axis.size, spansIn, axis };
}
