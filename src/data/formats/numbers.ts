import { type Excerpt, InputError } from "../../errors.ts";
import { numberIn } from "../decimal.ts";
import { quoted } from "../signals/recording.ts";

/** Thousands separators that cannot be decimal marks: `1,250.5`, `1.250,5`, or a no-break space. */
const GROUPED = /^[+-]?\d{1,3}(?:(?:(,)\d{3})+\.\d+|(?:(\.)\d{3})+,\d+|(?:([\u00a0\u202f])\d{3})+(?:[.,]\d+)?)$/;
const SPELLED = /^\s*[+\-−]?[\d.,\u00a0\u202f]+(e[+\-−]?\d+)?\s*$/i;

/** Reads the numbers of one table, and checks that its decimal marks have only one reading. */
export class NumberReader {
  private point?: Excerpt;
  private comma?: Excerpt;
  /** Whether some comma cannot be a thousands separator. */
  private isCommaDecimal: boolean;

  constructor(
    private readonly file: string,
    delimiter: string,
  ) {
    this.isCommaDecimal = delimiter === ";";
  }

  /** NaN for a cell that holds no finite number. */
  read(text: string, line: number): number {
    const value = numberIn(text);
    if (!Number.isFinite(value) || (value === 0 && text.trim() === "")) return this.readUnusual(text, line);
    if (!this.point && text.includes(".")) this.point = { text, line };
    return value;
  }

  finish(): void {
    const { file, point, comma } = this;
    if (comma && point) {
      const other = `${quoted(point.text)} on line ${point.line} has a point`;
      const fix = "save the numbers with one decimal mark and no thousands separators";
      throw new InputError(`${quoted(comma.text)} has a comma, but ${other}; ${fix}`, { file, line: comma.line });
    }
    if (comma && !this.isCommaDecimal) {
      const fault = `the comma in ${quoted(comma.text)} may mark decimals or thousands`;
      throw new InputError(`${fault}; save the numbers without commas`, { file, line: comma.line });
    }
  }

  private readUnusual(cell: string, line: number): number {
    if (!SPELLED.test(cell)) return Number.NaN;
    const spelled = cell.trim().replace("−", "-");
    const separator = GROUPED.exec(spelled)?.slice(1).find(Boolean);
    const text = separator ? spelled.replaceAll(separator, "") : spelled;
    const value = Number(text.replace(",", "."));
    if (text === "" || !Number.isFinite(value)) return Number.NaN;
    if (!text.includes(",")) return this.read(text, line);
    this.comma ??= { text, line };
    this.isCommaDecimal ||= !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text);
    return value;
  }
}
