import { cached } from "../../cached.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { windowRanges } from "../../logic/windows.ts";
import type { ClauseSink } from "../../sat/wcnf.ts";
import { anyOf, isAmong, NO, YES } from "./blank.ts";
import { NodeRules } from "./node-rules.ts";
import { unfold, type Values } from "./operator-clauses.ts";
import type { Place } from "./overlay.ts";
import type { Syntax } from "./syntax.ts";
import type { Letter, Word } from "./words.ts";

/** Gives two literals whose disjunction is that of a range of values. Ranges share blocks of 2^k positions. */
function rangeCover(sink: ClauseSink, values: Values): (start: number, end: number) => [number, number] {
  const blocks: number[][] = [[...values]];
  const block = (level: number, start: number): number => {
    blocks[level] ??= [];
    blocks[level][start] ??= anyOf(sink, [block(level - 1, start), block(level - 1, start + 2 ** (level - 1))]);
    return blocks[level][start];
  };
  return (start, end) => {
    if (start >= end) return [NO, NO];
    const level = 31 - Math.clz32(end - start);
    return [block(level, start), block(level, end - 2 ** level)];
  };
}

/** Semantic constraints: the clauses that say what the filled chain means on each word. */
export class Semantics {
  readonly #sink: ClauseSink;
  readonly #syntax: Syntax;
  readonly #atomValues = new Map<Place, Map<Letter, number>>();
  readonly #rules = new Map<Place, NodeRules>();
  readonly #verdicts = new Map<string, number>();

  constructor(sink: ClauseSink, syntax: Syntax) {
    this.#sink = sink;
    this.#syntax = syntax;
  }

  add(word: Word): void {
    if (!this.#verdicts.has(word.key)) this.#verdicts.set(word.key, this.#values(this.#syntax.root, word)[0]);
  }

  /** The literal that says the body holds at the start of the word, if that was added. */
  holdsOn(word: Word): number | undefined {
    return this.#verdicts.get(word.key);
  }

  #values(place: Place, word: Word): Values {
    const [sink, syntax] = [this.#sink, this.#syntax];
    const asLeaf = syntax.isLeaf(place) === NO ? [] : word.letters.map((letter) => this.#atomValue(place, letter));
    if (place.below.length === 0) return asLeaf;
    const [first, second = []] = place.below.map((operand) => this.#values(operand, word));
    const own = word.letters.map(() => sink.newVariable());
    const rules = cached(this.#rules, place, () => new NodeRules(sink, syntax, place));
    rules.apply([own, first, second, asLeaf], word.frame.loop);
    this.#defineWindows(place, word, own, first);
    return own;
  }

  /** `G[]` is `F[]` between two negations. */
  #defineWindows(place: Place, { frame }: Word, own: Values, operand: Values): void {
    const sink = this.#sink;
    const covers = new Map<number, ReturnType<typeof rangeCover>>();
    for (const { connective, chosen } of this.#syntax.connectivesAt(place)) {
      if (!connective.window) continue;
      const sign = PROPERTIES[connective.operator].universal ? -1 : 1;
      const signed = (literal: number): number => sign * literal;
      const cover = cached(covers, sign, () => rangeCover(sink, operand.map(signed)));
      const { starts, ends } = windowRanges(frame, connective.window);
      const count = place === this.#syntax.root ? 1 : own.length;
      for (let i = 0; i < count; i++) {
        const [early, late] = cover(starts[i], ends[i]);
        for (const clause of unfold([signed(own[i]), early, YES, late])) sink.add([-chosen, ...clause]);
      }
    }
  }

  #atomValue(place: Place, letter: Letter): number {
    const values = cached(this.#atomValues, place, () => new Map<Letter, number>());
    return cached(values, letter, () => {
      const holding = new Set(letter);
      return isAmong(this.#sink, this.#syntax.blankAt(place), (option) => holding.has(option));
    });
  }
}
