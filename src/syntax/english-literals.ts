import { categoryOf } from "../logic/categories.ts";
import { isStatic } from "../logic/clearer.ts";
import type { Atom, AtomSource, Comparator, Formula } from "../logic/formula.ts";
import { operandsOf } from "../logic/structure.ts";
import { type Context, objectsOfType } from "./english-phrases.ts";
import { printName, quoteName } from "./names.ts";
import { printApplied, printArgument } from "./print.ts";

/** An atom or its negation as "SUBJECT is STATE", so that adverbs of time can go in between. */
export interface LiteralPhrase {
  readonly subject: string;
  readonly state: string;
  readonly source?: AtomSource;
  /** False for goals, static facts and equalities, which are the same in every state. */
  readonly varies: boolean;
  /** It speaks of some object, which need not be the same one in each state. */
  readonly isLoose?: boolean;
  /** For a negated atom, the sentence which says that the negation always holds. */
  readonly never?: string;
}

type Words = Pick<LiteralPhrase, "subject" | "state" | "never">;

export const COMPARISONS: Readonly<Record<Comparator, string>> = {
  "<": "below",
  "<=": "at most",
  ">": "above",
  ">=": "at least",
  "=": "equal to",
  "!=": "different from",
};
const STATES = { state: "true", goal: "a goal", action: "applied" };
/** Predicates of two objects that read as they are written: "x is on y". */
const PREPOSITIONS = ["at", "in", "on"];

function wordsOf(subject: string, state: string, negated: boolean): Words {
  if (!negated) return { subject, state };
  return { subject, state: state === STATES.state ? "false" : `not ${state}`, never: `${subject} is never ${state}` };
}

/** The type of each parameter, where it has one that says something. */
function typesOf({ source, name, args }: Atom, { vocabulary }: Context): (string | undefined)[] {
  const parameters = (source === "action" ? vocabulary?.actions : vocabulary?.predicates)?.get(name);
  return args.map((_, i) => {
    const [type, other] = parameters?.[i] ?? [];
    return type && !other && type !== "object" ? type : undefined;
  });
}

/** "some truck", or without a type "something". */
const indefinite = (word: "some" | "any" | "no", type?: string): string =>
  type ? `${word} ${printName(type)}` : `${word}thing`;

function placeWords(atom: Atom, context: Context, negated: boolean): Words {
  const types = typesOf(atom, context);
  const say = (i: number, word: "some" | "any" | "no"): string =>
    atom.args[i].kind === "wildcard" ? indefinite(word, types[i]) : printArgument(atom.args[i], context.scope);
  const state = `${atom.name} ${say(1, negated ? "any" : "some")}${atom.source === "goal" ? " in the goal" : ""}`;
  if (!negated || atom.args[0].kind !== "wildcard") return wordsOf(say(0, "some"), state, negated);
  return { subject: say(0, "no"), state, never: `${say(0, "no")} is ever ${state}` };
}

/** The arguments that are given, each after its role if some are left out: `sail(from: x)`. */
function argumentList(atom: Atom, context: Context, negated: boolean): string[] {
  const types = typesOf(atom, context);
  const names = atom.source === "action" ? context.vocabulary?.glossary?.parameters.get(atom.name) : undefined;
  const roles = types.map((type, i) =>
    type && types.indexOf(type) === types.lastIndexOf(type) ? printName(type) : names?.[i],
  );
  const texts = atom.args.map((each) => (each.kind === "wildcard" ? undefined : printArgument(each, context.scope)));
  const gaps = texts.filter((text) => text === undefined).length;
  if (gaps === 0 || gaps === texts.length || (gaps === 1 && texts.some((text, i) => text !== undefined && !roles[i])))
    return texts.map((text, i) => text ?? indefinite(negated ? "any" : "some", types[i]));
  return texts.flatMap((text, i) => (text === undefined ? [] : `${roles[i] ?? `argument ${i + 1}`}: ${text}`));
}

function atomWords(atom: Atom, context: Context, negated: boolean): Words {
  const { source, name, args } = atom;
  if (source !== "action" && args.length === 2 && PREPOSITIONS.includes(name))
    return placeWords(atom, context, negated);
  const category = categoryOf(name);
  const [subject, state] = [printName(category?.column ?? name), category ? quoteName(category.value) : STATES[source]];
  const types = typesOf(atom, context);
  const kinds = new Set(types);
  const namesTypes = source !== "action" && kinds.size > 1 && !kinds.has(undefined);
  if (namesTypes || args.some(({ kind }) => kind !== "wildcard"))
    return wordsOf(`${subject}(${argumentList(atom, context, negated).join(", ")})`, state, negated);
  if (args.length === 0 || source === "action") return wordsOf(subject, state, negated);
  const type = (kinds.size === 1 && types[0]) || "object";
  const objects = args.length > 1 ? objectsOfType(type) : printName(type);
  if (!negated) return { subject, state: `${state} for some ${objects}` };
  return { subject, state: `${state} for no ${objects}`, never: `${subject} is never ${state} for any ${objects}` };
}

export function literalOf(formula: Formula, context: Context): LiteralPhrase | undefined {
  const negated = formula.kind === "unary" && formula.operator === "!";
  const leaf = negated ? formula.operand : formula;
  const { scope, vocabulary } = context;
  switch (leaf.kind) {
    case "atom":
      return {
        ...atomWords(leaf, context, negated),
        source: leaf.source,
        varies: !isStatic(leaf, vocabulary?.glossary?.statics ?? []),
        isLoose: leaf.source !== "action" && leaf.args.some(({ kind }) => kind === "wildcard"),
      };
    case "equality": {
      const [left, right] = [leaf.left, leaf.right].map((side) => printArgument(side, scope));
      return { ...wordsOf(left, `the same object as ${right}`, negated), varies: false };
    }
    case "threshold": {
      const state = `${COMPARISONS[leaf.comparison]} ${leaf.value}`;
      return { ...wordsOf(printApplied(leaf.signal, leaf.args, scope), state, negated), varies: true };
    }
    default:
      return undefined;
  }
}

/** "sail or board", for a formula that only asks for one of these actions. */
export function actionsOf(formula: Formula, context: Context): string | undefined {
  const literals = operandsOf("|", formula).map((operand) => literalOf(operand, context));
  const areActions = literals.every((literal) => literal?.state === STATES.action);
  return areActions ? literals.map((literal) => literal?.subject).join(" or ") : undefined;
}
