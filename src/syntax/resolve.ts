import { countOf } from "../count.ts";
import { unknownName } from "../errors.ts";
import { categoryName, valuesOfCategory } from "../logic/categories.ts";
import { fitsParameter, isSubtype, type Parameter, typesOfObject, type Vocabulary } from "../logic/dataset.ts";
import {
  type Argument,
  type AtomSource,
  atom,
  binary,
  type Formula,
  type Term,
  unary,
  WILDCARD,
} from "../logic/formula.ts";
import { PRESENT } from "../logic/presence.ts";
import { numeral, signal } from "../logic/term.ts";
import { quoteName, unquoteName } from "./names.ts";
import { Fault, type Word } from "./tokens.ts";

export interface Variable {
  readonly name: string;
  readonly type: string;
}

/** What the names in a leaf can refer to. Without a vocabulary every name is taken as it is written. */
export interface Names {
  readonly vocabulary?: Vocabulary;
  /** Outermost first. */
  readonly scope: readonly Variable[];
  /** In the definition of a predicate on signals, which cannot look at other states. */
  readonly inOneState?: boolean;
  /** In a template: what stands for the hole at an offset. A threshold is compared with `term`. */
  readonly holes?: {
    formula(at: number, scope: readonly Variable[]): Formula;
    threshold(at: number, scope: readonly Variable[], term: Term): number;
  };
}

function nameOf({ text }: Word): string {
  const bare = text.startsWith("?") ? text.slice(1) : text;
  return bare.startsWith('"') && bare.endsWith('"') ? unquoteName(bare) : bare;
}

/** The name as the data spells it. PDDL ignores case. */
function spelling(word: Word, known: ReadonlyMap<string, unknown>, vocabulary: Vocabulary): string | undefined {
  const name = nameOf(word);
  const spellings = vocabulary.kind === "plans" ? [name, name.toLowerCase()] : [name, name.normalize()];
  return spellings.find((each) => known.has(each));
}

function lookUp(what: string, word: Word, known: ReadonlyMap<string, unknown>, vocabulary: Vocabulary): string {
  const name = spelling(word, known, vocabulary);
  if (name !== undefined) return name;
  const usages = [
    [vocabulary.predicates, what === "signal" ? `a predicate: holds(${word.text}) is 1 or 0` : "a predicate"],
    [vocabulary.actions, `an action: write do:${word.text}`],
    [vocabulary.signals, `a signal: compare it with a number, as in ${word.text} > 0`],
    [vocabulary.fluents ?? new Map(), "a number: compare it with another"],
    [vocabulary.types, "a type"],
  ] as const;
  const [value] = valuesOfCategory(nameOf(word), vocabulary.predicates.keys());
  const usage =
    value === undefined
      ? usages.find(([names]) => spelling(word, names, vocabulary) !== undefined)?.[1]
      : `a category: compare it with a value in quotes, such as = ${quoteName(value)}`;
  const minuend = { ...word, text: word.text.split("-")[0] };
  if (!usage && what === "signal" && spelling(minuend, known, vocabulary) !== undefined) {
    throw new Fault(`unknown signal "${word.text}"; to subtract, put spaces around the -`, word.at);
  }
  const { reason } = unknownName(what, nameOf(word), usage ? [] : known.keys());
  throw new Fault(usage ? `${reason}; it is ${usage}` : reason, word.at);
}

export function resolveVariable(variable: Word, type: Word, vocabulary?: Vocabulary): Variable {
  if (variable.text === "_") throw new Fault("_ cannot be a variable", variable.at);
  if (vocabulary?.types.size === 0) throw new Fault("these traces have no objects to quantify over", variable.at);
  return {
    name: nameOf(variable),
    type: vocabulary ? lookUp("type", type, vocabulary.types, vocabulary) : nameOf(type),
  };
}

/** A constant, or an object that every problem has. */
function objectNamed(word: Word, vocabulary: Vocabulary): string | undefined {
  const { constants, objects } = vocabulary;
  const name = spelling(word, constants, vocabulary) ?? (objects && spelling(word, objects, vocabulary));
  const lackedBy = name === undefined ? undefined : objects?.get(name)?.lackedBy;
  if (lackedBy === undefined) return name;
  const rule = "a formula may name only the objects that every problem has, unless a quantifier binds the name";
  throw new Fault(`the problem ${lackedBy} has no object "${name}"; ${rule}`, word.at);
}

function resolveArgument(word: Word, { vocabulary, scope }: Names): Argument {
  if (word.text === "_") return WILDCARD;
  const name = nameOf(word);
  const quoted = word.text.startsWith('"');
  if (!quoted && scope.some((variable) => variable.name === name)) return { kind: "variable", name };
  const constant = word.text.startsWith("?") ? undefined : vocabulary ? objectNamed(word, vocabulary) : name;
  if (constant !== undefined) return { kind: "object", name: constant };
  const shared = [...(vocabulary?.objects ?? [])].flatMap(([each, { types }]) => (types ? each : []));
  const known = [...(quoted ? [] : scope.map((variable) => variable.name)), ...(vocabulary?.constants.keys() ?? [])];
  const hint = unknownName("", name, [...known, ...shared]).reason.match(/; did you mean .*$/s)?.[0] ?? "";
  const problem = quoted
    ? `unknown object ${word.text}: it`
    : `free variable "${name}": no quantifier binds it, and it`;
  throw new Fault(
    `${problem} is not a constant of the domain${vocabulary?.objects ? " or an object of these problems" : ""}${hint}`,
    word.at,
  );
}

/** A variable of a wider type is allowed: the atom is just false for its other objects. */
function canFit(vocabulary: Vocabulary, type: string, parameter: Parameter): boolean {
  if (fitsParameter(vocabulary, type, parameter)) return true;
  const subtypes = [...vocabulary.types.keys()].filter((each) => isSubtype(vocabulary, each, type));
  return subtypes.some((subtype) => fitsParameter(vocabulary, subtype, parameter));
}

function misfit(
  argument: Argument,
  parameter: Parameter,
  scope: Names["scope"],
  vocabulary: Vocabulary,
): string | undefined {
  if (argument.kind === "wildcard") return undefined;
  const variable = argument.kind === "variable" ? scope.findLast(({ name }) => name === argument.name) : undefined;
  const types = variable ? [variable.type] : (typesOfObject(vocabulary, argument.name) ?? []);
  if (types.some((type) => (variable ? canFit : fitsParameter)(vocabulary, type, parameter))) return undefined;
  return `${argument.name} has type ${types.join(" and ")}`;
}

function checkedArguments(
  name: string,
  parameters: readonly Parameter[],
  at: number,
  args: readonly Word[],
  names: Names & { readonly vocabulary: Vocabulary },
): Argument[] {
  if (args.length !== parameters.length) {
    const wanted = countOf(parameters.length, "argument");
    const usage = `${name}(${parameters.map((types) => types.join(" or ")).join(", ")})`;
    throw new Fault(`${name} takes ${wanted}, not ${args.length}${parameters.length ? `: ${usage}` : ""}`, at);
  }
  const resolved = args.map((arg) => resolveArgument(arg, names));
  for (const [i, argument] of resolved.entries()) {
    const actual = misfit(argument, parameters[i], names.scope, names.vocabulary);
    const wanted = `argument ${i + 1} of ${name} must have type ${parameters[i].join(" or ")}`;
    if (actual) throw new Fault(`${wanted}, but ${actual}`, args[i].at);
  }
  return resolved;
}

export function resolveAtom(source: AtomSource, word: Word, args: readonly Word[], names: Names): Formula {
  const { vocabulary } = names;
  const resolveArgs = (): Argument[] => args.map((arg) => resolveArgument(arg, names));
  if (!vocabulary) return atom(nameOf(word), resolveArgs(), source);
  if (source !== "state" && vocabulary.kind !== "plans") {
    throw new Fault(`only plans have ${source === "goal" ? "goals" : "actions"}`, word.at);
  }
  const known = source === "action" ? vocabulary.actions : vocabulary.predicates;
  const what = source === "action" ? "action" : vocabulary.kind === "propositions" ? "proposition" : "predicate";
  const name = lookUp(what, word, known, vocabulary);
  if (source === "goal" && vocabulary.namedPredicates.has(name)) {
    throw new Fault(`${name} is defined by a formula, so no goal has it; put goal: inside its definition`, word.at);
  }
  if (source === "action" && args.length === 0) return atom(name, [], source);
  return atom(name, checkedArguments(name, known.get(name) ?? [], word.at, args, { ...names, vocabulary }), source);
}

export function resolveEquality(left: Word, right: Word, names: Names): Formula {
  const wildcard = [left, right].find(({ text }) => text === "_");
  if (wildcard) throw new Fault("_ can only be an argument of a predicate or action", wildcard.at);
  return { kind: "equality", left: resolveArgument(left, names), right: resolveArgument(right, names) };
}

/** What a name beside `=` stands for, as far as the scope and the vocabulary tell. */
export function roleOf(word: Word, { vocabulary, scope }: Names): "object" | "signal" | undefined {
  if (word.text.startsWith("?") || scope.some(({ name }) => name === word.text)) return "object";
  if (vocabulary && (spelling(word, vocabulary.signals, vocabulary) ?? fluentNamed(word, vocabulary))) return "signal";
  return vocabulary && objectNamed(word, vocabulary) !== undefined ? "object" : undefined;
}

export function fluentNamed(word: Word, vocabulary: Vocabulary): string | undefined {
  return vocabulary.fluents && spelling(word, vocabulary.fluents, vocabulary);
}

export function resolveFluent(word: Word, args: readonly Word[], names: Names): Term {
  const { vocabulary } = names;
  const wildcard = args.find(({ text }) => text === "_");
  if (wildcard) throw new Fault("a number belongs to one object, so _ cannot stand here; use exists", wildcard.at);
  if (!vocabulary)
    return signal(
      nameOf(word),
      args.map((arg) => resolveArgument(arg, names)),
    );
  const name = lookUp("signal", word, vocabulary.fluents ?? new Map(), vocabulary);
  const parameters = vocabulary.fluents?.get(name)?.parameters ?? [];
  return signal(name, checkedArguments(name, parameters, word.at, args, { ...names, vocabulary }));
}

/** A value that these traces lack is false, unless it is one of theirs in another case. */
function valueAmong(word: Word, values: readonly string[]): string {
  const value = nameOf(word);
  const same = values.find((each) => each === value || each === value.normalize());
  const alike = values.find((each) => each.trim().toLowerCase() === value.trim().toLowerCase());
  if (same === undefined && alike !== undefined) throw new Fault(unknownName("value", value, [alike]).reason, word.at);
  return same ?? value;
}

/** `column = value` or `column != value`; nothing if the column is no category, or the value is due to be a number. */
export function resolveCategory(
  column: Word,
  args: readonly Word[],
  value: Word,
  negated: boolean,
  names: Names,
): Formula | undefined {
  const { vocabulary } = names;
  const [name, isQuoted] = [nameOf(column), value.text.startsWith('"')];
  if (args.length === 0 && roleOf(column, names) === "object") return undefined;
  if (!isQuoted && roleOf(value, names) === "object") return undefined;
  const values = vocabulary ? valuesOfCategory(name, vocabulary.predicates.keys()) : [];
  const isNumber = roleOf(column, names) === "signal" && !(isQuoted || values.includes(value.text));
  if (vocabulary ? values.length === 0 || isNumber : !isQuoted) return undefined;
  const parameters = vocabulary?.predicates.get(categoryName(name, values[0])) ?? [];
  const resolved = vocabulary
    ? checkedArguments(name, parameters, column.at, args, { ...names, vocabulary })
    : args.map((arg) => resolveArgument(arg, names));
  const fact = atom(categoryName(name, valueAmong(value, values)), resolved);
  if (!negated) return fact;
  const wildcard = args.find(({ text }) => text === "_");
  if (wildcard) throw new Fault("!= speaks of one object, so _ cannot stand here; use exists or forall", wildcard.at);
  // Like any comparison, it is false of an object that is absent.
  const objects = (vocabulary?.predicates.has(PRESENT) ?? true) ? resolved : [];
  return objects.reduceRight((rest: Formula, object) => binary("&", atom(PRESENT, [object]), rest), unary("!", fact));
}

export function resolveSignal(word: Word, names: Names): Term {
  const { vocabulary } = names;
  if (word.text.startsWith("?")) throw new Fault(`${word.text} is an object, not a number`, word.at);
  if (!vocabulary) return word.text === "pi" ? numeral(Math.PI) : signal(nameOf(word));
  if (nameOf(word) === "pi" && !vocabulary.signals.has("pi")) return numeral(Math.PI);
  if (fluentNamed(word, vocabulary)) return resolveFluent(word, [], names);
  const { signals, fluents } = vocabulary;
  return signal(lookUp("signal", word, fluents ? new Map([...signals, ...fluents]) : signals, vocabulary));
}
