import type { AtomSource, Binary, Formula, Leaf, Term } from "../logic/formula.ts";
import { printConstant, printName, printVariable } from "./names.ts";

type Scope = readonly string[];

export const SOURCE_PREFIXES: Readonly<Record<AtomSource, string>> = { state: "", goal: "goal:", action: "do:" };

export function printTerm(term: Term, scope: Scope): string {
  if (term.kind === "wildcard") return "_";
  return term.kind === "variable" ? printVariable(term.name) : printConstant(term.name, scope);
}

function printLeaf(leaf: Leaf, scope: Scope): string {
  switch (leaf.kind) {
    case "constant":
      return String(leaf.value);
    case "atom": {
      const args = leaf.args.map((term) => printTerm(term, scope)).join(", ");
      return `${SOURCE_PREFIXES[leaf.source]}${printName(leaf.name)}${args && `(${args})`}`;
    }
    case "equality":
      return `${printTerm(leaf.left, scope)} = ${printTerm(leaf.right, scope)}`;
    case "threshold":
      return `${printName(leaf.signal)} ${leaf.comparison} ${leaf.value}`;
  }
}

function isComparison({ kind }: Formula): boolean {
  return kind === "equality" || kind === "threshold";
}

/**
 * Whether an operand goes in brackets. Mixed binary operators always get them, so that no reader needs the table of
 * precedence; only chains of `&` or `|`, and comparisons between connectives, go without.
 */
export function needsBrackets(parent: Formula, operand: Formula, index: number): boolean {
  if (parent.kind === "quantified") return false;
  if (isComparison(operand)) return parent.kind !== "binary" || "URS".includes(parent.operator);
  if (operand.kind === "binary") return !(parent.kind === "binary" && index === 0 && continuesChain(parent, operand));
  return operand.kind === "quantified";
}

function continuesChain({ operator }: Binary, left: Binary): boolean {
  return left.operator === operator && (operator === "&" || operator === "|");
}

function printOperand(parent: Formula, operand: Formula, index: number, scope: Scope): string {
  return needsBrackets(parent, operand, index) ? `(${print(operand, scope)})` : print(operand, scope);
}

function print(formula: Formula, scope: Scope): string {
  switch (formula.kind) {
    case "unary": {
      const window = formula.window ? `[${formula.window.join()}]` : "";
      const gap = formula.operator === "!" ? "" : " ";
      return `${formula.operator}${window}${gap}${printOperand(formula, formula.operand, 0, scope)}`;
    }
    case "weighted":
      return `${formula.weight}*${printOperand(formula, formula.operand, 0, scope)}`;
    case "binary": {
      const left = printOperand(formula, formula.left, 0, scope);
      return `${left} ${formula.operator} ${printOperand(formula, formula.right, 1, scope)}`;
    }
    case "quantified": {
      const { quantifier, variable, type, body } = formula;
      return `${quantifier} ${printVariable(variable)}:${printName(type)}. ${print(body, [...scope, variable])}`;
    }
    default:
      return printLeaf(formula, scope);
  }
}

/** The formula as text that `parseFormula` reads back to the same tree. */
export function printFormula(formula: Formula): string {
  return print(formula, []);
}
