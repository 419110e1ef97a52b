import { LimitReached } from "../work-meter.ts";
import type { Clause, SoftClause, Wcnf, WeightedSink } from "./wcnf.ts";

/** Roughly what a clause takes as an array and again as text. */
const BYTES = { clause: 80, literal: 24 };
const MOST_BYTES = 2 ** 30;

/** An instance that is kept whole, to be written out. */
export class Instance implements Wcnf, WeightedSink {
  variables = 0;
  readonly hard: Clause[] = [];
  readonly soft: SoftClause[] = [];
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
    this.soft.push({ clause: [-literal], weight });
  }
}

export function hardened({ variables, hard, soft }: Wcnf): Wcnf {
  return { variables, hard: [...hard, ...soft.map(({ clause }) => clause)], soft: [] };
}

/** Classic WCNF, in which a hard clause weighs more than all the soft ones together. */
export function formatWcnf({ variables, hard, soft }: Wcnf): string {
  const top = soft.reduce((sum, { weight }) => sum + weight, 1);
  const line = (weight: number, clause: Clause): string => `${weight} ${[...new Set(clause)].join(" ")} 0\n`;
  return [
    `p wcnf ${variables} ${hard.length + soft.length} ${top}\n`,
    hard.map((clause) => line(top, clause)).join(""),
    soft.map(({ clause, weight }) => line(weight, clause)).join(""),
  ].join("");
}
