// Builds a separator as a chain a & (b | (c & ...)): each `&` term accepts all remaining positives and removes some
// negatives, each `|` term the reverse. For each total size, the few chains that leave least to do are extended.
import { binary, type Formula } from "../../logic/formula.ts";
import { type Sample, sampleWhere, sizeOf, where } from "./example-sets.ts";
import type { Literal, Pool } from "./pool.ts";

type Connective = "&" | "|";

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

interface Chain {
  readonly parent?: Chain;
  readonly connective?: Connective;
  readonly term?: () => Formula;
  readonly left: Sample;
  /** The pairs of a positive and a negative that are not yet told apart; 0 once the chain is a separator. */
  readonly open: number;
  readonly nodes: number;
  /** The X operators that the current run of one connective has paid for, and that its later terms share. */
  readonly depth: number;
}

/** The literal of each size that removes the most from a sample. */
type PureTerms = Record<Connective, { literals: Literal[]; removed: number[] }>;

const DUAL = { "&": "|", "|": "&" } as const;
/** A chain is dropped if one this many nodes smaller left no more to do. */
const PATIENCE = 3;

function spell(last: Chain): Formula {
  let formula = last.term?.() as Formula;
  for (let chain = last.parent; chain?.term; chain = chain.parent)
    formula = binary(chain.connective as Connective, chain.term(), formula);
  return formula;
}

function note(terms: PureTerms[Connective], literal: Literal, nodes: number, removed: number): void {
  if (removed <= (terms.removed[nodes] ?? 0)) return;
  terms.removed[nodes] = removed;
  terms.literals[nodes] = literal;
}

/** Also finds the literal that goes best with the labels, pure or not. */
function survey(
  pool: Pool,
  sample: Sample,
  shared?: Pick<Chain, "connective" | "depth">,
): PureTerms & { leaning?: Literal } {
  const [p, n] = [sizeOf(sample.positives), sizeOf(sample.negatives)];
  const counts = pool.count(sample);
  const [and, or] = [0, 1].map(() => ({ literals: [] as Literal[], removed: [] as number[] }));
  const [andDepth, orDepth] = (["&", "|"] as const).map((each) => (shared?.connective === each ? shared.depth : 0));
  const { nodes, shifts, canNegate } = pool;
  let leaning: Literal | undefined;
  let strongest = 0;
  for (let feature = 0; feature < pool.size; feature++) {
    const onP = counts[2 * feature];
    const onN = counts[2 * feature + 1];
    const whole = nodes[feature] + shifts[feature];
    if (onP === p) note(and, 2 * feature, whole - Math.min(andDepth, shifts[feature]), n - onN);
    if (onN === 0) note(or, 2 * feature, whole - Math.min(orDepth, shifts[feature]), onP);
    if (canNegate && onP === 0) note(and, 2 * feature + 1, whole + 1, onN);
    if (canNegate && onN === n) note(or, 2 * feature + 1, whole + 1, p - onP);
    const lean = (onP * n - onN * p) / (whole + 30);
    if (lean > strongest) [strongest, leaning] = [lean, 2 * feature];
    else if (canNegate && -lean > strongest) [strongest, leaning] = [-lean, 2 * feature + 1];
  }
  return { "&": and, "|": or, leaning };
}

/** The terms that no smaller one matches, as pairs of size and literal. */
function worthwhile({ literals, removed }: PureTerms[Connective]): [nodes: number, literal: Literal][] {
  let most = 0;
  return removed.flatMap((count, nodes): [number, Literal][] => {
    if (count <= most) return [];
    most = count;
    return [[nodes, literals[nodes]]];
  });
}

class CoverSearch {
  readonly #pool: Pool;
  readonly #limits: CoverLimits;
  readonly #bySize: Chain[][] = [];

  constructor(pool: Pool, limits: CoverLimits) {
    this.#pool = pool;
    this.#limits = limits;
  }

  run(sample: Sample): Cover | undefined {
    this.#bySize[0] = [{ left: sample, open: Infinity, nodes: 0, depth: 0 }];
    const leastOpen: number[] = [];
    // Each term is charged for a connective, and the last has none.
    for (let nodes = 0; nodes < this.#bySize.length && nodes - 1 <= this.#limits.maxNodes; nodes++) {
      const chains = (this.#bySize[nodes] ?? []).sort((a, b) => a.open - b.open || b.depth - a.depth);
      if (chains[0]?.open === 0) return { formula: spell(chains[0]), nodes: nodes - 1 };
      if (this.#pool.work > this.#limits.workLimit) return undefined;
      leastOpen[nodes] = Math.min(leastOpen[nodes - 1] ?? Infinity, chains[0]?.open ?? Infinity);
      const distinct = chains.filter(
        (chain, i) =>
          i === 0 ||
          `${chain.left.positives} ${chain.left.negatives}` !==
            `${chains[i - 1].left.positives} ${chains[i - 1].left.negatives}`,
      );
      for (const chain of distinct.slice(0, this.#limits.width)) {
        if (nodes === 0 || chain.open < (leastOpen[nodes - PATIENCE] ?? Infinity)) this.#extend(chain);
      }
    }
    return undefined;
  }

  /** `settled` are the examples on which the term decides the verdict. */
  #push(
    parent: Chain,
    connective: Connective,
    term: () => Formula,
    settled: Int32Array,
    nodes: number,
    shift = 0,
  ): void {
    const side = connective === "|" ? "positives" : "negatives";
    const left = { ...parent.left, [side]: where(parent.left[side], settled, false) };
    const isDone = sizeOf(left[side]) <= this.#limits.spare[connective === "|" ? 0 : 1];
    if (!isDone && !this.#limits.connectives.includes(connective)) return;
    const open = isDone ? 0 : sizeOf(left.positives) * sizeOf(left.negatives);
    const depth = Math.max(shift, parent.connective === connective ? parent.depth : 0);
    const total = parent.nodes + nodes + 1;
    this.#bySize[total] ??= [];
    this.#bySize[total].push({ parent, connective, term, left, open, nodes: total, depth });
  }

  #extend(chain: Chain): void {
    const pool = this.#pool;
    const { leaning, ...pure } = survey(pool, chain.left, chain);
    let extensions = 0;
    for (const connective of ["&", "|"] as const) {
      for (const [nodes, literal] of worthwhile(pure[connective])) {
        const settled = pool.verdictsOf(connective === "|" ? literal : literal ^ 1);
        this.#push(
          chain,
          connective,
          () => pool.formulaOf(literal),
          settled,
          nodes,
          literal & 1 ? 0 : pool.shifts[literal >> 1],
        );
        extensions++;
      }
    }
    if (leaning === undefined || this.#limits.connectives.length < 2) return;
    for (const connective of ["&", "|"] as const) extensions += this.#extendByPairs(chain, connective, leaning);
    if (extensions === 0) this.#split(chain, leaning);
  }

  /** A literal that is not pure may be so together with a second: (f & g) | rest, or (f | g) & rest. */
  #extendByPairs(chain: Chain, connective: Connective, first: Literal): number {
    const pool = this.#pool;
    const value = connective === "|";
    const part = sampleWhere(chain.left, pool.verdictsOf(first), value);
    if (sizeOf(part.positives) === 0 || sizeOf(part.negatives) === 0) return 0;
    const seconds = worthwhile(survey(pool, part)[connective]);
    for (const [nodes, second] of seconds) {
      const settled = where(pool.verdictsOf(value ? first : first ^ 1), pool.verdictsOf(second), value);
      const term = (): Formula => binary(DUAL[connective], pool.formulaOf(first), pool.formulaOf(second));
      this.#push(chain, connective, term, settled, pool.nodesOf(first) + 1 + nodes);
    }
    return seconds.length;
  }

  /** The last resort: the examples on which the literal holds get a cover of their own. */
  #split(chain: Chain, literal: Literal): void {
    const pool = this.#pool;
    const verdicts = pool.verdictsOf(literal);
    const limits: CoverLimits = {
      ...this.#limits,
      width: 1,
      spare: [0, 0],
      maxNodes: this.#limits.maxNodes - chain.nodes,
    };
    const inner = findCover(pool, sampleWhere(chain.left, verdicts, true), limits);
    if (!inner) return;
    this.#push(
      chain,
      "|",
      () => binary("&", pool.formulaOf(literal), inner.formula),
      verdicts,
      pool.nodesOf(literal) + 1 + inner.nodes,
    );
  }
}

/** A small Boolean combination of features that separates the sample, if one is found within the limits. */
export function findCover(pool: Pool, sample: Sample, limits: CoverLimits): Cover | undefined {
  return new CoverSearch(pool, limits).run(sample);
}
