// Quantifiers: `forall` is a conjunction over the assignments of objects, and `exists` a disjunction.

import { cached } from "../../cached.ts";
import type { ClauseSink } from "../../sat/wcnf.ts";
import type { VerdictTree } from "../../space/verdict-tree.ts";
import { NO, YES } from "./blank.ts";

interface Claim {
  readonly literal: number;
  /** The parts that it implies so far. */
  readonly parts: Set<number>;
}

/**
 * Literals that make the verdict trees of one example come out as wanted. A claim only implies its parts: nothing is
 * gained by a wrong verdict, so the converse is not needed.
 */
export class Claims {
  readonly #claims = new Map<string, Claim>();

  constructor(
    private readonly sink: ClauseSink,
    /** Whether the formula should hold. */
    private readonly wanted: boolean,
  ) {}

  /**
   * `holds` gives the literal that says the body holds on a row, if the row is encoded. The others count as right, and
   * once there are fewer of those, asking again makes the same claim say more.
   */
  of(tree: VerdictTree, holds: (row: number) => number | undefined): number {
    const { sink, wanted } = this;
    const needsAll = tree.all === wanted;
    const isRight = (literal?: number): number => (literal === undefined ? YES : wanted ? literal : -literal);
    const all = [...tree.rows.map((row) => isRight(holds(row))), ...tree.children.map((each) => this.of(each, holds))];
    if (all.length === 1) return all[0];
    const parts = all.filter((part) => part !== YES);
    if (needsAll ? parts.length === 0 : parts.length < all.length) return YES;
    if (parts.length === 0) return NO;
    const claim = cached(this.#claims, tree.key, () => ({ literal: sink.newVariable(), parts: new Set<number>() }));
    if (!needsAll && claim.parts.size === 0) sink.add([-claim.literal, ...parts]);
    for (const part of parts) {
      if (needsAll && !claim.parts.has(part)) sink.add([-claim.literal, part]);
      claim.parts.add(part);
    }
    return claim.literal;
  }
}

/**
 * Rows that show that the tree does not come out as wanted, or undefined if it does. Of parts that must all be right,
 * one that is wrong is enough.
 */
export function refutingRows(
  tree: VerdictTree,
  wanted: boolean,
  holdsOn: (row: number) => boolean,
): number[] | undefined {
  const needsAll = tree.all === wanted;
  const rows: number[] = [];
  for (const part of [...tree.rows, ...tree.children]) {
    const own =
      typeof part !== "number" ? refutingRows(part, wanted, holdsOn) : holdsOn(part) === wanted ? undefined : [part];
    if (needsAll === (own !== undefined)) return own;
    for (const row of own ?? []) rows.push(row);
  }
  return needsAll ? undefined : rows;
}
