// The small changes by which the search goes from one formula to the next.

import {
  type Binder,
  binary,
  type Formula,
  type TimeWindow,
  TRUE,
  type Unary,
  withBinders,
} from "../../logic/formula.ts";
import { childrenOf, isJunction, subformulas } from "../../logic/structure.ts";
import { DIRECTIONS, type Direction } from "../../logic/threshold.ts";
import { tidyNumber } from "../../thresholds/round-numbers.ts";
import { STL } from "../../tuning.ts";
import type { Setup } from "./setup.ts";
import {
  isTemporal,
  literal,
  negated,
  opened,
  otherwiseIfMissing,
  outerNodes,
  replaced,
  type Source,
} from "./shapes.ts";
import { usesAll } from "./sources.ts";

export interface Move {
  readonly formula: Formula;
  /** The part that is new. */
  readonly changed?: Formula;
}

const JOINS = ["&", "|"] as const;
type Join = (typeof JOINS)[number];

export function swap(formula: Formula, node: Formula, changed: Formula): Move {
  return { formula: replaced(formula, node, changed), changed };
}

function joined(formula: Formula, node: Formula, operator: Join, changed: Formula): Required<Move> {
  return { formula: replaced(formula, node, binary(operator, node, changed)), changed };
}

/** Places for one more clause, each held by a constant, that all mean something different. */
export function vacancies(formula: Formula): Required<Move>[] {
  const nodes = outerNodes(formula);
  return nodes.flatMap((node) =>
    JOINS.flatMap((operator) => {
      const isCovered = nodes.some(
        (other) => isJunction(other) && other.operator === operator && (other.left === node || other.right === node),
      );
      return isCovered ? [] : joined(formula, node, operator, { ...TRUE });
    }),
  );
}

/** An operand that can take one more part, and the variables that are bound there. */
interface Place {
  readonly operand: Formula;
  readonly join: Join;
  readonly binders: readonly Binder[];
}

function placesIn(node: Formula, binders: readonly Binder[] = []): Place[] {
  const either = (operands: readonly Formula[], inner = binders): Place[] =>
    JOINS.flatMap((join) => operands.map((operand) => ({ operand, join, binders: inner })));
  if (node.kind === "quantified") {
    const { body, binders: inner } = opened(node);
    return [...either([body], inner), ...placesIn(body, inner)];
  }
  const own: Place[] = isTemporal(node)
    ? [{ operand: node.operand, join: node.operator === "F" ? "&" : "|", binders }]
    : [];
  const untils = node.kind === "binary" && node.operator === "U" ? either([node.left, node.right]) : [];
  return [...own, ...untils, ...childrenOf(node).flatMap((child) => placesIn(child, binders))];
}

/** One more comparison under a temporal operator, as from `F (x > a)` to `F (x > a & y < b)` or `F (x > a & G (y < b))`. */
export function innerGrowths(
  formula: Formula,
  sourcesOver: (binders: readonly Binder[]) => readonly Source[],
  setup: Setup,
): Move[] {
  return placesIn(formula).flatMap(({ operand, join, binders }) =>
    sourcesOver(binders).flatMap((source, rank) =>
      DIRECTIONS.flatMap((direction) => {
        // Under `|` the part is the negation of a condition, so it holds where its value is missing.
        const plain = (): Formula =>
          join === "&" ? literal(source, direction, 0) : negated(literal(source, -direction as Direction, 0));
        const timed = rank < STL.nestedSources ? (["F", "G"] as const) : [];
        const parts = [plain(), ...timed.map((operator) => setup.temporal(operator, plain()))];
        return parts.map((part) => joined(formula, operand, join, part));
      }),
    ),
  );
}

/** `F forall x. f` and `G exists x. f`, which the table lacks. */
export function allAtOnce(binders: readonly Binder[], sources: readonly Source[], setup: Setup): Move[] {
  const own = sources.filter((source) => usesAll(source, binders)).slice(0, STL.inner.sources);
  return own.flatMap((source) =>
    DIRECTIONS.flatMap((direction) => {
      const sometime = (): Formula =>
        setup.temporal("F", withBinders("forall", binders, literal(source, direction, 0)));
      return [{ formula: sometime() }, { formula: negated(sometime()) }];
    }),
  );
}

/** A quantifier and a temporal operator in the other order, or the other verdict where a value is missing. */
export function recastings(formula: Formula): Move[] {
  return subformulas(formula).flatMap((node) => {
    if (node.kind === "threshold") return node.args ? swap(formula, node, otherwiseIfMissing(node)) : [];
    const inner = isTemporal(node) ? node.operand : node;
    if (inner.kind !== "quantified") return [];
    const { binders, body } = opened(inner);
    if (isTemporal(node))
      return swap(formula, node, withBinders(inner.quantifier, binders, { ...node, operand: body }));
    const isOutermost = outerNodes(formula).includes(node);
    if (!isOutermost || !isTemporal(body) || (body.operator === "F") === (inner.quantifier === "exists")) return [];
    return swap(formula, node, { ...body, operand: withBinders(inner.quantifier, binders, body.operand) });
  });
}

/** Without one operand, or without one temporal operator. */
export function shrinkings(formula: Formula): Move[] {
  return subformulas(formula).flatMap((node) => {
    if (isJunction(node)) return [node.left, node.right].map((kept) => swap(formula, node, kept));
    return isTemporal(node) ? [swap(formula, node, node.operand)] : [];
  });
}

/**
 * Rays of ever larger changes to the node's window, by round steps: each bound moved either way, and the whole window
 * shifted. One more ray drops the window.
 */
export function retimings(formula: Formula, node: Unary, setup: Setup): Move[][] {
  const { tick, horizon, strides } = setup.scale;
  const end = Math.round(horizon / tick);
  const [from, to] = (node.window ?? [0, horizon]).map((bound) => Math.round(bound / tick));
  const beyond = (bound: number, way: Direction): number[] => {
    const bounds = strides.map((stride) =>
      Math.max(0, Math.min(end, way * Math.floor((way * bound) / stride + 1) * stride)),
    );
    return [...new Set([...bounds, way > 0 ? end : 0])].sort((a, b) => way * (a - b));
  };
  const rays = DIRECTIONS.flatMap((way) => [
    beyond(from, way).map((bound) => [bound, to]),
    beyond(to, way).map((bound) => [from, bound]),
    from > 0 && to < end ? beyond(from, way).map((bound) => [bound, bound + to - from]) : [],
  ]);
  const moveTo = ([a, b]: number[]): Move => {
    const window: TimeWindow = [tidyNumber(a * tick), tidyNumber(b * tick)];
    return swap(formula, node, setup.temporal(node.operator as "F" | "G", node.operand, window));
  };
  return [...rays, [[0, end]]].map((ray) =>
    ray.filter(([a, b]) => a <= b && b <= end && (a !== from || b !== to)).map(moveTo),
  );
}
