import type { Random } from "../../random.ts";

/** A fact or a plan step: a name and its arguments. */
export type Tuple = readonly string[];

export interface Problem {
  /** By type. */
  readonly objects: Readonly<Record<string, readonly string[]>>;
  readonly init: readonly Tuple[];
  readonly goal: readonly Tuple[];
}

export interface Dice {
  readonly random: Random;
  /** A whole number that shapes the problem, bounds included. Every problem must ask for as many, in the same order. */
  between(low: number, high: number): number;
}

/** The generator and the agents of `domains/NAME/domain.pddl`. A layout is a problem as the agents see it. */
export interface PlanningDomain<Layout> {
  readonly name: string;
  /** `size` is the number of goals, at least 3. */
  layout(size: number, dice: Dice): Layout;
  problem(layout: Layout): Problem;
  readonly agents: Readonly<Record<string, (layout: Layout) => Tuple[]>>;
}

export function numbered(stem: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);
}
