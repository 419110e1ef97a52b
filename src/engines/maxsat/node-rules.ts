import { cached } from "../../cached.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import type { Clause, ClauseSink } from "../../sat/wcnf.ts";
import { anyOf, NO } from "./blank.ts";
import { loopClause, operatorClauses, unfold, type Values } from "./operator-clauses.ts";
import type { Place } from "./overlay.ts";
import type { Connective, Syntax } from "./syntax.ts";

/** The values on one word: of a node, of the two places below it, and of the atom that it may hold. */
type NodeValues = readonly [own: Values, first: Values, second: Values, asLeaf: Values];

/** A clause that holds at each position of some kind if `guard` does. */
interface Rule {
  readonly guard: number;
  /** Each is taken from one of the `NodeValues`, at that position or a neighbouring one. */
  readonly literals: readonly { readonly sign: number; readonly source: number; readonly offset: number }[];
}

/** Stand-ins for three positions of each of the `NodeValues`. They start above the constants. */
const STAND_INS = [0, 1, 2, 3].map((source) => [0, 1, 2].map((position) => 2 + 3 * source + position));

function standingFor(literal: number): Rule["literals"][number] {
  const number = Math.abs(literal) - 2;
  return { sign: Math.sign(literal), source: Math.floor(number / 3), offset: (number % 3) - 1 };
}

function withOperands({ mirrored }: Connective, [own, first, second]: readonly Values[]): Values[] {
  return mirrored ? [own, second, first] : [own, first, second];
}

function readsItsLaterValues({ operator }: Connective): boolean {
  return PROPERTIES[operator].looks === "ahead" && !PROPERTIES[operator].oneStep;
}

/**
 * The clauses of an inner place, for all its connectives without a window. Many are common to several: `F`, `O` and `|`
 * all hold where their operand does. Such a clause is written once, so the solver has fewer to visit, and what it learns
 * from one holds for all those connectives.
 */
export class NodeRules {
  readonly #open: ReturnType<Syntax["connectivesAt"]>;
  /** By whether a position has one before it and one after it. */
  readonly #rules: Rule[][] = [];
  readonly #guards = new Map<string, number>();

  constructor(
    private readonly sink: ClauseSink,
    private readonly syntax: Syntax,
    private readonly place: Place,
  ) {
    this.#open = syntax.connectivesAt(place).filter(({ connective }) => !connective.window);
  }

  /** On a lasso, the position after the last is `loop`. */
  apply(given: NodeValues, loop?: number): void {
    const { length } = given[0];
    const values = loop === undefined ? given : given.map((own) => [...own, own[loop]]);
    for (let i = 0; i < length; i++) {
      for (const { guard, literals } of this.#rulesFor(i > 0, i + 1 < values[0].length)) {
        const clause = [-guard];
        for (const { sign, source, offset } of literals) clause.push(sign * values[source][i + offset]);
        this.sink.add(clause);
      }
    }
    for (const { connective, chosen } of this.#open) {
      if (loop === undefined || !readsItsLaterValues(connective)) continue;
      this.sink.add([-chosen, ...loopClause(connective.operator, loop, length, withOperands(connective, values))]);
    }
  }

  #rulesFor(hasBefore: boolean, hasAfter: boolean): readonly Rule[] {
    const kind = 2 * Number(hasBefore) + Number(hasAfter);
    this.#rules[kind] ??= this.#makeRules(hasBefore, hasAfter);
    return this.#rules[kind];
  }

  #makeRules(hasBefore: boolean, hasAfter: boolean): Rule[] {
    const { sink, syntax, place } = this;
    const values = STAND_INS.map((own) => own.slice(hasBefore ? 0 : 1, hasAfter ? 3 : 2));
    const i = Number(hasBefore);
    const shared = new Map<string, { clause: Clause; users: number[] }>();
    const use = (chosen: number, clauses: readonly Clause[]): void => {
      for (const clause of clauses)
        cached(shared, `${clause.toSorted()}`, () => ({ clause, users: [] })).users.push(chosen);
    };
    if (syntax.isLeaf(place) !== NO) use(syntax.isLeaf(place), unfold([values[0][i], values[3][i]]));
    for (const { connective, chosen } of this.#open) {
      // Only position 0 of the root is read.
      if (place === syntax.root && hasBefore && !readsItsLaterValues(connective)) continue;
      use(chosen, operatorClauses(connective.operator, i, withOperands(connective, values)));
    }
    return [...shared.values()].map(({ clause, users }) => ({
      guard: cached(this.#guards, `${users}`, () => anyOf(sink, users)),
      literals: clause.map(standingFor),
    }));
  }
}
