import { type Operator, PROPERTIES, takesWindow } from "../../logic/operators.ts";

/**
 * A TL chain: the shape of a body, with blanks for its operators and atoms. It lists the number of operands of each
 * node in prefix order, so "2010" is the shape of `p U X q`.
 */
export type Chain = string;

export interface ChainNode {
  /** The subtree below this node, itself included. */
  readonly chain: Chain;
  readonly operands: readonly ChainNode[];
}

/** Nine operators have 206,098 chains, and each one more has five times as many. */
const MOST_CHAINS = 250_000;

/** Every chain with `size` nodes that have one of the given numbers of operands, unless there are too many. */
export function listChains(size: number, arities: ReadonlySet<number>): Chain[] | undefined {
  const bySize: Chain[][] = [["0"]];
  for (let below = 0; below < size; below++) {
    const unary = arities.has(1) ? bySize[below].map((operand) => `1${operand}`) : [];
    const binary = (arities.has(2) ? bySize : []).flatMap((rights, rightSize) =>
      bySize[below - rightSize].flatMap((left) => rights.map((right) => `2${left}${right}`)),
    );
    if (unary.length + binary.length > MOST_CHAINS) return undefined;
    bySize.push([...unary, ...binary]);
  }
  return bySize[size];
}

export function parseChain(chain: Chain, index = 0): ChainNode {
  if (!/[012]/.test(chain.charAt(index))) throw new RangeError(`"${chain}" is not a chain`);
  const operands: ChainNode[] = [];
  let end = index + 1;
  while (operands.length < Number(chain[index])) {
    operands.push(parseChain(chain, end));
    end += operands[operands.length - 1].chain.length;
  }
  return { chain: chain.slice(index, end), operands };
}

function nodesOf(root: ChainNode): ChainNode[] {
  return [root, ...root.operands.flatMap(nodesOf)];
}

export function leavesOf(chain: Chain): number {
  return chain.split("0").length - 1;
}

/** In how many ways the blanks can be filled. `connectives` lists the options by number of operands. */
export function fillingsOf(chain: Chain, atoms: number, connectives: readonly (readonly unknown[])[]): number {
  return [...chain].reduce(
    (product, arity) => product * (arity === "0" ? atoms : connectives[Number(arity)].length),
    1,
  );
}

/** Orders chains by their number of nodes first, so that a chain comes after each of its parts. */
export function compareChains(a: Chain, b: Chain): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** The most operators on a path. */
export function heightOf({ operands }: ChainNode): number {
  return Math.max(0, ...operands.map((operand) => 1 + heightOf(operand)));
}

/** The most one-operand nodes on a path. */
function unaryDepth({ operands }: ChainNode): number {
  return Number(operands.length === 1) + Math.max(0, ...operands.map(unaryDepth));
}

/**
 * No filling of the chain can tell this many equal states in a row from more. Each nested `Y` sets one more of a run's
 * first states apart, and each nested `X` one of its last; the two may lie on different paths. A window counts them all.
 */
export function longestRunFor(root: ChainNode, operators: readonly Operator[]): number {
  const depth = unaryDepth(root);
  if (depth > 0 && operators.some(takesWindow)) return Infinity;
  const directions = new Set(operators.flatMap((each) => (PROPERTIES[each].oneStep ? PROPERTIES[each].looks : [])))
    .size;
  return 1 + Math.min(directions * depth, nodesOf(root).filter(({ operands }) => operands.length === 1).length);
}
