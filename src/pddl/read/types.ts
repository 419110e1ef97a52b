import { unknownName } from "../../errors.ts";
import { MAX_TYPES } from "../limits.ts";
import type { Declarations } from "../model.ts";
import type { Source } from "../syntax/source.ts";
import { readEntries } from "./sections.ts";

type Types = Declarations["types"];

const ANY_OBJECT: readonly string[] = ["object"];

/** A type may have several parents, and a name that is only used as a parent is a type too. */
export function readTypes(source: Source, sections: readonly number[]): Types {
  const parents = new Map<string, Set<string>>([["object", new Set()]]);
  for (const { at, types } of readEntries("NameEntry", source, sections)) {
    const [type, ...above] = [at, ...types].map((word) => source.words[word]);
    for (const name of [type, ...above]) if (!parents.has(name)) parents.set(name, new Set());
    for (const name of above) parents.get(type)?.add(name);
    if (parents.size > MAX_TYPES) throw source.error(`more than ${MAX_TYPES} types, which is the limit`, at);
  }
  const ancestors = (type: string): string[] => {
    const found = new Set([type]);
    for (const known of found) for (const parent of parents.get(known) ?? []) found.add(parent);
    return [...found.add("object")];
  };
  return new Map([...parents.keys()].map((type) => [type, ancestors(type)]));
}

/** The declared types that the words name; `object` if there are none. */
export function typesNamed(source: Source, words: readonly number[], types: Types): readonly string[] {
  const unknown = words.find((at) => !types.has(source.words[at]));
  if (unknown !== undefined) throw unknownName("type", source.words[unknown], types.keys(), source.place(unknown));
  return words.length > 0 ? words.map((at) => source.words[at]) : ANY_OBJECT;
}

export interface DeclaredObject {
  readonly at: number;
  readonly types: readonly string[];
}

/** An object that is declared twice has both types. */
export function readObjects(source: Source, sections: readonly number[], types: Types): Map<string, DeclaredObject> {
  const objects = new Map<string, DeclaredObject>();
  for (const entry of readEntries("NameEntry", source, sections)) {
    const name = source.words[entry.at];
    const own = typesNamed(source, entry.types, types);
    const earlier = objects.get(name);
    objects.set(name, { at: entry.at, types: earlier ? [...new Set([...earlier.types, ...own])] : own });
  }
  return objects;
}
