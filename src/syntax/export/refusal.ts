import { InputError } from "../../errors.ts";
import type { Formula } from "../../logic/formula.ts";
import { childrenOf } from "../../logic/structure.ts";
import { MAX_GROUND_ATOMS } from "../ground.ts";
import { printFormula } from "../print.ts";

const LONGEST_QUOTE = 200;

/** The error for a part of a formula that a format has no exact form for. */
export function cannotSay(format: string, part: Formula, why: string): InputError {
  const text = printFormula(part);
  const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return new InputError(`${format} cannot say \`${quote}\`: ${why}`);
}

/** For a format that spells `<->` as two implications, which doubles both operands. Returns the atoms that result. */
export function checkDoubling(format: string, formula: Formula): number {
  let atoms = 0;
  for (const child of childrenOf(formula)) atoms += checkDoubling(format, child);
  if (formula.kind !== "binary" || formula.operator !== "<->") return Math.max(1, atoms);
  if (2 * atoms <= MAX_GROUND_ATOMS) return 2 * atoms;
  throw cannotSay(format, formula, `without <-> it needs more than ${MAX_GROUND_ATOMS.toLocaleString("en")} atoms`);
}
