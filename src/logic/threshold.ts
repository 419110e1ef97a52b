import { compare } from "./arithmetic.ts";
import type { Threshold } from "./formula.ts";

export type Direction = 1 | -1;
export const DIRECTIONS: readonly Direction[] = [1, -1];

/** 1 if larger values of the signal satisfy the comparison, else -1. */
export function directionOf({ comparison }: Threshold): Direction {
  return comparison === ">" || comparison === ">=" ? 1 : -1;
}

/** Whether b holds wherever a does. */
export function isAsTight(a: Threshold, b: Threshold): boolean {
  const alike =
    a.signal === b.signal && JSON.stringify(a.args) === JSON.stringify(b.args) && directionOf(a) === directionOf(b);
  return alike && (compare(a.value, b.comparison, b.value) || (a.value === b.value && a.comparison.length === 1));
}
