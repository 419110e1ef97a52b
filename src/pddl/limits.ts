export const MAX_NESTING = 200;
/** Words and brackets in one file. */
export const MAX_WORDS = 16_000_000;
/** Words and brackets in one rule, or one conjunct of a precondition, an effect or a goal. */
export const MAX_PIECE_WORDS = 100_000;
/** Variables in scope at once, and arguments of a predicate. */
export const MAX_VARIABLES = 200;
export const MAX_TYPES = 2000;
/** Assignments of objects that the quantifiers and derived predicates of one step may try. */
export const MAX_STEP_WORK = 30_000_000;

export const MAX_STEPS = 1_000_000;
export const MAX_PLAN_LINES = 2_000_000;
export const MAX_LINE_CHARACTERS = 2_000_000;
