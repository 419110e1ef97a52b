import { countOf } from "../../count.ts";
import { checkLimit, cutShort, type Excerpt, InputError, type Place, unknownName } from "../../errors.ts";
import { OPERATORS, takesWindow } from "../../logic/operators.ts";
import { checkNames, MAX_PROPOSITIONS, MAX_TRACES, type Word, type WordFile } from "./words.ts";

const MAX_LINES = 3 * MAX_TRACES;
const SPELLINGS = new Map([
  ...OPERATORS.filter((operator) => !takesWindow(operator)).map((operator) => [operator, operator] as const),
  ...Object.entries({
    "~": "!",
    NOT: "!",
    "&&": "&",
    AND: "&",
    "||": "|",
    OR: "|",
    "=>": "->",
    "<=>": "<->",
    "X[!]": "X",
  }),
]);
/** Other learners list these among their operators. Atoms are always allowed here. */
const ATOMS = ["PROP", "TRUE", "FALSE"];
const [ZERO, ONE, COMMA, SEMICOLON] = ["0", "1", ",", ";"].map((character) => character.charCodeAt(0));

function explainStep(text: string, width: number, place: Place): InputError {
  const steps = text.split(";");
  const faulty = steps.findIndex((step) => step.length !== 2 * width - 1 || /[^01,]|[01][01]|,,|^,/.test(step));
  const values = steps[faulty].split(",");
  const stranger = values.find((value) => value !== "0" && value !== "1");
  const cause =
    stranger === undefined
      ? `has ${countOf(values.length, "value")}, but the first step of the file has ${width}`
      : `holds "${stranger.slice(0, 30)}", but a trace is made of 0 and 1, with "," between values and ";" between steps`;
  return new InputError(`step ${faulty + 1} ${cause}`, place);
}

function readLoop(text: string, length: number, place: Place): number {
  if (/^\d+$/.test(text) && Number(text) < length) return Number(text);
  const wanted = `the step at which the loop starts, from 0 to ${length - 1}`;
  throw new InputError(`after "::" comes ${wanted}, and not "${cutShort(text, 30)}"`, place);
}

function readWord({ text: spaced, line }: Excerpt, width: number, file: string): Word {
  const whole = spaced.replace(/\s+/g, "");
  const mark = whole.indexOf("::");
  const steps = mark < 0 ? whole : whole.slice(0, mark);
  const text = steps.endsWith(";") ? steps.slice(0, -1) : steps;
  const length = (text.length + 1) / (2 * width);
  if (!Number.isInteger(length)) throw explainStep(text, width, { file, line });
  const columns = new Array<number[]>(width);
  for (let column = 0; column < width; column++) {
    const spans: number[] = [];
    const separator = column === width - 1 ? SEMICOLON : COMMA;
    let previous = ZERO;
    for (let position = 0, at = 2 * column; position < length; position++, at += 2 * width) {
      const value = text.charCodeAt(at);
      const isSeparated = at + 1 === text.length || text.charCodeAt(at + 1) === separator;
      if (!isSeparated || (value !== ZERO && value !== ONE)) throw explainStep(text, width, { file, line });
      if (value !== previous) spans.push(position);
      previous = value;
    }
    if (previous === ONE) spans.push(length);
    // A copy has no spare room, which would be most of a short trace's memory.
    columns[column] = spans.slice();
  }
  return { length, columns, loop: mark < 0 ? undefined : readLoop(whole.slice(mark + 2), length, { file, line }) };
}

function readOperators(lines: readonly Excerpt[], file: string): string[] | undefined {
  if (lines.length === 0 || /^all( operators)?$/i.test(lines[0].text)) return undefined;
  const operators = lines.flatMap(({ text, line }) =>
    (text.match(/[^\s,]+/g) ?? []).flatMap((word) => {
      if (ATOMS.includes(word.toUpperCase())) return [];
      const operator = SPELLINGS.get(word.toUpperCase());
      if (!operator) throw unknownName("operator", word, new Set(SPELLINGS.values()), { file, line });
      return operator;
    }),
  );
  return [...new Set(operators)];
}

/** The fourth section holds names, or else a depth, which is another learner's bound and not ours. */
function readNames(lines: readonly Excerpt[], width: number, file: string): string[] | undefined {
  if (lines.length === 0 || /^(-?\d+|none)$/i.test(lines[0].text)) return undefined;
  const { line } = lines[0];
  const names = lines
    .flatMap(({ text }) => text.replace(/,$/, "").split(","))
    .map((name) => name.trim().replace(/^"(.*)"$/, "$1"));
  checkNames(names, file, line);
  if (names.length === width) return names;
  throw new InputError(`there are ${names.length} names for the ${width} values of a step`, { file, line });
}

/** The format of Flie, samples2LTL, Scarlet and Bolt: positives, negatives, operators and names, between `---` lines. */
export function parseTraceFile(content: string, file: string): WordFile {
  const sections: Excerpt[][] = [[]];
  const lines = content.split(/\r\n?|\n/, MAX_LINES + 1);
  checkLimit(lines.length, MAX_LINES, "lines", { file });
  for (const [i, raw] of lines.entries()) {
    const text = raw.trim();
    if (/^-{3,}$/.test(text)) sections.push([]);
    else if (text !== "" && text[0] !== "#") sections[sections.length - 1].push({ text, line: i + 1 });
  }
  const [positives, negatives = [], operators = [], fourth = []] = sections;
  checkLimit(positives.length + negatives.length, MAX_TRACES, "traces", { file });
  const first = positives[0] ?? negatives[0];
  if (!first) throw new InputError("found no traces", { file });
  const width = first.text.split(/;|::/, 1)[0].split(",", MAX_PROPOSITIONS + 1).length;
  checkLimit(width, MAX_PROPOSITIONS, "propositions", { file });
  const [positive, negative] = [positives, negatives].map((side) => side.map((line) => readWord(line, width, file)));
  const names = readNames(fourth, width, file);
  return {
    file,
    names: names ?? Array.from({ length: width }, (_, i) => `x${i}`),
    isNamed: names !== undefined,
    positive,
    negative,
    operators: readOperators(operators, file),
  };
}
