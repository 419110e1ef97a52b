import { Beam } from "../../beam.ts";
import { operatorCount } from "../../logic/structure.ts";
import { softened } from "../../task/hard-positives.ts";
import { costOfConstant } from "../../task/sample.ts";
import { type Task, totalWeight, traceCount } from "../../task/task.ts";
import { SCOUTING } from "../../tuning.ts";
import { chargedSize, priceOfSize, type Size } from "../price.ts";
import type { Find } from "../unit.ts";

/** Which formula the general pick would take so far. A loss is mistakes plus price of size. */
export class Standings {
  /** The finds of least loss, one of each cost and size, the best first. */
  readonly #leaders = new Beam<Find>(SCOUTING.finalists);
  /** The cheapest find of each size. */
  readonly #bySize: (Find | undefined)[] = [];
  readonly #traces: number;
  readonly #meanWeight: number;
  readonly #costOfConstant: number;

  constructor(
    { examples }: Task,
    readonly rival = Infinity,
  ) {
    this.#traces = traceCount(examples);
    this.#meanWeight = totalWeight(softened(examples)) / this.#traces;
    this.#costOfConstant = costOfConstant(examples);
  }

  get leader(): Find | undefined {
    return this.#leaders.items[0];
  }

  get loss(): number {
    return this.leader ? this.#lossOf(this.leader) : Infinity;
  }

  /** The leaders, and then the front below a size: by default, that of the first of them. */
  finalists(size = this.leader ? operatorCount(this.leader.formula) : 1): Find[] {
    const front = this.#bySize
      .slice(0, size)
      .flatMap((find, at) => (find && find.cost < this.costToBeat(at - 1) ? find : []));
    return [...new Set([...this.#leaders.items, ...front])];
  }

  /** The least cost with up to so many operators. */
  costToBeat(operators: number): number {
    return this.#bySize.slice(0, operators + 1).reduce((least, find) => Math.min(least, find?.cost ?? least), Infinity);
  }

  priceOf(size: Size): number {
    return priceOfSize(this.#traces, size);
  }

  /** Whether a formula of this size would be picked if it made no mistake. */
  canWin(size: Size): boolean {
    return this.priceOf(size) <= Math.min(this.loss, this.rival);
  }

  /** A formula that does no better than `true` or `false` never leads. */
  consider(find: Find): void {
    const size = operatorCount(find.formula);
    if (find.cost < (this.#bySize[size]?.cost ?? Infinity)) this.#bySize[size] = find;
    if (find.cost < this.#costOfConstant) this.#leaders.consider(find, this.#lossOf(find), `${size} ${find.cost}`);
  }

  #lossOf({ formula, cost }: Find): number {
    return cost / this.#meanWeight + this.priceOf(chargedSize(formula, cost));
  }

  /** Whether the loss fell from `before` by more than chance would bring, and as much again would beat the rival. */
  hasGainedSince(before: number, operators: number): boolean {
    return before - this.loss >= Math.max(this.priceOf({ operators }), this.loss - this.rival);
  }
}
