import type { Step } from "../model.ts";

/** The names that tell a step without brackets from a line of a log. */
export interface Names {
  readonly actions: { has(name: string): boolean };
  readonly objects: { has(name: string): boolean };
}

/** `0.5:`, `step 3:`, `STEP 0.1:`, or a number before a bracket. A clock's `12:30:05` is none of them. */
const NUMBERING = /^(step\s*)?(\d+(?:\.\d+)?(?:e[-+]?\d+)?)\s*(?::(?!\d)|[.)]?(?=\s*\([a-z]))\s*/;
/** `(move a b)` or `move(a, b)`, then perhaps a duration or cost in square brackets. */
const BRACKETED_STEP = /(?:\(([^()[\]]*)\)|([^\s()[\],]+)\(([^()[\]]*)\))\s*(?:\[[^[\]()]*\]\s*)?(?:,\s*)?/y;
/** `move a b`, then perhaps a cost as in Fast Downward's log. */
const BARE_STEP = /^([^()[\]:=]+)(\(\d+(?:\.\d+)?\)|\[[^[\]()]*\])?$/;

function wordsOf(text: string): string[] {
  return text.match(/[^\s(),]+/g) ?? [];
}

export function splitNumbering(text: string): { body: string; isNumbered: boolean; time?: number } {
  const match = NUMBERING.exec(text);
  if (!match) return { body: text, isNumbered: false };
  // Madagascar's `STEP 0.10` follows `STEP 0.9`, so what follows "step" is no time.
  return { body: text.slice(match[0].length), isNumbered: true, time: match[1] ? undefined : Number(match[2]) };
}

/** The steps of a line that holds nothing but steps in brackets. */
export function bracketedSteps(body: string, line: number): Step[] | undefined {
  const steps: Step[] = [];
  for (BRACKETED_STEP.lastIndex = 0; BRACKETED_STEP.lastIndex < body.length; ) {
    const match = BRACKETED_STEP.exec(body);
    const words = match ? wordsOf(match[1] ?? `${match[2]} ${match[3]}`) : [];
    if (words.length === 0) return undefined;
    steps.push({ action: words[0], args: words.slice(1), line });
  }
  return steps.length > 0 ? steps : undefined;
}

export function bareStep(body: string, line: number): Step[] | undefined {
  const [action, ...args] = wordsOf(BARE_STEP.exec(body)?.[1] ?? "");
  return action === undefined ? undefined : [{ action, args, line }];
}

/** The members of unified-planning's `[move(a, b), wait]`. */
export function listedSteps(list: string, line: number): Step[] | undefined {
  const members = list.match(/(?:[^,(]+|\([^)]*\)?)+/g) ?? [];
  const steps = members.map((member) => bracketedSteps(member.trim(), line) ?? bareStep(member, line));
  return steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

/** In a log, a sentence may begin with the name of an action, so more is asked of it there. */
export function looksLikeStep(text: string, { actions, objects }: Names, isInLog: boolean): boolean {
  if (text[0] === "(" || (text.endsWith(")") && !text.includes("(")) || /^step\s*\d/.test(text)) return true;
  const [first, ...rest] = wordsOf(text.replace(/\(\d+\)$/, ""));
  if (actions.has(first) && (!isInLog || rest.length === 0 || objects.has(rest[0]))) return true;
  if (rest.length > 0 && rest.every((word) => objects.has(word))) return true;
  return (
    /^[^:=()]+\s\(\d+\)$/.test(text) || (text.match(/\([^\s()]+/g) ?? []).some((word) => actions.has(word.slice(1)))
  );
}
