// What `factor` will save in a run of one connective. The operators that it can take out of the run's literals form a
// tree, such as X, X X, ! and ! F. A literal pays only for the nodes that it adds to that tree.
import { cached } from "../../cached.ts";
import type { Formula } from "../../logic/formula.ts";
import type { Operator } from "../../logic/operators.ts";
import { type Connective, dualOf } from "./connectives.ts";
import { sharedUnder } from "./factor.ts";
import type { Literal, Pool } from "./pool.ts";

/** A literal as an operand of one connective. */
export interface Operand {
  readonly nodes: number;
  /** Its nodes of the tree, each spelled as the way to it. */
  readonly prefixes: ReadonlySet<string>;
  /** The longest of them that has only X. */
  readonly depth: number;
}

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let count = 0;
  for (const prefix of a) if (b.has(prefix)) count++;
  return count;
}

export class Operands {
  readonly #known = { "&": new Map<Literal, Operand>(), "|": new Map<Literal, Operand>() };
  readonly #shared: Record<Connective, readonly Operator[]>;

  constructor(
    private readonly pool: Pool,
    operators: readonly Operator[],
  ) {
    this.#shared = { "&": sharedUnder("&", operators), "|": sharedUnder("|", operators) };
  }

  of(literal: Literal, connective: Connective): Operand {
    return cached(this.#known[connective], literal, () => {
      const prefixes = new Set<string>();
      this.#gather(this.pool.formulaOf(literal), connective, "", prefixes);
      let depth = 0;
      while (prefixes.has("X ".repeat(depth + 1))) depth++;
      return { nodes: this.pool.nodesOf(literal), prefixes, depth };
    });
  }

  #gather(formula: Formula, connective: Connective, way: string, prefixes: Set<string>): void {
    if (formula.kind === "binary" && formula.operator === connective) {
      this.#gather(formula.left, connective, way, prefixes);
      this.#gather(formula.right, connective, way, prefixes);
    } else if (formula.kind === "unary" && !formula.window && this.#shared[connective].includes(formula.operator)) {
      const prefix = `${way}${formula.operator} `;
      prefixes.add(prefix);
      this.#gather(formula.operand, formula.operator === "!" ? dualOf(connective) : connective, prefix, prefixes);
    }
  }
}
