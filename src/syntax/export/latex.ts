import type { BinaryOperator, Comparison, Formula, Term, UnaryOperator } from "../../logic/formula.ts";
import { needsBrackets, SOURCE_PREFIXES } from "../print.ts";

const SYMBOLS: Readonly<Record<UnaryOperator | BinaryOperator | Comparison, string>> = {
  "!": "\\neg",
  X: "\\bigcirc",
  WX: "\\bigcirc_{\\mathrm{w}}",
  F: "\\Diamond",
  G: "\\Box",
  Y: "\\overline{\\bigcirc}",
  O: "\\overline{\\Diamond}",
  H: "\\overline{\\Box}",
  "&": "\\wedge",
  "|": "\\vee",
  "->": "\\Rightarrow",
  "<->": "\\Leftrightarrow",
  U: "\\mathbin{\\mathbf{U}}",
  R: "\\mathbin{\\mathbf{R}}",
  S: "\\mathbin{\\mathbf{S}}",
  "<": "<",
  "<=": "\\leq",
  ">": ">",
  ">=": "\\geq",
};

const SPELLED = { "\\": "backslash", "^": "asciicircum", "~": "asciitilde", "<": "less", ">": "greater", "|": "bar" };

/** Names stay text, whatever they hold. */
function text(name: string): string {
  const escaped = name
    .replace(/[\\^~<>|{}$&#_%]/g, (sign) => (sign in SPELLED ? `\\text${SPELLED[sign as "^"]}{}` : `\\${sign}`))
    .replace(/\p{Cc}/gu, " ");
  return `\\text{${escaped}}`;
}

const variable = (name: string): string => (/^[a-z]$/i.test(name) ? name : text(name));
const number = (value: number): string => String(value).replace(/e\+?(.*)/, " \\times 10^{$1}");

function term(each: Term): string {
  if (each.kind === "wildcard") return "\\_";
  return each.kind === "variable" ? variable(each.name) : text(each.name);
}

function operand(parent: Formula, child: Formula, index = 0): string {
  return needsBrackets(parent, child, index) ? `(${toLatex(child)})` : toLatex(child);
}

/** For math mode, with amsmath and amssymb. */
export function toLatex(formula: Formula): string {
  switch (formula.kind) {
    case "constant":
      return formula.value ? "\\top" : "\\bot";
    case "atom": {
      const args = formula.args.map(term).join(", ");
      return `${text(SOURCE_PREFIXES[formula.source] + formula.name)}${args && `(${args})`}`;
    }
    case "equality":
      return `${term(formula.left)} = ${term(formula.right)}`;
    case "threshold":
      return `${variable(formula.signal)} ${SYMBOLS[formula.comparison]} ${number(formula.value)}`;
    case "unary": {
      const window = formula.window ? `_{[${formula.window.map(number).join(", ")}]}` : "";
      return `${SYMBOLS[formula.operator]}${window} ${operand(formula, formula.operand)}`;
    }
    case "weighted":
      return `${number(formula.weight)} \\cdot ${operand(formula, formula.operand)}`;
    case "binary":
      return `${operand(formula, formula.left)} ${SYMBOLS[formula.operator]} ${operand(formula, formula.right, 1)}`;
    case "quantified":
      return `\\${formula.quantifier} ${variable(formula.variable)} \\in ${text(formula.type)}.\\; ${toLatex(formula.body)}`;
  }
}
