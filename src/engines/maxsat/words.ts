import type { Operator } from "../../logic/operators.ts";
import type { Trace } from "../../logic/trace.ts";
import { lagOfAny } from "../../logic/unrolling.ts";
import type { Clock } from "../../logic/windows.ts";
import { SequenceNumbers } from "../../sequence-numbers.ts";
import type { Row, RowTable } from "../../space/rows.ts";

/** The numbers of the atoms that hold at one position. Equal letters are the same object. */
export type Letter = readonly number[];

/** Equal states in a row, with the number that their letter has in the alphabet. */
export interface Run {
  readonly letter: number;
  readonly length: number;
  /** It lies in the loop of a lasso. */
  readonly repeats: boolean;
}

/** A row as the encoding reads it. */
export interface Word {
  /** Equal for equal words, also across examples. */
  readonly key: string;
  readonly letters: readonly Letter[];
  /** Gives the word its length, loop and times. */
  readonly frame: Clock;
}

/** What the fillings of some chains can tell of a word. */
export interface Sight {
  readonly longestRun: number;
  /** A lasso is unrolled for these operators, nested so deep. */
  readonly past: readonly Operator[];
  readonly depth: number;
  /** No operator stands below another. Past the second position, a letter then matters only where it first occurs. */
  readonly isFlat: boolean;
}

/** The columns of a table whose atoms may fill a blank, in the order of their numbers. */
export type Columns = readonly { readonly column: number; readonly atom: number }[];

export class Alphabet {
  readonly #letters = new SequenceNumbers<Letter>();
  readonly letters: readonly Letter[] = this.#letters.sequences;

  runsOf({ trace, timelineIds }: Row, table: RowTable, columns: Columns): Run[] {
    const live = columns.filter(({ column }) => timelineIds[column] > 0);
    const timelines = live.map(({ column }) => table.timelines[timelineIds[column]]);
    // For each timeline, how many of its bounds are passed: an odd number means that the atom holds.
    const passed = live.map(() => 0);
    const runs: Run[] = [];
    const { loop = trace.length } = trace;
    for (let start = 0, end = 0; start < trace.length; start = end) {
      const holding: number[] = [];
      end = start < loop ? loop : trace.length;
      for (let i = 0; i < live.length; i++) {
        if (timelines[i][passed[i]] === start) passed[i]++;
        if (passed[i] % 2 === 1) holding.push(live[i].atom);
        if (passed[i] < timelines[i].length) end = Math.min(end, timelines[i][passed[i]]);
      }
      runs.push({ letter: this.#letters.numberOf(holding), length: end - start, repeats: start >= loop });
    }
    return runs;
  }

  /** Cuts runs to the longest that counts. Infinity keeps them whole, and the times too, which `clock` then tells apart. */
  spell(runs: readonly Run[], { longestRun, past, depth, isFlat }: Sight, trace: Trace, clock: number): Word {
    let numbers: number[] = [];
    let period = 0;
    for (const { letter, length, repeats } of runs) {
      for (let copies = Math.min(longestRun, length); copies > 0; copies--) numbers.push(letter);
      if (repeats) period += Math.min(longestRun, length);
    }
    for (let steps = lagOfAny(past, depth, period); steps > 0; steps--) numbers.push(numbers[numbers.length - period]);
    if (isFlat && period === 0 && longestRun < Infinity) numbers = [numbers[0], ...new Set(numbers.slice(1))];
    const letters = numbers.map((letter) => this.letters[letter]);
    if (longestRun === Infinity) return { key: `${numbers} at ${clock}`, letters, frame: trace };
    const loop = period > 0 ? letters.length - period : undefined;
    return { key: `${numbers}::${period}`, letters, frame: { length: letters.length, loop } };
  }
}
