// What `factor` will save in a run of one connective. The operators that it can take out of the run's literals form a
// tree, such as X, X X, ! and ! F. A literal pays only for the nodes that it adds to that tree.
import { cached } from "../../cached.ts";
import type { Formula, UnaryOperator } from "../../logic/formula.ts";
import { DUALS } from "../../logic/negation.ts";
import type { Operator } from "../../logic/operators.ts";
import { sharedUnder } from "./factor.ts";
import type { Literal, Pool } from "./pool.ts";
import type { Connective } from "./survey.ts";

/** A node of that tree. */
export interface Prefix {
  /** How many operators it has, if all are X; else 0. */
  readonly shift: number;
  readonly longer: Map<UnaryOperator, Prefix>;
}

/** A literal as an operand of one connective. */
export interface Operand {
  readonly nodes: number;
  readonly prefixes: readonly Prefix[];
}

export class Operands {
  readonly #known = { "&": new Map<Literal, Operand>(), "|": new Map<Literal, Operand>() };
  readonly #shared: Record<Connective, readonly UnaryOperator[]>;
  readonly #root: Prefix = { shift: 0, longer: new Map() };

  constructor(
    readonly pool: Pool,
    operators: readonly Operator[],
  ) {
    this.#shared = { "&": sharedUnder("&", operators), "|": sharedUnder("|", operators) };
  }

  of(literal: Literal, connective: Connective): Operand {
    return cached(this.#known[connective], literal, () => {
      const prefixes: Prefix[] = [];
      this.#gather(this.pool.formulaOf(literal), connective, this.#root, prefixes);
      return { nodes: this.pool.nodesOf(literal), prefixes };
    });
  }

  #gather(formula: Formula, connective: Connective, above: Prefix, found: Prefix[]): void {
    if (formula.kind === "binary" && formula.operator === connective) {
      this.#gather(formula.left, connective, above, found);
      this.#gather(formula.right, connective, above, found);
    }
    if (formula.kind !== "unary" || formula.window || !this.#shared[connective].includes(formula.operator)) return;
    const { operator, operand } = formula;
    let prefix = above.longer.get(operator);
    if (!prefix) {
      const isShift = operator === "X" && (above === this.#root || above.shift > 0);
      prefix = { shift: isShift ? above.shift + 1 : 0, longer: new Map() };
      above.longer.set(operator, prefix);
    }
    found.push(prefix);
    this.#gather(operand, operator === "!" ? DUALS[connective] : connective, prefix, found);
  }
}
