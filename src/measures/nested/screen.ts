// Looks through the rules of one event for the one with the least sum of mistakes and price.
import { Beam } from "../../beam.ts";
import { bitsIn } from "../../search/combine/example-sets.ts";
import { NESTED_RULES } from "../../tuning.ts";
import type { Literal } from "./literals.ts";
import { type Rule, sizeWithAtoms } from "./rule.ts";
import type { EventTable } from "./table.ts";

/** One two-class question about the tables' traces. */
export interface Question {
  /** Some of the traces, the two classes by turns. */
  readonly rows: Int32Array;
  /** For each row, signed, in mistakes on average traces. */
  readonly weights: Float64Array;
  /** No rule that costs more is of interest. */
  readonly mostCost: number;
  /** No rule has a lower price than these give for its size with atoms. One without a mistake has `flawless` taken off. */
  readonly prices: { readonly operator: number; readonly quantifier: number; readonly flawless: number };
  /** Its cost plus its price. May be infinite if that is not below the bar, and is if the rule is not allowed. */
  readonly lossOf: (rule: Rule, cost: number, bar: number) => number;
}

export interface Rated {
  readonly rule: Rule;
  readonly cost: number;
  readonly loss: number;
}

/** Bounds are summed in another order than what they bound. */
const ROUNDING = 1e-9;

function placeBitsOf({ places }: Literal): number {
  return places.reduce((bits, place) => bits | (1 << place), 0);
}

/** The rules that an event happens with some literals in the traces of one side only. */
export class Screen {
  best: Rated | undefined;
  readonly #pairs = new Beam<readonly Literal[]>(NESTED_RULES.grown);
  /** For each row: the first of its words, the word after its last, and its weight, which is positive on that side. */
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  readonly #weights: Float64Array;
  /** One over the event's steps. */
  readonly #scales: Float64Array;
  /** For each row, the mistakes up to it after which a rule is given up. */
  readonly #mostMistakes: Int32Array;
  /** The steps at which the given literals hold. Each row's first word is kept apart too, and is 0 if it has none. */
  readonly #given: Int32Array;
  readonly #firstWords: Int32Array;
  #mostCost: number;
  #grows = false;

  constructor(
    readonly table: EventTable,
    readonly occurs: boolean,
    private readonly question: Question,
  ) {
    const [{ rows, weights }, { offsets }, { starts }] = [question, table.layout, table.event.steps];
    this.#starts = rows.map((row) => offsets[row]);
    this.#ends = rows.map((row) => offsets[row + 1]);
    this.#weights = weights.map((weight) => (occurs ? weight : -weight));
    this.#scales = weights.map((_, i) => 1 / (starts[rows[i] + 1] - starts[rows[i]]));
    this.#mostMistakes = rows.map((_, i) => NESTED_RULES.earlyMistakes + NESTED_RULES.mistakeRate * i);
    this.#given = new Int32Array(table.layout.all.length);
    this.#firstWords = new Int32Array(rows.length);
    this.#mostCost = question.mostCost;
  }

  /** Tries each literal alone and beside a few others. With `grows`, also beside the best rules of two. */
  run(literals: readonly Literal[], grows = false): void {
    this.#grows = grows;
    const possible: Literal[] = [];
    const [leaders, guards] = [new Beam<Literal>(NESTED_RULES.leaders), new Beam<Literal>(NESTED_RULES.guards)];
    for (const literal of literals) {
      const leaning = this.#leaningOf(literal.bits);
      if (leaning < 0) continue;
      possible.push(literal);
      (literal.weight === 0 ? guards : leaders).consider(literal, -leaning);
    }
    const places = new Int32Array(possible.map(placeBitsOf));
    this.#extend([], possible, places);
    for (const first of [...guards.items, ...leaders.items]) this.#extend([first], possible, places);
    for (const pair of grows ? [...this.#pairs.items] : []) this.#extend(pair, possible, places);
  }

  /** `places` has those of each other literal, as bits. */
  #extend(given: readonly Literal[], others: readonly Literal[], places: Int32Array): void {
    const { table, occurs } = this;
    const { operator, quantifier, flawless } = this.question.prices;
    const notesPairs = this.#grows && given.length === 1;
    const operators = sizeWithAtoms({ table, literals: given, occurs }).operators + 1;
    const givenPlaces = given.reduce((bits, literal) => bits | placeBitsOf(literal), 0);
    this.#give(given);
    for (let i = 0; i < others.length; i++) {
      const other = others[i];
      const price = operator * (operators + other.weight) + quantifier * bitsIn(givenPlaces | places[i]);
      const toWin = (this.best?.loss ?? Infinity) - price + ROUNDING;
      const toGrow = notesPairs ? this.#pairs.bar() - given[0].weight - other.weight + ROUNDING : -1;
      if (toWin + flawless < 0 && toGrow < 0) continue;
      const cost = this.#costOf(other.bits, Math.min(this.#mostCost, Math.max(0, toWin, toGrow)));
      if (cost === Infinity || given.includes(other)) continue;
      if (cost < toGrow) this.#notePair(given[0], other, cost);
      if (cost <= toWin + (cost > 0 ? 0 : flawless))
        this.#consider({ table, literals: [...given, other], occurs }, cost);
    }
  }

  #consider(rule: Rule, cost: number): void {
    const bar = this.best?.loss ?? Infinity;
    const loss = this.question.lossOf(rule, cost, bar);
    if (loss >= bar) return;
    this.best = { rule, cost, loss };
    this.#mostCost = Math.min(this.#mostCost, loss);
  }

  /** A third literal can only mend mistakes on the other side. Of pairs that hold at the same steps, one is enough. */
  #notePair(given: Literal, other: Literal, cost: number): void {
    const weights = this.#weights;
    let rank = cost + given.weight + other.weight;
    let steps = 0;
    for (let i = 0; i < weights.length; i++) {
      const before = steps;
      for (let word = this.#starts[i]; word < this.#ends[i]; word++)
        steps += bitsIn(given.bits[word] & other.bits[word]);
      if (steps === before && weights[i] > 0) rank += NESTED_RULES.lastingMistake * weights[i];
    }
    if (rank < this.#pairs.bar()) this.#pairs.consider([given, other], rank, `${cost} ${steps}`);
  }

  #give(literals: readonly Literal[]): void {
    const given = this.#given;
    given.set(this.table.layout.all);
    for (const { bits } of literals) for (let word = 0; word < given.length; word++) given[word] &= bits[word];
    for (let i = 0; i < this.#starts.length; i++) {
      this.#firstWords[i] = this.#starts[i] < this.#ends[i] ? given[this.#starts[i]] : 0;
    }
  }

  /** Beside the given literals. Infinite once the rule looks hopeless. Mistakes come at random, so no branch asks for one. */
  #costOf(bits: Int32Array, mostCost: number): number {
    const starts = this.#starts;
    const ends = this.#ends;
    const weights = this.#weights;
    const mostMistakes = this.#mostMistakes;
    const given = this.#given;
    const firstWords = this.#firstWords;
    const lastWord = bits.length - 1;
    let cost = 0;
    let mistakes = 0;
    for (let i = 0; i < weights.length; i++) {
      let met = firstWords[i] & bits[Math.min(starts[i], lastWord)];
      for (let word = starts[i] + 1; word < ends[i]; word++) met |= given[word] & bits[word];
      const isWrong = +(met !== 0) ^ +(weights[i] > 0);
      cost += isWrong * Math.abs(weights[i]);
      mistakes += isWrong;
      if (cost > mostCost || mistakes > mostMistakes[i]) return Infinity;
    }
    return cost;
  }

  /** How much more often the bits are set on this side than on the other. Negative if this side too often lacks them. */
  #leaningOf(bits: Int32Array): number {
    const weights = this.#weights;
    let own = 0;
    let others = 1e-9;
    let missed = 0;
    let mistakes = 0;
    for (let i = 0; i < weights.length; i++) {
      let count = 0;
      for (let word = this.#starts[i]; word < this.#ends[i]; word++) count += bitsIn(bits[word]);
      if (count > 0 && weights[i] < 0) others += count * this.#scales[i];
      else if (count > 0) own += count * this.#scales[i];
      else if (weights[i] > 0) {
        missed += weights[i];
        if (missed > this.#mostCost || ++mistakes > this.#mostMistakes[i]) return -1;
      }
    }
    return own / others;
  }
}
