import { isDeepStrictEqual } from "node:util";
import {
  type Aggregate,
  type Arithmetic,
  type Call,
  type Comparator,
  type Formula,
  type Tally,
  type Term,
  type TermComparison,
  type TimeWindow,
  UNBOUNDED,
} from "../logic/formula.ts";
import { isArithmetic, isConstant, operandsOfTerm } from "../logic/structure.ts";
import { isNegation } from "../logic/term.ts";
import { actionsOf, COMPARISONS, literalOf } from "./english-literals.ts";
import {
  type Context,
  closed,
  durationOf,
  enclose,
  objectsOfType,
  type Phrase,
  type Sayer,
  spanOf,
} from "./english-phrases.ts";
import { printName, printVariable } from "./names.ts";
import { printTerm, termNeedsBrackets } from "./print.ts";

const SIGNS = { "+": "plus", "-": "minus", "*": "times", "/": "divided by", "^": "to the power of" };
const AMOUNTS = { "<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "=": "exactly" };
const AGGREGATES = { max: "the highest value of", min: "the lowest value of", mean: "the mean of" };
const FUNCTIONS: Partial<Record<Call["name"], string>> = {
  abs: "the absolute value of",
  sqrt: "the square root of",
  max: "the largest of",
  min: "the smallest of",
};

const open = (text: string): Phrase => ({ text, shape: "prefixed" });

/** Whether a signal or a change is read in the very state that the term is asked in. */
function readsNow(term: Term): boolean {
  if (term.kind === "signal" || term.kind === "delta") return true;
  return term.kind !== "aggregate" && operandsOfTerm(term).some(readsNow);
}

function stretchOf(window: TimeWindow | undefined, { atStart }: Context): string {
  if (window?.[0] === 0 && window[1] < UNBOUNDED && !atStart) return ` from then to ${durationOf(window[1])} later`;
  if (window) return ` at times ${spanOf(window, atStart ? undefined : "later")}`;
  return atStart ? "" : " from then on";
}

/** What a tally ranges over, and the clauses that say which of those it counts, and among which. */
interface TallyParts {
  cases(count?: number): string;
  readonly which: string;
  readonly body: string;
  readonly among: string;
}

const NEIGHBOURS: Partial<Record<string, string>> = { X: "that are directly followed by", Y: "that directly follow" };

/** The states in which an action is applied are called its steps. `do:a & X do:b` picks some of those. */
function stepsMeantBy(formula: Formula, context: Context): { actions: string; clause: string } | undefined {
  const actions = actionsOf(formula, context);
  if (actions) return { actions, clause: "" };
  if (formula.kind !== "binary" || formula.operator !== "&" || formula.right.kind !== "unary") return undefined;
  const [own, other] = [formula.left, formula.right.operand].map((side) => actionsOf(side, context));
  const link = NEIGHBOURS[formula.right.operator];
  return own && other && link ? { actions: own, clause: ` ${link} ${other}` } : undefined;
}

function partsOf({ formula, given, window, over }: Tally, context: Context, say: Sayer): TallyParts {
  const inner = over ? { ...context, scope: [...context.scope, over.variable] } : { ...context, atStart: false };
  const which = over ? "for which" : "in which";
  const steps = given && !over ? stepsMeantBy(given, inner) : undefined;
  const noun = steps ? `${steps.actions} step` : "state";
  const cases = (count?: number): string =>
    over
      ? `${count === 1 ? printName(over.type) : objectsOfType(over.type)} ${printVariable(over.variable)}`
      : `${noun}${count === 1 ? "" : "s"}${stretchOf(window, context)}${steps?.clause ?? ""}`;
  const among = given && !steps ? ` ${which} ${enclose(say(given, inner))}` : "";
  return { cases, which, body: say(formula, inner).text, among };
}

/** A count that needs no clause: of all states, of all objects of a type, or of the steps of an action. */
function plainCount({ formula, window, over }: Tally, context: Context): Phrase | undefined {
  const isAll = isConstant(formula, true);
  if (over) return isAll ? closed(`the number of ${objectsOfType(over.type)}`) : undefined;
  const [actions, stretch] = [actionsOf(formula, context), stretchOf(window, context)];
  if (!isAll && !actions) return undefined;
  return (stretch ? open : closed)(`the number of ${actions ? `${actions} steps` : "states"}${stretch}`);
}

function tallyPhrase(term: Tally, context: Context, say: Sayer): Phrase {
  const plain = term.operator === "count" && plainCount(term, context);
  if (plain) return plain;
  const { cases, which, body, among } = partsOf(term, context, say);
  if (among) return open(`the share, among the ${cases()}${among}, of those ${which} ${body}`);
  return open(`the ${term.operator === "count" ? "number" : "share"} of ${cases()} ${which} ${body}`);
}

/** `max(a) - min(a)` over one stretch. */
function rangePhrase({ operator, left, right }: Arithmetic, context: Context, say: Sayer): Phrase | undefined {
  const isRange = operator === "-" && left.kind === "aggregate" && left.operator === "max";
  if (!isRange || endsInClause(left) || !isDeepStrictEqual(right, { ...left, operator: "min" })) return undefined;
  return summaryPhrase("the range of", left, context, say);
}

function summaryPhrase(words: string, { operand, window }: Aggregate, context: Context, say: Sayer): Phrase {
  const phrase = quantityOf(operand, { ...context, atStart: false }, say);
  const stretch = stretchOf(window, context);
  return open(`${words} ${stretch ? enclose(phrase) : last(phrase)}${stretch}`);
}

function arithmeticPhrase(term: Arithmetic, context: Context, say: Sayer): Phrase {
  const [left, right] = (["left", "right"] as const).map((side) => {
    const phrase = quantityOf(term[side], context, say);
    const isBare = term[side].kind === "arithmetic" && phrase.shape === "joined" && !termNeedsBrackets(term, side);
    return isBare ? phrase.text : enclose(phrase);
  });
  return { text: isNegation(term) ? `minus ${right}` : `${left} ${SIGNS[term.operator]} ${right}`, shape: "joined" };
}

/** An operand that ends the phrase needs brackets only if it has a loose "plus" or the like. */
const last = (phrase: Phrase): string => (phrase.shape === "joined" ? enclose(phrase) : phrase.text);

function callPhrase({ name, operands }: Call, context: Context, say: Sayer): Phrase {
  const phrases = operands.map((operand) => quantityOf(operand, context, say));
  const words = FUNCTIONS[name];
  if (!words) return closed(`${name}(${phrases.map(phrases.length > 1 ? enclose : ({ text }) => text).join(", ")})`);
  return open(`${words} ${phrases.length > 1 ? phrases.map(enclose).join(" and ") : last(phrases[0])}`);
}

/** A term as a noun phrase. */
export function quantityOf(term: Term, context: Context, say: Sayer): Phrase {
  // Arithmetic on signals reads best as it is written.
  if (isArithmetic(term)) return { text: printTerm(term), shape: term.kind === "arithmetic" ? "joined" : "closed" };
  switch (term.kind) {
    case "arithmetic":
      return rangePhrase(term, context, say) ?? arithmeticPhrase(term, context, say);
    case "call":
      return callPhrase(term, context, say);
    case "tally":
      return tallyPhrase(term, context, say);
    case "holds":
      return { text: `1 if ${enclose(say(term.formula, context))}, else 0`, shape: "joined" };
    case "aggregate":
      return summaryPhrase(AGGREGATES[term.operator], term, context, say);
    case "delta": {
      const operand = enclose(quantityOf(term.operand, { ...context, atStart: false }, say));
      return open(`the change in ${operand} over the last ${term.lag === undefined ? "step" : durationOf(term.lag)}`);
    }
    default:
      return closed(printTerm(term));
  }
}

/** "p is true in at most 2 states", or "in less than 6% of the states in which q is true, p is true". */
function amountPhrase(
  term: Tally,
  comparator: Comparator,
  value: number,
  context: Context,
  say: Sayer,
): Phrase | undefined {
  const isCount = term.operator === "count";
  // "At least 0% of none" and the like would leave the reader in doubt.
  const isNatural = isCount ? Number.isInteger(value) && value >= 0 : value >= 1e-6 && value < 1;
  if (!isNatural || comparator === "!=") return undefined;
  const { cases, body, among } = partsOf(term, context, say);
  const bound = isCount && comparator === "<" ? "fewer than" : AMOUNTS[comparator];
  const amount = isCount ? `${value} ${cases(value)}` : `${Number(`${value}e2`)}% of the ${cases()}${among}`;
  const where = `${term.over ? "for" : "in"} ${bound} ${amount}`;
  const literal = !term.over && !term.given ? literalOf(term.formula, context) : undefined;
  if (!literal || literal.isLoose) return open(`${where}, ${body}`);
  if (!isCount || literal.state !== "applied") return closed(`${body} ${where}`);
  const times = ["once", "twice"][value - 1] ?? `${value} times`;
  return closed(
    `${body} ${bound.replace("fewer", value > 2 ? "fewer" : "less")} ${times}${stretchOf(term.window, context)}`,
  );
}

/** Whether the phrase of a term ends in a clause of its own, after which an "is" would be hard to place. */
function endsInClause(term: Term): boolean {
  if (term.kind === "tally" || term.kind === "holds") return true;
  const operands = operandsOfTerm(term);
  return (term.kind === "aggregate" || term.kind === "call") && operands.length === 1 && endsInClause(operands[0]);
}

export function comparisonPhrase({ comparator, left, right }: TermComparison, context: Context, say: Sayer): Phrase {
  const amount =
    left.kind === "tally" && right.kind === "number" && amountPhrase(left, comparator, right.value, context, say);
  if (amount) return amount;
  const [subject, object] = [left, right].map((side) => {
    const phrase = quantityOf(side, context, say);
    return endsInClause(side) ? enclose(phrase) : phrase.text;
  });
  const relation = comparator === "=" && right.kind === "number" ? "exactly" : COMPARISONS[comparator];
  const text = `${subject} is ${relation} ${object}`;
  const isShort = isArithmetic(right);
  if (!context.atStart || !(readsNow(left) || readsNow(right))) return isShort ? closed(text) : open(text);
  return isShort ? closed(`${text} at the start`) : open(`at the start, ${text}`);
}
