// Builds a separator as a decision list a & (b | (c & ...)): each `&` branch accepts all remaining positives and
// removes some negatives, each `|` branch the reverse. For each size, the few lists that leave least to do are extended.
import { binary, type Formula } from "../../logic/formula.ts";
import { COMBINE } from "../../tuning.ts";
import { areSame, countIn, type ExampleSets, setsWhere, where } from "./example-sets.ts";
import type { Literal, Pool } from "./pool.ts";
import { type Connective, type PureLiteral, purestUnder, survey } from "./survey.ts";

export interface CoverLimits {
  readonly connectives: readonly Connective[];
  readonly width: number;
  readonly maxNodes: number;
  /** The pool's work at which to give up. */
  readonly workLimit: number;
  /** How many positives, or else negatives, may stay wrong. */
  readonly spare: readonly [positives: number, negatives: number];
}

export interface Cover {
  readonly formula: Formula;
  readonly nodes: number;
}

/** A literal, perhaps joined by the other connective with a second, or with a cover of the examples that it selects. */
interface Branch extends PureLiteral {
  readonly second?: Literal;
  readonly inner?: Formula;
}

interface DecisionList {
  readonly parent?: DecisionList;
  readonly branch?: Branch;
  /** How many examples are not yet decided. */
  readonly positives: number;
  readonly negatives: number;
  /** The pairs of them; 0 once the list is a separator. */
  readonly open: number;
  readonly nodes: number;
  /** The X operators that the current run of one connective has paid for, and that its later branches share. */
  readonly depth: number;
  /** The undecided examples, once the list is extended. */
  left?: ExampleSets;
}

function depthUnder(connective: Connective, { branch, depth }: DecisionList): number {
  return branch?.connective === connective ? depth : 0;
}

class CoverSearch {
  private readonly bySize: DecisionList[][] = [];
  /** For each size that is done, the fewest open pairs that a list of at most that size leaves. */
  private readonly leastOpen: number[] = [Infinity];

  constructor(
    private readonly pool: Pool,
    private readonly limits: CoverLimits,
  ) {}

  async run(left: ExampleSets): Promise<Cover | undefined> {
    const [positives, negatives] = [countIn(left.positives), countIn(left.negatives)];
    await this.extend({ positives, negatives, open: positives * negatives, nodes: 0, depth: 0, left }, left);
    const { leastOpen } = this;
    // Each branch is charged for a connective, and the last has none.
    for (let nodes = 1; nodes < this.bySize.length && nodes - 1 <= this.limits.maxNodes; nodes++) {
      const lists = (this.bySize[nodes] ?? []).sort((a, b) => a.open - b.open || b.depth - a.depth);
      if (lists[0]?.open === 0) return { formula: this.spell(lists[0]), nodes: nodes - 1 };
      if (this.pool.meter.spent > this.limits.workLimit) return undefined;
      leastOpen[nodes] = Math.min(leastOpen[nodes - 1], lists[0]?.open ?? Infinity);
      await this.extendLeaders(lists.filter(({ open }) => open < this.barFor(nodes)));
    }
    return undefined;
  }

  /** A list of this size that leaves so many pairs open is not worth extending. */
  private barFor(nodes: number): number {
    return this.leastOpen[Math.max(0, Math.min(nodes - COMBINE.patience, this.leastOpen.length - 1))];
  }

  private spell({ parent, branch }: DecisionList, rest?: Formula): Formula {
    if (!parent || !branch) return rest as Formula;
    const first = this.pool.formulaOf(branch.literal);
    const second = branch.second === undefined ? branch.inner : this.pool.formulaOf(branch.second);
    const own = second ? binary(branch.connective === "&" ? "|" : "&", first, second) : first;
    return this.spell(parent, rest ? binary(branch.connective, own, rest) : own);
  }

  /** The examples that stay undecided after a branch. */
  private leftAfter({ positives, negatives }: ExampleSets, { connective, literal, second }: Branch): ExampleSets {
    const decisive = connective === "|";
    const side = decisive ? positives : negatives;
    const byFirst = where(side, this.pool.verdictsOf(literal), decisive);
    const decided = second === undefined ? byFirst : where(byFirst, this.pool.verdictsOf(second), decisive);
    const rest = where(side, decided, false);
    return decisive ? { positives: rest, negatives } : { positives, negatives: rest };
  }

  private async extendLeaders(lists: readonly DecisionList[]): Promise<void> {
    const extended: ExampleSets[] = [];
    for (const list of lists) {
      if (extended.length === this.limits.width) return;
      const left = this.leftAfter(list.parent?.left as ExampleSets, list.branch as Branch);
      if (extended.some((other) => areSame(other, left))) continue;
      list.left = left;
      extended.push(left);
      await this.extend(list, left);
    }
  }

  private push(parent: DecisionList, branch: Branch): void {
    const { connective, removed, shift } = branch;
    const { spare, connectives } = this.limits;
    const positives = parent.positives - (connective === "|" ? removed : 0);
    const negatives = parent.negatives - (connective === "&" ? removed : 0);
    const isDone = connective === "|" ? positives <= spare[0] : negatives <= spare[1];
    const open = isDone ? 0 : positives * negatives;
    const nodes = parent.nodes + branch.nodes + 1;
    if (!isDone && (open >= this.barFor(nodes) || !connectives.includes(connective))) return;
    const depth = Math.max(shift, depthUnder(connective, parent));
    this.bySize[nodes] ??= [];
    this.bySize[nodes].push({ parent, branch, positives, negatives, open, nodes, depth, left: undefined });
  }

  private async extend(list: DecisionList, left: ExampleSets): Promise<void> {
    await this.pool.meter.pause();
    const nodesLeft = this.limits.maxNodes - list.nodes;
    if (nodesLeft < 1) return;
    const { leaning, pure } = survey(this.pool, left, nodesLeft, depthUnder("&", list), depthUnder("|", list));
    const branches: Branch[] = pure;
    if (leaning !== undefined && this.limits.connectives.length === 2) {
      branches.push(...this.pairs(left, "&", leaning, nodesLeft), ...this.pairs(left, "|", leaning, nodesLeft));
      if (branches.length === 0) branches.push(...(await this.split(left, leaning, nodesLeft)));
    }
    for (const branch of branches) this.push(list, branch);
  }

  /** A literal that is not pure may be so together with a second: (f & g) | rest, or (f | g) & rest. */
  private pairs(left: ExampleSets, connective: Connective, first: Literal, maxNodes: number): Branch[] {
    const spent = this.pool.nodesOf(first) + 1;
    const nodesLeft = maxNodes - spent;
    if (nodesLeft < 1) return [];
    // For a last example, two steps of the other connective do the same.
    if (countIn(connective === "|" ? left.positives : left.negatives) === 1) return [];
    const part = setsWhere(left, this.pool.verdictsOf(first), connective === "|");
    if (countIn(part.positives) === 0 || countIn(part.negatives) === 0) return [];
    return purestUnder(this.pool, part, nodesLeft, connective).map(({ literal: second, nodes, removed }) => ({
      connective,
      literal: first,
      nodes: spent + nodes,
      removed,
      shift: 0,
      second,
    }));
  }

  /** The last resort: the examples on which the literal holds get a cover of their own. */
  private async split(left: ExampleSets, literal: Literal, maxNodes: number): Promise<Branch[]> {
    const part = setsWhere(left, this.pool.verdictsOf(literal), true);
    const inner = await findCover(this.pool, part, { ...this.limits, width: 1, spare: [0, 0], maxNodes });
    if (!inner) return [];
    const nodes = this.pool.nodesOf(literal) + 1 + inner.nodes;
    return [{ connective: "|", literal, nodes, removed: countIn(part.positives), shift: 0, inner: inner.formula }];
  }
}

/** A small Boolean combination of features that separates the examples, if one is found within the limits. */
export function findCover(pool: Pool, sets: ExampleSets, limits: CoverLimits): Promise<Cover | undefined> {
  return new CoverSearch(pool, limits).run(sets);
}
