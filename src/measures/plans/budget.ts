import { WorkMeter } from "../../work-meter.ts";

/** What it takes, in steps looked at, to put an entry in a map and to set up a term. */
export const ENTRY_WORK = 6;
export const TERM_WORK = 20;

/** Work in steps looked at, which is asked for before it is done. */
export class Budget extends WorkMeter {
  /** Spends the work, unless it is more than is left or than this share of the limit. */
  affords(work: number, share = 1): boolean {
    const isAffordable = work <= Math.min(this.left, share * this.limit);
    this.spend(isAffordable ? work : 1);
    return isAffordable;
  }
}
