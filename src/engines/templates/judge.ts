import { stopIfSpent, type WorkMeter } from "../../work-meter.ts";
import type { Grounded } from "./ground.ts";
import { copyWords, type HoleTable, PASS_WORK, WORD_WORK } from "./hole-table.ts";
import { bodyOf, type Pack } from "./packs.ts";
import type { Placed } from "./standings.ts";

export const MOST_PARTNERS = 64;

/** Works out the cost of fillings a trace at a time, and drops each as soon as it reaches the bound. */
export class Judge {
  /** Traces that have lately ended a pack come first; to begin with, the small ones. */
  readonly #order: number[];
  readonly #values: Int32Array;
  readonly #alive = new Int32Array(MOST_PARTNERS);
  readonly #costs = new Float64Array(32 * MOST_PARTNERS);
  readonly #behaviours = new Int32Array(32 * MOST_PARTNERS);

  constructor(
    private readonly grounded: readonly Grounded[],
    private readonly tables: readonly HoleTable[],
    private readonly meter: WorkMeter,
  ) {
    const nodes = grounded.map(({ sites, gates }) =>
      sites.reduce((sum, { points }) => sum + points.length, 1 + gates.length / 2),
    );
    this.#values = new Int32Array(nodes.reduce((most, count) => Math.max(most, count), 1));
    this.#order = [...grounded.keys()].sort((a, b) => nodes[a] - nodes[b]);
  }

  /** Those that cost less than `bound`, among the pack in one hole with each of the `partners`, which fill the others. */
  below(bound: number, hole: number, pack: Pack, partners: readonly (readonly Pack[])[]): Placed[] {
    stopIfSpent(this.meter);
    this.#alive.fill(pack.lanes, 0, partners.length);
    this.#costs.fill(0, 0, 32 * partners.length);
    this.#behaviours.fill(0, 0, 32 * partners.length);
    const order = this.#order;
    for (let turn = 0; turn < order.length; turn++) {
      const t = order[turn];
      this.#load(hole, pack, t);
      if (this.#survives(t, bound, hole, partners)) continue;
      order.copyWithin((turn >> 1) + 1, turn >> 1, turn)[turn >> 1] = t;
      return [];
    }
    const found: Placed[] = [];
    for (let at = 0; at < 32 * partners.length; at++) {
      if (!((this.#alive[at >> 5] >>> at) & 1)) continue;
      const bodies = this.tables.map((_, i) => (i === hole ? bodyOf(pack, at & 31) : bodyOf(partners[at >> 5][i])));
      found.push({ bodies, cost: this.#costs[at], behaviour: this.#behaviours[at] });
    }
    this.meter.spend(found.length);
    return found;
  }

  /** Charges the fillings for the demands of trace t that they fail, and says whether any is still below the bound. */
  #survives(t: number, bound: number, hole: number, partners: readonly (readonly Pack[])[]): boolean {
    const { demands, weights } = this.grounded[t];
    const [alive, costs, values] = [this.#alive, this.#costs, this.#values];
    let left = 0;
    for (let p = 0; p < partners.length; p++) {
      if (alive[p] === 0) continue;
      for (let other = 0; other < this.tables.length; other++)
        if (other !== hole) this.#load(other, partners[p][other], t);
      this.#runGates(t);
      let charges = 0;
      for (let d = 0; d < demands.length; d++) {
        const met = values[demands[d] >> 1] ^ -(demands[d] & 1);
        for (let wrong = ~met & alive[p]; wrong !== 0; wrong &= wrong - 1, charges++) {
          const at = 32 * p + 31 - Math.clz32(wrong & -wrong);
          costs[at] += weights[d];
          this.#behaviours[at] += Math.imul(Math.imul(t + 1, 0x9e3779b1) >>> 7, 2 * (t + d * d) + 0x85ebca6b) ^ d;
          if (costs[at] >= bound) alive[p] ^= wrong & -wrong;
        }
      }
      this.meter.spend(WORD_WORK * (demands.length + 3 * charges));
      left |= alive[p];
    }
    return left !== 0;
  }

  #load(hole: number, pack: Pack, t: number): void {
    const { sites } = this.grounded[t];
    let start = 1;
    for (let earlier = 0; earlier < hole; earlier++) start += sites[earlier].points.length;
    copyWords(this.tables[hole].wordsOf(pack, t, true), 0, sites[hole].points.length, this.#values, start);
  }

  #runGates(t: number): void {
    const { sites, gates } = this.grounded[t];
    const values = this.#values;
    let node = 1;
    for (const { points } of sites) node += points.length;
    for (let i = 0; i < gates.length; i += 2) {
      const a = gates[i];
      const b = gates[i + 1];
      values[node++] = (values[a >> 1] ^ -(a & 1)) & (values[b >> 1] ^ -(b & 1));
    }
    this.meter.spend(2 * PASS_WORK + 1.5 * WORD_WORK * gates.length);
  }
}
