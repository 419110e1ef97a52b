import { InputError, type Place } from "../../errors.ts";
import { isObject, type JsonObject } from "../json.ts";
import { guessRoles, otherColumns, rolesOf, signalColumns } from "./columns.ts";
import { lineBlocks } from "./line-blocks.ts";
import type { SignalOptions } from "./options.ts";
import { badValue, type Recording } from "./recording.ts";
import { checkedScore, flatten, isList, numberOf, recordingOf, type SignalTrace } from "./records.ts";
import { RowCollector } from "./rows.ts";

interface Line {
  readonly fields: JsonObject;
  readonly place: Required<Omit<Place, "column">>;
}

function parseLine(text: string, place: Place): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // Python's json module writes these words, which JSON lacks.
    const word = /[:,[]\s*(NaN|-?Infinity)/.exec(text)?.[1];
    throw new InputError(
      word ? `a value is not a finite number: ${word}` : `bad JSON: ${(error as Error).message}`,
      place,
    );
  }
  if (!isObject(value)) throw new InputError("each line must hold one JSON object", place);
  return value;
}

function* linesOf(file: string): Generator<Line> {
  let line = 0;
  for (const block of lineBlocks(file)) {
    for (const text of block.slice(0, -1).split("\n")) {
      const place = { file, line: ++line };
      if (text.trim() !== "") yield { fields: parseLine(text, place), place };
    }
  }
}

/** The fields of a line, with those of its `signals` object among them. */
function unwrapped(fields: JsonObject): JsonObject {
  if (!isObject(fields.signals)) return fields;
  const { signals, ...others } = fields;
  return { ...others, ...signals };
}

/** A list may be a signal over time or a vector at one step. Steps have a single time, or repeat their trace's name. */
function holdsWholeTraces(file: string, options: SignalOptions): boolean {
  const names = new Set<unknown>();
  for (const line of linesOf(file)) {
    const fields = unwrapped(line.fields);
    const { trace, time } = guessRoles(Object.keys(fields), options);
    if (!Object.values(fields).some(isList)) return false;
    if (time !== undefined) return isList(fields[time]);
    if (trace === undefined) return true;
    if (names.size === names.add(fields[trace]).size) return false;
  }
  return true;
}

function wholeTrace({ fields: given, place }: Line, index: number, options: SignalOptions): Recording {
  const { steps, ...others } = unwrapped(given);
  const hasSteps = Array.isArray(steps) && isObject(steps[0]);
  const stepKeys = hasSteps ? Object.keys(steps[0]) : [];
  const fields: JsonObject = hasSteps
    ? { ...others, ...Object.fromEntries(stepKeys.map((key) => [key, steps.map((step) => step?.[key])])) }
    : unwrapped(given);
  const roles = rolesOf(Object.keys(fields), options, place);
  const [name, label, score, times] = [roles.trace ?? "name", roles.label, roles.score, roles.time].map((key) =>
    key === undefined ? undefined : fields[key],
  );
  const lists = otherColumns(Object.keys(fields), roles).filter((key) => isList(fields[key]));
  const signals = Object.fromEntries(lists.map((key) => [key, fields[key]]));
  return recordingOf({ name, label, score, times, signals } as SignalTrace, index, options, place);
}

function stepReader(
  { fields: given, place: start }: Line,
  options: SignalOptions,
): { add(line: Line): void; collector: RowCollector } {
  const first = flatten(unwrapped(given), "");
  const { trace, label, time, score } = rolesOf([...first.keys()], options, start);
  if (trace === undefined) throw new InputError('no field is named "trace"; name one with --trace-column', start);
  const signals = signalColumns(otherColumns([...first.keys()], { trace, label, time, score }), options, start);
  const columns = [...signals.keys()];
  const collector = new RowCollector(start.file, signals, time !== undefined);
  const values = new Float64Array(columns.length);
  const isFlat = [...first.keys()].every((key) => Object.hasOwn(given, key));
  const add = ({ fields, place }: Line): void => {
    const scalars = isFlat ? undefined : flatten(unwrapped(fields), "");
    const fieldAt = (key?: string): unknown =>
      key === undefined ? undefined : scalars ? scalars.get(key) : fields[key];
    for (let i = 0; i < columns.length; i++) values[i] = numberOf(fieldAt(columns[i]));
    const now = time === undefined ? 0 : numberOf(fieldAt(time));
    if (!Number.isFinite(now)) throw badValue(time as string, fieldAt(time), place);
    collector.add({
      line: place.line,
      trace: fieldAt(trace),
      label: fieldAt(label ?? "label"),
      time: now,
      score: checkedScore(fieldAt(score), place),
      values,
      cellAt: (column) => fieldAt(columns[column]),
    });
  };
  return { add, collector };
}

/** JSON Lines: an object for each step, or one for each trace. */
export function readJsonLines(file: string, options: SignalOptions): Recording[] {
  if (holdsWholeTraces(file, options)) return Array.from(linesOf(file), (line, i) => wholeTrace(line, i, options));
  let reader: ReturnType<typeof stepReader> | undefined;
  for (const line of linesOf(file)) {
    reader ??= stepReader(line, options);
    reader.add(line);
  }
  return reader?.collector.finish(options) ?? [];
}
