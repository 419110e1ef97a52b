// How far a formula looks from the state in which it is asked.
import { type Formula, type Term, type TimeWindow, UNBOUNDED } from "./formula.ts";
import { PROPERTIES } from "./operators.ts";
import { childrenOf, operandsOfTerm } from "./structure.ts";
import { windowOfLag } from "./windows.ts";

export type FormulaOrTerm = Formula | Term;

export interface Reach {
  readonly direction: "ahead" | "behind";
  /** One state, a window with an end, or all states that way. */
  readonly extent: "step" | TimeWindow | "all";
}

const extentOf = (window?: TimeWindow): Reach["extent"] => (window && window[1] < UNBOUNDED ? window : "all");

/** Of the node's own operator. Nothing if that stays in the state. */
export function reachOfNode(node: FormulaOrTerm): Reach | undefined {
  if (node.kind === "delta") return { direction: "behind", extent: node.lag ? windowOfLag(node.lag) : "step" };
  if (node.kind === "aggregate" || (node.kind === "tally" && !node.over)) {
    return { direction: "ahead", extent: extentOf(node.window) };
  }
  if (node.kind !== "unary" && node.kind !== "binary") return undefined;
  const { looks, oneStep } = PROPERTIES[node.operator];
  return looks && { direction: looks, extent: oneStep ? "step" : extentOf(node.window) };
}

export function innerNodesOf(node: FormulaOrTerm): readonly FormulaOrTerm[] {
  switch (node.kind) {
    case "comparison":
      return [node.left, node.right];
    case "tally":
      return node.given ? [node.formula, node.given] : [node.formula];
    case "holds":
      return [node.formula];
    case "number":
    case "signal":
    case "arithmetic":
    case "call":
    case "aggregate":
    case "delta":
      return operandsOfTerm(node);
    default:
      return childrenOf(node);
  }
}

export function someNode(node: FormulaOrTerm, test: (node: FormulaOrTerm) => boolean): boolean {
  return test(node) || innerNodesOf(node).some((inner) => someNode(inner, test));
}

/** Whether the node's value in a state depends on the states within some distance alone. */
export function isLocal(node: FormulaOrTerm): boolean {
  return !someNode(node, (each) => reachOfNode(each)?.extent === "all");
}

/** Whether its value in a state may depend on later ones. An action is known only in the state that it leads to. */
export function looksAhead(node: FormulaOrTerm, isOfEarlierState = false): boolean {
  if (node.kind === "atom") return node.source === "action" && !isOfEarlierState;
  const isEarlier = isOfEarlierState || (node.kind === "unary" && node.operator === "Y");
  return reachOfNode(node)?.direction === "ahead" || innerNodesOf(node).some((inner) => looksAhead(inner, isEarlier));
}
