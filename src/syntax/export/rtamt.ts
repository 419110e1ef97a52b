import { cached } from "../../cached.ts";
import { InputError } from "../../errors.ts";
import { categoryOf } from "../../logic/categories.ts";
import {
  asRelease,
  type Binary,
  FALSE,
  type Formula,
  type TimeWindow,
  TRUE,
  UNBOUNDED,
  type Unary,
} from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { operandsOf } from "../../logic/structure.ts";
import { asComparison } from "../../logic/term.ts";
import { parseCondition } from "../parse.ts";
import { withSignalsForConstants } from "../without-objects.ts";
import { cannotSay, checkDoubling } from "./refusal.ts";
import { type Refuse, rtamtComparison } from "./rtamt-terms.ts";
import { windowOnGrid } from "./rtamt-window.ts";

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
const ONLY_SIGNALS = "it speaks only of signals, not of objects or propositions";

export interface Definitions {
  readonly signals: readonly { readonly name: string }[];
  readonly predicates: readonly { readonly name: string; readonly expression: string }[];
  readonly samplingPeriod?: number | null;
}

const bounds = (window?: TimeWindow): string => (window ? `[${window.join(":")}]` : "");

function printBinary(formula: Binary, operand: (inner: Formula) => string, window?: TimeWindow): string {
  const { operator, left, right } = formula;
  if (operator === "W") return printBinary(asRelease(formula), operand);
  if (operator === "&" || operator === "|")
    return operandsOf(operator, formula).map(operand).join(` ${BINARY[operator]} `);
  const [a, b] = [operand(left), operand(right)];
  if (operator === "R") return `not((not${a}) until (not${b}))`;
  // The robustness of RTAMT's own `iff` is never positive.
  return operator === "<->"
    ? `(${a} implies ${b}) and (${b} implies ${a})`
    : `${a} ${BINARY[operator]}${bounds(window)} ${b}`;
}

/** RTAMT has no `inf`: go to the start of the window, and on from there without one. */
function withEnd(formula: Unary | Binary, from: number, period = 0): Formula {
  const rest = { ...formula, window: undefined };
  const window: TimeWindow = [from, from + period];
  return formula.kind === "unary" ? { ...formula, operand: rest, window } : { ...formula, right: rest, window };
}

function printOperator(formula: Unary | Binary, print: (inner: Formula) => string, period?: number | null): string {
  if (formula.window?.[1] === UNBOUNDED && period !== null) return print(withEnd(formula, formula.window[0], period));
  const window = formula.window && windowOnGrid(formula.window, period, (why) => cannotSay("RTAMT", formula, why));
  if (formula.window && !window) return print(PROPERTIES[formula.operator].universal ? TRUE : FALSE);
  const operand = (inner: Formula): string => `(${print(inner)})`;
  if (formula.kind === "binary") return printBinary(formula, operand, window);
  return `${UNARY[formula.operator]}${bounds(window)}${operand(formula.operand)}`;
}

function definitionOf(name: string, { signals, predicates }: Definitions, refuse: Refuse): Formula {
  const predicate = predicates.find((each) => each.name === name);
  if (!predicate) throw refuse(categoryOf(name) ? "it has no categories" : ONLY_SIGNALS);
  try {
    return parseCondition(
      predicate.expression,
      signals.map((signal) => signal.name),
    );
  } catch (error) {
    throw error instanceof InputError ? refuse("its saved definition is damaged") : error;
  }
}

/** An STL specification for RTAMT. Named predicates are written out. */
export function toRtamt(whole: Formula, definitions: Definitions): string {
  const conditions = new Map<string, string>();
  /** A refusal inside a definition names the predicate. */
  const print = (formula: Formula, predicate?: Formula): string => {
    const refuse: Refuse = (why) => cannotSay("RTAMT", predicate ?? formula, why);
    switch (formula.kind) {
      case "constant":
        return formula.value ? "0 < 1" : "1 < 0";
      case "threshold":
      case "comparison":
        return rtamtComparison(asComparison(formula), refuse);
      case "unary":
      case "binary":
        return printOperator(formula, (inner) => print(inner, predicate), definitions.samplingPeriod);
      case "weighted":
        throw refuse("its robustness has no weights; --drop-weights exports the same verdicts without them");
      case "atom":
        return cached(conditions, formula.name, () => print(definitionOf(formula.name, definitions, refuse), formula));
      default:
        throw refuse(ONLY_SIGNALS);
    }
  };
  checkDoubling("RTAMT", whole);
  return print(withSignalsForConstants(whole));
}
