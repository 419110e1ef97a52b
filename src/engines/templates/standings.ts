import { Beam } from "../../beam.ts";
import type { Formula } from "../../logic/formula.ts";
import { TEMPLATES } from "../../tuning.ts";

export interface Placed {
  readonly bodies: readonly Formula[];
  readonly cost: number;
  /** A hash of its verdicts. */
  readonly behaviour?: number;
}

/** For each size, the cheapest few fillings that give different verdicts. Of equals, the earlier stays ahead. */
export class Standings {
  readonly #bySize: Beam<Placed>[] = [];

  constructor(
    /** The cost that a filling of this size has to beat to be on the front. */
    readonly toLead: (size: number) => number,
    private readonly onLead: (placed: Placed, size: number) => void,
    private readonly widths: { readonly beam: number; readonly leaders: number } = TEMPLATES,
  ) {}

  of(size: number): readonly Placed[] {
    return this.#bySize[size]?.items ?? [];
  }

  leaders(size: number): readonly Placed[] {
    return this.of(size).slice(0, this.widths.leaders);
  }

  /** Admits only separators, and none once one is known. */
  toSeparate(size: number): number {
    return Math.min(1, this.toLead(size));
  }

  /** The cost that a filling has to beat to be kept at all. */
  toEnter(size: number): number {
    return this.toLead(size) === 0 ? 0 : (this.#bySize[size]?.bar() ?? Infinity);
  }

  add(size: number, placed: Placed): void {
    const { cost, behaviour } = placed;
    if (cost < this.toLead(size)) this.onLead(placed, size);
    this.#bySize[size] ??= new Beam(this.widths.beam);
    this.#bySize[size].consider(placed, cost, behaviour === undefined ? undefined : `${behaviour} ${cost}`);
  }
}

/** A way to fill the holes of one sketch. Each step adds what it finds to its standings, and may throw `LimitReached`. */
export interface Filler {
  /** Afterwards no filling of this size is cheaper than the leader. */
  exhaust(size: number): void;
  /** Looks for a separator of up to this size before the complete search does, and proves nothing. */
  probe?(size: number): void;
  /** Tries promising fillings of up to this size, and proves nothing. */
  scout?(size: number): void;
}
