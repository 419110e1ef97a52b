// The bodies of one hole by size. An operand of a temporal operator has to differ from the earlier ones somewhere in a
// row; a whole body, and an operand of its Boolean connectives, at a point that matters.
import type { Formula } from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { SequenceNumbers } from "../../sequence-numbers.ts";
import { TEMPLATES } from "../../tuning.ts";
import { stopIfSpent, type WorkMeter } from "../../work-meter.ts";
import { type Connector, isBinary, isTemporal } from "./connectors.ts";
import { type HoleTable, lanesFor, WORD_WORK } from "./hole-table.ts";
import { applied, bodyOf, type Pack, type Stored, singlesOf, transpose } from "./packs.ts";

const BYTES_A_BODY = 400;

interface Store {
  readonly levels: Stored[][];
  seen: SequenceNumbers<Int32Array>;
  /** How many of them are in the levels. */
  kept: number;
  /** A level was too large to keep, and so are those above it. */
  isFull: boolean;
}

/** The connector on operands that have `size` operators between them. */
function* pairs(connector: Connector, size: number, operands: (size: number) => Iterable<Pack>): Generator<Pack> {
  for (let small = 0; 2 * small <= size; small++) {
    const isOneWay = PROPERTIES[connector.operator].commutative || 2 * small === size;
    for (const pack of operands(size - small)) {
      for (const single of singlesOf(operands(small))) {
        yield applied(connector, single, pack);
        if (!isOneWay) yield applied(connector, pack, single);
      }
    }
  }
}

/** Writes each lane of the words as a column of bits. */
function toColumns(words: Int32Array, columns: readonly Int32Array[]): void {
  const block = new Int32Array(32);
  for (let b = 0; 32 * b < words.length; b++) {
    for (let i = 0; i < 32; i++) block[i] = words[32 * b + i];
    transpose(block);
    for (let i = 0; i < 32; i++) columns[i][b] = block[i];
  }
}

function fromColumns(columns: readonly Int32Array[]): Int32Array {
  const [words, block] = [new Int32Array(32 * columns[0].length), new Int32Array(32)];
  for (let b = 0; 32 * b < words.length; b++) {
    for (let i = 0; i < columns.length; i++) block[i] = columns[i][b];
    transpose(block);
    words.set(block, 32 * b);
  }
  return words;
}

export class Levels {
  readonly #stores = [false, true].map(
    (): Store => ({ levels: [], seen: new SequenceNumbers(), kept: 0, isFull: false }),
  );

  constructor(
    readonly table: HoleTable,
    private readonly connectors: readonly Connector[],
    private readonly meter: WorkMeter,
    private bytesLeft: number,
  ) {}

  /** Without repeats, unless they are too many to keep. */
  distinct(size: number, narrow: boolean): Iterable<Pack> {
    const store = this.#stores[Number(narrow)];
    while (store.levels.length <= size && !store.isFull) this.#keepNext(store, narrow);
    return store.levels[size] ?? this.made(size, narrow);
  }

  /** Made afresh from distinct operands. */
  *made(size: number, narrow: boolean): Generator<Pack> {
    if (size === 0) yield* this.table.atoms;
    for (const connector of size > 0 ? this.connectors : []) {
      const operands = (each: number): Iterable<Pack> => this.distinct(each, narrow && !isTemporal(connector));
      if (isBinary(connector)) yield* pairs(connector, size - 1, operands);
      else for (const pack of operands(size - 1)) yield applied(connector, pack);
    }
  }

  #keepNext(store: Store, narrow: boolean): void {
    const { table, meter } = this;
    const blocks = Math.ceil(table.size(narrow) / 32);
    const bytesAPack = 32 * (8 * blocks + BYTES_A_BODY);
    const most = Math.min(
      TEMPLATES.mostSiftedWords / (table.size(false) / (narrow ? 8 : 1) + 2000),
      (2 * this.bytesLeft) / bytesAPack,
    );
    const packs: Pack[] = [];
    for (const pack of this.made(store.levels.length, narrow)) {
      store.isFull = packs.push(pack) > most;
      if (store.isFull) return;
    }
    const words = new Int32Array(32 * blocks);
    const columns = Array.from({ length: 32 }, () => new Int32Array(blocks));
    if (store.seen.sequences.length > store.kept) {
      // The last attempt ran out of work, and its bodies must not count as repeats.
      const kept = store.seen.sequences.slice(0, store.kept);
      store.seen = new SequenceNumbers();
      for (const column of kept) store.seen.numberOf(column);
    }
    const { sequences } = store.seen;
    const [first, bodies]: [number, Formula[]] = [sequences.length, []];
    for (const pack of packs) {
      stopIfSpent(meter);
      meter.spend(20 + 5 * WORD_WORK * words.length);
      table.write(pack, narrow, words);
      toColumns(words, columns);
      for (let lane = 0; lane < 32 && (pack.lanes >>> lane) & 1; lane++) {
        if (store.seen.numberOf(columns[lane]) < first + bodies.length) continue;
        bodies.push(bodyOf(pack, lane));
        columns[lane] = new Int32Array(blocks);
      }
      store.isFull = (bodies.length / 32) * bytesAPack > this.bytesLeft;
      if (store.isFull) return;
    }
    const level = Array.from({ length: Math.ceil(bodies.length / 32) }, (_, number): Stored => {
      const own = bodies.slice(32 * number, 32 * number + 32);
      const stored = fromColumns(sequences.slice(first + 32 * number, first + 32 * number + 32));
      const [wide, points] = narrow ? [undefined, stored] : [stored, undefined];
      return { kind: "stored", lanes: lanesFor(own.length), bodies: own, wide, narrow: points };
    });
    meter.spend(5 * WORD_WORK * words.length * level.length);
    this.bytesLeft -= level.length * bytesAPack;
    store.levels.push(level);
    store.kept = sequences.length;
  }
}
