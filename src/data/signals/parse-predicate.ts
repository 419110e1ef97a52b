import type { Grammar, Node, Semantics } from "ohm-js";
import { InputError, type Place, unknownName } from "../../errors.ts";
import { loadGrammar } from "../../grammar.ts";
import { unquoteName } from "../../syntax/names.ts";
import {
  ARITHMETIC,
  type Condition,
  call,
  combined,
  comparison,
  constant,
  joined,
  negation,
  type Quantity,
} from "./expression.ts";

const MAX_PREDICATE_LENGTH = 2000;
const MAX_PREDICATE_NESTING = 30;

export interface Predicate {
  readonly name: string;
  readonly expression: string;
  readonly condition: Condition;
  readonly place: Place;
}

interface Scope {
  readonly signals: readonly string[];
  readonly place: Place;
}

function unquoted(text: string): string {
  return text.startsWith('"') ? unquoteName(text) : text;
}

function signalNamed(name: string, { signals, place }: Scope): Quantity {
  if (signals.includes(name)) return (valuesOf) => valuesOf(name);
  if (name === "pi") return constant(Math.PI);
  throw unknownName("signal", name, signals, place);
}

function build<Built extends Quantity | Condition>(parent: Node, child: Node): Built {
  return child.build(parent.args.scope);
}

function buildEach<Built extends Quantity | Condition>(parent: Node, list: Node): Built[] {
  return list.asIteration().children.map((child) => build<Built>(parent, child));
}

function leftToRight(this: Node, first: Node, symbols: Node, others: Node): Quantity {
  return others.children.reduce(
    (left: Quantity, right, i) => combined(ARITHMETIC[symbols.child(i).sourceString], left, build(this, right)),
    build<Quantity>(this, first),
  );
}

function semanticsOf(grammar: Grammar): Semantics {
  return grammar.createSemantics().addOperation<Quantity | Condition | Predicate>("build(scope)", {
    Definition(name, _colon, body) {
      const condition = build<Condition>(this, body);
      return { name: unquoted(name.sourceString), expression: body.sourceString, condition, ...this.args.scope };
    },
    Condition(list) {
      return joined(Math.max, buildEach(this, list));
    },
    Conjunction(list) {
      return joined(Math.min, buildEach(this, list));
    },
    Literal_negation(_not, operand) {
      return negation(build(this, operand));
    },
    Literal_comparison(first, symbols, others) {
      const sides = [first, ...others.children].map((side) => build<Quantity>(this, side));
      const links = symbols.children.map((symbol, i) => comparison(symbol.sourceString, sides[i], sides[i + 1]));
      return joined(Math.min, links);
    },
    Literal_brackets(_open, inner, _close) {
      return build(this, inner);
    },
    Sum: leftToRight,
    Product: leftToRight,
    Signed_sign(sign, operand) {
      return combined(ARITHMETIC[sign.sourceString], constant(0), build(this, operand));
    },
    Signed_power(base, _symbol, exponent) {
      return combined(ARITHMETIC["^"], build(this, base), build(this, exponent));
    },
    Primary_brackets(_open, inner, _close) {
      return build(this, inner);
    },
    Primary_call(name, _open, args, _close) {
      return call(name.sourceString, buildEach(this, args), this.args.scope.place);
    },
    number(_mantissa, _exponent) {
      return constant(Number(this.sourceString));
    },
    signal(_name) {
      return signalNamed(unquoted(this.sourceString), this.args.scope);
    },
  });
}

/** The deepest brackets, plus the prefixes and powers that also make the parser recurse. */
function nestingOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const character of text) {
    if (character === "(") deepest = Math.max(deepest, ++depth);
    if (character === ")") depth--;
  }
  const prefixes = text.match(/(?:[-+!]|not\b)\s*(?=[-+!]|not\b)/g)?.length ?? 0;
  const powers = text.match(/(?:\^|\*\*)(?=[^^*,<>=]*(?:\^|\*\*))/g)?.length ?? 0;
  return deepest + (prefixes + powers) / 4;
}

let parser: { grammar: Grammar; semantics: Semantics } | undefined;

/** Reads `name: condition` over the given signals. */
export function parsePredicate(text: string, signals: readonly string[], place: Place = {}): Predicate {
  const shown = `predicate "${text.length > 60 ? `${text.slice(0, 60)}...` : text}"`;
  if (text.length > MAX_PREDICATE_LENGTH) {
    throw new InputError(`${shown} is longer than the limit of ${MAX_PREDICATE_LENGTH} characters`, place);
  }
  if (nestingOf(text) > MAX_PREDICATE_NESTING) {
    throw new InputError(`${shown} nests deeper than the limit of ${MAX_PREDICATE_NESTING} levels`, place);
  }
  if (!text.includes(":")) throw new InputError(`${shown} needs a name, as in "fast: speed > 3"`, place);
  if (!parser) {
    const grammar = loadGrammar("predicate");
    parser = { grammar, semantics: semanticsOf(grammar) };
  }
  const match = parser.grammar.match(text);
  if (match.failed()) {
    const at = match.getRightmostFailurePosition();
    const found = at < text.length ? `at "${text.slice(at, at + 12)}"` : "at its end";
    throw new InputError(`${shown}: expected ${match.getExpectedText()} ${found}`, place);
  }
  return parser.semantics(match).build({ signals, place });
}
