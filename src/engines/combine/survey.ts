import { type Sample, sizeOf } from "./example-sets.ts";
import type { Literal, Pool } from "./pool.ts";

export type Connective = "&" | "|";

/** Under `&`, a literal that holds on all positives and so removes negatives for good; under `|`, the reverse. */
export interface PureLiteral {
  readonly literal: Literal;
  readonly nodes: number;
  readonly removed: number;
}

export interface Survey extends Record<Connective, PureLiteral[]> {
  /** The literal that goes best with the labels, pure or not. */
  readonly leaning?: Literal;
}

/** Larger than any feature. */
const NODE_RANGE = 1024;
/** When the leaning literal is chosen, a formula of this many nodes must be twice as good as an atom. */
const LEANING_NODES = 30;
// For `&` and then for `|`: by size, the literal that removes most.
const mostRemoved = new Int32Array(2 * NODE_RANGE);
const bestLiteral = new Int32Array(2 * NODE_RANGE);

function note(place: number, literal: Literal, removed: number): void {
  if (removed <= mostRemoved[place]) return;
  mostRemoved[place] = removed;
  bestLiteral[place] = literal;
}

const isMixed = (holding: number, all: number): boolean => holding > 0 && holding < all;

/** Those that no smaller one matches. */
function worthwhile(start: number): PureLiteral[] {
  const found: PureLiteral[] = [];
  for (let nodes = 0, most = 0; nodes < NODE_RANGE; nodes++) {
    if (mostRemoved[start + nodes] <= most) continue;
    most = mostRemoved[start + nodes];
    found.push({ literal: bestLiteral[start + nodes], nodes, removed: most });
  }
  return found;
}

/** The depths are the X operators that a literal gets for free under each connective. */
export function survey(pool: Pool, sample: Sample, andDepth = 0, orDepth = 0): Survey {
  const positives = sizeOf(sample.positives);
  const negatives = sizeOf(sample.negatives);
  const counts = pool.count(sample);
  const { nodes, shifts, canNegate, size } = pool;
  let leaning: Literal | undefined;
  let strongest = 0;
  mostRemoved.fill(0);
  for (let literal = 0; literal < 2 * size; literal += 2) {
    const onPositives = counts[literal];
    const onNegatives = counts[literal + 1];
    const lean = onPositives * negatives - onNegatives * positives;
    // Most features are neither pure nor strong.
    if (
      isMixed(onPositives, positives) &&
      isMixed(onNegatives, negatives) &&
      Math.abs(lean) <= strongest * LEANING_NODES
    )
      continue;
    const shift = shifts[literal >> 1];
    const whole = nodes[literal >> 1] + shift;
    if (onPositives === positives) note(whole - Math.min(andDepth, shift), literal, negatives - onNegatives);
    if (onNegatives === 0) note(NODE_RANGE + whole - Math.min(orDepth, shift), literal, onPositives);
    if (canNegate && onPositives === 0) note(whole + 1, literal + 1, onNegatives);
    if (canNegate && onNegatives === negatives) note(NODE_RANGE + whole + 1, literal + 1, positives - onPositives);
    if ((canNegate ? Math.abs(lean) : lean) <= strongest * (whole + LEANING_NODES)) continue;
    strongest = Math.abs(lean) / (whole + LEANING_NODES);
    leaning = literal + Number(lean < 0);
  }
  return { "&": worthwhile(0), "|": worthwhile(NODE_RANGE), leaning };
}
