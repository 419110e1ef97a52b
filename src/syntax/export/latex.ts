import { categoryOf } from "../../logic/categories.ts";
import {
  type Argument,
  type Arithmetic,
  type BinaryOperator,
  type Comparator,
  type Formula,
  type Tally,
  type Term,
  type TimeWindow,
  TRUE,
  UNBOUNDED,
  type UnaryOperator,
} from "../../logic/formula.ts";
import { isNegation } from "../../logic/term.ts";
import { needsBrackets, SOURCE_PREFIXES, termNeedsBrackets } from "../print.ts";

const SYMBOLS: Readonly<Record<UnaryOperator | BinaryOperator | Comparator, string>> = {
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
  W: "\\mathbin{\\mathbf{W}}",
  R: "\\mathbin{\\mathbf{R}}",
  S: "\\mathbin{\\mathbf{S}}",
  "<": "<",
  "<=": "\\leq",
  ">": ">",
  ">=": "\\geq",
  "=": "=",
  "!=": "\\neq",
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

function argument(each: Argument): string {
  if (each.kind === "wildcard") return "\\_";
  return each.kind === "variable" ? variable(each.name) : text(each.name);
}

function applied(name: string, args: readonly Argument[] = []): string {
  return args.length > 0 ? `${name}(${args.map(argument).join(", ")})` : name;
}

function subscript(window?: TimeWindow): string {
  if (!window) return "";
  return `_{[${number(window[0])}, ${window[1] >= UNBOUNDED ? "\\infty)" : `${number(window[1])}]`}}`;
}

function arithmetic(whole: Arithmetic): string {
  const { operator, left, right } = whole;
  if (operator === "/") return `\\frac{${term(left)}}{${term(right)}}`;
  const side = (which: "left" | "right"): string =>
    termNeedsBrackets(whole, which) ? `(${term(whole[which])})` : term(whole[which]);
  if (operator === "^")
    return `{${left.kind === "number" && /e/.test(`${left.value}`) ? `(${term(left)})` : side("left")}}^{${term(right)}}`;
  return isNegation(whole)
    ? `-${side("right")}`
    : `${side("left")} ${operator === "*" ? "\\cdot" : operator} ${side("right")}`;
}

function tally({ operator, formula, given, window, over }: Tally): string {
  const range = over ? `_{${variable(over.variable)} \\in ${text(over.type)}}` : subscript(window);
  return `\\operatorname{${operator}}${range}(${toLatex(formula)}${given ? ` \\mid ${toLatex(given)}` : ""})`;
}

function term(each: Term): string {
  switch (each.kind) {
    case "number":
      return number(each.value);
    case "signal":
      return applied(variable(each.name), each.args);
    case "arithmetic":
      return arithmetic(each);
    case "call":
      return `\\operatorname{${each.name}}(${each.operands.map(term).join(", ")})`;
    case "tally":
      return tally(each);
    case "holds":
      return `\\operatorname{holds}(${toLatex(each.formula)})`;
    case "aggregate":
      return `\\operatorname{${each.operator}}${subscript(each.window)}(${term(each.operand)})`;
    case "delta":
      return `\\Delta${each.lag === undefined ? "" : `_{${number(each.lag)}}`}(${term(each.operand)})`;
  }
}

function operand(parent: Formula, child: Formula, index = 0): string {
  // `a != "b"` is spelled out here, so it may be a conjunction.
  const isSpelledOut =
    child.kind === "binary" && parent.kind === "binary" && needsBrackets(parent, { ...child, right: TRUE }, index);
  return needsBrackets(parent, child, index) || isSpelledOut ? `(${toLatex(child)})` : toLatex(child);
}

/** For math mode, with amsmath and amssymb. */
export function toLatex(formula: Formula): string {
  switch (formula.kind) {
    case "constant":
      return formula.value ? "\\top" : "\\bot";
    case "atom": {
      const category = categoryOf(formula.name);
      const subject = applied(text(SOURCE_PREFIXES[formula.source] + (category?.column ?? formula.name)), formula.args);
      return category ? `${subject} = ${text(category.value)}` : subject;
    }
    case "equality":
      return `${argument(formula.left)} = ${argument(formula.right)}`;
    case "threshold":
      return `${applied(variable(formula.signal), formula.args)} ${SYMBOLS[formula.comparison]} ${number(formula.value)}`;
    case "comparison":
      return `${term(formula.left)} ${SYMBOLS[formula.comparator]} ${term(formula.right)}`;
    case "unary":
      return `${SYMBOLS[formula.operator]}${subscript(formula.window)} ${operand(formula, formula.operand)}`;
    case "weighted":
      return `${number(formula.weight)} \\cdot ${operand(formula, formula.operand)}`;
    case "binary":
      return `${operand(formula, formula.left)} ${SYMBOLS[formula.operator]}${subscript(formula.window)} ${operand(formula, formula.right, 1)}`;
    case "quantified":
      return `\\${formula.quantifier} ${variable(formula.variable)} \\in ${text(formula.type)}.\\; ${toLatex(formula.body)}`;
  }
}
