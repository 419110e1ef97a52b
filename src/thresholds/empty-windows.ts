// A window that holds no step of a trace makes `G` true and `F` false there, whatever the signals do. A formula could
// use that to test the length of a trace while it seems to speak of a signal.

import { cached } from "../cached.ts";
import type { Formula, TimeWindow } from "../logic/formula.ts";
import { PROPERTIES } from "../logic/operators.ts";
import { childrenOf } from "../logic/structure.ts";
import { positionsWithin } from "../logic/windows.ts";
import { weightOf } from "../task/sample.ts";
import type { Example } from "../task/task.ts";

/** The sum of |weight| over the positives and over the negatives on which a window is empty. */
type Emptiness = readonly [positives: number, negatives: number];

const NEVER_EMPTY: Emptiness = [0, 0];

export class EmptyWindows {
  private readonly totals: readonly number[];
  /** By the bounds of the window. */
  private readonly known = new Map<number, Map<number, Emptiness>>();

  constructor(private readonly examples: readonly Example[]) {
    this.totals = [weightOf(examples, 1), weightOf(examples, -1)];
  }

  /** The share of all the weight that lies on traces in which the formula's emptiest window is empty. */
  shareOfAll(formula: Formula): number {
    const emptiness = this.inFormula(formula, 0);
    return (emptiness[0] + emptiness[1]) / (this.totals[0] + this.totals[1]);
  }

  /** The same within the class that has more of them. */
  shareOfAClass(formula: Formula): number {
    return Math.max(...this.inFormula(formula, 0).map((weight, side) => weight && weight / this.totals[side]));
  }

  /** `delay` is the earliest time at which the formula is read. A nested window may open at any later time. */
  private inFormula(formula: Formula, delay: number, isNested = false): Emptiness {
    const children = childrenOf(formula);
    if (children.length === 0) return NEVER_EMPTY;
    const window = formula.kind === "unary" ? formula.window : undefined;
    const start = delay + (window?.[0] ?? 0);
    let worst = window && start > 0 ? this.inWindow(start, isNested ? Infinity : window[1]) : NEVER_EMPTY;
    const isPointwise = "operator" in formula ? !PROPERTIES[formula.operator].looks : formula.kind === "quantified";
    for (const child of children) {
      const inner = this.inFormula(child, start, isNested || !isPointwise);
      if (inner !== NEVER_EMPTY) worst = [Math.max(worst[0], inner[0]), Math.max(worst[1], inner[1])];
    }
    return worst;
  }

  private inWindow(from: number, to: number): Emptiness {
    const byEnd = cached(this.known, from, () => new Map());
    return cached(byEnd, to, () => {
      const window: TimeWindow = [from, to];
      const missing = this.examples.filter(({ trace }) => {
        const [start, end] = positionsWithin(trace, window);
        return start >= end;
      });
      return missing.length > 0 ? ([weightOf(missing, 1), weightOf(missing, -1)] as const) : NEVER_EMPTY;
    });
  }
}
