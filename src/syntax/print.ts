import { isDeepStrictEqual } from "node:util";
import { categoryOf } from "../logic/categories.ts";
import {
  type Argument,
  type Arithmetic,
  type Atom,
  type AtomSource,
  atom,
  type Binder,
  type Formula,
  type Leaf,
  type Tally,
  type Term,
  type TimeWindow,
  UNBOUNDED,
} from "../logic/formula.ts";
import { PROPERTIES } from "../logic/operators.ts";
import { PRESENT } from "../logic/presence.ts";
import { isJunction } from "../logic/structure.ts";
import { isNegation } from "../logic/term.ts";
import { printConstant, printName, printVariable, quoteName } from "./names.ts";

type Scope = readonly string[];

export const SOURCE_PREFIXES: Readonly<Record<AtomSource, string>> = { state: "", goal: "goal:", action: "do:" };

export function printArgument(argument: Argument, scope: Scope): string {
  if (argument.kind === "wildcard") return "_";
  return argument.kind === "variable" ? printVariable(argument.name) : printConstant(argument.name, scope);
}

/** A name with its arguments, if it has any. */
export function printApplied(name: string, args: readonly Argument[] = [], scope: Scope = []): string {
  const list = args.map((argument) => printArgument(argument, scope)).join(", ");
  return `${printName(name)}${list && `(${list})`}`;
}

function printAtom({ source, name, args }: Atom, scope: Scope, comparator = "="): string {
  const category = source === "state" ? categoryOf(name) : undefined;
  if (!category) return `${SOURCE_PREFIXES[source]}${printApplied(name, args, scope)}`;
  const column = args.length > 0 ? printApplied(category.column, args, scope) : printConstant(category.column, scope);
  return `${column} ${comparator} ${quoteName(category.value)}`;
}

const isCategory = (node: Formula): node is Atom =>
  node.kind === "atom" && node.source === "state" && categoryOf(node.name) !== undefined;

/** The atom of a formula that is written `mode != "hover"`. Of an object, `!=` also says that it is present. */
function deniedCategory(node: Formula): Atom | undefined {
  const isPair = node.kind === "binary" && node.operator === "&";
  const denial = isPair ? node.right : node;
  if (denial.kind !== "unary" || denial.operator !== "!" || !isCategory(denial.operand)) return undefined;
  const { args } = denial.operand;
  if (!isPair) return args.length === 0 ? denial.operand : undefined;
  const isOfOne = args.length === 1 && args[0].kind !== "wildcard";
  return isOfOne && isDeepStrictEqual(node.left, atom(PRESENT, args)) ? denial.operand : undefined;
}

function printLeaf(leaf: Leaf, scope: Scope): string {
  switch (leaf.kind) {
    case "constant":
      return String(leaf.value);
    case "atom":
      return printAtom(leaf, scope);
    case "equality":
      return `${printArgument(leaf.left, scope)} = ${printArgument(leaf.right, scope)}`;
    case "threshold":
      return `${printApplied(leaf.signal, leaf.args, scope)} ${leaf.comparison} ${leaf.value}`;
  }
}

function printWindow(window?: TimeWindow): string {
  return window ? `[${window[0]},${window[1] >= UNBOUNDED ? "inf" : window[1]}]` : "";
}

const printBinder = ({ variable, type }: Binder): string => `${printVariable(variable)}:${printName(type)}.`;

const TIGHTNESS = { "+": 1, "-": 1, "*": 2, "/": 2, sign: 3, "^": 4, whole: 5 };

function tightnessOf(term: Term): number {
  if (isNegation(term) || (term.kind === "number" && term.value < 0)) return TIGHTNESS.sign;
  return term.kind === "arithmetic" ? TIGHTNESS[term.operator] : TIGHTNESS.whole;
}

/** Sums and products group to the left. Brackets on the right stay, since rounding depends on the order. */
export function termNeedsBrackets(parent: Arithmetic, side: "left" | "right"): boolean {
  const [outer, inner] = [tightnessOf(parent), tightnessOf(parent[side])];
  return inner < outer || (inner === outer && (side === "right" || parent.operator === "^"));
}

function printArithmetic(term: Arithmetic, scope: Scope): string {
  const [left, right] = [termText(term.left, scope), termText(term.right, scope)];
  const second = termNeedsBrackets(term, "right") ? `(${right})` : right;
  if (isNegation(term)) return /^\d/.test(second) ? `-(${second})` : `-${second}`;
  const gap = "*^".includes(term.operator) ? "" : " ";
  return `${termNeedsBrackets(term, "left") ? `(${left})` : left}${gap}${term.operator}${gap}${second}`;
}

function printTally({ operator, formula, given, window, over }: Tally, scope: Scope): string {
  const inner = over ? [...scope, over.variable] : scope;
  const body = `${print(formula, inner)}${given ? ` given ${print(given, inner)}` : ""}`;
  return `${operator}${printWindow(window)}(${over ? `${printBinder(over)} ` : ""}${body})`;
}

function termText(term: Term, scope: Scope): string {
  switch (term.kind) {
    case "number":
      return String(term.value);
    case "signal":
      return term.args?.length ? printApplied(term.name, term.args, scope) : printConstant(term.name, [...scope, "pi"]);
    case "arithmetic":
      return printArithmetic(term, scope);
    case "call":
      return `${term.name}(${term.operands.map((operand) => termText(operand, scope)).join(", ")})`;
    case "tally":
      return printTally(term, scope);
    case "holds":
      return `holds(${print(term.formula, scope)})`;
    case "aggregate":
      return `${term.operator}${printWindow(term.window)}(${termText(term.operand, scope)})`;
    case "delta":
      return `delta${term.lag === undefined ? "" : `[${term.lag}]`}(${termText(term.operand, scope)})`;
  }
}

function isComparison(formula: Formula): boolean {
  const { kind } = formula;
  if (isCategory(deniedCategory(formula) ?? formula)) return true;
  return kind === "equality" || kind === "threshold" || kind === "comparison";
}

/**
 * Whether an operand goes in brackets. Mixed binary operators always get them, so that no reader needs the table of
 * precedence; only chains of `&` or `|`, and comparisons between connectives, go without.
 */
export function needsBrackets(parent: Formula, operand: Formula, index: number): boolean {
  if (parent.kind === "quantified") return false;
  if (isComparison(operand)) return parent.kind !== "binary" || PROPERTIES[parent.operator].looks !== undefined;
  if (operand.kind === "binary") return !(isJunction(parent) && index === 0 && parent.operator === operand.operator);
  return operand.kind === "quantified";
}

function printOperand(parent: Formula, operand: Formula, index: number, scope: Scope): string {
  return needsBrackets(parent, operand, index) ? `(${print(operand, scope)})` : print(operand, scope);
}

function print(formula: Formula, scope: Scope): string {
  const denied = deniedCategory(formula);
  if (denied) return printAtom(denied, scope, "!=");
  switch (formula.kind) {
    case "unary": {
      const gap = formula.operator === "!" ? "" : " ";
      return `${formula.operator}${printWindow(formula.window)}${gap}${printOperand(formula, formula.operand, 0, scope)}`;
    }
    case "weighted":
      return `${formula.weight}*${printOperand(formula, formula.operand, 0, scope)}`;
    case "binary": {
      const left = printOperand(formula, formula.left, 0, scope);
      return `${left} ${formula.operator}${printWindow(formula.window)} ${printOperand(formula, formula.right, 1, scope)}`;
    }
    case "quantified":
      return `${formula.quantifier} ${printBinder(formula)} ${print(formula.body, [...scope, formula.variable])}`;
    case "comparison":
      return `${termText(formula.left, scope)} ${formula.comparator} ${termText(formula.right, scope)}`;
    default:
      return printLeaf(formula, scope);
  }
}

/** The formula as text that `parseFormula` reads back to the same tree. */
export function printFormula(formula: Formula): string {
  return print(formula, []);
}

/** The same where these variables are bound. */
export function printOpenFormula(formula: Formula, variables: readonly string[]): string {
  return print(formula, variables);
}

/** The term as text that `parseTerm` reads back to the same tree. */
export function printTerm(term: Term): string {
  return termText(term, []);
}
