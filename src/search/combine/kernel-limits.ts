// Read by both TypeScript and the AssemblyScript kernel.
/** Features of this many nodes or more are not used in covers. */
export const NODE_RANGE = 1024;
/** The integers of one pure literal in a survey's lists. */
export const PURE_FIELDS = 3;
/** What a survey looks for is a sum of this and of 1 for `&` and 2 for `|`. */
export const WANTS_LEANING = 4;
/** The operators between two letters of a pattern are a link: a number with these bits for `X` and then `F`. */
export const LINK_NEXT = 2;
export const LINK_EVENTUALLY = 1;
export const LINKS = 4;
/** So many rankings each keep a part of the beam of patterns. */
export const RANKINGS = 5;
