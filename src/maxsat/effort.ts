import { LimitReached } from "./wcnf.ts";

/** Counts work, in units of roughly a microsecond, against a limit. */
export class Effort {
  spent = 0;
  readonly limit: number;

  constructor(limit = Infinity) {
    this.limit = limit;
  }

  spend(work: number): void {
    this.spent += work;
    if (this.spent > this.limit) throw new LimitReached("budget");
  }
}
