import type { BinaryOperator, UnaryOperator } from "./formula.ts";

/** As `--operators` spells them. */
export type Operator = UnaryOperator | BinaryOperator | "F[]" | "G[]";
export const PAPER_OPERATORS: readonly Operator[] = ["!", "&", "|", "->", "X", "F", "G", "U", "Y", "O", "H"];
export const OPERATORS: readonly Operator[] = [...PAPER_OPERATORS, "WX", "<->", "R", "S", "F[]", "G[]"];
