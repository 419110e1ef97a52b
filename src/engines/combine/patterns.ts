// Directed formulas such as F (a & X F (b & X c)), grown one letter at a time from the outside in. A pattern's table
// marks where its last letter can be matched, so one more letter is a step forward in time and an AND.
import { binary, type Formula, unary } from "../../logic/formula.ts";
import type { Bodies } from "../enumerate/bodies.ts";
import { AND, EVENTUALLY, NOT, ONCE, PREVIOUS } from "../enumerate/opcodes.ts";
import { bitsIn } from "./example-sets.ts";
import { Feeder } from "./feeder.ts";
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
  /** For positives and negatives: the share of rows that match, and their mean number of steps left after matching. */
  readonly hits: [number, number];
  readonly slack: [number, number];
  table: number;
}

const FIRST_LINKS: readonly Link[] = [[], ["F"]];
const LINKS: readonly Link[] = [[], ["X"], ["X", "F"]];
const MOST_LETTERS = 64;
const WIDEST_BEAM = 2000;
const TYPICAL_DEPTH = 12;

/** Each ranking keeps its own part of the beam. Matching all of one class, and the other ever later, leads to a separator. */
const RANKINGS: readonly ((pattern: Pattern) => number)[] = [
  ({ hits, slack }) => (hits[0] === 1 ? slack[0] - slack[1] : 0),
  ({ hits, slack }) => (hits[1] === 1 ? slack[1] - slack[0] : 0),
  ({ hits }) => (hits[0] + hits[1] < 1 ? 0 : Math.abs(hits[0] - hits[1]) + 0.01),
];

function spell(last: Pattern): Formula {
  let formula: Formula | undefined;
  for (let pattern: Pattern | undefined = last; pattern; pattern = pattern.parent) {
    const matched: Formula = formula ? binary("&", pattern.letter.formula, formula) : pattern.letter.formula;
    formula = pattern.link.reduceRight((operand: Formula, operator) => unary(operator, operand), matched);
  }
  return formula as Formula;
}

function survivors(patterns: readonly Pattern[], width: number): Pattern[] {
  const distinct = [
    ...new Map(
      patterns.toReversed().map((each) => [each.slack[0] * 1009 + each.slack[1] + each.hits[1] / 7, each]),
    ).values(),
  ];
  const leaders = RANKINGS.flatMap((rank) =>
    distinct
      .map((pattern) => ({ pattern, merit: rank(pattern) }))
      .filter(({ merit }) => merit > 0)
      .sort((a, b) => b.merit - a.merit)
      .slice(0, width),
  );
  return [...new Set(leaders.map(({ pattern }) => pattern))];
}

class Grower {
  readonly letters: Letter[] = [];
  readonly feeder: Feeder<Pattern>;
  readonly #bodies: Bodies;
  readonly #classes: { rows: number; words: Int32Array; size: number }[];
  readonly #start: number;
  readonly #scratch: number[];

  constructor(bodies: Bodies, pool: Pool) {
    const { kernel, blueprint, task, machine } = bodies;
    this.#bodies = bodies;
    this.feeder = new Feeder(bodies, pool, spell);
    this.#scratch = [this.newTable(), this.newTable(), this.newTable(), this.newTable()];
    this.#start = machine.allocateZeros(blueprint.tableBytes);
    for (const place of blueprint.places) kernel.setSpan(this.#start, place, 0, 1);
    this.#classes = [true, false].map((positive) => {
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

  /** Feeds every extension of a pattern to the pool, and adds those that can still be improved to `found`. */
  extend(parent: Pattern | undefined, link: Link, found: Pattern[]): void {
    const { kernel, machine, blueprint } = this.#bodies;
    const [matched, spread] = this.#scratch;
    const moved = this.#follow(parent, link);
    const head = machine.integers(this.feeder.head, blueprint.headBytes / 4);
    for (const letter of this.letters) {
      const nodes = (parent ? parent.nodes + 1 : 0) + link.length + letter.nodes;
      const pattern: Pattern = { parent, link, letter, nodes, hits: [0, 0], slack: [0, 0], table: 0 };
      kernel.apply(AND, moved, letter.table, matched);
      kernel.apply(EVENTUALLY, matched, 0, spread);
      this.feeder.feed(spread, 0, nodes, pattern);
      kernel.apply(ONCE, matched, 0, spread);
      for (let side = 0; side < 2; side++) {
        const { rows, words, size } = this.#classes[side];
        let hits = 0;
        for (let word = 0; word < words.length; word++) hits += bitsIn(words[word] & head[word]);
        pattern.hits[side] = hits / size;
        pattern.slack[side] = kernel.countInRows(spread, rows) / size;
      }
      const changed = pattern.slack[0] !== parent?.slack[0] || pattern.slack[1] !== parent.slack[1];
      if (changed && pattern.hits[0] > 0 && pattern.hits[1] > 0) found.push(pattern);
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
  const width = Math.min(WIDEST_BEAM, Math.ceil(work / (workAStep * TYPICAL_DEPTH * RANKINGS.length + 1)));
  const tables: number[][] = [[], []];
  let beam: (Pattern | undefined)[] = [undefined];
  for (let depth = 0; depth < MOST_LETTERS && beam.length > 0; depth++) {
    const found: Pattern[] = [];
    for (const parent of beam)
      for (const link of allowed(parent ? LINKS : FIRST_LINKS)) grower.extend(parent, link, found);
    const kept = survivors(found, width);
    const own = tables[depth % 2];
    for (const [i, pattern] of kept.entries()) {
      own[i] ??= grower.newTable();
      grower.keep(pattern, own[i]);
    }
    beam = kept;
  }
  grower.feeder.flush();
}
