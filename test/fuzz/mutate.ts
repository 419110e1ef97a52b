import { type Random, randomBelow } from "../../src/random.ts";

const AWKWARD_WORDS = [
  ..."( ) [ ] { } , ; : :: - --- ? _ . \" ' \\ # = ! & | -> * () [] {} null true 0 1 -1 0.5 1e999 -0 NaN".split(" "),
  ..."99999999999999999999 4294967296 __proto__ constructor toString length F U object obs[0] İ é 😀".split(" "),
  ...["", " ", "\n", "\r", "\t", "\0", "\ufeff", "\u2028"],
];
const TOKEN = /[\w?:.-]+|\s+|\S/g;
const OPENERS = "([{";
const CLOSERS = ")]}";

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[randomBelow(random, items.length)];
}

/** The end of the token at `start` or, if it is an opening bracket, of its whole group. */
function groupEnd(tokens: readonly string[], start: number): number {
  let [end, depth] = [start, 0];
  do {
    if (OPENERS.includes(tokens[end])) depth++;
    if (CLOSERS.includes(tokens[end])) depth--;
  } while (++end < tokens.length && depth > 0);
  return end;
}

/** Most changes keep brackets balanced, so that they reach the code behind the syntax check. */
function mutateOnce(random: Random, text: string): string {
  const tokens: string[] = text.match(TOKEN) ?? [""];
  const starts = [...tokens.keys()].filter((i) => i === 0 || !/^[\s)\]}]/.test(tokens[i]));
  const [start, otherStart] = [pick(random, starts), pick(random, starts)];
  const end = groupEnd(tokens, start);
  const [before, own, after] = [tokens.slice(0, start), tokens.slice(start, end), tokens.slice(end)].map((part) =>
    part.join(""),
  );
  const other = tokens.slice(otherStart, groupEnd(tokens, otherStart)).join("");
  const similar = (): string => {
    const sibling = pick(
      random,
      starts.filter(
        (i) => /\w/.test(tokens[i]) === /\w/.test(tokens[start]) && (tokens[i][0] === own[0] || random() < 0.1),
      ),
    );
    return sibling === undefined ? own : tokens.slice(sibling, groupEnd(tokens, sibling)).join("");
  };
  const lines = text.split("\n");
  const line = randomBelow(random, lines.length);
  const times = Math.min(pick(random, [2, 3, 40, 3000]), Math.ceil(20_000 / (own.length + 1)));
  return pick(random, [
    () => before + after,
    () => before + other + after,
    () => before + similar() + after,
    () => before + similar() + after,
    () => before + similar() + after,
    () => `${before}${own} ${other}${after}`,
    () => before + pick(random, AWKWARD_WORDS) + after,
    () => before + pick(random, AWKWARD_WORDS) + own + after,
    () => text.replaceAll(own || "\0", () => AWKWARD_WORDS[otherStart % AWKWARD_WORDS.length]),
    () => before + own.repeat(times) + after,
    () =>
      before +
      tokens[start].repeat(times) +
      own +
      (CLOSERS[OPENERS.indexOf(tokens[start])] ?? "").repeat(times) +
      after,
    () => text.slice(0, randomBelow(random, text.length)),
    () => lines.toSpliced(line, 1).join("\n"),
    () => lines.toSpliced(line, 0, pick(random, lines)).join("\n"),
  ])();
}

export function mutateText(random: Random, text: string): string {
  const once = mutateOnce(random, text);
  return random() < 0.35 ? mutateText(random, once) : once;
}

export function mutateBytes(random: Random, bytes: Uint8Array): Uint8Array {
  const copy = Uint8Array.from(random() < 0.1 ? bytes.subarray(0, randomBelow(random, bytes.length)) : bytes);
  do copy[randomBelow(random, copy.length)] = pick(random, [0, 1, 127, 255, randomBelow(random, 256)]);
  while (random() < 0.5);
  return copy;
}

const AWKWARD_VALUES = [null, true, 0, -1, 1e308, "", "__proto__", "F (", [], {}, [[]], [null]];

/** Replaces or removes one value of a JSON document, so that the text stays JSON. */
export function mutateJson(random: Random, text: string): string {
  const values: unknown[] = [];
  const root = JSON.parse(text, (_, value) => values[values.push(value) - 1]);
  const containers = values.filter((value) => typeof value === "object" && value !== null) as Record<string, unknown>[];
  const container = pick(random, containers);
  container[pick(random, Object.keys(container))] = structuredClone(
    pick(random, [undefined, pick(random, values), pick(random, AWKWARD_VALUES)]),
  );
  return JSON.stringify(root);
}
