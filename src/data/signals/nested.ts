// Putting records with nested values into a table, each as a step or as a whole trace.
import { InputError, type Place } from "../../errors.ts";
import { isObject, type JsonObject } from "../json.ts";
import type { Column } from "./column.ts";
import { quoted } from "./recording.ts";
import { isList, MAX_DEPTH } from "./records.ts";
import { END_FLAG, guessRoles, isChosen, isUsualFor } from "./roles.ts";
import type { Segment, Table } from "./table.ts";

/** Puts the scalars within a value into columns with names such as `obs[0]` and `arm.angle`. */
export class Field {
  private column?: Column | null;
  private readonly items: Field[] = [];
  private readonly parts = new Map<string, Field>();

  constructor(
    private readonly table: Table,
    private readonly name = "",
    private readonly depth = 0,
  ) {}

  part(key: string): Field {
    let part = this.parts.get(key);
    if (part) return part;
    part = new Field(this.table, this.name ? `${this.name}.${key}` : key, this.depth + 1);
    this.parts.set(key, part);
    return part;
  }

  put(row: number, value: unknown): void {
    if (value === null || value === undefined) return;
    if (typeof value !== "object") {
      if (this.column === undefined) this.column = this.table.column(this.name) ?? null;
      this.column?.set(row, value);
    } else if (this.depth > MAX_DEPTH) {
      throw new InputError(`values are nested more deeply than the limit of ${MAX_DEPTH}`, this.table.placeOf(row));
    } else if (isList(value)) {
      for (let i = 0; i < value.length; i++) {
        this.items[i] ??= new Field(this.table, `${this.name}[${i}]`, this.depth + 1);
        this.items[i].put(row, value[i]);
      }
    } else for (const key in value) this.part(key).put(row, (value as JsonObject)[key]);
  }

  /** A value for each row from `start` on. */
  putAll(start: number, values: ArrayLike<unknown>): void {
    for (let i = 0; i < values.length; i++) this.put(start + i, values[i]);
  }
}

/** The fields of a record, with those of its `signals` object among them. */
export function unwrapped(record: JsonObject): JsonObject {
  if (!isObject(record.signals)) return record;
  const { signals, ...others } = record;
  return { ...others, ...signals };
}

function addFields(found: Map<string, unknown>, object: JsonObject, prefix: string, depth: number): void {
  for (const [key, value] of Object.entries(object)) {
    if (isObject(value) && depth < MAX_DEPTH) addFields(found, value, `${prefix}${key}.`, depth + 1);
    else found.set(prefix + key, value);
  }
}

/** The lists and single values of a record, under names such as `observations.speed`. Each field of `steps` is a list. */
function fieldsOf(record: JsonObject): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  addFields(fields, unwrapped(record), "", 0);
  const steps = fields.get("steps");
  if (!Array.isArray(steps) || !isObject(steps[0])) return fields;
  fields.delete("steps");
  const keys = new Set(steps.flatMap((step) => (isObject(step) ? Object.keys(step) : [])));
  for (const key of keys)
    fields.set(
      key,
      steps.map((step) => step?.[key]),
    );
  return fields;
}

/**
 * A list may be a signal over time or a vector at one step. Steps have a single time, repeat their trace's name, say
 * that the episode goes on, or take one action.
 */
export function areWholeTraces(records: Iterable<JsonObject>, table: Table): boolean {
  const names = new Set<string>();
  for (const record of records) {
    const fields = fieldsOf(record);
    const keys = [...fields.keys()];
    const { trace, time, label } = guessRoles(keys, table.options);
    if (![...fields.values()].some(isList)) return false;
    if (table.firstAxis()) return table.firstAxis() === "episodes";
    if (time !== undefined) return isList(fields.get(time));
    if (isList(record.steps)) return true;
    const ends = keys.filter((key) => END_FLAG.test(key)).map((key) => fields.get(key));
    const goesOn = ends.length > 0 ? !ends.some(Boolean) : ["number", "bigint"].includes(typeof fields.get("action"));
    if (trace === undefined) return label !== undefined || !goesOn;
    // Episodes may be numbered anew in each run. An `id` may as well number the lines.
    const ids = [...trace, ...keys.filter((key) => key !== "id" && isUsualFor("trace", key))];
    const name = ids.map((key) => (typeof fields.get(key) === "object" ? "" : fields.get(key))).join();
    if (names.has(name)) return false;
    names.add(name);
  }
  return true;
}

/** Adds a trace from a list for each signal, and gives its first row. Actions and rewards may lack the last step. */
export function addTrace(
  table: Table,
  lists: readonly (readonly [name: string, values: ArrayLike<unknown>])[],
  trace: Segment["trace"],
  place: Place,
): number {
  const used = lists.filter(([name]) => isChosen(name, table.options) || table.needs(name));
  const [longest, { length }] = (used.length > 0 ? used : lists).reduce(
    (most, list) => (list[1].length > most[1].length ? list : most),
    ["", []],
  );
  const subject = trace?.name === undefined ? "this trace" : `trace ${quoted(trace.name)}`;
  if (length === 0) throw new InputError(`${subject} has no steps`, place);
  const short = used.find(
    ([name, values]) => values.length < length && (values.length < length - 1 || isUsualFor("time", name)),
  );
  if (short) {
    const counts = `${length} values of ${quoted(longest)}, but ${short[1].length} of ${quoted(short[0])}`;
    throw new InputError(`${subject} has ${counts}; --skip-signals leaves a column out`, place);
  }
  table.begin(trace);
  const start = table.addRows(length, place.line);
  for (const [name, values] of used) new Field(table, name).putAll(start, values);
  if (used.length < lists.length) for (const [name] of lists.filter((list) => !used.includes(list))) table.pass(name);
  return start;
}

/** Adds a record that is a whole trace. Its single values, such as its label, stand in each of its rows. */
export function addRecord(table: Table, record: JsonObject, place: Place): void {
  const fields = [...fieldsOf(record)];
  const lists = fields.filter((field): field is [string, ArrayLike<unknown>] => isList(field[1]));
  const start = addTrace(table, lists, { name: isList(record.name) ? undefined : record.name }, place);
  for (const [name, value] of fields) {
    if (isList(value)) continue;
    table.setAside(name, name === "name" ? undefined : "not at each step");
    const column = table.column(name);
    for (let row = start; column && row < table.length; row++) column.set(row, value);
  }
}
