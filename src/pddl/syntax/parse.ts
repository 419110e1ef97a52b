import type { FailedMatchResult, Grammar } from "ohm-js";
import { type InputError, unknownName } from "../../errors.ts";
import { loadGrammar } from "../../grammar.ts";
import { MAX_PIECE_WORDS } from "../limits.ts";
import { type TreeBuilder, treeBuilder } from "./semantics.ts";
import type { Source } from "./source.ts";
import type { Pieces } from "./tree.ts";
import { refuseKnownFeature } from "./unsupported.ts";

const SYMBOLS = new Set("( ) - + * / = < > <= >= ?".split(" "));
export const ASSIGNERS = ["increase", "decrease", "assign", "scale-up", "scale-down"];
const HEADS = new Set([..."domain problem either and or not imply forall exists when".split(" "), ...ASSIGNERS]);
const ACTION_KEYWORDS = [":parameters", ":precondition", ":effect", ":vars"];
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;
const REMEMBERED_CHARACTERS = 2 ** 20;

export function isNumber(word: string): boolean {
  return word.charCodeAt(0) <= 57 && NUMBER.test(word);
}

/** All that the grammar needs to know of a word: a keyword stays, the others shrink to a stand-in of their kind. */
function standIn(word: string, previous: string): string {
  const first = word[0];
  if (first === "(" || first === ")" || first === ":") return word;
  if (first < "a" && SYMBOLS.has(word)) return word;
  if (first === "?") return "?v";
  if (previous === "(" ? HEADS.has(word) : previous === ":metric") return word;
  return isNumber(word) ? "0" : "n";
}

function syntaxError(match: FailedMatchResult, source: Source, at: number): InputError {
  const groups = source.groupsAround(at);
  for (const suspect of [at, ...groups]) refuseKnownFeature(source, suspect);
  const found = source.words[at].slice(0, 60);
  const head = groups.length > 0 && groups[0] + 1 < at ? source.words[groups[0] + 1].slice(0, 60) : undefined;
  if (found[0] === ":" && head === ":action" && !ACTION_KEYWORDS.includes(found)) {
    return unknownName("part of an action", found, ACTION_KEYWORDS, source.place(at));
  }
  if (found === "(" && head && !HEADS.has(head)) {
    const misspelt = unknownName("keyword", head, HEADS, source.place(groups[0]));
    if (misspelt.reason.endsWith("?")) return misspelt;
  }
  const expected = match.shortMessage.replace(/^.*?: expected /, "");
  return source.error(`expected ${expected}, but found "${found}"${head ? ` in (${head} ...)` : ""}`, at);
}

let parser: { readonly grammar: Grammar; readonly build: TreeBuilder } | undefined;
const treesByShape = new Map<string, unknown>();
let rememberedCharacters = 0;

function matchShape(rule: string, shape: string, source: Source, start: number): unknown {
  if (!parser) {
    const grammar = loadGrammar("pddl");
    parser = { grammar, build: treeBuilder(grammar) };
  }
  const words = shape.split(" ");
  const wordAt = words.flatMap((word, i) => new Array<number>(word.length + 1).fill(i)).slice(1);
  const match = parser.grammar.match(shape, rule);
  if (match.succeeded()) return parser.build(match, wordAt);
  const failure = match as FailedMatchResult;
  throw syntaxError(failure, source, start + (wordAt[failure.getRightmostFailurePosition()] ?? words.length));
}

/**
 * The tree of the words from `start` up to `end`. Ohm is far too slow for a file of megabytes, but such a file has few
 * shapes of piece, and each is matched only once.
 */
export function parsePiece<Rule extends keyof Pieces>(
  rule: Rule,
  source: Source,
  start: number,
  end = source.after(start),
): Pieces[Rule] {
  if (end - start > MAX_PIECE_WORDS) {
    throw source.error(
      `this expression has more than ${MAX_PIECE_WORDS} words and brackets, which is the limit`,
      start,
    );
  }
  const { words } = source;
  let key: string = rule;
  for (let at = start; at < end; at++) key += ` ${standIn(words[at], words[at - 1])}`;
  let tree = treesByShape.get(key);
  if (tree === undefined) {
    tree = matchShape(rule, key.slice(rule.length + 1), source, start);
    rememberedCharacters += key.length;
    if (rememberedCharacters > REMEMBERED_CHARACTERS) {
      treesByShape.clear();
      rememberedCharacters = 0;
    }
    treesByShape.set(key, tree);
  }
  return tree as Pieces[Rule];
}
