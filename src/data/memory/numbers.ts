// The signals, fluents, categories and times of a trace that is given as values.
import { cached } from "../../cached.ts";
import { countOf } from "../../count.ts";
import type { InputError } from "../../errors.ts";
import { categoryName } from "../../logic/categories.ts";
import { entriesIn, exists } from "../../logic/fluents.ts";
import { PRESENT } from "../../logic/presence.ts";
import { spansWhere } from "../../logic/spans.ts";
import type { Series, Trace } from "../../logic/trace.ts";
import { isList } from "../signals/records.ts";
import type { StateTrace } from "./input.ts";

/** What collects the facts and objects of the same trace. */
interface Facts {
  error(cause: string): InputError;
  add(source: "state", fact: readonly string[], start: number, end: number): void;
  /** The objects of a fluent, whose types are noted. */
  argumentsOf(fluent: string, names: readonly string[]): number[];
}

/** The length of the first list of values, for a trace without `states`. */
export function lengthOfNumbers({ signals, fluents, times }: StateTrace): number | undefined {
  for (const [, values] of entriesIn({ signals, fluents, times })) if (isList(values)) return values.length;
  return undefined;
}

function listOf(values: unknown, what: string, length: number, facts: Facts): ArrayLike<unknown> {
  if (isList(values) && values.length === length) return values;
  const found = isList(values) ? `, not ${values.length}` : "";
  throw facts.error(`${what} must be a list of ${countOf(length, "value")}, one for each state${found}`);
}

function numbersIn(values: ArrayLike<unknown>, what: string, facts: Facts, mayLack = false): Float64Array {
  return Float64Array.from(values, (value, position) => {
    if (Number.isFinite(value) || typeof value === "boolean") return Number(value);
    if (mayLack && !exists(value)) return Number.NaN;
    throw facts.error(`${what} is ${JSON.stringify(`${value}`)} in state ${position}, which is no finite number`);
  });
}

function timesOf(given: unknown, length: number, facts: Facts): Float64Array {
  const times = numbersIn(listOf(given, "times", length, facts), "the time", facts);
  const back = times.findIndex((time, i) => time <= times[i - 1]);
  if (back < 0) return times;
  throw facts.error(`time must increase, but ${times[back]} follows ${times[back - 1]}`);
}

/** One fluent of one tuple of objects. `values` has one for each state, or one for all. */
interface Entry {
  readonly name: string;
  readonly objects: readonly string[];
  readonly what: string;
  readonly values: readonly unknown[];
  readonly isConstant: boolean;
}

function entriesOf({ fluents }: StateTrace, length: number, facts: Facts): Entry[] {
  return [...entriesIn(fluents)].map(([[name, ...objects], given]) => {
    if (name === undefined) throw facts.error("fluents must be an object, such as { gap: { car1: [3, 2.5] } }");
    const what = `"${name}"${objects.length > 0 ? ` of ${objects.join(", ")}` : ""}`;
    const isConstant = typeof given !== "object" || given === null;
    return {
      name,
      objects,
      what,
      isConstant,
      values: isConstant ? [given] : Array.from(listOf(given, what, length, facts)),
    };
  });
}

function addCategory({ name, objects, values, isConstant }: Entry, length: number, facts: Facts): void {
  for (const [position, value] of values.entries()) {
    const end = isConstant ? length : position + 1;
    if (exists(value)) facts.add("state", [categoryName(name, `${value}`), ...objects], position, end);
  }
}

function addPresence(entries: readonly Entry[], length: number, facts: Facts): void {
  const lists = new Map<string, Entry[]>();
  for (const entry of entries) if (entry.objects.length === 1) cached(lists, entry.objects[0], () => []).push(entry);
  for (const [object, own] of lists) {
    const changing = own.filter(({ isConstant }) => !isConstant);
    const isThere = (i: number): boolean => changing.length === 0 || changing.some(({ values }) => exists(values[i]));
    const spans = spansWhere(length, isThere);
    for (let i = 0; i < spans.length; i += 2) facts.add("state", [PRESENT, object], spans[i], spans[i + 1]);
  }
}

function fluentsOf(input: StateTrace, length: number, facts: Facts): Map<string, Series[]> {
  const entries = entriesOf(input, length, facts);
  const fluents = new Map<string, Series[]>();
  for (const entry of entries) {
    const { name, objects, what, values, isConstant } = entry;
    const first = values.find(exists);
    if (typeof first === "string") addCategory(entry, length, facts);
    else if (first !== undefined) {
      const numbers = numbersIn(values, what, facts, true);
      cached(fluents, name, () => []).push({
        args: facts.argumentsOf(name, objects),
        values: isConstant ? numbers[0] : numbers,
      });
    }
  }
  if (!input.states) addPresence(entries, length, facts);
  return fluents;
}

/** Without `states`, an object is `present` wherever one of its lists has a value. */
export function collectNumbers(
  input: StateTrace,
  length: number,
  facts: Facts,
): Pick<Trace, "signals" | "fluents" | "times"> {
  const signals = Object.entries(input.signals ?? {}).map(([name, values]) => {
    const what = `the signal "${name}"`;
    return [name, numbersIn(listOf(values, what, length, facts), what, facts)] as const;
  });
  return {
    ...(input.signals && { signals: new Map(signals) }),
    ...(input.fluents && { fluents: fluentsOf(input, length, facts) }),
    ...(input.times && { times: timesOf(input.times, length, facts) }),
  };
}
