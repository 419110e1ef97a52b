/** Literals as in DIMACS: variables count from 1, and `-v` negates `v`. */
export type Clause = readonly number[];

/** A model in which the literal is true costs the weight more. In MaxSAT's terms, its negation is a soft clause. */
export interface Charge {
  readonly literal: number;
  /** A positive whole number. All the weights of an instance add up to less than 2^53. */
  readonly weight: number;
}

/** A weighted partial MaxSAT instance. */
export interface Wcnf {
  readonly variables: number;
  readonly hard: readonly Clause[];
  readonly charges: readonly Charge[];
}

/** The value of each variable; index 0 is unused. */
export type Model = readonly boolean[];

/** What an encoding writes to: a solver, or an instance that is kept whole. */
export interface ClauseSink {
  newVariable(): number;
  add(clause: Clause): void;
}

export interface WeightedSink extends ClauseSink {
  charge(literal: number, weight: number): void;
}

export function isTrue(model: Model, literal: number): boolean {
  return literal > 0 ? model[literal] : !model[-literal];
}

export function isSatisfied(model: Model, clause: Clause): boolean {
  return clause.some((literal) => isTrue(model, literal));
}

export function costOf(model: Model, charges: readonly Charge[]): number {
  return charges.reduce((sum, { literal, weight }) => (isTrue(model, literal) ? sum + weight : sum), 0);
}
