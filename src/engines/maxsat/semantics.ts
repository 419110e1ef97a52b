import { cached } from "../../cached.ts";
import type { TimeWindow } from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { windowRanges } from "../../logic/windows.ts";
import type { ClauseSink } from "../../sat/wcnf.ts";
import { anyOf, isAmong, NO, YES } from "./blank.ts";
import { defineOperator, unfold, type Values } from "./operator-clauses.ts";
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
    const isLeaf = syntax.isLeaf(place);
    const asLeaf = isLeaf === NO ? [] : word.letters.map((letter) => this.#atomValue(place, letter));
    if (place.below.length === 0) return asLeaf;
    const [first, second] = place.below.map((operand) => this.#values(operand, word));
    const own = word.letters.map(() => sink.newVariable());
    for (const [i, value] of asLeaf.entries()) unfold(sink, isLeaf, [own[i], value]);
    const covers = new Map<number, ReturnType<typeof rangeCover>>();
    const defineWindow = (chosen: number, sign: number, window: TimeWindow, count: number): void => {
      const signed = (literal: number): number => sign * literal;
      const cover = cached(covers, sign, () => rangeCover(sink, first.map(signed)));
      const { starts, ends } = windowRanges(word.frame, window);
      for (let i = 0; i < count; i++) {
        const [early, late] = cover(starts[i], ends[i]);
        unfold(sink, chosen, [sign * own[i], early, YES, late]);
      }
    };
    for (const { connective, chosen } of syntax.connectivesAt(place)) {
      const { operator, window, mirrored } = connective;
      const { looks, oneStep } = PROPERTIES[operator];
      // Only position 0 of the root is read, but F, G, U and R get there through their own later values.
      const count = place !== syntax.root || (looks === "ahead" && !oneStep && !window) ? own.length : 1;
      const values = mirrored ? [own, second, first] : [own, first, second];
      if (window) defineWindow(chosen, operator === "F[]" ? 1 : -1, window, count);
      else defineOperator(sink, chosen, operator, values, count, word.frame.loop);
    }
    return own;
  }

  #atomValue(place: Place, letter: Letter): number {
    const values = cached(this.#atomValues, place, () => new Map<Letter, number>());
    return cached(values, letter, () => {
      const holding = new Set(letter);
      return isAmong(this.#sink, this.#syntax.blankAt(place), (option) => holding.has(option));
    });
  }
}
