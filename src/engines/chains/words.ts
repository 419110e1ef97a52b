import type { Prefix } from "../../learn/space/prefixes.ts";
import {
  assignmentsIn,
  buildRows,
  clockNumbers,
  type Row,
  type RowTable,
  SequenceNumbers,
} from "../../learn/space/rows.ts";
import { type VerdictTree, verdictTree } from "../../learn/space/verdict-tree.ts";
import type { Example, Task } from "../../learn/task.ts";
import { contains } from "../../logic/spans.ts";
import type { Trace } from "../../logic/trace.ts";
import { LimitReached } from "../../maxsat/wcnf.ts";
import { paletteOf } from "./palette.ts";
import type { Palette } from "./sketch.ts";

/** The atoms of the palette that hold at one position. Equal letters are the same object. */
export type Letter = readonly number[];

/** A row as the encoding reads it. Equal words are the same object, also across examples. */
export interface Word {
  readonly letters: readonly Letter[];
  readonly length: number;
  readonly times?: Float64Array;
}

/** An example's distinct words, and for each prefix how they give its verdict. */
export interface Reading {
  readonly words: readonly Word[];
  tree(prefix: Prefix): VerdictTree;
}

const BYTES_AN_ASSIGNMENT = 400;

/** Reads the examples of a cell as words, each only when it is first needed. */
export class Lexicon {
  readonly palette: Palette;
  readonly #task: Task;
  readonly #types: readonly string[];
  readonly #atomNumbers: Map<string, number>;
  readonly #letters = new SequenceNumbers<Letter>();
  readonly #spellings = new SequenceNumbers<number[]>();
  readonly #words: Word[] = [];
  readonly #clockOf: (trace: Trace) => number;
  readonly #readings = new Map<Example, Map<number, Reading>>();

  constructor(task: Task, types: readonly string[]) {
    this.palette = paletteOf(task, types);
    this.#task = task;
    this.#types = types;
    this.#atomNumbers = new Map(this.palette.atoms.map((atom, number) => [JSON.stringify(atom), number]));
    this.#clockOf = clockNumbers(task);
  }

  /** The table cells that reading the example takes. */
  cellsOf({ trace }: Example): number {
    return assignmentsIn(trace, this.#types) * this.palette.atoms.length;
  }

  /** With runs of one letter cut to `longestRun`. Infinity keeps them whole, and the times too. */
  read(example: Example, longestRun: number, memoryBytes: number): Reading {
    const known = this.#readings.get(example) ?? new Map<number, Reading>();
    this.#readings.set(example, known);
    const bytes = 8 * this.cellsOf(example) + BYTES_AN_ASSIGNMENT * assignmentsIn(example.trace, this.#types);
    if (bytes > memoryBytes) throw new LimitReached("memory");
    const reading = known.get(longestRun) ?? this.#read(example, longestRun);
    known.set(longestRun, reading);
    return reading;
  }

  #read(example: Example, longestRun: number): Reading {
    const table = buildRows({ ...this.#task, examples: [example] }, this.#types);
    const atoms = table.atoms.map((atom) => this.#atomNumbers.get(JSON.stringify(atom)));
    const ofRow = table.rows.map((row) => this.#wordOf(row, table, atoms, longestRun));
    const places = new Map([...new Set(ofRow)].map((word, place) => [word, place]));
    const { extents, rows } = table.assignments[0];
    const assignments = { extents, rows: rows.map((row) => places.get(ofRow[row]) as number) };
    const trees = new Map<Prefix, VerdictTree>();
    return {
      words: [...places.keys()],
      tree(prefix: Prefix): VerdictTree {
        const tree = trees.get(prefix) ?? verdictTree(assignments, prefix);
        trees.set(prefix, tree);
        return tree;
      },
    };
  }

  #wordOf({ trace, cells }: Row, table: RowTable, atoms: readonly (number | undefined)[], longestRun: number): Word {
    const columns = [...atoms.keys()].filter((column) => atoms[column] !== undefined && cells[column] > 0);
    const timelines = columns.map((column) => table.timelines[cells[column]]);
    const changes = [...new Set([0, trace.length, ...timelines.flat()])].sort((a, b) => a - b);
    const spelling = changes.slice(0, -1).flatMap((start, run) => {
      const holding = columns.flatMap((column, i) => (contains(timelines[i], start) ? (atoms[column] as number) : []));
      const letter = this.#letters.numberOf(holding.sort((a, b) => a - b));
      return Array<number>(Math.min(longestRun, changes[run + 1] - start)).fill(letter);
    });
    const timed = longestRun === Infinity;
    const number = this.#spellings.numberOf(spelling, timed ? 1 + this.#clockOf(trace) : 0);
    this.#words[number] ??= {
      letters: spelling.map((letter) => this.#letters.sequences[letter]),
      length: spelling.length,
      times: timed ? trace.times : undefined,
    };
    return this.#words[number];
  }
}
