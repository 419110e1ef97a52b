import type { ExampleSets } from "./example-sets.ts";
import { NODE_RANGE, PURE_FIELDS, WANTS_LEANING } from "./kernel-limits.ts";
import type { Literal, Pool } from "./pool.ts";

export const CONNECTIVES = ["&", "|"] as const;
export type Connective = (typeof CONNECTIVES)[number];

/** Under `&`, a literal that holds on all positives and so removes negatives for good; under `|`, the reverse. */
export interface PureLiteral {
  readonly connective: Connective;
  readonly literal: Literal;
  readonly removed: number;
}

/** Those that the last pass found, the smallest first. Each removes more than the one before. */
function readPurest({ wasm }: Pool, connective: Connective): PureLiteral[] {
  const length = PURE_FIELDS * (NODE_RANGE + 1);
  const list = wasm.integers(wasm.kernel.purest.value + 4 * length * CONNECTIVES.indexOf(connective), length);
  const found: PureLiteral[] = [];
  for (let at = 0; list[at] > 0; at += PURE_FIELDS)
    found.push({ connective, literal: list[at + 1], removed: list[at] });
  return found;
}

export function purestUnder(pool: Pool, sets: ExampleSets, mostNodes: number, connective: Connective): PureLiteral[] {
  pool.survey(sets, 1 << CONNECTIVES.indexOf(connective), mostNodes, 0, 0);
  return readPurest(pool, connective);
}

/**
 * The purest literals under both connectives, and the literal that goes best with the labels, pure or not. The depths are
 * the X operators that a literal gets for free under each connective.
 */
export function survey(
  pool: Pool,
  sets: ExampleSets,
  mostNodes: number,
  andDepth: number,
  orDepth: number,
): { pure: PureLiteral[]; leaning?: Literal } {
  const leaning = pool.survey(sets, 1 | 2 | WANTS_LEANING, mostNodes, andDepth, orDepth);
  return { pure: readPurest(pool, "&").concat(readPurest(pool, "|")), leaning: leaning < 0 ? undefined : leaning };
}
