import type { Binary, Formula, Quantified, Unary } from "../logic/formula.ts";
import { operandsOf, withoutWeights } from "../logic/structure.ts";
import { type Literal, literalOf } from "./english-literals.ts";
import { printName, printVariable } from "./names.ts";

interface Context {
  readonly scope: readonly string[];
  /** Outside all temporal operators, where a formula speaks of the first state. */
  readonly atStart: boolean;
}

interface Phrase {
  readonly text: string;
  /** A "prefixed" phrase would seem to govern whatever follows it, and a "joined" one has a loose "and" or the like. */
  readonly shape: "closed" | "prefixed" | "joined";
}

const ADVERBS = {
  F: "eventually",
  G: "always",
  O: "at some point so far",
  H: "at every point so far",
  X: "in the next state",
  WX: "in the next state (if any)",
  Y: "in the previous state",
};

const closed = (text: string): Phrase => ({ text, shape: "closed" });
const enclose = ({ text, shape }: Phrase): string => (shape === "closed" ? text : `(${text})`);

function prefixed(prefix: string, phrase: Phrase): Phrase {
  if (phrase.shape === "joined") return closed(`${prefix} ${enclose(phrase)}`);
  return { text: `${prefix}${prefix.endsWith(" that") ? "" : ","} ${phrase.text}`, shape: "prefixed" };
}

/** The action that leaves state i is step i + 1 of the plan. */
function isStep(formula: Formula): boolean {
  if (formula.kind === "unary")
    return formula.operator === "!" && formula.operand.kind === "atom" && isStep(formula.operand);
  return formula.kind === "atom" && formula.source === "action";
}

/** When the operand holds, and the operand itself. A run of X or Y is counted, not repeated. */
function timing(formula: Unary, operator: keyof typeof ADVERBS, atStart: boolean): [adverb: string, operand: Formula] {
  let { operand } = formula;
  if (formula.window) {
    const span = `from ${formula.window.join(" to ")}${atStart ? "" : " later"}`;
    return [`${operator === "F" ? "at some time" : "at all times"} ${span}`, operand];
  }
  let steps = 1;
  for (; "XY".includes(operator) && operand.kind === "unary" && operand.operator === operator; steps++) {
    operand = operand.operand;
  }
  if (operator === "X" && atStart) {
    return [isStep(operand) ? `as step ${steps + 1}` : `right after step ${steps}`, operand];
  }
  return [steps === 1 ? ADVERBS[operator] : `${steps} steps ${operator === "X" ? "later" : "earlier"}`, operand];
}

function timedLiteral(adverb: string, literal: Literal): Phrase {
  if (adverb === ADVERBS.G && literal.never) return closed(literal.never);
  const goesInside = adverb === ADVERBS.F || adverb === ADVERBS.G;
  return closed(`${literal.subject} is ${goesInside ? `${adverb} ${literal.state}` : `${literal.state} ${adverb}`}`);
}

function negation(operand: Formula, context: Context): Phrase {
  if (operand.kind === "unary" && operand.operator === "F" && !operand.window) {
    const never = literalOf({ kind: "unary", operator: "!", operand: operand.operand }, context.scope)?.never;
    if (never) return closed(never);
  }
  return prefixed("it is not the case that", phraseOf(operand, context));
}

function unaryPhrase(formula: Unary, context: Context): Phrase {
  if (formula.operator === "!") return negation(formula.operand, context);
  const [adverb, operand] = timing(formula, formula.operator, context.atStart);
  const literal = literalOf(operand, context.scope);
  return literal ? timedLiteral(adverb, literal) : prefixed(adverb, phraseOf(operand, { ...context, atStart: false }));
}

function binaryText(formula: Binary, context: Context): string {
  const { operator } = formula;
  const inner = { ...context, atStart: context.atStart && !"URS".includes(operator) };
  const operands = operator === "&" || operator === "|" ? operandsOf(operator, formula) : [formula.left, formula.right];
  const parts = operands.map((operand) => enclose(phraseOf(operand, inner)));
  const [left, right] = parts;
  switch (operator) {
    case "&":
      return parts.join(" and ");
    case "|":
      return parts.join(" or ");
    case "->":
      return `if ${left}, then ${right}`;
    case "<->":
      return `${left} if and only if ${right}`;
    case "U":
      return `${left} until a state is reached where ${right}`;
    case "R":
      return `${right} up to and including the first state (if any) where ${left}`;
    case "S":
      return `${left} ever since a state where ${right}`;
  }
}

function quantifiedPhrase({ quantifier, variable, type, body }: Quantified, context: Context): Phrase {
  const subject = `${printName(type)} ${printVariable(variable)}`;
  const prefix = quantifier === "forall" ? `for every ${subject},` : `there is some ${subject} such that`;
  const { text, shape } = phraseOf(body, { ...context, scope: [...context.scope, variable] });
  return { text: `${prefix} ${text}`, shape: shape === "joined" ? shape : "prefixed" };
}

function phraseOf(formula: Formula, context: Context): Phrase {
  const literal = literalOf(formula, context.scope);
  if (literal) {
    const when = isStep(formula) ? " as step 1" : " at the start";
    return closed(`${literal.subject} is ${literal.state}${context.atStart && literal.varies ? when : ""}`);
  }
  if (formula.kind === "unary") return unaryPhrase(formula, context);
  if (formula.kind === "binary") return { text: binaryText(formula, context), shape: "joined" };
  if (formula.kind === "quantified") return quantifiedPhrase(formula, context);
  return closed(formula.kind === "constant" && formula.value ? "true holds" : "false holds");
}

/** The Boolean meaning of a formula as one sentence. Brackets show the reach of a phrase wherever it is in doubt. */
export function toEnglish(formula: Formula): string {
  return phraseOf(withoutWeights(formula), { scope: [], atStart: true }).text;
}
