// Builds a separator as a decision list a & (b | (c & ...)): each `&` branch accepts all remaining positives and
// removes some negatives, each `|` branch the reverse. For each size, the few lists that leave least to do are extended.
import { binary, type Formula } from "../../logic/formula.ts";
import { DUALS } from "../../logic/negation.ts";
import { COMBINE } from "../../tuning.ts";
import { areSame, countIn, type ExampleSets, setsWhere, where } from "./example-sets.ts";
import type { Operands, Prefix } from "./operands.ts";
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
  readonly inner?: Cover;
}

interface DecisionList {
  readonly parent?: Leader;
  readonly branch?: Branch;
  /** How many examples are not yet decided. */
  readonly positives: number;
  readonly negatives: number;
  /** The pairs of them; 0 once the list is a separator. */
  readonly open: number;
  readonly nodes: number;
  /** What its last branch can share with the next ones. */
  readonly prefixes: readonly Prefix[];
}

/** A list that is extended. */
interface Leader extends DecisionList {
  /** The undecided examples. */
  readonly left: ExampleSets;
  /** What the current run of one connective has paid for. */
  readonly paid: ReadonlySet<Prefix>;
  /** The most X among that. */
  readonly depth: number;
}

const NO_PREFIXES: readonly Prefix[] = [];

function leaderOf(list: DecisionList, left: ExampleSets): Leader {
  const { parent, branch, positives, negatives, open, nodes, prefixes } = list;
  const run = parent?.branch?.connective === branch?.connective ? parent : undefined;
  const paid = new Set(run?.paid);
  let depth = run?.depth ?? 0;
  for (const prefix of prefixes) {
    paid.add(prefix);
    depth = Math.max(depth, prefix.shift);
  }
  return { parent, branch, positives, negatives, open, nodes, prefixes, left, paid, depth };
}

function depthUnder(connective: Connective, { branch, depth }: Leader): number {
  return branch?.connective === connective ? depth : 0;
}

class CoverSearch {
  private readonly pool: Pool;
  private readonly bySize: DecisionList[][] = [];
  /** For each size that is done, the fewest open pairs that a list of at most that size leaves. */
  private readonly leastOpen: number[] = [Infinity];

  constructor(
    private readonly operands: Operands,
    private readonly limits: CoverLimits,
  ) {
    this.pool = operands.pool;
  }

  async run(left: ExampleSets): Promise<Cover | undefined> {
    const [positives, negatives] = [countIn(left.positives), countIn(left.negatives)];
    await this.extend(
      leaderOf({ positives, negatives, open: positives * negatives, nodes: 0, prefixes: NO_PREFIXES }, left),
    );
    const { leastOpen } = this;
    // Each branch is charged for a connective, and the last has none.
    for (let nodes = 1; nodes < this.bySize.length && nodes - 1 <= this.limits.maxNodes; nodes++) {
      const lists = (this.bySize[nodes] ?? []).sort((a, b) => a.open - b.open || b.prefixes.length - a.prefixes.length);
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
    const second = branch.second === undefined ? branch.inner?.formula : this.pool.formulaOf(branch.second);
    const own = second ? binary(DUALS[branch.connective], first, second) : first;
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
      extended.push(left);
      await this.extend(leaderOf(list, left));
    }
  }

  /** The nodes of a branch with two parts, which share what they can. */
  private nodesOfBoth({ connective, literal, second, inner }: Branch): number {
    const first = this.operands.of(literal, DUALS[connective]);
    if (inner) return first.nodes + 1 + inner.nodes;
    const { nodes, prefixes } = this.operands.of(second as Literal, DUALS[connective]);
    return first.nodes + 1 + nodes - prefixes.filter((prefix) => first.prefixes.includes(prefix)).length;
  }

  private push(parent: Leader, branch: Branch): void {
    const { connective, removed, second, inner } = branch;
    const { spare, connectives } = this.limits;
    const positives = parent.positives - (connective === "|" ? removed : 0);
    const negatives = parent.negatives - (connective === "&" ? removed : 0);
    const isDone = connective === "|" ? positives <= spare[0] : negatives <= spare[1];
    const open = isDone ? 0 : positives * negatives;
    if (!isDone && (open >= this.barFor(parent.nodes + 2) || !connectives.includes(connective))) return;
    // The last branch belongs to the run before it.
    const joinedBy = (isDone && parent.branch?.connective) || connective;
    const operand = second === undefined && !inner ? this.operands.of(branch.literal, joinedBy) : undefined;
    const prefixes = operand?.prefixes ?? NO_PREFIXES;
    let nodes = parent.nodes + 1 + (operand?.nodes ?? this.nodesOfBoth(branch));
    if (joinedBy === parent.branch?.connective) for (const prefix of prefixes) if (parent.paid.has(prefix)) nodes--;
    this.bySize[nodes] ??= [];
    this.bySize[nodes].push({ parent, branch, positives, negatives, open, nodes, prefixes });
  }

  private async extend(list: Leader): Promise<void> {
    await this.pool.meter.pause();
    const { left } = list;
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
    const nodesLeft = maxNodes - this.pool.nodesOf(first) - 1;
    if (nodesLeft < 1) return [];
    // For a last example, two steps of the other connective do the same.
    if (countIn(connective === "|" ? left.positives : left.negatives) === 1) return [];
    const part = setsWhere(left, this.pool.verdictsOf(first), connective === "|");
    if (countIn(part.positives) === 0 || countIn(part.negatives) === 0) return [];
    return purestUnder(this.pool, part, nodesLeft, connective).map(({ literal: second, removed }) => ({
      connective,
      literal: first,
      removed,
      second,
    }));
  }

  /** The last resort: the examples on which the literal holds get a cover of their own. */
  private async split(left: ExampleSets, literal: Literal, maxNodes: number): Promise<Branch[]> {
    const part = setsWhere(left, this.pool.verdictsOf(literal), true);
    const inner = await findCover(this.operands, part, { ...this.limits, width: 1, spare: [0, 0], maxNodes });
    return inner ? [{ connective: "|", literal, removed: countIn(part.positives), inner }] : [];
  }
}

/** A small Boolean combination of features that separates the examples, if one is found within the limits. */
export function findCover(operands: Operands, sets: ExampleSets, limits: CoverLimits): Promise<Cover | undefined> {
  return new CoverSearch(operands, limits).run(sets);
}
