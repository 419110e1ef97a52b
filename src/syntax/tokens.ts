import type { Grammar, MatchResult, Node, Semantics } from "ohm-js";
import { loadGrammar } from "../grammar.ts";
import {
  type ArithmeticOperator,
  type AtomSource,
  type BinaryOperator,
  type Comparator,
  type Quantifier,
  UNBOUNDED,
  type UnaryOperator,
} from "../logic/formula.ts";
import { syntaxProblem } from "./syntax-problem.ts";

/** A piece of the text as it was written, and its offset. */
export interface Word {
  readonly text: string;
  readonly at: number;
}

/** The numbers in square brackets: a window, or the lag of `delta`. */
export interface Bounds {
  readonly values: readonly number[];
  /** For each value that is a `?`, its offset. */
  readonly holes?: readonly (number | undefined)[];
  readonly at: number;
}

export interface Declaration {
  readonly variable: Word;
  readonly type: Word;
}

export type Infix = BinaryOperator | Comparator | ArithmeticOperator | "," | "given";

type Meaning =
  | { readonly kind: "(" }
  | { readonly kind: ")" }
  | { readonly kind: "hole" }
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "name"; readonly name: Word; readonly source?: AtomSource; readonly args?: readonly Word[] }
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly bounds?: Bounds }
  | { readonly kind: "sign"; readonly operator: "+" | "-" }
  | { readonly kind: "infix"; readonly operator: Infix; readonly bounds?: Bounds }
  | ({ readonly kind: "quantified"; readonly quantifier: Quantifier } & Declaration)
  | { readonly kind: "call"; readonly name: Word; readonly bounds?: Bounds; readonly over?: Declaration };

export type Token = Meaning & { readonly at: number };

/** A fault at an offset of the text. `parseFormula` turns it into an InputError with a line and a column. */
export class Fault extends Error {
  readonly at: number;

  constructor(reason: string, at: number) {
    super(reason);
    this.at = at;
  }
}

const SPELLINGS =
  "& && ∧ and,| || ∨ or,! ¬ ~ not,-> => ⇒ →,<-> <=> ⇔ ↔,X X[!] ○ ◯,F ◇ ◊ ⋄,G □ ◻,forall ∀,exists ∃,<= ≤,>= ≥,= ==,!= ≠,^ **";
const PLAIN_SPELLING = new Map(
  SPELLINGS.split(",").flatMap((group) => group.split(" ").map((spelling, _, [plain]) => [spelling, plain])),
);

const wordOf = (node: Node): Word => ({ text: node.sourceString, at: node.source.startIdx });
const plain = <Spelling extends string>({ sourceString }: Node): Spelling =>
  (PLAIN_SPELLING.get(sourceString) ?? sourceString) as Spelling;

function numberOf(node: Node): number {
  const value = Number(node.sourceString);
  if (!Number.isFinite(value)) throw new Fault("this number is too large", node.source.startIdx);
  return value;
}

function boundsOf(bounds?: Node): Bounds | undefined {
  if (!bounds) return undefined;
  const numbers = [bounds.child(1), ...bounds.child(3).children];
  const values = numbers.map((node) => (/inf|∞|\?/.test(node.sourceString) ? UNBOUNDED : numberOf(node)));
  const holes = numbers.map((node) => (node.sourceString === "?" ? node.source.startIdx : undefined));
  return { values, holes, at: numbers[0].source.startIdx };
}

function declarationOf(node: Node): Declaration {
  return { variable: wordOf(node.child(0)), type: wordOf(node.child(2)) };
}

function nameOf(name: Node, list?: Node, source?: AtomSource): Meaning {
  const args = list?.children[0]?.child(1).asIteration().children.map(wordOf);
  return { kind: "name", name: wordOf(name), source, args };
}

/** Each node adds its tokens to the list, in the order of the text. */
function semanticsOf(grammar: Grammar, tokens: Token[]): Semantics {
  const add = (first: Node, meaning: Meaning): number => tokens.push({ ...meaning, at: first.source.startIdx });
  const addInfix = (operator: Node, bounds?: Bounds): number =>
    add(operator, { kind: "infix", operator: plain(operator), bounds });
  const addNumber = (value: Node): number => add(value, { kind: "number", value: numberOf(value) + 0 });
  return grammar.createSemantics().addOperation<unknown>("list", {
    Formula(first, operators, rest) {
      first.list();
      for (const [i, operand] of rest.children.entries()) for (const node of [operators.child(i), operand]) node.list();
    },
    Operand(openers, leaf, closers) {
      for (const node of [...openers.children, leaf]) node.list();
      for (const closer of closers.children) add(closer, { kind: ")" });
    },
    Opener_bracket: (open) => add(open, { kind: "(" }),
    Opener_not: (not) => add(not, { kind: "unary", operator: "!" }),
    Opener_factor: (value, times) => [addNumber(value), addInfix(times)],
    Opener_temporal: (operator, bounds) =>
      add(operator, { kind: "unary", operator: plain(operator), bounds: boundsOf(bounds.children[0]) }),
    Opener_quantifier: (quantifier, declaration) =>
      add(quantifier, { kind: "quantified", quantifier: plain(quantifier), ...declarationOf(declaration) }),
    Opener_sign: (sign) => add(sign, { kind: "sign", operator: plain(sign) }),
    Opener_call: (name, bounds, _open, declaration) => {
      const over = declaration.children.map(declarationOf)[0];
      add(name, { kind: "call", name: wordOf(name), bounds: boundsOf(bounds.children[0]), over });
    },
    Leaf_bounded: (name, comparator, value) => [add(name, nameOf(name)), addInfix(comparator), addNumber(value)],
    Leaf_number: (value) => addNumber(value),
    Leaf_sourced: (source, name, list) =>
      add(source, nameOf(name, list, /^goal/i.test(source.sourceString) ? "goal" : "action")),
    Leaf_name: (name, list) => add(name, nameOf(name, list)),
    Leaf_symbol: (symbol) => add(symbol, nameOf(symbol)),
    Leaf_hole: (hole) => add(hole, { kind: "hole" }),
    Infix_plain: (operator) => addInfix(operator),
    Infix_temporal: (operator, bounds) => addInfix(operator, boundsOf(bounds.children[0])),
  });
}

/** The whole language, or the spelling that the definition of a predicate on signals has. */
export type Dialect = "formula" | "condition";

function tokeniserOf(grammar: Grammar): (text: string) => Token[] {
  const tokens: Token[] = [];
  const semantics = semanticsOf(grammar, tokens);
  return (text) => {
    const match: MatchResult = grammar.match(text);
    if (match.failed()) throw new Fault(...syntaxProblem(text, match));
    tokens.length = 0;
    semantics(match).list();
    return tokens.splice(0);
  };
}

const tokenisers: Partial<Record<Dialect, (text: string) => Token[]>> = {};

/** The operands, operators and brackets of a formula, in order. Operands and infix operators alternate. */
export function tokensOf(text: string, dialect: Dialect): Token[] {
  tokenisers[dialect] ??= tokeniserOf(loadGrammar(dialect));
  return tokenisers[dialect](text);
}
