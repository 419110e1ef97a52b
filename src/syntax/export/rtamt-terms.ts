import type { InputError } from "../../errors.ts";
import type { Term, TermComparison } from "../../logic/formula.ts";

export type Refuse = (why: string) => InputError;

const RESERVED = new Set(
  `abs sqrt exp pow log ln s ms us ns ps topic import input output internal const real float long complex int bool
  assertion specification from not or and iff implies xor rise fall always eventually until unless historically once
  since next prev s_next s_prev sX sY true false TRUE FALSE G F U W H O S X Y`.split(/\s+/),
);
const COMPARISONS = new Map([
  ["=", "=="],
  ["!=", "!=="],
]);

function variable(name: string, refuse: Refuse): string {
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

function rtamtTerm(term: Term, refuse: Refuse): string {
  const inner = (operand: Term): string => rtamtTerm(operand, refuse);
  switch (term.kind) {
    case "number":
      // RTAMT's offline monitor drops a unary minus.
      return term.value < 0 ? `(0 - ${-term.value})` : String(term.value);
    case "signal":
      if (term.args) throw refuse("its signals have no objects, and a value at every step");
      return variable(term.name, refuse);
    case "arithmetic": {
      const [left, right] = [inner(term.left), inner(term.right)];
      return term.operator === "^" ? `pow(${left}, ${right})` : `(${left} ${term.operator} ${right})`;
    }
    case "call":
      return call(term.name, term.operands.map(inner), refuse);
    default:
      throw refuse(`it has no ${"operator" in term ? term.operator : term.kind}`);
  }
}

export function rtamtComparison({ left, comparator, right }: TermComparison, refuse: Refuse): string {
  return `${rtamtTerm(left, refuse)} ${COMPARISONS.get(comparator) ?? comparator} ${rtamtTerm(right, refuse)}`;
}
