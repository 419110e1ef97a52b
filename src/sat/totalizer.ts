import type { Charge, ClauseSink } from "./wcnf.ts";

/** Some charges added up: each output's literal is forced when the true charges weigh its `weight`, rounded down. */
export interface Total {
  readonly inputs: number;
  readonly outputs: readonly Charge[];
}

const MOST_OUTPUTS = 128;
const NOTHING: Charge = { literal: 0, weight: 0 };

/** Many different weights have exponentially many sums, so neighbouring sums share an output. */
function outputsFor(sink: ClauseSink, sums: Set<number>, inputs: number): Map<number, Charge> {
  const ascending = [...sums].sort((a, b) => a - b);
  const room = Math.min(MOST_OUTPUTS, 8 + 2 * inputs);
  const step = ascending.length > room ? ascending[ascending.length - 1] / room : 0;
  let output = NOTHING;
  return new Map(
    ascending.map((sum) => {
      if (output === NOTHING || sum >= output.weight + step) output = { literal: sink.newVariable(), weight: sum };
      return [sum, output];
    }),
  );
}

/** Adds two totals, and forbids them to reach `bound` together. */
export function addTotals(sink: ClauseSink, a: Total, b: Total, bound: number): Total {
  const [lefts, rights] = [a, b].map(({ outputs }) => [NOTHING, ...outputs.filter(({ weight }) => weight < bound)]);
  const sums = new Set<number>();
  for (const left of lefts) {
    for (const right of rights) if (left.weight + right.weight < bound) sums.add(left.weight + right.weight);
  }
  sums.delete(0);
  const inputs = a.inputs + b.inputs;
  const outputs = outputsFor(sink, sums, inputs);
  for (const left of lefts) {
    for (const right of rights) {
      const sum = left.weight + right.weight;
      if (sum > 0) sink.add([-left.literal, -right.literal, outputs.get(sum)?.literal ?? 0].filter(Boolean));
    }
  }
  return { inputs, outputs: [...new Set(outputs.values())] };
}

/** A generalised totalizer over charges that each weigh less than `bound`. Equal weights should be neighbours. */
export function totalOf(sink: ClauseSink, charges: readonly Charge[], bound: number): Total {
  if (charges.length <= 1) return { inputs: charges.length, outputs: charges };
  const half = charges.length >> 1;
  const [left, right] = [charges.slice(0, half), charges.slice(half)].map((part) => totalOf(sink, part, bound));
  return addTotals(sink, left, right, bound);
}
