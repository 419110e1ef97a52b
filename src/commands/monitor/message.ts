// What one JSON value says: a state, as `Monitor.step` takes it or as a row of a table, and where it stands in its trace.
import { isObject, type JsonObject } from "../../data/json.ts";
import { numberOfWord } from "../../data/signals/kinds.ts";
import { flatten } from "../../data/signals/records.ts";
import { secondsOfDate } from "../../data/signals/seconds.ts";
import { InputError } from "../../errors.ts";
import { categoryOf } from "../../logic/categories.ts";
import type { Atom, Formula } from "../../logic/formula.ts";
import { PRESENT } from "../../logic/presence.ts";
import { signalsOf, subformulas } from "../../logic/structure.ts";
import { type FluentValues, presenceIn } from "../../monitor/fluent-values.ts";
import type { MonitorSetting } from "../../monitor/monitor.ts";
import type { GroundFact, MonitorState } from "../../monitor/sensors.ts";
import type { DataSummary } from "../../result/result.ts";

export interface Message {
  /** Absent if it only ends a trace or prepares one. */
  readonly state?: MonitorState;
  readonly ends: boolean;
  /** The name of its trace, if it gives one. */
  readonly trace?: string;
  readonly world?: Pick<MonitorSetting, "objects" | "goal">;
}

/** What holds in every state of a problem. */
export interface Statics {
  readonly facts: readonly GroundFact[];
  readonly fluents?: FluentValues;
}

const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((word) => typeof word === "string");
const isFact = (value: unknown): value is GroundFact =>
  typeof value === "string" || (isWords(value) && value.length > 0);

function factsIn(row: JsonObject, field: string): GroundFact[] | undefined {
  const value = row[field] ?? undefined;
  if (value === undefined || (Array.isArray(value) && value.every(isFact))) return value;
  throw new InputError(`"${field}" takes a list of facts, such as ["lit", "(at a b)", ["at", "a", "b"]]`);
}

/** What is no finite number stays as text, for the message of whoever needs it. */
function asNumber(value: unknown): number {
  if (typeof value === "boolean") return Number(value);
  return (Number.isFinite(value) ? value : typeof value === "string" ? JSON.stringify(value) : `${value}`) as number;
}

function asTime(value: unknown): number {
  const seconds = typeof value === "string" ? secondsOfDate(value) : Number.NaN;
  return Number.isNaN(seconds) ? asNumber(value) : seconds;
}

/** As in a table, 1 is true and 0 is false. */
function isValue(given: unknown, value: string): boolean {
  return typeof given === "string" ? given === value : Number(given) === numberOfWord(value);
}

/** Reads messages for one formula. Fields that the formula does not need are passed over. */
export class MessageReader {
  private readonly atoms: readonly Atom[];
  private readonly needsNumbers: boolean;
  private readonly needsAction: boolean;
  private readonly needsWorld: boolean;
  private readonly renamed: readonly { readonly signal: string; readonly column: string }[];
  private readonly timeFields: readonly string[];
  private readonly traceFields: readonly string[];

  /** The formula's predicates are written out. `statics` hold in every state. */
  constructor(
    formula: Formula,
    setting: MonitorSetting,
    private readonly statics: Statics,
    data?: DataSummary,
  ) {
    const nodes = subformulas(formula);
    const atoms = nodes.filter((node) => node.kind === "atom");
    const isDefined = ({ name }: Atom): boolean => setting.predicates?.some((each) => each.name === name) ?? false;
    this.atoms = atoms.filter((atom) => atom.source === "state" && !isDefined(atom));
    const signals = signalsOf(formula);
    this.needsNumbers = signals.size > 0 || atoms.some(isDefined);
    this.needsAction = atoms.some(({ source }) => source === "action");
    this.needsWorld = setting.objects !== undefined;
    this.renamed = data?.reading?.sources.filter(({ signal, column }) => signal !== column) ?? [];
    const isFree = (field: string): boolean => !signals.has(field) && !data?.signals.some(({ name }) => name === field);
    this.timeFields = [data?.reading?.timing.column ?? [], "time", "t"].flat().filter(isFree);
    const own = data?.options?.traceColumn;
    this.traceFields = [...(typeof own === "string" ? own.split(",") : []), "trace", "episode"].filter(isFree);
  }

  read(json: unknown): Message {
    const row = Array.isArray(json) ? { facts: json } : json;
    if (!isObject(row)) throw new InputError('expected a state, such as {"signals": {"x": 1}} or {"facts": ["a"]}');
    const world = this.worldIn(row);
    const isEndData = this.atoms.some(({ name }) => name === "end") && row.facts === undefined;
    const isAside = (field: string): boolean =>
      field === "end" || this.traceFields.includes(field) || (!!world && (field === "objects" || field === "goal"));
    const hasState = (row.end !== true && !world) || !Object.keys(row).every(isAside);
    const names = this.traceFields.map((field) => row[field]);
    return {
      state: hasState ? this.stateIn(row) : undefined,
      ends: row.end === true && !(hasState && isEndData),
      trace: names.some((name) => name !== undefined) ? JSON.stringify(names) : undefined,
      world,
    };
  }

  private worldIn(row: JsonObject): Message["world"] {
    if (!this.needsWorld || (row.objects ?? row.goal ?? null) === null) return undefined;
    const [objects, goal] = [row.objects ?? undefined, factsIn(row, "goal")];
    if (objects !== undefined && !(isObject(objects) && Object.values(objects).every(isWords))) {
      throw new InputError('"objects" takes names by type, such as {"block": ["a", "b"]}');
    }
    return { ...(objects && { objects: objects as MonitorSetting["objects"] }), ...(goal && { goal }) };
  }

  private stateIn(row: JsonObject): MonitorState {
    const listed = factsIn(row, "facts");
    const { facts: _listed, fluents: nested, ...flat } = row;
    const given = isObject(nested) ? (nested as FluentValues) : undefined;
    const fluents = this.statics.fluents ? { ...this.statics.fluents, ...given } : given;
    const fields = flatten(isObject(row.signals) ? row.signals : listed || given ? flat : row, "");
    const facts = [...this.statics.facts, ...(listed ?? (given ? presenceIn(given) : []))];
    for (const atom of this.atoms) {
      const isInFluents = given !== undefined && (atom.name === PRESENT || categoryOf(atom.name) !== undefined);
      if (this.holdsByField(atom, fields, listed !== undefined || isInFluents)) facts.push([atom.name]);
    }
    const action = (this.needsAction ? row.action : null) ?? undefined;
    if (action !== undefined && !isFact(action)) {
      throw new InputError('"action" takes one action, such as "(move a b)" or ["move", "a", "b"]');
    }
    const clock = this.timeFields.find((field) => (row[field] ?? null) !== null);
    const time = clock === undefined ? undefined : asTime(row[clock]);
    return { facts, action, time, fluents, signals: this.needsNumbers ? this.signalsIn(fields) : undefined };
  }

  private signalsIn(fields: ReadonlyMap<string, unknown>): Map<string, number> {
    const signals = new Map<string, number>();
    for (const [name, value] of fields) signals.set(name, asNumber(value));
    for (const { signal, column } of this.renamed)
      if (fields.has(column)) signals.set(signal, asNumber(fields.get(column)));
    return signals;
  }

  /** Without a list of facts each atom needs its field, so that a misspelt one is not taken for false. */
  private holdsByField({ name, args }: Atom, fields: ReadonlyMap<string, unknown>, hasList: boolean): boolean {
    const category = categoryOf(name);
    const value = args.length > 0 ? undefined : fields.get(category?.column ?? name);
    if (category && value !== undefined && value !== null) return isValue(value, category.value);
    if (hasList) return false;
    if (value === true || value === false || value === 0 || value === 1) return Boolean(value);
    const field = category ? `a field "${category.column}"` : `a field "${name}" that is true or false`;
    throw new InputError(
      `the formula speaks of ${name}, so a state needs "facts"${args.length > 0 ? "" : `, or ${field}`}`,
    );
  }
}
