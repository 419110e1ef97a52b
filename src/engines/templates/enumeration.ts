// Fills a sketch by bit-parallel enumeration. A beam grows the best small fillings first, since a cheap filling that is
// known early lets the complete search drop the others after a few traces.
import { cached } from "../../cached.ts";
import type { Formula } from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { childrenOf, operatorCount } from "../../logic/structure.ts";
import type { WorkMeter } from "../../work-meter.ts";
import { type Connector, isBinary, isTemporal } from "./connectors.ts";
import type { Instance } from "./hole-table.ts";
import { Judge, MOST_PARTNERS } from "./judge.ts";
import { Levels } from "./levels.ts";
import { applied, bodyOf, type Pack, singlesOf } from "./packs.ts";
import { product, splitsOf } from "./splits.ts";
import type { Filler, Placed, Standings } from "./standings.ts";

/** What may take the place of a part of a body. It is `narrow` if only Boolean connectives stand above it. */
type Edit = (part: Formula, narrow: boolean, hole: number) => Iterable<Pack>;

export class Enumeration implements Filler {
  readonly #levels: readonly Levels[];
  readonly #atoms: readonly Map<Formula, Pack>[];
  readonly #judge: Judge;
  readonly #edited = new Map<Placed, Set<Edit>>();
  /** Edits by the number of operators that they add. */
  readonly #edits = [[this.#swap(0)], [this.#growth(0), this.#swap(1)], [this.#growth(1), this.#swap(2)]];

  constructor(
    { grounded, tables }: Instance,
    private readonly connectors: readonly Connector[],
    private readonly standings: Standings,
    meter: WorkMeter,
    memoryBytes: number,
  ) {
    this.#levels = tables.map((table) => new Levels(table, connectors, meter, memoryBytes / tables.length));
    this.#atoms = tables.map(({ atoms }) => new Map([...singlesOf(atoms)].map((single) => [bodyOf(single), single])));
    this.#judge = new Judge(grounded, tables, meter);
  }

  /** A separator is much quicker to find than the cheapest filling. */
  separate(size: number): void {
    this.#tryAll(size, () => this.standings.toSeparate(size));
  }

  exhaust(size: number): void {
    const { standings } = this;
    if (size > 0) this.separate(size);
    // The smallest fillings seed the beam, unless it has nothing to look for.
    if (size <= 1 && standings.toLead(size + 1) > 0) this.#tryAll(size, () => standings.toEnter(size), true);
    else if (standings.toLead(size) > 1 || size === 0) this.#tryAll(size, () => standings.toLead(size));
  }

  scout(most: number): void {
    const { standings } = this;
    const [[swap], [growth], [longGrowth]] = this.#edits;
    for (let size = 2; size <= most; size++) {
      const edit = (parent: Placed, how: Edit): boolean => {
        const done = cached(this.#edited, parent, () => new Set());
        if (done.has(how)) return false;
        done.add(how);
        this.#edit(parent, size, how, () => standings.toEnter(size));
        return true;
      };
      for (const parent of standings.of(size - 1)) edit(parent, growth);
      for (const parent of standings.leaders(size - 2)) edit(parent, longGrowth);
      for (let rank = 0; rank < standings.leaders(size).length; rank++) {
        if (edit(standings.of(size)[rank], swap)) rank = -1;
      }
    }
  }

  /** Judges a filling that was found elsewhere. */
  admit({ bodies }: Placed, size: number): void {
    const packs = bodies.map((body, hole) => this.#packOf(body, hole));
    for (const placed of this.#judge.below(this.standings.toLead(size), 0, packs[0], [packs]))
      this.standings.add(size, placed);
  }

  /** Looks for a separator of this size among the edits of a filling with up to two operators fewer. */
  complete(parent: Placed, added: number, size: number): void {
    for (const edit of this.#edits[added]) this.#edit(parent, size, edit, () => this.standings.toSeparate(size));
  }

  /**
   * The hole with the largest body is filled by packs, and the others one body at a time. It `sifts` the repeats out of
   * the largest bodies, which pays only under a loose bound.
   */
  #tryAll(size: number, boundNow: () => number, sifts = false): void {
    const all = this.#levels;
    for (const split of splitsOf(size, all.length)) {
      if (boundNow() <= 0) return;
      const hole = split.lastIndexOf(Math.max(...split));
      const levels = all[hole];
      const tryWith = (partners: readonly Pack[][]): void => {
        const isStreamed = split[hole] === size && !sifts;
        for (const pack of isStreamed ? levels.made(size, true) : levels.distinct(split[hole], true)) {
          const bound = boundNow();
          if (bound <= 0) return;
          for (const placed of this.#judge.below(bound, hole, pack, partners)) this.standings.add(size, placed);
        }
      };
      const lists = split.map(
        (own, i) => (): Iterable<Pack> =>
          i === hole ? [levels.table.atoms[0]] : singlesOf(all[i].distinct(own, true)),
      );
      const waiting: Pack[][] = [];
      for (const partner of product(lists)) {
        if (waiting.push(partner) === MOST_PARTNERS) tryWith(waiting.splice(0));
        if (boundNow() <= 0) return;
      }
      if (waiting.length > 0) tryWith(waiting);
    }
  }

  /** Joins a part with each body of the `added` size, or with 0 also puts a unary operator on it. */
  #growth(added: number): Edit {
    return (part, narrow, hole) => {
      const own = this.#packOf(part, hole);
      return this.connectors.flatMap((connector) => {
        if (!isBinary(connector)) return added === 0 ? applied(connector, own) : [];
        if (added > 0 && isTemporal(connector)) return [];
        return [...this.#levels[hole].distinct(added, narrow && !isTemporal(connector))].flatMap((pack) => [
          applied(connector, own, pack),
          ...(PROPERTIES[connector.operator].commutative ? [] : [applied(connector, pack, own)]),
        ]);
      });
    };
  }

  /** Puts a body with `added` more operators in the place of an atom, or with 0 also of a part that has one. */
  #swap(added: number): Edit {
    return (part, narrow, hole) => {
      const size = operatorCount(part) + added;
      if (size > Math.max(1, added)) return [];
      return size > 1 ? this.#levels[hole].made(size, narrow) : this.#levels[hole].distinct(size, narrow);
    };
  }

  /** Tries the edit at every place of a filling. Its results have the given size. */
  #edit(parent: Placed, size: number, edit: Edit, boundNow: () => number): void {
    if (boundNow() <= 0) return;
    const partners = [parent.bodies.map((body, hole) => this.#packOf(body, hole))];
    for (const [hole, body] of parent.bodies.entries()) {
      for (const pack of this.#variants(body, true, hole, edit)) {
        const bound = boundNow();
        if (bound <= 0) return;
        for (const placed of this.#judge.below(bound, hole, pack, partners)) this.standings.add(size, placed);
      }
    }
  }

  *#variants(body: Formula, narrow: boolean, hole: number, edit: Edit): Generator<Pack> {
    yield* edit(body, narrow, hole);
    if (body.kind !== "unary" && body.kind !== "binary") return;
    const operands = childrenOf(body).map((child) => this.#packOf(child, hole));
    for (const [i, child] of childrenOf(body).entries()) {
      for (const pack of this.#variants(child, narrow && !isTemporal(body), hole, edit)) {
        yield applied(body, ...(operands.with(i, pack) as [Pack, Pack?]));
      }
    }
  }

  #packOf(body: Formula, hole: number): Pack {
    if (body.kind !== "unary" && body.kind !== "binary") return this.#atoms[hole].get(body) as Pack;
    return applied(body, ...(childrenOf(body).map((child) => this.#packOf(child, hole)) as [Pack, Pack?]));
  }
}
