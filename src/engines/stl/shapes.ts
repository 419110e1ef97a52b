// Building and editing the search's formulas. A node is known by its identity, so no node occurs twice in a formula.
import {
  type Argument,
  type AtomSource,
  atom,
  type Binder,
  binary,
  type Formula,
  type Threshold,
  type Unary,
  unary,
} from "../../logic/formula.ts";
import { DUALS, dualOf, negate } from "../../logic/negation.ts";
import { childrenOf, isJunction, mapChildren, subformulas } from "../../logic/structure.ts";
import type { Direction } from "../../logic/threshold.ts";

/** A signal or fluent, or an atom read as a signal that is 1 where it holds and -1 elsewhere. */
export interface Source {
  readonly name: string;
  readonly isPredicate: boolean;
  /** Of a fluent, and of an atom that is no plain proposition. Its leaves share this array, which tells it from others. */
  readonly args?: readonly Argument[];
  readonly source?: AtomSource;
  readonly less?: Multiple;
}

/** So much of another number is taken from the first, as in `gap(c) - 0.3*speed(c)`. */
export interface Multiple {
  readonly slope: number;
  readonly of: Source;
}

export function labelOf({ name, args, source = "state", less }: Source): string {
  return (args ? `${source} ${name} ${JSON.stringify(args)}` : name) + (less ? ` less ${labelOf(less.of)}` : "");
}

/** Within the search, a threshold on a fluent may also hold where the value is missing. See `spelling.ts`. */
export type Bound = Threshold & { readonly orMissing?: boolean; readonly less?: Multiple };

/** The run of quantifiers at the front of a formula, which are all of one kind here, and what follows them. */
export function opened(formula: Formula): { binders: Binder[]; body: Formula } {
  if (formula.kind !== "quantified") return { binders: [], body: formula };
  const { binders, body } = opened(formula.body);
  return { binders: [{ variable: formula.variable, type: formula.type }, ...binders], body };
}

/** Holds where `direction * source > cut`. A predicate's cut is always 0. */
export function literal({ name, isPredicate, args, source, less }: Source, direction: Direction, cut: number): Formula {
  if (isPredicate) return direction > 0 ? atom(name, args, source) : unary("!", atom(name, args, source));
  const comparison = direction > 0 ? ">" : "<";
  return {
    kind: "threshold",
    signal: name,
    ...(args && { args }),
    ...(less && { less }),
    comparison,
    value: direction * cut + 0,
  };
}

export function isTemporal(formula: Formula): formula is Unary & { readonly operator: "F" | "G" } {
  return formula.kind === "unary" && formula.operator !== "!";
}

export function otherwiseIfMissing(bound: Bound): Bound {
  return { ...bound, orMissing: !bound.orMissing };
}

/** The negation, pushed inwards. Thresholds lie between values, so `x < c` serves as the opposite of `x > c`. */
export function negated(formula: Formula): Formula {
  if (formula.kind === "threshold") {
    const opposite: Bound = { ...formula, comparison: formula.comparison === ">" ? "<" : ">" };
    return formula.args || opposite.less ? otherwiseIfMissing(opposite) : opposite;
  }
  if (formula.kind === "quantified") return dualOf(formula, negated(formula.body));
  if (isJunction(formula)) return binary(DUALS[formula.operator], negated(formula.left), negated(formula.right));
  if (!isTemporal(formula)) return negate(formula);
  return unary(DUALS[formula.operator], negated(formula.operand), formula.window);
}

export function contains(formula: Formula, node: Formula): boolean {
  return formula === node || childrenOf(formula).some((child) => contains(child, node));
}

/** The parts that do not change keep their identity, and with it what is cached for them. */
export function replaced(formula: Formula, node: Formula, by: Formula): Formula {
  if (formula === node) return by;
  return contains(formula, node) ? mapChildren(formula, (child) => replaced(child, node, by)) : formula;
}

/** The outermost `&` and `|` nodes and the clauses that they join. */
export function outerNodes(formula: Formula): Formula[] {
  return isJunction(formula) ? [formula, ...outerNodes(formula.left), ...outerNodes(formula.right)] : [formula];
}

export function clausesIn(formula: Formula): Formula[] {
  return outerNodes(formula).filter((node) => !isJunction(node));
}

export function thresholdsIn(formula: Formula): Threshold[] {
  return subformulas(formula).filter((node) => node.kind === "threshold");
}

/** Equal for formulas that differ only in the order of operands of `&` and `|`, and in what `detail` leaves out. */
export function keyOf(formula: Formula, detail: (node: Formula) => unknown): string {
  if (formula.kind === "threshold") {
    const { signal, args, orMissing, less }: Bound = formula;
    const name = JSON.stringify(args || less ? [signal, args, orMissing === true, less && labelOf(less.of)] : signal);
    return `${name}${formula.comparison}${detail(formula)}`;
  }
  if (formula.kind === "quantified") return `${formula.quantifier} ${formula.type}(${keyOf(formula.body, detail)})`;
  if (formula.kind === "unary") return `${formula.operator}${detail(formula)}(${keyOf(formula.operand, detail)})`;
  if (formula.kind !== "binary") return JSON.stringify(formula);
  const keys = childrenOf(formula).map((child) => keyOf(child, detail));
  return `${formula.operator}(${isJunction(formula) ? keys.sort() : keys})`;
}

/** Equal for formulas with the same critical values. */
export function openKeyOf(formula: Formula, open: Threshold | undefined): string {
  return keyOf(formula, (node) => {
    if (node.kind !== "threshold") return node.kind === "unary" && node.window;
    return `${node === open ? "?" : node.value} ${(node as Bound).less?.slope}`;
  });
}
