import { LimitReached } from "../work-meter.ts";
import type { Charge, Clause, Wcnf, WeightedSink } from "./wcnf.ts";

/** Roughly what a clause takes as an array and again as text. */
const BYTES = { clause: 80, literal: 24 };
const MOST_BYTES = 2 ** 30;

/** An instance that is kept whole, to be written out. */
export class Instance implements Wcnf, WeightedSink {
  variables = 0;
  readonly hard: Clause[] = [];
  readonly charges: Charge[] = [];
  #bytesLeft: number;

  constructor(memoryBytes: number) {
    this.#bytesLeft = Math.min(memoryBytes, MOST_BYTES);
  }

  newVariable(): number {
    return ++this.variables;
  }

  add(clause: Clause): void {
    this.#bytesLeft -= BYTES.clause + BYTES.literal * clause.length;
    if (this.#bytesLeft < 0) throw new LimitReached("memory");
    this.hard.push(clause);
  }

  charge(literal: number, weight: number): void {
    this.charges.push({ literal, weight });
  }
}

export function hardened({ variables, hard, charges }: Wcnf): Wcnf {
  return { variables, hard: [...hard, ...charges.map(({ literal }) => [-literal])], charges: [] };
}

/** Classic WCNF, in which a hard clause weighs more than all the soft ones together. */
export function formatWcnf({ variables, hard, charges }: Wcnf): string {
  const top = charges.reduce((sum, { weight }) => sum + weight, 1);
  const line = (weight: number, clause: Clause): string => `${weight} ${[...new Set(clause)].join(" ")} 0\n`;
  return [
    `p wcnf ${variables} ${hard.length + charges.length} ${top}\n`,
    hard.map((clause) => line(top, clause)).join(""),
    charges.map(({ literal, weight }) => line(weight, [-literal])).join(""),
  ].join("");
}
