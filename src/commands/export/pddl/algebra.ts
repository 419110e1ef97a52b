// Formulas in negation normal form, in which `!` stands only before an atom or a past operator.
import { cached } from "../../../cached.ts";
import { type Argument, binary, FALSE, type Formula, junction, TRUE, unary } from "../../../logic/formula.ts";
import { DUALS, dualOf, negate } from "../../../logic/negation.ts";
import {
  argumentsOf,
  childrenOf,
  isConstant,
  isJunction,
  mapChildren,
  operandsOf,
  withArguments,
} from "../../../logic/structure.ts";

export const variable = (name: string): Argument => ({ kind: "variable", name });
export const nameOf = (argument: Argument): string => ("name" in argument ? argument.name : "_");
export const isTrue = (formula: Formula): boolean => isConstant(formula, true);
export const isFalse = (formula: Formula): boolean => isConstant(formula, false);

export function operatorOf(formula: Formula): string {
  if (formula.kind === "quantified") return formula.quantifier;
  return formula.kind === "unary" || formula.kind === "binary" ? formula.operator : "";
}

export function isLiteral(formula: Formula): boolean {
  return operatorOf(formula) === "" || (operatorOf(formula) === "!" && isLiteral(childrenOf(formula)[0]));
}

const variableLists = new WeakMap<Formula, readonly string[]>();

/** The free ones, in the order of their first use. */
export function variablesOf(formula: Formula): readonly string[] {
  return cached(variableLists, formula, () => {
    const own = argumentsOf(formula).flatMap((each) => (each.kind === "variable" ? each.name : []));
    const names = new Set([...own, ...childrenOf(formula).flatMap(variablesOf)]);
    if (formula.kind === "quantified") names.delete(formula.variable);
    return [...names];
  });
}

function spelled(formula: Formula, bound: readonly string[]): string {
  const args = argumentsOf(formula).map((each) =>
    each.kind === "variable" && bound.includes(each.name) ? `?${bound.lastIndexOf(each.name)}` : nameOf(each),
  );
  if (formula.kind === "constant") return String(formula.value);
  if (formula.kind === "atom") return `(${formula.source} ${formula.name} ${args.join(" ")})`;
  if (formula.kind === "equality") return `(= ${args.sort().join(" ")})`;
  if (formula.kind === "quantified") {
    return `(${formula.quantifier} ${formula.type} ${spelled(formula.body, [...bound, formula.variable])})`;
  }
  return `(${operatorOf(formula)} ${childrenOf(formula)
    .map((child) => keyOf(child, bound))
    .join(" ")})`;
}

const keys = new WeakMap<Formula, string>();

/** Equal for formulas that differ only in the names of their bound variables, and of those listed. */
export function keyOf(formula: Formula, bound: readonly string[] = []): string {
  return bound.length > 0 ? spelled(formula, bound) : cached(keys, formula, () => spelled(formula, bound));
}

const negations = new WeakMap<Formula, Formula>();

export function not(formula: Formula): Formula {
  return cached(negations, formula, () => {
    if (formula.kind === "quantified") return dualOf(formula, not(formula.body));
    if (!["&", "|", "U", "R", "F", "G", "X", "WX"].includes(operatorOf(formula))) return negate(formula);
    return { ...mapChildren(formula, not), operator: DUALS[operatorOf(formula) as keyof typeof DUALS] } as Formula;
  });
}

/** Constants fold, and so do parts that repeat, contradict or absorb each other. */
export function joined(operator: "&" | "|", operands: readonly Formula[]): Formula {
  const [neutral, decisive] = operator === "&" ? [TRUE, FALSE] : [FALSE, TRUE];
  const parts = new Map(operands.flatMap((each) => operandsOf(operator, each)).map((each) => [keyOf(each), each]));
  parts.delete(keyOf(neutral));
  if (parts.has(keyOf(decisive)) || [...parts.values()].some((each) => parts.has(keyOf(not(each))))) return decisive;
  const isAbsorbed = (part: Formula): boolean =>
    isJunction(part) && operandsOf(part.operator, part).some((inner) => parts.has(keyOf(inner)));
  return junction(
    operator,
    [...parts.values()].filter((part) => !isAbsorbed(part)),
  );
}

export const all = (parts: readonly Formula[]): Formula => joined("&", parts);
export const any = (parts: readonly Formula[]): Formula => joined("|", parts);

export function equal(left: Argument, right: Argument): Formula {
  if (left.kind === right.kind && nameOf(left) === nameOf(right)) return TRUE;
  return left.kind === "object" && right.kind === "object" ? FALSE : { kind: "equality", left, right };
}

export const next = (operand: Formula): Formula => (isFalse(operand) ? FALSE : unary("X", operand));
export const until = (left: Formula, right: Formula): Formula =>
  isTrue(left) ? unary("F", right) : binary("U", left, right);

/** No quantifier in the formula may bind one of the new arguments. */
export function substituted(formula: Formula, values: ReadonlyMap<string, Argument>): Formula {
  if (!variablesOf(formula).some((name) => values.has(name))) return formula;
  if (isJunction(formula)) {
    const parts = operandsOf(formula.operator, formula).map((part) => substituted(part, values));
    return joined(formula.operator, parts);
  }
  if (operatorOf(formula) === "!") return not(substituted(childrenOf(formula)[0], values));
  const node = withArguments(formula, values);
  if (node.kind === "equality") return equal(node.left, node.right);
  const inner = node.kind === "quantified" ? new Map([...values].filter(([name]) => name !== node.variable)) : values;
  return mapChildren(node, (child) => substituted(child, inner));
}
