import { cached } from "../../cached.ts";
import { assignmentsIn, type Trace } from "../../logic/trace.ts";
import type { Prefix } from "../../space/prefixes.ts";
import { buildRows, clockNumbers, type RowTable } from "../../space/rows.ts";
import { type VerdictTree, verdictTree } from "../../space/verdict-tree.ts";
import type { Example, Task } from "../../task/task.ts";
import { LimitReached } from "../../work-meter.ts";
import { choicesOf, wholeTable } from "./choices.ts";
import { atomSetOf, type CellRows } from "./floors.ts";
import type { Choices } from "./syntax.ts";
import { Alphabet, type Columns, type Sight, type Word } from "./words.ts";

/** An example's distinct words, and for each prefix how they give its verdict. */
export interface ExampleWords {
  readonly words: readonly Word[];
  tree(prefix: Prefix): VerdictTree;
}

const BYTES = { example: 200, entry: 8, assignment: 400, keptAssignment: 24, word: 200, letter: 12, run: 48 };

/** Reads the examples of a cell as words, each only when it is needed, and keeps the readings that fit in memory. */
export class WordReader {
  readonly choices: Choices;
  /** The smallest first: they refute a candidate with the fewest clauses. */
  readonly examples: readonly Example[];
  /** Absent if the cell is too large to hold all its rows. */
  readonly whole?: RowTable;
  keptBytes: number;
  readonly #task: Task;
  readonly #types: readonly string[];
  readonly #atomNumbers: Map<string, number>;
  readonly #exampleNumbers: Map<Example, number>;
  readonly #alphabet = new Alphabet();
  readonly #clockOf: (trace: Trace) => number;
  readonly #columns = new WeakMap<RowTable, Columns>();
  /** By sight. */
  readonly #readings = new Map<string, Map<Example, ExampleWords>>();

  constructor(task: Task, types: readonly string[]) {
    const sizeOf = ({ trace }: Example): number => assignmentsIn(trace, types) * trace.length;
    this.whole = wholeTable(task, types);
    this.choices = choicesOf(task, types, this.whole);
    this.examples = task.examples.toSorted((a, b) => sizeOf(a) - sizeOf(b));
    this.#task = task;
    this.#types = types;
    this.#atomNumbers = new Map(this.choices.atoms.map((atom, number) => [JSON.stringify(atom), number]));
    this.#exampleNumbers = new Map(task.examples.map((example, number) => [example, number]));
    this.keptBytes = BYTES.example * task.examples.length;
    this.#clockOf = clockNumbers(task);
    for (const { timelineIds } of this.whole?.rows ?? []) this.keptBytes += BYTES.word + timelineIds.byteLength;
  }

  /** The table entries that reading the example takes. */
  entriesOf({ trace }: Example): number {
    return assignmentsIn(trace, this.#types) * this.choices.atoms.length;
  }

  read(example: Example, sight: Sight, memoryBytes: number): ExampleWords {
    const assignments = assignmentsIn(example.trace, this.#types);
    if (BYTES.entry * this.entriesOf(example) + BYTES.assignment * assignments > memoryBytes) {
      throw new LimitReached("memory");
    }
    const kept = cached(
      this.#readings,
      `${sight.longestRun} ${sight.depth} ${sight.isFlat}`,
      () => new Map<Example, ExampleWords>(),
    );
    let reading = kept.get(example);
    if (reading) return reading;
    reading = this.#read(example, sight);
    this.keptBytes += BYTES.keptAssignment * assignments * this.choices.prefixes.length;
    for (const { letters } of reading.words) this.keptBytes += BYTES.word + BYTES.letter * letters.length;
    if (this.keptBytes < memoryBytes / 2) kept.set(example, reading);
    return reading;
  }

  rowsOf(whole: RowTable): CellRows {
    const runs = whole.rows.map((row) => this.#alphabet.runsOf(row, whole, this.#columnsOf(whole)));
    for (const { length } of runs) this.keptBytes += BYTES.run * length;
    const kept = new Map<Prefix, VerdictTree[]>();
    return {
      examples: this.#task.examples,
      runs,
      letters: this.#alphabet.letters.map(atomSetOf),
      trees: (prefix) => cached(kept, prefix, () => whole.assignments.map((each) => verdictTree(each, prefix))),
    };
  }

  #columnsOf(table: RowTable): Columns {
    return cached(this.#columns, table, () =>
      table.atoms
        .map((leaf, column) => ({ column, atom: this.#atomNumbers.get(JSON.stringify(leaf)) ?? -1 }))
        .filter(({ atom }) => atom >= 0)
        .sort((a, b) => a.atom - b.atom),
    );
  }

  #read(example: Example, sight: Sight): ExampleWords {
    const table = this.whole ?? buildRows({ ...this.#task, examples: [example] }, this.#types);
    const { extents, rows } = table.assignments[this.whole ? (this.#exampleNumbers.get(example) as number) : 0];
    const [columns, clock] = [this.#columnsOf(table), this.#clockOf(example.trace)];
    const words: Word[] = [];
    const [placeOfWord, placeOfRow] = [new Map<string, number>(), new Map<number, number>()];
    const spell = (row: number): number => {
      const runs = this.#alphabet.runsOf(table.rows[row], table, columns);
      const word = this.#alphabet.spell(runs, sight, example.trace, clock);
      return cached(placeOfWord, word.key, () => words.push(word) - 1);
    };
    const assignments = { extents, rows: rows.map((row) => cached(placeOfRow, row, () => spell(row))) };
    const trees = new Map<Prefix, VerdictTree>();
    return { words, tree: (prefix) => cached(trees, prefix, () => verdictTree(assignments, prefix)) };
  }
}
