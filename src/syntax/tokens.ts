import type { Grammar, MatchResult, Node, Semantics } from "ohm-js";
import { loadGrammar } from "../grammar.ts";
import type {
  AtomSource,
  BinaryOperator,
  Comparison,
  Quantifier,
  TimeWindow,
  UnaryOperator,
} from "../logic/formula.ts";
import { syntaxProblem } from "./syntax-problem.ts";

/** A piece of the text as it was written, and its offset. */
export interface Word {
  readonly text: string;
  readonly at: number;
}

export type LeafToken =
  | { readonly kind: "constant"; readonly value: boolean }
  | { readonly kind: "atom"; readonly source: AtomSource; readonly name: Word; readonly args: readonly Word[] }
  | { readonly kind: "equality"; readonly negated: boolean; readonly left: Word; readonly right: Word }
  | { readonly kind: "threshold"; readonly signal: Word; readonly comparison: Comparison; readonly value: number };

export type OperatorToken =
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly window?: TimeWindow }
  | { readonly kind: "binary"; readonly operator: BinaryOperator }
  | { readonly kind: "weighted"; readonly weight: number }
  | { readonly kind: "quantified"; readonly quantifier: Quantifier; readonly variable: Word; readonly type: Word };

type Meaning = LeafToken | OperatorToken | { readonly kind: "(" } | { readonly kind: ")" };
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
  "& && ∧,| || ∨,-> => ⇒ →,<-> <=> ⇔ ↔,X X[!] ○ ◯,F ◇ ◊ ⋄,G □ ◻,forall ∀,exists ∃,<= ≤,>= ≥,true ⊤,!= ≠";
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

function windowOf(from: Node, to: Node): TimeWindow {
  const window = [numberOf(from), numberOf(to)] as const;
  if (window[0] >= 0 && window[0] <= window[1]) return window;
  throw new Fault(`a window [a,b] needs 0 <= a <= b, not [${window}]`, from.source.startIdx);
}

function weightOf(node: Node): number {
  if (numberOf(node) < 0) throw new Fault("a weight cannot be negative", node.source.startIdx);
  return numberOf(node);
}

function atomOf(source: AtomSource, name: Node, list: Node): Meaning {
  const args = list.children.flatMap((args) => args.child(1).asIteration().children.map(wordOf));
  return { kind: "atom", source, name: wordOf(name), args };
}

const tokenOf = (node: Node): Token => ({ ...node.meaning(), at: node.source.startIdx });

function semanticsOf(grammar: Grammar): Semantics {
  return grammar
    .createSemantics()
    .addOperation<Token[]>("tokens", {
      Formula: (first, operators, rest) => [
        ...first.tokens(),
        ...rest.children.flatMap((operand, i) => [tokenOf(operators.child(i)), ...operand.tokens()]),
      ],
      Operand: (openers, leaf, closers) => [...openers.children, leaf, ...closers.children].map(tokenOf),
    })
    .addOperation<Meaning>("meaning", {
      Opener_bracket: (_) => ({ kind: "(" }),
      Opener_not: (_) => ({ kind: "unary", operator: "!" }),
      Opener_window: (operator, _open, from, _comma, to, _close) => ({
        kind: "unary",
        operator: plain(operator),
        window: windowOf(from, to),
      }),
      Opener_temporal: (operator) => ({ kind: "unary", operator: plain(operator) }),
      Opener_quantifier: (quantifier, variable, _colon, type, _dot) => ({
        kind: "quantified",
        quantifier: plain(quantifier),
        variable: wordOf(variable),
        type: wordOf(type),
      }),
      Opener_weight: (weight, _times) => ({ kind: "weighted", weight: weightOf(weight) }),
      Leaf_threshold: (signal, comparison, value) => ({
        kind: "threshold",
        signal: wordOf(signal),
        comparison: plain(comparison),
        value: numberOf(value),
      }),
      Leaf_equality: (left, sign, right) => ({
        kind: "equality",
        negated: plain(sign) === "!=",
        left: wordOf(left),
        right: wordOf(right),
      }),
      Leaf_constant: (truth) => ({ kind: "constant", value: plain(truth) === "true" }),
      Leaf_sourced: (source, name, list) => atomOf(/^goal/i.test(source.sourceString) ? "goal" : "action", name, list),
      Leaf_atom: (name, list) => atomOf("state", name, list),
      closer: (_) => ({ kind: ")" }),
      infix: (operator) => ({ kind: "binary", operator: plain(operator) }),
    });
}

let parser: { grammar: Grammar; semantics: Semantics } | undefined;

/** The operands, operators and brackets of a formula, in order. Operands and binary operators alternate. */
export function tokensOf(text: string): Token[] {
  const grammar = parser?.grammar ?? loadGrammar("formula");
  parser ??= { grammar, semantics: semanticsOf(grammar) };
  const match: MatchResult = grammar.match(text);
  if (match.failed()) throw new Fault(...syntaxProblem(text, match));
  return parser.semantics(match).tokens();
}
