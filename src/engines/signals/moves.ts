// The small changes by which the search goes from one formula to the next.
import { tidyNumber } from "../../learn/round-numbers.ts";
import { binary, type Formula, type TimeWindow, type Unary } from "../../logic/formula.ts";
import { subformulas } from "../../logic/structure.ts";
import { strides } from "./bits.ts";
import { clausesIn, DIRECTIONS, isJunction, literal, outerNodes, replaced, type Source } from "./shapes.ts";
import type { Space } from "./space.ts";

export interface Move {
  readonly formula: Formula;
  /** The part that is new. */
  readonly changed?: Formula;
}

const JOINS = ["&", "|"] as const;

function swap(formula: Formula, node: Formula, changed: Formula): Move {
  return { formula: replaced(formula, node, changed), changed };
}

/** The formula with a blank joined to it, in each place among `nodes` that means something different. */
function joinedWith(formula: Formula, nodes: readonly Formula[], blank: () => Formula): Required<Move>[] {
  return nodes.flatMap((node) =>
    JOINS.flatMap((operator) => {
      const isCovered = nodes.some(
        (other) => isJunction(other) && other.operator === operator && (other.left === node || other.right === node),
      );
      const changed = blank();
      return isCovered ? [] : { formula: replaced(formula, node, binary(operator, node, changed)), changed };
    }),
  );
}

/** Places for one more clause, each held by a constant. */
export function vacancies(formula: Formula): Required<Move>[] {
  return joinedWith(formula, outerNodes(formula), () => ({ kind: "constant", value: true }));
}

/** One more comparison under a temporal operator, as from `F (x > a)` to `F (x > a & y < b)`. */
export function innerGrowths(formula: Formula, sources: readonly Source[]): Move[] {
  const operands = clausesIn(formula)
    .flatMap((clause) => subformulas(clause))
    .flatMap((node): [Formula, "&" | "|"][] => {
      if (node.kind === "binary" && node.operator === "U")
        return JOINS.flatMap((join): [Formula, "&" | "|"][] => [
          [node.left, join],
          [node.right, join],
        ]);
      if (node.kind !== "unary" || node.operator === "!") return [];
      return [[node.operand, node.operator === "F" ? "&" : "|"]];
    });
  return operands.flatMap(([operand, join]) =>
    sources.flatMap((source) =>
      DIRECTIONS.map((direction) => {
        const changed = literal(source, direction, 0);
        return { formula: replaced(formula, operand, binary(join, operand, changed)), changed };
      }),
    ),
  );
}

/** Without one operand, or without one temporal operator. */
export function shrinkings(formula: Formula): Move[] {
  return subformulas(formula).flatMap((node) => {
    if (isJunction(node)) return [node.left, node.right].map((kept) => swap(formula, node, kept));
    return node.kind === "unary" && node.operator !== "!" ? [swap(formula, node, node.operand)] : [];
  });
}

export function temporalNodes(formula: Formula): Unary[] {
  return subformulas(formula).filter((node): node is Unary => node.kind === "unary" && node.operator !== "!");
}

/** With one bound of the node's window moved to a round time nearby or far off, or the whole window shifted. */
export function retimings(formula: Formula, node: Unary, space: Space): Move[] {
  const { tick, horizon } = space.scale;
  const end = Math.round(horizon / tick);
  const [from, to] = (node.window ?? [0, horizon]).map((bound) => Math.round(bound / tick));
  const near = (bound: number): number[] =>
    strides(space.scale).flatMap((stride) => [
      Math.ceil(bound / stride - 1) * stride,
      Math.floor(bound / stride + 1) * stride,
    ]);
  const windows = [
    ...[0, ...near(from)].map((bound) => [bound, to]),
    ...[end, ...near(to)].map((bound) => [from, bound]),
    ...(from > 0
      ? near(from)
          .slice(0, 6)
          .map((bound) => [bound, bound + to - from])
      : []),
    [0, end],
  ].filter(([a, b]) => a >= 0 && a <= b && b <= end && (a !== from || b !== to));
  return [...new Map(windows.map((window) => [String(window), window])).values()].map(([a, b]) => {
    const window: TimeWindow = [tidyNumber(a * tick), tidyNumber(b * tick)];
    return swap(formula, node, space.temporal(node.operator as "F" | "G", node.operand, window));
  });
}
