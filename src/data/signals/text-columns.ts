import type { InputError } from "../../errors.ts";
import { badValue, isWord } from "./recording.ts";

/** Tells a column of remarks, which has words and no number, from a signal with a bad value, which is an error. */
export class TextColumns {
  private readonly faults = new Map<number, { error: InputError; hasWord: boolean }>();
  private rows = 0;

  constructor(
    private readonly file: string,
    private readonly columns: readonly string[],
  ) {}

  /** `cellAt` gives a column's cell as the file has it. */
  check(line: number, values: Float64Array, cellAt: (column: number) => unknown): void {
    for (let column = 0; column < values.length; column++) {
      if (!Number.isFinite(values[column])) this.note(column, cellAt(column), line);
      else if (this.faults.size > 0 && this.faults.has(column)) throw this.faults.get(column)?.error;
    }
    this.rows++;
  }

  /** The columns to leave out. With `allNeeded`, or if no other is left, they are errors too. */
  finish(allNeeded: boolean): Set<number> {
    for (const { error, hasWord } of this.faults.values()) {
      if (!hasWord || allNeeded || this.faults.size === this.columns.length || this.rows === 1) throw error;
    }
    return new Set(this.faults.keys());
  }

  private note(column: number, cell: unknown, line: number): void {
    const fault = this.faults.get(column) ?? {
      error: badValue(this.columns[column], cell, { file: this.file, line }),
      hasWord: false,
    };
    if (this.rows > 0 && !this.faults.has(column)) throw fault.error;
    fault.hasWord ||= isWord(cell);
    this.faults.set(column, fault);
  }
}
