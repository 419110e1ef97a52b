// Directed formulas such as F (a & X F (b & X c)), grown one letter at a time from the outside in. A pattern's table
// marks where its last letter can be matched, so one more letter is a step forward in time and an AND.
import { binary, type Formula, unary } from "../../logic/formula.ts";
import type { Bodies } from "../enumerate/bodies.ts";
import { AND, EVENTUALLY, NOT, ONCE, PREVIOUS } from "../enumerate/opcodes.ts";
import { bitsIn } from "./example-sets.ts";
import { Feeder } from "./feeder.ts";
import { Leaders } from "./leaders.ts";
import type { Pool } from "./pool.ts";

type Link = readonly ("X" | "F")[];

interface Letter {
  readonly table: number;
  readonly formula: Formula;
  readonly nodes: number;
}

interface Pattern {
  readonly parent?: Pattern;
  readonly link: Link;
  readonly letter: Letter;
  readonly nodes: number;
  /** Each letter may come any time after the one before. */
  readonly isSubword: boolean;
  /** How many rows of each class match, and how many steps they have left in all after matching. */
  readonly positiveHits: number;
  readonly negativeHits: number;
  readonly positiveSlack: number;
  readonly negativeSlack: number;
  table: number;
}

/** The rows of the positives or the negatives, as a head in the kernel and as a copy outside it. */
interface Side {
  readonly rows: number;
  readonly words: Int32Array;
  readonly size: number;
}

const FIRST_LINKS: readonly Link[] = [[], ["F"]];
const LINKS: readonly Link[] = [[], ["X"], ["X", "F"]];
const MOST_LETTERS = 64;
const WIDEST_BEAM = 2000;
const TYPICAL_DEPTH = 12;
const RANKINGS = 5;

/**
 * Each of the RANKINGS keeps its own part of the beam. Matching all of one class, and the other ever later, leads to a
 * separator; subwords compete among themselves too, because tighter patterns look better until they suddenly fail.
 */
function merits(pattern: Pattern, positives: number, negatives: number): number[] {
  const lead = pattern.positiveSlack / positives - pattern.negativeSlack / negatives;
  const [positiveShare, negativeShare] = [pattern.positiveHits / positives, pattern.negativeHits / negatives];
  const [asIs, negated] = [positiveShare === 1 ? lead : 0, negativeShare === 1 ? -lead : 0];
  const asPart = positiveShare + negativeShare < 1 ? 0 : Math.abs(positiveShare - negativeShare) + 0.01;
  return pattern.isSubword ? [asPart, asIs, negated, asIs, negated] : [asPart, asIs, negated, 0, 0];
}

function spell(last: Pattern): Formula {
  let formula: Formula | undefined;
  for (let pattern: Pattern | undefined = last; pattern; pattern = pattern.parent) {
    const matched: Formula = formula ? binary("&", pattern.letter.formula, formula) : pattern.letter.formula;
    formula = pattern.link.reduceRight((operand: Formula, operator) => unary(operator, operand), matched);
  }
  return formula as Formula;
}

function survivors(patterns: readonly Pattern[], [positives, negatives]: readonly Side[], width: number): Pattern[] {
  const beams = Array.from({ length: RANKINGS }, () => new Leaders<Pattern>(width));
  for (const pattern of patterns) {
    const own = merits(pattern, positives.size, negatives.size);
    for (let i = 0; i < RANKINGS; i++) if (own[i] > 0) beams[i].consider(pattern, own[i]);
  }
  return [...new Set(beams.flatMap(({ items }) => items))];
}

function hitsIn(head: Int32Array, { words }: Side): number {
  let hits = 0;
  for (let word = 0; word < words.length; word++) hits += bitsIn(words[word] & head[word]);
  return hits;
}

class Grower {
  readonly letters: Letter[] = [];
  readonly feeder: Feeder<Pattern>;
  readonly #bodies: Bodies;
  readonly sides: readonly Side[];
  readonly #start: number;
  readonly #scratch: number[];

  constructor(bodies: Bodies, pool: Pool) {
    const { kernel, blueprint, task, machine } = bodies;
    this.#bodies = bodies;
    this.feeder = new Feeder(bodies, pool, spell);
    this.#scratch = [this.newTable(), this.newTable(), this.newTable(), this.newTable()];
    this.#start = machine.allocateZeros(blueprint.tableBytes);
    for (const place of blueprint.places) kernel.setSpan(this.#start, place, 0, 1);
    this.sides = [true, false].map((positive) => {
      const words = new Int32Array(blueprint.headBytes / 4);
      task.examples.forEach(({ weight }, example) => {
        const place = blueprint.places[blueprint.rows.assignments[example].rows[0]];
        if (weight > 0 === positive) words[place >> 5] |= 1 << (place & 31);
      });
      return { rows: machine.copyIn(words), words, size: words.reduce((size, word) => size + bitsIn(word), 0) };
    });
    for (let body = 1; body < bodies.levels[0][1]; body++) {
      const formula = bodies.bodyOf(bodies.recipes(), body);
      this.letters.push({ table: kernel.tableOf(body), formula, nodes: 1 });
      if (!pool.canNegate) continue;
      const table = this.newTable();
      kernel.apply(NOT, kernel.tableOf(body), 0, table);
      this.letters.push({ table, formula: unary("!", formula), nodes: 2 });
    }
  }

  newTable(): number {
    return this.#bodies.kernel.allocate(this.#bodies.blueprint.tableBytes);
  }

  /** Feeds the extensions of a pattern to the pool, and adds those that can still be improved to `found`. */
  extend(parent: Pattern | undefined, link: Link, found: Map<number, Pattern>): void {
    const { kernel, machine, blueprint } = this.#bodies;
    const [matched, spread] = this.#scratch;
    const [positives, negatives] = this.sides;
    const moved = this.#follow(parent, link);
    const head = machine.integers(this.feeder.head, blueprint.headBytes / 4);
    const isSubword = link.includes("F") && parent?.isSubword !== false;
    for (const letter of this.letters) {
      kernel.apply(AND, moved, letter.table, matched);
      kernel.apply(ONCE, matched, 0, spread);
      const positiveSlack = kernel.countInRows(spread, positives.rows);
      const negativeSlack = kernel.countInRows(spread, negatives.rows);
      kernel.apply(EVENTUALLY, matched, 0, spread);
      kernel.readColumn(spread, 0, this.feeder.head);
      const [positiveHits, negativeHits] = [hitsIn(head, positives), hitsIn(head, negatives)];
      const nodes = (parent ? parent.nodes + 1 : 0) + link.length + letter.nodes;
      const pattern = {
        parent,
        link,
        letter,
        nodes,
        isSubword,
        positiveHits,
        negativeHits,
        positiveSlack,
        negativeSlack,
        table: 0,
      };
      // An extension matches only rows that its parent matches, so equal counts mean equal verdicts.
      if (positiveHits !== parent?.positiveHits || negativeHits !== parent.negativeHits)
        this.feeder.feed(spread, 0, nodes, pattern);
      else if (positiveSlack === parent.positiveSlack && negativeSlack === parent.negativeSlack) continue;
      // Patterns with the same counts are nearly always equivalent.
      const likeness = (Math.imul(positiveSlack, 0x9e3779b1) + Math.imul(negativeSlack, 40503) + negativeHits) >> 2;
      if (positiveHits > 0 && negativeHits > 0 && nodes < (found.get(likeness)?.nodes ?? Infinity))
        found.set(likeness, pattern);
    }
  }

  keep(pattern: Pattern, table: number): void {
    this.#bodies.kernel.apply(AND, this.#follow(pattern.parent, pattern.link), pattern.letter.table, table);
    pattern.table = table;
  }

  #follow(parent: Pattern | undefined, link: Link): number {
    return link.reduce((table, operator, i) => {
      this.#bodies.kernel.apply(operator === "X" ? PREVIOUS : ONCE, table, 0, this.#scratch[2 + i]);
      return this.#scratch[2 + i];
    }, parent?.table ?? this.#start);
  }
}

export function growPatterns(bodies: Bodies, pool: Pool, work: number): void {
  const { operators } = bodies.task.language;
  const allowed = (links: readonly Link[]): Link[] =>
    links.filter((link) => link.every((each) => operators.includes(each)));
  if (!operators.includes("&")) return;
  const grower = new Grower(bodies, pool);
  const workAStep = LINKS.length * grower.letters.length * (0.8 + bodies.blueprint.tableBytes / 3000);
  const width = Math.min(WIDEST_BEAM, Math.ceil(work / ((workAStep * TYPICAL_DEPTH * RANKINGS) / 2 + 1)));
  const tables: number[][] = [[], []];
  let beam: (Pattern | undefined)[] = [undefined];
  for (let depth = 0; depth < MOST_LETTERS && beam.length > 0; depth++) {
    const found = new Map<number, Pattern>();
    for (const parent of beam)
      for (const link of allowed(parent ? LINKS : FIRST_LINKS)) grower.extend(parent, link, found);
    const kept = survivors([...found.values()], grower.sides, width);
    const own = tables[depth % 2];
    for (const [i, pattern] of kept.entries()) {
      own[i] ??= grower.newTable();
      grower.keep(pattern, own[i]);
    }
    beam = kept;
  }
  grower.feeder.flush();
}
