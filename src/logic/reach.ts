// How far a formula looks from the state in which it is asked.
import { type Formula, type Term, type TimeWindow, UNBOUNDED } from "./formula.ts";
import { PROPERTIES } from "./operators.ts";
import { childrenOf, operandsOfTerm } from "./structure.ts";
import { windowOfLag } from "./windows.ts";

export type Part = Formula | Term;

export interface Reach {
  readonly direction: "ahead" | "behind";
  /** One state, a window with an end, or all states that way. */
  readonly extent: "step" | TimeWindow | "all";
}

const extentOf = (window?: TimeWindow): Reach["extent"] => (window && window[1] < UNBOUNDED ? window : "all");

/** Of the part's own operator. Nothing if that stays in the state. */
export function reachOfPart(part: Part): Reach | undefined {
  if (part.kind === "delta") return { direction: "behind", extent: part.lag ? windowOfLag(part.lag) : "step" };
  if (part.kind === "aggregate" || (part.kind === "tally" && !part.over)) {
    return { direction: "ahead", extent: extentOf(part.window) };
  }
  if (part.kind !== "unary" && part.kind !== "binary") return undefined;
  const { looks, oneStep } = PROPERTIES[part.operator];
  return looks && { direction: looks, extent: oneStep ? "step" : extentOf(part.window) };
}

export function partsIn(part: Part): readonly Part[] {
  switch (part.kind) {
    case "comparison":
      return [part.left, part.right];
    case "tally":
      return part.given ? [part.formula, part.given] : [part.formula];
    case "holds":
      return [part.formula];
    case "number":
    case "signal":
    case "arithmetic":
    case "call":
    case "aggregate":
    case "delta":
      return operandsOfTerm(part);
    default:
      return childrenOf(part);
  }
}

export function somePart(part: Part, test: (part: Part) => boolean): boolean {
  return test(part) || partsIn(part).some((inner) => somePart(inner, test));
}

/** Whether the part's value in a state depends on the states within some distance alone. */
export function isLocal(part: Part): boolean {
  return !somePart(part, (each) => reachOfPart(each)?.extent === "all");
}

/** Whether its value in a state may depend on later ones. An action is known only in the state that it leads to. */
export function looksAhead(part: Part, isOfEarlierState = false): boolean {
  if (part.kind === "atom") return part.source === "action" && !isOfEarlierState;
  const isEarlier = isOfEarlierState || (part.kind === "unary" && part.operator === "Y");
  return reachOfPart(part)?.direction === "ahead" || partsIn(part).some((inner) => looksAhead(inner, isEarlier));
}
