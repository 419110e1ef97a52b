import { cached } from "../../cached.ts";
import { SequenceNumbers } from "../../sequence-numbers.ts";
import type { Prefix } from "../../space/prefixes.ts";
import type { RowTable } from "../../space/rows.ts";
import type { VerdictTree } from "../../space/verdict-tree.ts";
import type { Example } from "../../task/task.ts";
import type { Letter, Run } from "./words.ts";

/** Some atoms, as one bit each. */
export type AtomSet = bigint;

export function atomSetOf(atoms: Letter): AtomSet {
  return atoms.reduce((set, atom) => set | (1n << BigInt(atom)), 0n);
}

/** The rows of a cell, in a form that tells which of them look alike. */
export interface CellRows {
  readonly examples: readonly Example[];
  readonly runs: readonly (readonly Run[])[];
  readonly letters: readonly AtomSet[];
  /** For each example, how its verdict follows from the rows. */
  trees(prefix: Prefix): readonly VerdictTree[];
}

const WORK = { floor: 2, row: 0.05, change: 0.02, assignment: 0.02 };

/** What one floor takes. */
export function floorWork({ rows, timelines, assignments }: RowTable): number {
  let work = WORK.floor + WORK.row * rows.length;
  for (const { timelineIds } of rows) for (const id of timelineIds) work += WORK.change * timelines[id].length;
  return assignments.reduce((sum, each) => sum + WORK.assignment * each.rows.length, work);
}

function distinctAscending(numbers: number[]): number[] {
  return numbers.length < 2 ? numbers : numbers.sort((a, b) => a - b).filter((each, i) => each !== numbers[i - 1]);
}

/**
 * Lower bounds on cost. A body sees only its own atoms, and counts equal states only up to some length. Examples that
 * look alike in that view get the same verdict, so of those with opposite scores the lighter side is lost.
 */
export class Floors {
  readonly #rows: CellRows;
  /** For each row, a number that it shares with those that look alike. Many views give the same numbers. */
  readonly #partitions = new SequenceNumbers<readonly number[]>();
  readonly #partitionOfView = new Map<string, number>();
  readonly #floors: Map<Prefix, number>[] = [];

  constructor(
    rows: CellRows,
    /** As `floorWork` gives it. */
    readonly workEach: number,
  ) {
    this.#rows = rows;
  }

  /** No formula with this prefix and these atoms costs less, if runs past `longestRun` look alike to it. */
  of(prefix: Prefix, atoms: AtomSet, longestRun: number): number {
    const partition = cached(this.#partitionOfView, `${atoms.toString(32)} ${longestRun}`, () =>
      this.#partitions.numberOf(this.#partition(atoms, longestRun)),
    );
    this.#floors[partition] ??= new Map();
    return cached(this.#floors[partition], prefix, () => this.#floor(prefix, this.#partitions.sequences[partition]));
  }

  #partition(atoms: AtomSet, longestRun: number): number[] {
    const numbers = new Map<AtomSet, number>();
    const seen = this.#rows.letters.map((letter) => cached(numbers, letter & atoms, () => numbers.size));
    const views = new SequenceNumbers<number[]>();
    return this.#rows.runs.map((runs) => {
      // Letters and lengths by turns.
      const view: number[] = [];
      for (const { letter, length, repeats } of runs) {
        const look = repeats ? ~seen[letter] : seen[letter];
        if (view.length === 0 || view[view.length - 2] !== look) view.push(look, 0);
        view[view.length - 1] = Math.min(longestRun, view[view.length - 1] + length);
      }
      return views.numberOf(view);
    });
  }

  #floor(prefix: Prefix, partition: readonly number[]): number {
    const trees = this.#rows.trees(prefix);
    const views = new SequenceNumbers<number[]>();
    const viewOf = ({ rows, children }: VerdictTree, depth: number): number => {
      const parts =
        rows.length > 0 ? rows.map((row) => partition[row]) : children.map((each) => viewOf(each, depth + 1));
      return views.numberOf(distinctAscending(parts), depth);
    };
    const sides = new Map<number, number[]>();
    for (const [i, { weight }] of this.#rows.examples.entries()) {
      cached(sides, viewOf(trees[i], 0), () => [0, 0])[weight > 0 ? 1 : 0] += Math.abs(weight);
    }
    let floor = 0;
    for (const [negative, positive] of sides.values()) floor += Math.min(negative, positive);
    return floor;
  }
}
