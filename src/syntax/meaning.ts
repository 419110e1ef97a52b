// Reads a tree as a formula or as a term, whichever its place calls for.
import { unknownName } from "../errors.ts";
import { FUNCTIONS } from "../logic/arithmetic.ts";
import {
  type ArithmeticOperator,
  type BinaryOperator,
  binary,
  type Comparator,
  FALSE,
  type Formula,
  type FunctionName,
  junction,
  quantified,
  type Term,
  TRUE,
  unary,
} from "../logic/formula.ts";
import { aggregate, arithmetic, comparison, delta, holds, numeral, signal, tally } from "../logic/term.ts";
import { lagOf, NO_TEMPLATE, windowOf } from "./bounds.ts";
import { isKeyword } from "./names.ts";
import { isComparator, isInfix, runOf, startOf, type Tree } from "./precedence.ts";
import {
  fluentNamed,
  type Names,
  resolveAtom,
  resolveCategory,
  resolveEquality,
  resolveFluent,
  resolveSignal,
  resolveVariable,
  roleOf,
} from "./resolve.ts";
import { hintFor } from "./syntax-problem.ts";
import { type Bounds, type Declaration, Fault, type Token, type Word } from "./tokens.ts";

const TRUTHS = new Map([
  ["true", TRUE],
  ["⊤", TRUE],
  ["false", FALSE],
  ["⊥", FALSE],
]);
const ARITHMETIC_SIGNS = ["+", "-", "*", "/", "^"];
const MEASURES = ["count", "share", "holds", "mean", "delta"];
const FUNCTION_NAMES = [...MEASURES, ...Object.keys(FUNCTIONS)];

function bareName({ token }: Tree): Word | undefined {
  return token.kind === "name" && !token.source && !token.args ? token.name : undefined;
}

function misplaced(tree: Tree, wanted: "formula" | "term"): Fault {
  const { token } = tree;
  if (isInfix(tree, "given")) return new Fault('"given" belongs in share(f given g)', token.at);
  if (isInfix(tree, ",")) return new Fault('expected an operator or the end, found ","', token.at);
  if (wanted === "term") return new Fault("expected a term, found a formula; holds(f) is 1 or 0", startOf(tree));
  return new Fault("expected a formula, found a term; it needs a comparison, such as > 0", startOf(tree));
}

function atomOf(tree: Tree, { source, name, args }: Token & { kind: "name" }, names: Names): Formula {
  const { text, at } = name;
  if (names.inOneState) throw misplaced(tree, "formula");
  const truth = source || args ? undefined : TRUTHS.get(text);
  if (truth) return truth;
  if (!source && (isKeyword(text) || text.startsWith("?"))) {
    const role = /^[?_]/.test(text) ? "an argument" : "an operator; as a name it needs double quotes";
    throw new Fault(`expected a formula, but ${text} is ${role}`, at);
  }
  const isFunction = !source && args && FUNCTION_NAMES.includes(text);
  if (isFunction && names.vocabulary && !names.vocabulary.predicates.has(text)) throw misplaced(tree, "formula");
  return resolveAtom(source ?? "state", name, args ?? [], names);
}

/** `name(` before something other than a list of arguments, where a formula is due. */
function notAnAtom(tree: Tree, { text, at }: Word): Fault {
  if (FUNCTION_NAMES.includes(text.split("[")[0])) return misplaced(tree, "formula");
  const hint = hintFor(text, "(");
  if (hint) return new Fault(`${text} is no operator; ${hint}`, at);
  const odd = runOf(tree.operands[0], ",").find((operand) => !bareName(operand)) ?? tree;
  if (odd.token.kind === "hole") return new Fault("a hole cannot stand for an object; _ is any object", odd.token.at);
  return new Fault(`expected a variable, a constant or _ as an argument of ${text}`, startOf(odd));
}

/** Numbers that multiply a formula are its weights. */
function weighted(factors: readonly Tree[], formula: Formula): Formula {
  return factors.reduceRight((operand: Formula, { token }) => {
    if (token.kind !== "number") throw new Fault("only a number can weigh a formula", token.at);
    if (token.value < 0) throw new Fault("a weight cannot be negative", token.at);
    return { kind: "weighted", weight: token.value, operand };
  }, formula);
}

const areNumbers = (trees: readonly Tree[]): boolean => trees.every(({ token }) => token.kind === "number");

/** `x = y` speaks of objects unless a side is known to be a signal. So does `0.3*x = y` if one is known to be an object. */
function equalityOf([first, second]: readonly Tree[], negated: boolean, names: Names): Formula | undefined {
  const factors = runOf(first, "*");
  const [left, right] = [bareName(factors.pop() as Tree), bareName(second)];
  if (!left || !right || !areNumbers(factors) || names.inOneState) return undefined;
  const roles = [roleOf(left, names), roleOf(right, names)];
  const isNumeric = roles.includes("signal") || factors.length > 0 || names.vocabulary?.kind === "signals";
  if (isNumeric && !roles.includes("object")) return undefined;
  const equality = resolveEquality(left, right, names);
  return weighted(factors, negated ? unary("!", equality) : equality);
}

/** `mode = "hover"`, or the other way round. A code may go without its quotes. */
function categoryIn(operands: readonly Tree[], negated: boolean, names: Names): Formula | undefined {
  const oriented = (column: Tree, value: Tree): Formula | undefined => {
    const { token } = column;
    const code = value.token.kind === "number" ? { text: `${value.token.value}`, at: value.token.at } : undefined;
    const isNumber = token.kind === "name" && roleOf(token.name, names) === "signal";
    const word = bareName(value) ?? (isNumber ? undefined : code);
    if (token.kind !== "name" || token.source || !word) return undefined;
    return resolveCategory(token.name, token.args ?? [], word, negated, names);
  };
  const [left, right] = operands;
  return names.inOneState ? undefined : (oriented(left, right) ?? (names.vocabulary && oriented(right, left)));
}

/** A comparison of which one side is a hole. */
function openComparison([left, right]: readonly Tree[], comparator: Comparator, names: Names): Formula {
  const [hole, other] = right.token.kind === "hole" ? [right, left] : [left, right];
  if (!names.holes) throw new Fault(NO_TEMPLATE, hole.token.at);
  if (other.token.kind === "hole") throw new Fault("only one side of a comparison can be a hole", hole.token.at);
  const name = bareName(other);
  if (name && roleOf(name, names) === "object") throw new Fault("a hole cannot stand for an object", hole.token.at);
  const term = termOf(other, names);
  const value = names.holes.threshold(hole.token.at, names.scope, term);
  return hole === right ? comparison(term, comparator, value) : comparison(value, comparator, term);
}

function comparisonOf(operands: readonly Tree[], comparator: Comparator, names: Names): Formula {
  const [left, right] = operands;
  // `a < b < c` is `a < b & b < c`.
  if (isComparator(left.token) && !left.inBrackets) {
    return junction("&", [formulaOf(left, names), comparisonOf([left.operands[1], right], comparator, names)]);
  }
  if (operands.some(({ token }) => token.kind === "hole")) return openComparison(operands, comparator, names);
  const negated = comparator === "!=";
  const equality =
    (comparator === "=" || negated) && (categoryIn(operands, negated, names) ?? equalityOf(operands, negated, names));
  if (equality) return equality;
  // Nobody asks how π compares with a number.
  const isSignal = !names.vocabulary && bareName(left)?.text === "pi" && right.token.kind === "number";
  return comparison(isSignal ? signal("pi") : termOf(left, names), comparator, termOf(right, names));
}

function infixFormula(tree: Tree, { operator, bounds }: Token & { kind: "infix" }, names: Names): Formula {
  if (isComparator(tree.token)) return comparisonOf(tree.operands, operator as Comparator, names);
  const factors = runOf(tree, "*");
  const last = factors.pop() as Tree;
  if (operator === "*" && areNumbers(factors)) return weighted(factors, formulaOf(last, names));
  if ([...ARITHMETIC_SIGNS, ",", "given"].includes(operator)) throw misplaced(tree, "formula");
  const [left, right] = tree.operands;
  return binary(
    operator as BinaryOperator,
    formulaOf(left, names),
    formulaOf(right, names),
    windowOf(operator, bounds),
  );
}

export function formulaOf(tree: Tree, names: Names): Formula {
  const { token, operands } = tree;
  switch (token.kind) {
    case "name":
      return atomOf(tree, token, names);
    case "hole":
      if (!names.holes) throw new Fault(NO_TEMPLATE, token.at);
      return names.holes.formula(token.at, names.scope);
    case "unary":
      return unary(token.operator, formulaOf(operands[0], names), windowOf(token.operator, token.bounds));
    case "infix":
      return infixFormula(tree, token, names);
    case "quantified": {
      const variable = resolveVariable(token.variable, token.type, names.vocabulary);
      const body = formulaOf(operands[0], { ...names, scope: [...names.scope, variable] });
      return quantified(token.quantifier, variable.name, variable.type, body);
    }
    case "call":
      throw names.inOneState && /^[XFGYOH]$/.test(token.name.text)
        ? otherStates(token.name)
        : notAnAtom(tree, token.name);
    default:
      throw misplaced(tree, "formula");
  }
}

function otherStates({ text, at }: Word): Fault {
  return new Fault(`a named predicate speaks of one state, so ${text} belongs in the formula that uses it`, at);
}

interface Application {
  readonly name: Word;
  readonly operands: readonly Tree[];
  readonly bounds?: Bounds;
  readonly over?: Declaration;
}

function tallyOf(operator: "count" | "share", { operands: [body], bounds, over }: Application, names: Names): Term {
  if (over && bounds) throw new Fault(`a ${operator} over objects is taken in one state, and has no window`, bounds.at);
  const variable = over && resolveVariable(over.variable, over.type, names.vocabulary);
  const inner = variable ? { ...names, scope: [...names.scope, variable] } : names;
  const parts = operator === "share" && isInfix(body, "given") ? body.operands : [body];
  const [formula, given] = parts.map((part) => formulaOf(part, inner));
  const binder = variable && { variable: variable.name, type: variable.type };
  return tally(operator, formula, { given, window: windowOf(operator, bounds), over: binder });
}

function measureOf(application: Application, names: Names): Term {
  const { name, operands, bounds } = application;
  const { text, at } = name;
  if (names.inOneState) throw otherStates(name);
  if (operands.length !== 1) throw new Fault(`${text} takes one argument, but is given ${operands.length}`, at);
  if (text === "count" || text === "share") return tallyOf(text, application, names);
  if (text === "delta") return delta(termOf(operands[0], names), lagOf(bounds));
  const window = windowOf(text, bounds);
  if (text === "holds") return holds(formulaOf(operands[0], names));
  return aggregate(text as "max" | "min" | "mean", termOf(operands[0], names), window);
}

/** The grammar takes the whole number of `delta[3]` for a part of the name, as in `obs[3]`. */
function withIndexAsBounds(application: Application): Application {
  const { text, at } = application.name;
  const [, stem, index] = /^(\w+)\[(\d{1,300})\]$/.exec(text) ?? [];
  if (!stem || application.bounds) return application;
  return { ...application, name: { text: stem, at }, bounds: { values: [Number(index)], at } };
}

function applied(written: Application, names: Names): Term {
  const application = withIndexAsBounds(written);
  const { name, operands, bounds, over } = application;
  const { text, at } = name;
  if (!FUNCTION_NAMES.includes(text)) {
    if (names.vocabulary?.predicates.has(text)) throw new Fault(`${text} is a predicate; holds(f) is 1 or 0`, at);
    const known = [...FUNCTION_NAMES, ...(names.vocabulary?.fluents?.keys() ?? [])];
    throw new Fault(unknownName("function", text, known).reason, at);
  }
  if (over && text !== "count" && text !== "share")
    throw new Fault("only count and share range over objects", over.variable.at);
  const overStates = bounds !== undefined || (operands.length === 1 && !names.inOneState);
  if (MEASURES.includes(text) || (overStates && (text === "max" || text === "min")))
    return measureOf(application, names);
  if (bounds) throw new Fault(`${text} takes no window`, bounds.at);
  const objection = operands.length === 0 ? "arguments" : FUNCTIONS[text as FunctionName].objection?.(operands.length);
  if (objection) throw new Fault(`${text} takes ${objection}, but is given ${operands.length}`, at);
  return { kind: "call", name: text as FunctionName, operands: operands.map((operand) => termOf(operand, names)) };
}

const leafOf = (name: Word): Tree => ({ token: { kind: "name", name, at: name.at }, operands: [], depth: 0 });

/** Whether `name(args)` is a number of those objects, and no function of signals. */
function isFluent(name: Word, args: readonly Word[], names: Names): boolean {
  const { vocabulary } = names;
  const areObjects = args.length > 0 && args.every((arg) => roleOf(arg, names) === "object");
  if (!FUNCTION_NAMES.includes(name.text.split("[")[0])) {
    return vocabulary
      ? fluentNamed(name, vocabulary) !== undefined || (areObjects && !names.inOneState)
      : args.length > 0;
  }
  return areObjects && (vocabulary ? fluentNamed(name, vocabulary) !== undefined : !MEASURES.includes(name.text));
}

export function termOf(tree: Tree, names: Names): Term {
  const { token, operands } = tree;
  if (token.kind === "number") return numeral(token.value);
  if (token.kind === "hole")
    throw new Fault(names.holes ? "a hole for a number must be a whole side of a comparison" : NO_TEMPLATE, token.at);
  if (token.kind === "call") return applied({ ...token, operands: runOf(operands[0], ",") }, names);
  if (token.kind === "name" && !token.source && !/^[⊤⊥]/.test(token.name.text)) {
    if (token.args && isFluent(token.name, token.args, names)) return resolveFluent(token.name, token.args, names);
    return token.args
      ? applied({ name: token.name, operands: token.args.map(leafOf) }, names)
      : resolveSignal(token.name, names);
  }
  if (token.kind === "sign") return arithmetic(token.operator, numeral(0), termOf(operands[0], names));
  if (token.kind !== "infix" || !ARITHMETIC_SIGNS.includes(token.operator)) throw misplaced(tree, "term");
  return arithmetic(token.operator as ArithmeticOperator, termOf(operands[0], names), termOf(operands[1], names));
}
