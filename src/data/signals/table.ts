import { checkLimit, InputError, type Place } from "../../errors.ts";
import type { LeftOut } from "../../logic/dataset.ts";
import { Column } from "./column.ts";
import type { Precedent } from "./conform.ts";
import type { SignalOptions } from "./options.ts";
import { MAX_SIGNALS, refuseTooManyTraces } from "./recording.ts";
import { holdsNames, isAsked, isChosen, mayHaveRole, type Roles } from "./roles.ts";

export const MAX_ROWS = 50_000_000;
export const MAX_CELLS = 250_000_000;
/** Columns that are no signals may show that a trace holds several objects. Ids stand near the front of a table. */
const MAX_WITNESSES = 6;

/** A file of the table. Among several, each has a name, and perhaps the label of its folder. */
export interface Source {
  readonly file?: string;
  readonly name?: string;
  readonly label?: string;
}

/** Rows that the format itself sets apart from those before, so that no trace reaches across. */
export interface Segment {
  readonly start: number;
  readonly source: Source;
  /** Present if the rows are exactly one trace, in the order of its steps. */
  readonly trace?: { readonly name?: unknown; readonly label?: unknown; readonly score?: unknown };
}

/** What the readers of all formats fill: a row for each step. Nothing in it has a meaning yet. */
export class Table {
  length = 0;
  readonly segments: Segment[] = [];
  /** Every column that the files have, in their order. It is undefined where the options leave no use for its cells. */
  readonly columns = new Map<string, Column | undefined>();
  /** The columns that are signals only on request. */
  readonly asides = new Map<string, LeftOut["reason"] | undefined>();
  /** Arrays with a value for each trace of a file, or one for all of them. */
  readonly traceValues = new Map<Source, ReadonlyMap<string, () => readonly unknown[]>>();
  /** Set where the format, and not the names of the columns, says what they are for. */
  roles?: Roles;
  /** The columns of the training traces, if these are other ones. */
  readonly known: ReadonlyMap<string, Precedent["sources"][number]>;
  source: Source = {};
  hadUseForAxis = false;
  private readonly stored: Column[] = [];
  private witnesses = 0;
  private lines = new Uint32Array(16);

  constructor(
    readonly options: SignalOptions,
    precedent?: Precedent,
  ) {
    this.known = new Map(
      precedent?.sources.flatMap((source) => [source.column, source.signal].map((name) => [name, source] as const)),
    );
  }

  /** For a reader whose file can be read in several ways. */
  firstAxis(): SignalOptions["firstAxis"] {
    this.hadUseForAxis = true;
    return this.options.firstAxis;
  }

  /** The number of columns whose cells are kept. */
  get width(): number {
    return this.stored.length;
  }

  /** The rows from here on are another segment. */
  begin(trace?: Segment["trace"]): void {
    if (this.segments.at(-1)?.start === this.length) this.segments.pop();
    refuseTooManyTraces(this.segments.push({ start: this.length, source: this.source, trace }), this.place);
  }

  /** Adds empty rows, and gives the first of them. */
  addRows(count: number, line = 0): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.lines.length) this.grow();
    if (count === 1) this.lines[start] = line;
    else this.lines.fill(line, start, this.length);
    return start;
  }

  /** The column of this name, which is added if it is new. */
  column(name: string): Column | undefined {
    if (this.columns.has(name)) return this.columns.get(name);
    const isUsed = this.needs(name) || (!this.asides.has(name) && isChosen(name, this.options)) || this.takesWitness();
    const column = isUsed
      ? new Column(
          name,
          this.known.get(name)?.category === "words" || holdsNames(name, this.options),
          this.lines.length,
        )
      : undefined;
    this.columns.set(name, column);
    if (column) this.stored.push(column);
    if (this.stored.length > MAX_SIGNALS + MAX_WITNESSES || this.columns.size > 100 * MAX_SIGNALS) {
      throw new InputError(`more signals than the limit of ${MAX_SIGNALS}; choose some with --signals`, this.place);
    }
    this.refuseTooManyCells();
    return column;
  }

  /** Notes a column whose cells are not read. */
  pass(name: string): void {
    if (!this.columns.has(name)) this.columns.set(name, undefined);
  }

  /** Without a reason, the summary does not mention the column. */
  setAside(name: string, reason?: LeftOut["reason"]): void {
    if (!this.columns.has(name)) this.asides.set(name, reason);
  }

  /** Whether a column is used even if it is set aside. */
  needs(name: string): boolean {
    return mayHaveRole(name, this.options) || isAsked(name, this.options);
  }

  segmentOf(row: number): Segment {
    let [low, high] = [0, this.segments.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.segments[middle].start <= row) low = middle;
      else high = middle - 1;
    }
    return this.segments[low];
  }

  placeOf(row: number): Place {
    return { file: this.segmentOf(row).source.file, line: this.lines[row] || undefined };
  }

  private get place(): Place {
    return { file: this.source.file };
  }

  private takesWitness(): boolean {
    return this.witnesses++ < MAX_WITNESSES;
  }

  private refuseTooManyCells(): void {
    checkLimit(this.length * this.stored.length, MAX_CELLS, "cells to read", this.place);
  }

  private grow(): void {
    checkLimit(this.length, MAX_ROWS, "rows", this.place);
    this.refuseTooManyCells();
    const most = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / Math.max(1, this.stored.length)));
    const lines = new Uint32Array(Math.max(this.length, Math.min(2 * this.lines.length, most)));
    lines.set(this.lines);
    this.lines = lines;
    for (const column of this.stored) column.reserve(lines.length);
  }
}
