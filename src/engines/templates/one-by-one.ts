import type { Formula, Leaf } from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { type Connector, connect, isBinary } from "./connectors.ts";
import type { Sketch } from "./sketch.ts";
import { product, splitsOf } from "./splits.ts";

function* bodiesOf(size: number, atoms: readonly Leaf[], connectors: readonly Connector[]): Generator<Formula> {
  if (size === 0) yield* atoms;
  for (const connector of size > 0 ? connectors : []) {
    for (const split of splitsOf(size - 1, isBinary(connector) ? 2 : 1)) {
      if (PROPERTIES[connector.operator].commutative && split[0] > split[1]) continue;
      const operands = product(split.map((own) => () => bodiesOf(own, atoms, connectors)));
      for (const [left, right] of operands) yield connect(connector, left, right);
    }
  }
}

/** Every filling of one size. It serves holes inside terms, whose counts no circuit of truth values follows. */
export function* oneByOne({ holes }: Sketch, connectors: readonly Connector[], size: number): Generator<Formula[]> {
  for (const split of splitsOf(size, holes.length)) {
    yield* product(split.map((own, i) => () => bodiesOf(own, holes[i].atoms, connectors)));
  }
}
