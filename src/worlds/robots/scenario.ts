import type { Random } from "../../random.ts";

/** The signals at one step, by column name. */
export type Reading = Readonly<Record<string, number>>;

export interface Scenario {
  readonly name: string;
  /** One line, for the head of `predicates.txt`. */
  readonly summary: string;
  readonly predicates: readonly (readonly [name: string, expression: string, meaning: string])[];
  /** The predicates that have no bearing on the task. */
  readonly irrelevant: readonly string[];
  /** Does the work that episodes share, and returns a function that runs one, by the policy or as a random walk. */
  simulator(): (random: Random, byPolicy: boolean) => Reading[];
}
