import { InputError } from "../../errors.ts";
import type { Formula } from "../../logic/formula.ts";
import { printFormula } from "../print.ts";

const LONGEST_QUOTE = 200;

/** The error for a part of a formula that a format has no exact form for. */
export function cannotSay(format: string, part: Formula, why: string): InputError {
  const text = printFormula(part);
  const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return new InputError(`${format} cannot say \`${quote}\`: ${why}`);
}
