import { InputError } from "../../errors.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import {
  type Atom,
  type Binary,
  binary,
  FALSE,
  type Formula,
  junction,
  type TimeWindow,
  UNBOUNDED,
  type Unary,
  unary,
} from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { flatChildrenOf, isConstant, isGoalAtom, subformulas } from "../../logic/structure.ts";
import { ground, refuseTooLargeToGround, type World } from "../ground.ts";
import { SOURCE_PREFIXES } from "../print.ts";
import { cannotSay, checkDoubling, noTerms } from "./refusal.ts";
import { withoutWildcards } from "./wildcards.ts";

/** Spot keeps the bounds of a window in one byte. */
const LONGEST_WINDOW = 254;
const NO_WORLD: World = { objectsOf: () => [], goal: [] };

function objection(node: Formula, onSignals: boolean): string | undefined {
  if (node.kind === "threshold") return `LTLf has no numbers${node.args ? "" : "; try --to rtamt"}`;
  if (node.kind === "comparison") return noTerms(node);
  if (node.kind !== "unary" && node.kind !== "binary") return undefined;
  if (PROPERTIES[node.operator].looks === "behind") return `it has no past operator ${node.operator}`;
  if (!node.window) return undefined;
  if (onSignals) return "this window is in units of time, and LTLf counts steps; try --to rtamt";
  const last = node.window[1] >= UNBOUNDED ? Math.ceil(node.window[0]) : node.window[1];
  return last >= LONGEST_WINDOW + 1 ? `its windows end at step ${LONGEST_WINDOW} at most` : undefined;
}

function needsProblem(node: Formula): boolean {
  return node.kind === "quantified" || isGoalAtom(node);
}

function proposition({ source, name, args }: Atom): string {
  const objects = args.map((term) => ("name" in term ? term.name : "_")).join();
  const text = `${SOURCE_PREFIXES[source]}${name}${objects && `(${objects})`}`;
  // Spot reads a leading F, G or X as an operator.
  const isPlain = /^[a-z][a-zA-Z0-9_]*$/.test(text) && !/^(true|false|xor|first_match)$/i.test(text);
  return isPlain ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** What makes an operator fail where the trace has ended. Plain LTL needs none. */
type Strong = "!" | "";

function operand(formula: Formula, strong: Strong): string {
  return formula.kind === "binary" ? `(${print(formula, strong)})` : print(formula, strong);
}

/** Spot's plain `X` and `F[a:b]` are weak: they hold where the trace has ended. A `!` makes them strong. */
function printUnary({ operator, window, operand: inner }: Unary, strong: Strong): string {
  if (operator === "!") return `!${operand(inner, strong)}`;
  if (!window)
    return `${operator === "X" && strong ? "X[!]" : operator === "WX" ? "X" : operator} ${operand(inner, strong)}`;
  const [from, to] = [Math.ceil(window[0]), Math.floor(window[1])];
  if (to >= UNBOUNDED) return print(unary(operator, unary(operator, inner), [from, from]), strong);
  if (from > to) return String(operator === "G");
  return `${operator}[${from}:${to}${operator === "F" ? strong : ""}] ${operand(inner, strong)}`;
}

/** f lasts until the window opens, g comes within it, and from its start f lasts until g. */
function untilWithin({ left, right }: Binary, window: TimeWindow): Formula {
  const from = Math.ceil(window[0]);
  if (from > window[1]) return FALSE;
  const until = binary("U", left, right);
  const opening = from > 0 ? [unary("G", left, [0, from - 1]), unary("F", until, [from, from])] : [until];
  return junction("&", [...opening, unary("F", right, window)]);
}

function print(formula: Formula, strong: Strong): string {
  if (formula.kind === "atom") return proposition(formula);
  if (formula.kind === "unary") return printUnary(formula, strong);
  if (formula.kind !== "binary") return String(isConstant(formula, true));
  if (formula.window) return print(untilWithin(formula, formula.window), strong);
  return flatChildrenOf(formula)
    .map((each) => operand(each, strong))
    .join(` ${formula.operator} `);
}

/**
 * Ground LTLf, or plain LTL if all traces are infinite. Quantifiers and wildcards are written out over the world's
 * objects, and goals are looked up in it.
 */
export function toSpot(
  formula: Formula,
  onSignals: boolean,
  world?: World,
  vocabulary?: Vocabulary,
  isInfinite = false,
): string {
  for (const node of subformulas(formula)) {
    const why = objection(node, onSignals);
    if (why) throw cannotSay("Spot", node, why);
  }
  const whole = withoutWildcards(formula, vocabulary);
  if (!world && subformulas(whole).some(needsProblem)) {
    throw new InputError("ground LTLf needs the objects and goal of one problem: give its file with --problem");
  }
  refuseTooLargeToGround(whole, world ?? NO_WORLD);
  const grounded = ground(whole, world ?? NO_WORLD);
  checkDoubling("Spot", grounded, ({ window }) => window !== undefined);
  return print(grounded, isInfinite ? "" : "!");
}
