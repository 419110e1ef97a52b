import { binary, type Formula, type Unary, unary } from "../../logic/formula.ts";
import { operandsOf } from "../../logic/structure.ts";
import { cannotSay } from "./refusal.ts";
import { type Refuse, rtamtCondition, rtamtSignal } from "./rtamt-predicate.ts";

/** RTAMT's plain `next` and `prev` are weak. */
const UNARY = {
  "!": "not",
  X: "s_next",
  WX: "next",
  Y: "s_prev",
  F: "eventually",
  G: "always",
  O: "once",
  H: "historically",
};
const BINARY = { "&": "and", "|": "or", "->": "implies", U: "until", S: "since" };

export interface Definitions {
  readonly signals: readonly { readonly name: string }[];
  readonly predicates: readonly { readonly name: string; readonly expression: string }[];
}

/** An STL specification for RTAMT. Named predicates are written out. */
export function toRtamt(formula: Formula, definitions: Definitions): string {
  const refuse: Refuse = (why) => cannotSay("RTAMT", formula, why);
  const operand = (inner: Formula): string => `(${toRtamt(inner, definitions)})`;
  const not = (inner: Formula): Unary => unary("!", inner);
  switch (formula.kind) {
    case "constant":
      return formula.value ? "0 < 1" : "1 < 0";
    case "threshold":
      return `${rtamtSignal(formula.signal, refuse)} ${formula.comparison} ${formula.value}`;
    case "unary":
      return `${UNARY[formula.operator]}${formula.window ? `[${formula.window.join(":")}]` : ""}${operand(formula.operand)}`;
    case "binary": {
      const { operator, left, right } = formula;
      if (operator === "R") return toRtamt(not(binary("U", not(left), not(right))), definitions);
      // The robustness of RTAMT's own `iff` is never positive.
      if (operator === "<->") return `${operand(binary("->", left, right))} and ${operand(binary("->", right, left))}`;
      const operands = operator === "&" || operator === "|" ? operandsOf(operator, formula) : [left, right];
      return operands.map(operand).join(` ${BINARY[operator]} `);
    }
    case "weighted":
      throw refuse("its robustness has no weights; --drop-weights exports the same verdicts without them");
    default: {
      const predicate = formula.kind === "atom" && definitions.predicates.find(({ name }) => name === formula.name);
      if (!predicate) throw refuse("it speaks only of signals, not of objects or propositions");
      return rtamtCondition(
        predicate.expression,
        definitions.signals.map(({ name }) => name),
        refuse,
      );
    }
  }
}
