import type { Node } from "ohm-js";
import type { InputError } from "../../errors.ts";
import { loadGrammar } from "../../grammar.ts";
import { unquoteName } from "../names.ts";

export type Refuse = (why: string) => InputError;

const RESERVED = new Set(
  `abs sqrt exp pow log ln s ms us ns ps topic import input output internal const real float long complex int bool
  assertion specification from not or and iff implies xor rise fall always eventually until unless historically once
  since next prev s_next s_prev sX sY true false TRUE FALSE G F U W H O S X Y`.split(/\s+/),
);
const COMPARISONS = new Map([
  ["≤", "<="],
  ["≥", ">="],
  ["=", "=="],
  ["!=", "!=="],
]);

export function rtamtSignal(name: string, refuse: Refuse): string {
  if (/^[A-Za-z_]\w*$/.test(name) && !RESERVED.has(name)) return name;
  throw refuse(`"${name}" cannot be a variable there; rename the signal, as --signal-names of learn does`);
}

function call(name: string, args: readonly string[], refuse: Refuse): string {
  const norm = (terms: readonly string[]): string => `sqrt(${terms.map((term) => `pow(${term}, 2)`).join(" + ")})`;
  const half = args.length / 2;
  if (name === "dist") return norm(args.slice(half).map((to, i) => `(${args[i]}) - (${to})`));
  if (name === "norm" || name === "hypot") return norm(args);
  if (["abs", "sqrt", "exp", "log"].includes(name)) return `${name === "log" ? "ln" : name}(${args[0]})`;
  throw refuse(`it has no function ${name}`);
}

/** The condition of a named predicate in RTAMT's notation. */
export function rtamtCondition(expression: string, signals: readonly string[], refuse: Refuse): string {
  const grammar = loadGrammar("predicate");
  const match = grammar.match(expression, "Condition");
  if (match.failed()) throw refuse("its saved definition is damaged");
  const each = (list: Node): string[] => list.asIteration().children.map((child) => child.rtamt());
  const joined = (parts: readonly string[], word: string): string =>
    parts.length === 1 ? parts[0] : parts.map((part) => `(${part})`).join(` ${word} `);
  const leftToRight = (first: Node, symbols: Node, others: Node): string =>
    others.children.reduce(
      (left, right, i) => `(${left} ${symbols.child(i).sourceString} ${right.rtamt()})`,
      first.rtamt(),
    );
  const semantics = grammar.createSemantics().addOperation<string>("rtamt", {
    Condition: (list) => joined(each(list), "or"),
    Conjunction: (list) => joined(each(list), "and"),
    Literal_negation: (_not, operand) => `not(${operand.rtamt()})`,
    Literal_comparison(first, symbols, others) {
      const sides = [first, ...others.children].map((side) => side.rtamt());
      const signs = symbols.children.map(({ sourceString }) => COMPARISONS.get(sourceString) ?? sourceString);
      return joined(
        signs.map((sign, i) => `${sides[i]} ${sign} ${sides[i + 1]}`),
        "and",
      );
    },
    Literal_brackets: (_open, inner, _close) => inner.rtamt(),
    Sum: leftToRight,
    Product: leftToRight,
    Signed_sign: (sign, operand) => `(0 ${sign.sourceString} ${operand.rtamt()})`,
    Signed_power: (base, _symbol, exponent) => `pow(${base.rtamt()}, ${exponent.rtamt()})`,
    Primary_brackets: (_open, inner, _close) => inner.rtamt(),
    Primary_call: (name, _open, args, _close) => call(name.sourceString, each(args), refuse),
    number: (mantissa, exponent) => String(Number(mantissa.sourceString + exponent.sourceString)),
    signal({ sourceString }) {
      const name = sourceString.startsWith('"') ? unquoteName(sourceString) : sourceString;
      return name === "pi" && !signals.includes(name) ? String(Math.PI) : rtamtSignal(name, refuse);
    },
  });
  return semantics(match).rtamt();
}
