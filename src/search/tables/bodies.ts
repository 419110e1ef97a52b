import type { Formula } from "../../logic/formula.ts";
import type { Trace } from "../../logic/trace.ts";
import { withPrefix } from "../../space/prefixes.ts";
import type { Task } from "../../task/task.ts";
import { markChanges, markPositions } from "./atom-tables.ts";
import { foldsOf } from "./folds.ts";
import { type Layout, layoutOf, VECTOR_BYTES } from "./layout.ts";
import { ATOM, LANES } from "./opcodes.ts";
import { applyCode, binaryMask, joinsPerPair, unaryCodes } from "./operator-codes.ts";
import type { Kernel, TablesWasm } from "./wasm.ts";
import { type Tally, workOf } from "./work.ts";

const RECENT_HEAD_BYTES = 2 ** 19;
const BOOKKEEPING_BYTES = 230;
/** Beyond this, reading a table from memory is no faster than making it again. */
const MOST_HELD_BYTES = 128 * 2 ** 20;
/** The kernel's allocator gives no larger block. */
export const MOST_STORE_BYTES = 1e9;

/** A range of body numbers, end excluded. */
export type Level = readonly [first: number, end: number];

/** A body, and the bodies that a binary operator may join it with; or no partners, for the unary operators. */
export type Step = (body: number, partners?: Level) => boolean;

export function bytesPerBody({ tableBytes, headBytes }: Pick<Layout, "tableBytes" | "headBytes">): number {
  return tableBytes + 3 * headBytes + BOOKKEEPING_BYTES;
}

function fixedBytes(layout: Layout, spares: number): number {
  const { tableBytes, headBytes, windowBounds, hasLoops } = layout;
  const tables = spares + Number(hasLoops);
  return 2 * LANES * headBytes + windowBounds.byteLength + tables * tableBytes + 3 * bytesPerBody(layout);
}

/** Enough memory for so many bodies, in a search of this size. */
export function storeBytesFor(layout: Layout, bodies: number, size: number): number {
  return fixedBytes(layout, size + 1) + 2 * (bodies + 1) * bytesPerBody(layout);
}

/** The distinct bodies over one multiset of types, by size, in a kernel's memory. */
export class Bodies {
  readonly layout: Layout;
  readonly kernel: Kernel;
  readonly capacity: number;
  /** The sizes that are complete. Empty if not even the atoms fit. */
  readonly levels: Level[] = [];
  /** Atoms that run alike share a body. */
  readonly atomBodies: number[] = [];
  private readonly unaries: number[];
  private readonly joins: number;

  /** Given the largest size of a formula, it keeps only some of the tables, and makes the others when they are needed. */
  constructor(
    readonly wasm: TablesWasm,
    readonly task: Task,
    readonly types: readonly string[],
    memoryBytes: number,
    largestSize?: number,
  ) {
    this.kernel = wasm.kernel;
    this.layout = layoutOf(task, types, largestSize === undefined ? undefined : largestSize - 1);
    this.unaries = unaryCodes(task.language);
    this.joins = joinsPerPair(task.language);
    const { tableBytes, rows } = this.layout;
    const spares = largestSize === undefined ? 0 : largestSize + 1;
    const room = Math.min(memoryBytes, MOST_STORE_BYTES) - fixedBytes(this.layout, spares);
    const fitting = Math.floor(room / bytesPerBody(this.layout));
    const worthHolding = Math.max(rows.atoms.length, Math.floor(Math.min(room / 2, MOST_HELD_BYTES) / tableBytes));
    const held = spares === 0 ? fitting : Math.min(fitting, worthHolding);
    this.capacity =
      spares === 0 ? held : Math.floor((room - held * tableBytes) / (bytesPerBody(this.layout) - tableBytes));
    if (held < rows.atoms.length) return;
    this.open(held, spares);
    this.addAtoms();
    this.usePrefixes(this.layout.distinctPrefixes);
  }

  /** From now on, formulas are scored under the first so many of the layout's prefixes. */
  usePrefixes(count: number): void {
    const { wasm } = this;
    const { trees, treeStarts, prefixFacts } = foldsOf(this.layout, count);
    const base = wasm.copyIn(trees);
    const starts = wasm.copyIn(treeStarts.map((at) => base + 4 * at));
    this.kernel.usePrefixes(count, this.types.length, wasm.copyIn(prefixFacts), starts);
  }

  /** Calls `step` for each way to make a formula of this size from complete levels, until it returns false. */
  forEachStep(size: number, step: Step): boolean {
    if (!this.stepsOver(this.levels[size - 1], step, true)) return false;
    for (let small = 1; 2 * small < size; small++) {
      const [first, end] = this.levels[size - 1 - small];
      for (let body = first; body < end; body++) {
        if (!step(body, this.partnersOf(body, small))) return false;
      }
    }
    return true;
  }

  /** The steps that add one operator to the given bodies: a unary one, or a binary one with an atom. */
  stepsOver([first, end]: Level, step: Step, unariesFirst = false): boolean {
    for (let body = first; body < end && unariesFirst; body++) if (!step(body)) return false;
    for (let body = first; body < end; body++) {
      if (!unariesFirst && !step(body)) return false;
      if (!step(body, this.partnersOf(body, 0))) return false;
    }
    return true;
  }

  /** Stores the bodies of one step. False if they might not fit. */
  add(body: number, partners?: Level): boolean {
    const most = partners ? (partners[1] - partners[0]) * this.joins : this.unaries.length;
    if (this.kernel.bodyCount() + most > this.capacity) return false;
    if (partners) this.kernel.addBinaries(body, partners[0], partners[1], false);
    else this.kernel.addUnaries(body, false);
    return true;
  }

  /** The most formulas that one step towards this size makes. */
  largestStep(size: number): number {
    const partners = this.levels.slice(0, Math.ceil(size / 2)).map(([first, end]) => end - first);
    return Math.max(this.unaries.length, Math.max(...partners) * this.joins);
  }

  /** Stores the next size, or as much of it as fits in memory and `goOn` allows. True if that is all of it. */
  grow(goOn: () => boolean): boolean {
    const first = this.kernel.bodyCount();
    const whole = this.forEachStep(this.levels.length, (body, partners) => goOn() && this.add(body, partners));
    if (whole) this.levels.push([first, this.kernel.bodyCount()]);
    return whole;
  }

  /** Four integers for each stored body; see kernel/store.ts. */
  recipes(): Int32Array {
    return this.wasm.integers(this.kernel.recipes.value, 4 * this.kernel.bodyCount());
  }

  bodyOf(recipes: Int32Array, body: number): Formula {
    const [code, left, right] = recipes.subarray(4 * body, 4 * body + 3);
    return code === ATOM ? this.layout.rows.atoms[left] : this.rootOf(recipes, code, left, right);
  }

  /** An operator on stored bodies; under the code of an atom, the left body itself. */
  rootOf(recipes: Int32Array, code: number, left: number, right: number): Formula {
    const operand = this.bodyOf(recipes, left);
    return code === ATOM ? operand : applyCode(this.task.language, code, operand, () => this.bodyOf(recipes, right));
  }

  close(prefix: number, body: Formula): Formula {
    return withPrefix(this.task.vocabulary, this.types, this.layout.prefixes[prefix], body);
  }

  work(): number {
    const { tablesBuilt, headsTried, pairsSeen, temporalRoots, foldSteps, sieveSteps } = this.kernel;
    const tally: Tally = {
      tables: tablesBuilt.value,
      heads: headsTried.value,
      pairs: pairsSeen.value,
      temporalRoots: temporalRoots.value,
      foldSteps: Number(foldSteps.value),
      sieveSteps: sieveSteps.value,
    };
    return workOf(tally, this.layout);
  }

  /** Two bodies of one size meet once. */
  partnersOf(body: number, size: number): Level {
    const partners = this.levels[size];
    return body < partners[1] ? [partners[0], body + 1] : partners;
  }

  /** Writes a table that marks one position of each row, and returns it. */
  mark(positionIn: (trace: Trace) => number | undefined, table = this.kernel.allocate(this.layout.tableBytes)): number {
    markPositions(this.layout, positionIn, this.wasm.integers(table, this.layout.tableBytes / 4));
    return table;
  }

  private open(held: number, spares: number): void {
    const { wasm, kernel, task } = this;
    const { blockStarts, windowBounds, tableBytes, headBytes, sequence } = this.layout;
    kernel.reset();
    wasm.holder = this;
    const truth = kernel.allocate(tableBytes);
    const loops = this.layout.hasLoops ? this.mark(({ loop }) => loop) : 0;
    kernel.setLayout(headBytes / VECTOR_BYTES, wasm.copyIn(blockStarts), truth, wasm.copyIn(windowBounds), loops);
    this.writeAtom(0, truth);
    const weights = wasm.copyIn(BigInt64Array.from(task.examples, ({ weight }) => BigInt(weight)));
    kernel.openBatch(task.examples.length, weights, wasm.copyIn(sequence));
    kernel.openQueue(2 ** Math.max(0, Math.floor(Math.log2(RECENT_HEAD_BYTES / headBytes))));
    kernel.requireVariables(0);
    kernel.openHeads(this.capacity);
    kernel.openStore(this.capacity, held, spares);
    kernel.useOperators(wasm.copyIn(Int32Array.from(this.unaries)), this.unaries.length, binaryMask(task.language));
  }

  private writeAtom(atom: number, table: number): void {
    markChanges(this.layout, atom, this.wasm.integers(table, this.layout.tableBytes / 4));
    this.kernel.fillBetweenChanges(table);
  }

  private addAtoms(): void {
    const { kernel } = this;
    this.layout.rows.variableMasks.forEach((variables, atom) => {
      this.writeAtom(atom, kernel.draftTable());
      this.atomBodies.push(kernel.addAtom(atom, variables));
    });
    this.levels.push([0, kernel.bodyCount()]);
  }
}
