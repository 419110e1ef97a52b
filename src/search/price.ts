// The price of size behind `--select general`, in mistakes on average traces. The pick goes by it, and so do the
// searches that weigh a formula's size against its mistakes.

import { type Formula, type Term, UNBOUNDED } from "../logic/formula.ts";
import { childrenOf, operatorCount, quantifierCount, subformulas, termsOf } from "../logic/structure.ts";
import { PRICE } from "../tuning.ts";

export interface Size {
  readonly operators: number;
  readonly quantifiers?: number;
  /** Thresholds, numbers in terms and bounds of windows: each was fitted to the traces. */
  readonly numbers?: number;
}

function numbersIn(node: Formula | Term): number {
  if (node.kind === "threshold" || node.kind === "number" || (node.kind === "delta" && node.lag)) return 1;
  if (!("window" in node) || !node.window) return 0;
  return Math.sign(node.window[0]) + (node.window[1] < UNBOUNDED ? 1 : 0);
}

export function sizeOf(formula: Formula): Required<Size> {
  return {
    operators: operatorCount(formula),
    quantifiers: quantifierCount(formula),
    numbers: subformulas(formula)
      .flatMap((node) => [node, ...termsOf(node)])
      .reduce((count, node) => count + numbersIn(node), 0),
  };
}

/** Whether some action counts only at the start, or up to some first event, as in `do:board U do:sail`. */
function hangsOnFirstActions(formula: Formula): boolean {
  if (formula.kind === "atom") return formula.source === "action";
  const spansTrace =
    formula.kind === "comparison" || (formula.kind === "unary" && ["F", "G"].includes(formula.operator));
  return !spansTrace && childrenOf(formula).some(hangsOnFirstActions);
}

/**
 * How plans begin seldom carries over to larger problems. So a formula about that, unless it makes no mistake, pays twice
 * for each operator after its first.
 */
export function chargedSize(formula: Formula, cost: number, size: Size = sizeOf(formula)): Size {
  const further = cost > 0 && hangsOnFirstActions(formula) ? Math.max(0, size.operators - 1) : 0;
  return { operators: size.operators + further, quantifiers: size.quantifiers, numbers: size.numbers };
}

export function priceOfSize(traces: number, { operators, quantifiers = 0, numbers = 0 }: Size): number {
  const price = PRICE.operator * operators + PRICE.quantifier * quantifiers + PRICE.number * numbers;
  return Math.max(1, traces / PRICE.fewTraces) ** PRICE.growth * price;
}
