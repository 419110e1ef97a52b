import { setImmediate } from "node:timers/promises";

/** About how many values one core reads in a microsecond, the unit of work. */
const VALUES_PER_WORK = 400;
const WORK_BETWEEN_PAUSES = 20_000;

/** Counts work, never time, so that a search repeats. */
export class Meter {
  private work = 0;
  private lastPause = 0;

  constructor(
    private budget: number,
    private readonly signal: AbortSignal,
  ) {}

  /** The share of the budget that is used. */
  get used(): number {
    return this.work / this.budget;
  }

  /** Raises the budget, if need be, so that this share of it is still left. */
  reserve(share: number): void {
    this.budget = Math.max(this.budget, this.work + share * this.budget);
  }

  charge(values: number): void {
    this.work += values / VALUES_PER_WORK;
  }

  /** Now and then lets Ctrl-C and the timeout be heard, and throws if they were. */
  async pause(): Promise<void> {
    if (this.work - this.lastPause < WORK_BETWEEN_PAUSES) return;
    this.lastPause = this.work;
    await setImmediate();
    this.signal.throwIfAborted();
  }
}
