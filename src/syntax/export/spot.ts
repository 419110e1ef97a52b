import { InputError } from "../../errors.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import type { Atom, Formula, Unary } from "../../logic/formula.ts";
import { flatChildrenOf, subformulas } from "../../logic/structure.ts";
import { ground, refuseTooLargeToGround, type World } from "../ground.ts";
import { SOURCE_PREFIXES } from "../print.ts";
import { cannotSay } from "./refusal.ts";
import { withoutWildcards } from "./wildcards.ts";

/** Spot keeps the bounds of a window in one byte. */
const LONGEST_WINDOW = 254;
const NO_WORLD: World = { objectsOf: () => [], goal: [] };

function objection(node: Formula, onSignals: boolean): string | undefined {
  if (node.kind === "threshold") return "LTLf has no numbers; try --to rtamt";
  if (node.kind !== "unary" && node.kind !== "binary") return undefined;
  if ("YOHS".includes(node.operator)) return `it has no past operator ${node.operator}`;
  if (node.kind === "binary" || !node.window) return undefined;
  if (onSignals) return "this window is in units of time, and LTLf counts steps; try --to rtamt";
  return node.window[1] >= LONGEST_WINDOW + 1 ? `its windows end at step ${LONGEST_WINDOW} at most` : undefined;
}

function needsProblem(node: Formula): boolean {
  return node.kind === "quantified" || (node.kind === "atom" && node.source === "goal");
}

function proposition({ source, name, args }: Atom): string {
  const objects = args.map((term) => ("name" in term ? term.name : "_")).join();
  const text = `${SOURCE_PREFIXES[source]}${name}${objects && `(${objects})`}`;
  // Spot reads a leading F, G or X as an operator.
  const isPlain = /^[a-z][a-zA-Z0-9_]*$/.test(text) && !/^(true|false|xor|first_match)$/i.test(text);
  return isPlain ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function operand(formula: Formula): string {
  return formula.kind === "binary" ? `(${print(formula)})` : print(formula);
}

/** Spot's plain `X` and `F[a:b]` are weak: they hold where the trace has ended. A `!` makes them strong. */
function printUnary({ operator, window, operand: inner }: Unary): string {
  if (operator === "!") return `!${operand(inner)}`;
  if (!window) return `${operator === "X" ? "X[!]" : operator === "WX" ? "X" : operator} ${operand(inner)}`;
  const [from, to] = [Math.ceil(window[0]), Math.floor(window[1])];
  if (from > to) return String(operator === "G");
  return `${operator}[${from}:${to}${operator === "F" ? "!" : ""}] ${operand(inner)}`;
}

function print(formula: Formula): string {
  if (formula.kind === "atom") return proposition(formula);
  if (formula.kind === "unary") return printUnary(formula);
  if (formula.kind !== "binary") return String(formula.kind === "constant" && formula.value);
  return flatChildrenOf(formula).map(operand).join(` ${formula.operator} `);
}

/** Ground LTLf. Quantifiers and wildcards are written out over the world's objects, and goals are looked up in it. */
export function toSpot(formula: Formula, onSignals: boolean, world?: World, vocabulary?: Vocabulary): string {
  for (const node of subformulas(formula)) {
    const why = objection(node, onSignals);
    if (why) throw cannotSay("Spot", node, why);
  }
  const whole = withoutWildcards(formula, vocabulary);
  if (!world && subformulas(whole).some(needsProblem)) {
    throw new InputError("ground LTLf needs the objects and goal of one problem: give its file with --problem");
  }
  refuseTooLargeToGround(whole, world ?? NO_WORLD);
  return print(ground(whole, world ?? NO_WORLD));
}
