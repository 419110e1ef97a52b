import { FLAG } from "./recording.ts";
import { secondsOfDate, secondsOfDuration } from "./seconds.ts";

/** A column with more different words than this is free text, and the rest of them are not told apart. */
export const MAX_WORDS = 1000;
const LONGEST_DATE = 40;

/** The cells of one column of a table. Each is empty, or holds a number or a word. */
export class Column {
  /** NaN where a cell holds no number. True and false are 1 and 0, and dates and durations are seconds. */
  numbers: Float64Array;
  /** For each cell, 1 + its place in `words`, or else 0. Absent until there is a word. */
  codes?: Uint32Array;
  readonly words: string[] = [];
  hasNumbers = false;
  hasFlags = false;
  hasDates = false;
  private readonly codeOf = new Map<string, number>();
  private lastText?: string;
  private lastRow = 0;

  /** In a column of names, such as ids or labels, `007` is not `7`, and no two names are ever merged. */
  constructor(
    readonly name: string,
    readonly holdsNames: boolean,
    capacity: number,
  ) {
    this.numbers = new Float64Array(capacity).fill(Number.NaN);
  }

  reserve(capacity: number): void {
    const { numbers, codes } = this;
    this.numbers = new Float64Array(capacity).fill(Number.NaN, numbers.length);
    this.numbers.set(numbers);
    this.codes = codes && new Uint32Array(capacity);
    this.codes?.set(codes ?? []);
  }

  isEmptyAt(row: number): boolean {
    return Number.isNaN(this.numbers[row]) && !this.codes?.[row];
  }

  /** The cell as it was written, as far as that is known. */
  at(row: number): string | number | undefined {
    const [code, number] = [this.codes?.[row], this.numbers[row]];
    if (code) return this.words[code - 1];
    if (Number.isNaN(number)) return undefined;
    return this.hasFlags && !this.hasNumbers ? String(number === 1) : number;
  }

  /** A number that is the same for equal cells, and in practice differs for others. NaN for an empty one. */
  keyAt(row: number): number {
    const code = this.codes?.[row];
    return code ? code * 1e200 : this.numbers[row];
  }

  copy(from: number, to: number): void {
    this.numbers[to] = this.numbers[from];
    if (this.codes) this.codes[to] = this.codes[from];
  }

  setNumber(row: number, value: number): void {
    this.numbers[row] = value;
    this.hasNumbers ||= !Number.isNaN(value);
  }

  /** Null leaves the cell empty. */
  set(row: number, value: unknown): void {
    if (typeof value === "number") this.setNumber(row, value);
    else if (typeof value === "string") this.setText(row, value);
    else if (typeof value === "boolean") this.setFlag(row, value);
    else if (typeof value === "bigint") {
      const number = Number(value);
      if (this.holdsNames && !Number.isSafeInteger(number)) this.setText(row, String(value));
      else this.setNumber(row, number);
    }
  }

  /** Whether the text is surely no number in a local spelling, as it is like those before it. */
  seemsText(text: string): boolean {
    return (
      text === this.lastText ||
      (this.hasDates && text[4] === "-") ||
      (this.codes !== undefined && text >= "A" && text < "~")
    );
  }

  setText(row: number, written: string): void {
    if (written === this.lastText) this.copy(this.lastRow, row);
    else if (written !== "") this.setNewText(row, written.trim());
    this.lastText = written;
    this.lastRow = row;
  }

  private setNewText(row: number, text: string): void {
    const code = this.codeOf.get(text);
    if (code !== undefined) (this.codes as Uint32Array)[row] = code;
    else if (text !== "" && !(text.length <= LONGEST_DATE && this.setValue(row, text))) this.addWord(row, text);
  }

  /** False if the text is only a word. */
  private setValue(row: number, text: string): boolean {
    const isDateLike = text[4] === "-" && text[7] === "-";
    const number = isDateLike ? Number.NaN : Number(text);
    if (Number.isFinite(number)) {
      if (this.holdsNames && String(number) !== text) return false;
      this.setNumber(row, number);
    } else if (FLAG.test(text)) this.setFlag(row, text.length === 4);
    else if (this.holdsNames) return false;
    else if (isDateLike) {
      this.numbers[row] = secondsOfDate(text);
      this.hasDates ||= !Number.isNaN(this.numbers[row]);
    } else this.setNumber(row, secondsOfDuration(text));
    return !Number.isNaN(this.numbers[row]);
  }

  private setFlag(row: number, value: boolean): void {
    this.numbers[row] = Number(value);
    this.hasFlags = true;
  }

  private addWord(row: number, text: string): void {
    this.codes ??= new Uint32Array(this.numbers.length);
    if (this.holdsNames || this.words.length <= MAX_WORDS) {
      // A long slice of a string would keep the whole block of text that it came from in memory.
      const word = text.length > 12 ? ` ${text}`.slice(1) : text;
      this.codeOf.set(word, this.words.push(word));
    }
    this.codes[row] = this.words.length;
  }
}
