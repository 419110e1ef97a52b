import { InputError, unknownName } from "../../errors.ts";
import { parsePiece } from "../syntax/parse.ts";
import type { Source } from "../syntax/source.ts";
import type { Pieces, Typing } from "../syntax/tree.ts";
import { refuseKnownFeature } from "../syntax/unsupported.ts";

export interface Definition {
  readonly name: string;
  readonly at: number;
  /** Where the sections with this keyword start. */
  sections(keyword: string): readonly number[];
}

/** A file may hold a domain and a problem, and old ones begin with Lisp's `(in-package ...)`. */
function findDefine(source: Source, kind: string): number {
  const defines: number[] = [];
  for (let at = 0; at < source.words.length; at = source.after(at)) {
    if (source.head(at) === "define") defines.push(at);
    else if (source.head(at) !== "in-package") {
      const cause = defines.length > 0 ? 'the definition has ended (is there a ")" too many?)' : 'expected "(define"';
      throw source.error(`${cause}, but found ${source.quote(at).slice(0, 40)}`, at);
    }
  }
  if (defines.length === 0) throw new InputError(`expected a PDDL ${kind}, but found nothing`, source.place(0));
  const [wanted, second] = defines.filter((at) => source.head(at + 2) === kind);
  if (second !== undefined) throw source.error(`a second ${kind} in one file`, second);
  if (wanted !== undefined) return wanted;
  throw source.error(`expected (${kind} NAME), but found ${source.quote(defines[0] + 2).slice(0, 40)}`, defines[0] + 2);
}

export function nameIn(source: Source, heading: number): string {
  return source.words[heading + parsePiece("Heading", source, heading)];
}

export function readDefinition(source: Source, kind: "domain" | "problem", keywords: readonly string[]): Definition {
  const define = findDefine(source, kind);
  const [heading, ...members] = source.members(define);
  for (const at of members) {
    const keyword = source.head(at);
    if (keyword !== undefined && keywords.includes(keyword)) continue;
    refuseKnownFeature(source, at);
    if (keyword?.[0] === ":") throw unknownName(`section of a ${kind}`, keyword, keywords, source.place(at));
    throw source.error(`expected a section of the ${kind}, but found ${source.quote(at).slice(0, 40)}`, at);
  }
  return {
    name: nameIn(source, heading),
    at: define,
    sections: (keyword) => members.filter((at) => source.head(at) === keyword),
  };
}

/** An entry of a typed list, the word at which it starts, and the words that name its types. */
export interface Entry<Node> {
  readonly node: Node;
  readonly at: number;
  types: readonly number[];
}

export function isTyping(node: unknown): node is Typing {
  return typeof node === "object" && node !== null && "types" in node;
}

export function readEntries<Rule extends "NameEntry" | "SignatureEntry">(
  rule: Rule,
  source: Source,
  sections: readonly number[],
): Entry<Exclude<Pieces[Rule], Typing>>[] {
  const entries: Entry<Exclude<Pieces[Rule], Typing>>[] = [];
  for (const section of sections) {
    const members = source.members(section);
    let untyped = entries.length;
    for (let i = 0; i < members.length; i++) {
      const at = members[i];
      if (source.words[at] === "-" && i + 1 < members.length) i++;
      const node = parsePiece(rule, source, at, source.after(members[i]));
      if (isTyping(node)) {
        const types = node.types.map((word) => at + word);
        while (untyped < entries.length) entries[untyped++].types = types;
      } else {
        entries.push({ node: node as Exclude<Pieces[Rule], Typing>, at, types: [] });
      }
    }
  }
  return entries;
}

/** The words and groups that start at `starts`, with every `and` among them opened up. */
export function conjunctsAt(source: Source, starts: readonly number[], found: number[] = []): number[] {
  for (const at of starts) {
    if (source.head(at) === "and") conjunctsAt(source, source.members(at), found);
    else found.push(at);
  }
  return found;
}
