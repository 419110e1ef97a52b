import { InputError } from "../errors.ts";
import { type FormulaOrTerm, innerNodesOf, reachOfNode, someNode } from "../logic/reach.ts";
import { printTerm } from "../syntax/print.ts";

function looksToTheEnd(node: FormulaOrTerm): boolean {
  const reach = reachOfNode(node);
  return reach?.direction === "ahead" && reach.extent === "all";
}

/** A count that is compared with a number is decided on passing it, so its open cases are few. */
function boundedCountIn(node: FormulaOrTerm): FormulaOrTerm | undefined {
  if (node.kind !== "comparison") return undefined;
  const [count, bound] = node.left.kind === "number" ? [node.right, node.left] : [node.left, node.right];
  const isCount = count.kind === "tally" && count.operator === "count" && !someNode(count.formula, looksToTheEnd);
  return isCount && bound.kind === "number" ? count : undefined;
}

/** Refuses a term over all later states that is asked anew in every state: each asking would have to be kept. */
export function refuseGrowth(node: FormulaOrTerm, isAskedForEver = false, allowed?: FormulaOrTerm): void {
  if (
    isAskedForEver &&
    node !== allowed &&
    (node.kind === "aggregate" || node.kind === "tally") &&
    looksToTheEnd(node)
  ) {
    const cause = `${printTerm(node)} is asked in every state and looks to the end of the trace, so memory would grow`;
    throw new InputError(`${cause}; give it a window, as in ${node.operator}[0,50](...)`);
  }
  for (const inner of innerNodesOf(node)) {
    refuseGrowth(inner, isAskedForEver || reachOfNode(node)?.extent === "all", boundedCountIn(node));
  }
}
