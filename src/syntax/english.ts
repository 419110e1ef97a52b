import { clearestForm } from "../logic/clearer.ts";
import {
  type Binary,
  type Formula,
  type Quantified,
  type Term,
  TRUE,
  UNBOUNDED,
  type Unary,
  unary,
} from "../logic/formula.ts";
import { PROPERTIES } from "../logic/operators.ts";
import { flatChildrenOf, isConstant, isJunction, mapFormulas, withoutWeights } from "../logic/structure.ts";
import { actionsOf, type LiteralPhrase, literalOf } from "./english-literals.ts";
import { patternOf } from "./english-patterns.ts";
import {
  type Context,
  closed,
  durationOf,
  enclose,
  objectsOfType,
  type Phrase,
  spanOf,
  startingWith,
} from "./english-phrases.ts";
import { comparisonPhrase, quantityOf } from "./english-terms.ts";
import { printName, printVariable } from "./names.ts";

const ADVERBS = {
  F: "eventually",
  G: "always",
  O: "then or earlier",
  H: "then and at all earlier times",
  X: "in the next state",
  WX: "in the next state (if any)",
  Y: "in the previous state",
};
const FROM_THEN_ON = "from then on";
const AT_THE_START: Partial<typeof ADVERBS> = { O: "at the start", H: "at the start" };
const LATER_ON: Partial<typeof ADVERBS> = { F: "then or later", G: FROM_THEN_ON };

function prefixed(prefix: string, phrase: Phrase): Phrase {
  if (phrase.shape === "joined" && prefix.endsWith(" that")) return closed(`${prefix} ${enclose(phrase)}`);
  return { text: `${prefix}${prefix.endsWith(" that") ? "" : ","} ${phrase.text}`, shape: "prefixed" };
}

type Timing = readonly [adverb: string, operand: Formula];

/** A run of X or Y is counted, not repeated. */
function runOf(formula: Formula, operator: "X" | "Y"): [steps: number, operand: Formula] {
  let [steps, rest] = [0, formula];
  for (; rest.kind === "unary" && rest.operator === operator; steps++) rest = rest.operand;
  return [steps, rest];
}

function stepTiming(formula: Unary, operator: "X" | "Y", atStart: boolean): Timing {
  const [steps, operand] = runOf(formula, operator);
  if (operator === "X" && atStart) return [`at step ${steps}`, operand];
  if (steps === 1 && operand.kind === "unary" && !operand.window && ["XF", "YO"].includes(operator + operand.operator))
    return [`at some ${operator === "X" ? "later" : "earlier"} time`, operand.operand];
  return [steps === 1 ? ADVERBS[operator] : `${steps} steps ${operator === "X" ? "later" : "earlier"}`, operand];
}

function directionOf({ operator }: Unary, atStart: boolean): "earlier" | "later" | undefined {
  return PROPERTIES[operator].looks === "behind" ? "earlier" : atStart ? undefined : "later";
}

/** When the operand holds, and the operand itself. */
function timing(formula: Unary, operator: keyof typeof ADVERBS, { atStart, loops }: Context): Timing {
  const { operand, window } = formula;
  if (operator === "X" || operator === "Y") return stepTiming(formula, operator, atStart);
  if (window?.[0] === 0 && window[1] < UNBOUNDED && operator === "F" && !atStart)
    return [`within ${durationOf(window[1])}`, operand];
  if (window) {
    const span = spanOf(window, directionOf(formula, atStart));
    return [`${PROPERTIES[operator].universal ? "at all times" : "at some time"} ${span}`, operand];
  }
  // On a finite trace, F G f and G F f both say that f holds in the last state.
  if (operand.kind === "unary" && !operand.window && ["FG", "GF"].includes(operator + operand.operator)) {
    const endlessly = operator === "F" ? "from some point on" : "again and again";
    return [loops ? endlessly : "in the end", operand.operand];
  }
  return [(atStart ? AT_THE_START : LATER_ON)[operator] ?? ADVERBS[operator], operand];
}

/** `X X do:a` at the start. The action that leaves state i is action i + 1 of the plan. */
function numberedAction(formula: Formula, context: Context): Phrase | undefined {
  const [steps, operand] = runOf(formula, "X");
  const literal = context.atStart ? literalOf(operand, context) : undefined;
  if (literal?.source !== "action") return undefined;
  return closed(`${literal.subject} is ${literal.state.replace("applied", `action ${steps + 1} of the plan`)}`);
}

/** `do:a | do:b` */
function choiceOfActions(formula: Formula, context: Context): Phrase | undefined {
  const actions = !context.atStart && actionsOf(formula, context);
  return actions ? closed(`${actions} is applied`) : undefined;
}

function timedLiteral(adverb: string, literal: LiteralPhrase): Phrase | undefined {
  const { subject, state, never, isLoose } = literal;
  if (never && adverb === ADVERBS.G) return closed(never);
  if (never && adverb === FROM_THEN_ON) return closed(`${never} ${adverb}`);
  // "Some truck is always here" would seem to speak of one truck.
  if (isLoose && (never || adverb !== ADVERBS.F)) return undefined;
  const goesInside = adverb === ADVERBS.F || adverb === ADVERBS.G;
  return closed(`${subject} is ${goesInside ? `${adverb} ${state}` : `${state} ${adverb}`}`);
}

/** An operator over a constant only asks whether there is a state to look at. */
function existencePhrase(formula: Unary, exists: boolean, { atStart }: Context): Phrase {
  const [{ window }, direction] = [formula, directionOf(formula, atStart)];
  const state = window
    ? `state at a time ${spanOf(window, direction)}`
    : `${direction === "earlier" ? "previous" : "next"} state`;
  return closed(`there is ${exists ? "a" : "no"} ${state}`);
}

function unaryPhrase(formula: Unary, context: Context): Phrase {
  if (formula.operator === "!") return prefixed("it is not the case that", phraseOf(formula.operand, context));
  if (formula.operand.kind === "constant") return existencePhrase(formula, formula.operand.value, context);
  const pattern = patternOf(formula, context, phraseOf);
  if (pattern) return context.atStart ? pattern : prefixed(FROM_THEN_ON, pattern);
  return timedPhrase(...timing(formula, formula.operator, context), context);
}

function timedPhrase(adverb: string, operand: Formula, context: Context): Phrase {
  const literal = literalOf(operand, context);
  const inFront = adverb === ADVERBS.G ? "in every state" : adverb === ADVERBS.F ? "at some point" : adverb;
  return (
    (literal && timedLiteral(adverb, literal)) ?? prefixed(inFront, phraseOf(operand, { ...context, atStart: false }))
  );
}

/** `a U b`, which also says that b comes. */
function untilText({ left, right, window }: Binary, context: Context): string {
  const inner = { ...context, atStart: false };
  const [lasting, before] = [literalOf(left, inner), phraseOf(left, inner)];
  // "Not until b" would promise it afterwards, and "some truck is here until b" would seem to speak of one truck.
  if (!window && lasting && !lasting.never && !lasting.isLoose && literalOf(right, inner))
    return `${before.text} until ${phraseOf(right, inner).text}, which must happen`;
  const [adverb] = timing(unary("F", TRUE, window), "F", context);
  const arrival = timedPhrase(adverb, right, context);
  return `${enclose(arrival)}, and until that first happens${window ? " in that time" : ""}, ${before.text}`;
}

function binaryText(formula: Binary, context: Context): string {
  const { operator, window } = formula;
  if (operator === "U") return untilText(formula, context);
  const inner = { ...context, atStart: context.atStart && !PROPERTIES[operator].looks };
  const phrases = flatChildrenOf(formula).map((operand) => phraseOf(operand, inner));
  // Nothing follows the last operand that it could seem to govern.
  const parts = phrases.map((phrase, i) =>
    isJunction(formula) && i === phrases.length - 1 && phrase.shape === "prefixed" ? phrase.text : enclose(phrase),
  );
  const [left, right] = parts;
  switch (operator) {
    case "&":
      return parts.join(" and ");
    case "|":
      return parts.join(" or ");
    case "->":
      return `if ${startingWith(phrases[0])}, then ${phrases[1].text}`;
    case "<->":
      return `${left} if and only if ${right}`;
    case "W":
      return `${left} until the first state (if any) where ${right}`;
    case "R":
      return `${right} up to and including the first state (if any) where ${left}`;
    case "S":
      return `${left} ever since a state${window ? `, at some time ${spanOf(window, "earlier")},` : ""} where ${right}`;
  }
}

/** Quantifiers of one kind that follow each other are said together. */
function quantifiedPhrase(formula: Quantified, context: Context): Phrase {
  const binders: Quantified[] = [];
  let body: Formula = formula;
  for (; body.kind === "quantified" && body.quantifier === formula.quantifier; body = body.body) binders.push(body);
  const isUniversal = formula.quantifier === "forall";
  const subjects = binders.map(({ type, variable }) => `${printName(type)} ${printVariable(variable)}`);
  if (body.kind === "constant")
    return {
      text: isUniversal ? `there is no ${subjects.join(" or no ")}` : `there is some ${subjects.join(" and some ")}`,
      shape: binders.length > 1 ? "joined" : "closed",
    };
  const variables = binders.map(({ variable }) => printVariable(variable));
  const alike =
    binders.length > 1 &&
    binders.every(({ type }) => type === formula.type) &&
    `${objectsOfType(formula.type)} ${variables.slice(0, -1).join(", ")} and ${variables.at(-1)}`;
  const prefix = isUniversal
    ? `for ${alike ? `all ${alike}` : `every ${subjects.join(" and every ")}`},`
    : `there ${alike ? `are ${alike}` : `is some ${subjects.join(" and some ")}`} such that`;
  const scope = [...context.scope, ...binders.map(({ variable }) => variable)];
  const { text, shape } = phraseOf(body, { ...context, scope });
  return { text: `${prefix} ${text}`, shape: shape === "joined" ? shape : "prefixed" };
}

function phraseOf(formula: Formula, context: Context): Phrase {
  const action = numberedAction(formula, context) ?? choiceOfActions(formula, context);
  if (action) return action;
  const literal = literalOf(formula, context);
  if (literal) {
    return closed(`${literal.subject} is ${literal.state}${context.atStart && literal.varies ? " at the start" : ""}`);
  }
  if (formula.kind === "comparison") return comparisonPhrase(formula, context, phraseOf);
  if (formula.kind === "unary") return unaryPhrase(formula, context);
  if (formula.kind === "binary") return { text: binaryText(formula, context), shape: "joined" };
  if (formula.kind === "quantified") return quantifiedPhrase(formula, context);
  return closed(isConstant(formula, true) ? "nothing is required" : "the impossible is required");
}

export type EnglishOptions = Pick<Context, "loops" | "vocabulary">;

function readable(formula: Formula, { vocabulary }: EnglishOptions): Formula {
  return clearestForm(withoutWeights(formula), vocabulary?.glossary?.statics);
}

/** The Boolean meaning of a formula as one sentence. Brackets show the reach of a phrase wherever it is in doubt. */
export function toEnglish(formula: Formula, options: EnglishOptions = {}): string {
  const clear = readable(formula, options);
  if (clear.kind === "constant") return `${clear.value ? "every" : "no"} trace satisfies it`;
  return phraseOf(clear, { ...options, scope: [], atStart: true }).text;
}

/** What a term measures in the first state, as a noun phrase. */
export function termToEnglish(term: Term, options: EnglishOptions = {}): string {
  const clear = mapFormulas(term, (formula) => readable(formula, options));
  return quantityOf(clear, { ...options, scope: [], atStart: true }, phraseOf).text;
}
