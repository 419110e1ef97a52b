import type { Operator } from "../../logic/operators.ts";
import type { Clause } from "../../sat/wcnf.ts";
import { NO, YES } from "./blank.ts";

/** One literal for each position of a word. */
export type Values = readonly number[];

/** Says that `value` is `now | (keep & rest)`. */
type Unfolding = readonly [value: number, now: number, keep?: number, rest?: number];

/** An operator's value at position i, from its own values `v` and those of its operands. Duals are negated. */
type Unfold = (i: number, v: Values, f: Values, g: Values) => Unfolding;

const UNFOLDINGS: Readonly<Partial<Record<Operator, Unfold>>> = {
  "!": (i, v, f) => [v[i], -f[i]],
  X: (i, v, f) => [v[i], f[i + 1] ?? NO],
  WX: (i, v, f) => [v[i], f[i + 1] ?? YES],
  Y: (i, v, f) => [v[i], f[i - 1] ?? NO],
  F: (i, v, f) => [v[i], f[i], YES, v[i + 1] ?? NO],
  G: (i, v, f) => [-v[i], -f[i], YES, -(v[i + 1] ?? YES)],
  O: (i, v, f) => [v[i], f[i], YES, v[i - 1] ?? NO],
  H: (i, v, f) => [-v[i], -f[i], YES, -(v[i - 1] ?? YES)],
  "&": (i, v, f, g) => [v[i], NO, f[i], g[i]],
  "|": (i, v, f, g) => [v[i], f[i], YES, g[i]],
  "->": (i, v, f, g) => [v[i], -f[i], YES, g[i]],
  U: (i, v, f, g) => [v[i], g[i], f[i], v[i + 1] ?? NO],
  R: (i, v, f, g) => [-v[i], -g[i], -f[i], -(v[i + 1] ?? YES)],
  S: (i, v, f, g) => [v[i], g[i], f[i], v[i - 1] ?? NO],
};

export function unfold([value, now, keep = NO, rest = NO]: Unfolding): Clause[] {
  const upper = keep === NO || rest === NO ? [NO] : [keep, rest];
  return [[value, -now], [value, -keep, -rest], ...upper.map((needed) => [-value, now, needed])]
    .filter((clause) => !clause.includes(YES))
    .map((clause) => clause.filter((literal) => literal !== NO));
}

/** The clauses that tie an operator's value at position i to its other values and those of its operands. */
export function operatorClauses(operator: Operator, i: number, [v, f, g]: readonly Values[]): Clause[] {
  const unfolding = UNFOLDINGS[operator];
  if (unfolding) return unfold(unfolding(i, v, f, g));
  // `<->` has no unfolding: it is g where f holds, and !g elsewhere.
  return [1, -1].flatMap((sign) => [
    [-sign * f[i], -sign * g[i], v[i]],
    [-sign * f[i], sign * g[i], -v[i]],
  ]);
}

/** Round a loop, the value of `F`, `G`, `U` or `R` could rest on itself alone. What it waits for must come there. */
export function loopClause(operator: Operator, loop: number, length: number, [v, f, g]: readonly Values[]): Clause {
  const unfolding = UNFOLDINGS[operator] as Unfold;
  const round = Array.from({ length: length - loop }, (_, i) => unfolding(loop + i, v, f, g));
  return [-round[0][0], ...round.map(([, now]) => now)];
}
