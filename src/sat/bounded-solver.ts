import type { MiniSat } from "./minisat.ts";
import { addTotals, type Total, totalOf } from "./totalizer.ts";
import { type Charge, type Clause, isTrue, type Model, type WeightedSink } from "./wcnf.ts";

function heaviestFirst(a: Charge, b: Charge): number {
  return b.weight - a.weight;
}

/** The step of a model-improving MaxSAT search. Clauses and charges may still be added between steps. */
export class BoundedSolver implements WeightedSink {
  private readonly charges: Charge[] = [];
  private counted = 0;
  private total: Total = { inputs: 0, outputs: [] };

  constructor(private readonly sat: MiniSat) {}

  newVariable(): number {
    return this.sat.newVariable();
  }

  add(clause: Clause): void {
    this.sat.add(clause);
  }

  charge(literal: number, weight: number): void {
    this.charges.push({ literal, weight });
  }

  /** A model that costs less than `bound`, or undefined if there is none. The bound must never rise. */
  solveBelow(bound: number): Model | undefined {
    if (bound <= 0) return undefined;
    if (bound < Infinity) this.restrict(bound);
    for (;;) {
      const model = this.sat.solve();
      const excess = model && this.chargesReaching(bound, model);
      if (!excess) return model;
      // The totalizer rounds down, so it lets a few dear models through. This keeps the search exact.
      this.add(excess.map(({ literal }) => -literal));
    }
  }

  /** Charges that reach the bound alone become hard; the others join the totalizer. */
  private restrict(bound: number): void {
    const fresh = this.charges.slice(this.counted).sort(heaviestFirst);
    this.counted = this.charges.length;
    for (const { literal, weight } of [...fresh, ...this.total.outputs]) if (weight >= bound) this.add([-literal]);
    const light = fresh.filter(({ weight }) => weight < bound);
    if (light.length > 0) this.total = addTotals(this, this.total, totalOf(this, light, bound), bound);
  }

  private chargesReaching(bound: number, model: Model): Charge[] | undefined {
    const due = this.charges.filter(({ literal }) => isTrue(model, literal)).sort(heaviestFirst);
    let sum = 0;
    for (const [index, { weight }] of due.entries()) {
      sum += weight;
      if (sum >= bound) return due.slice(0, index + 1);
    }
    return undefined;
  }
}
