import { type Formula, unary } from "../../logic/formula.ts";
import { type Pointer, Wasm } from "../../simd.ts";
import type { Task } from "../../task/task.ts";
import { COMBINE } from "../../tuning.ts";
import { WorkMeter } from "../../work-meter.ts";
import { LANES } from "../tables/opcodes.ts";
import { type ExampleSet, type ExampleSets, wordsFor } from "./example-sets.ts";

/** The exports of kernel/main.ts, which are documented where they are defined. */
interface PoolKernel {
  allocate(bytes: number): Pointer;
  openPool(bytes: number, capacity: number): void;
  featureCount(): number;
  nodesOf(feature: number): number;
  shiftOf(feature: number): number;
  sourceOf(feature: number): number;
  numberOf(feature: number): number;
  addDraft(nodes: number, shift: number, source: number, number: number): void;
  addAll(vectors: Pointer, nodes: Pointer, count: number, shift: number, source: number, firstNumber: number): void;
  seal(scratch: Pointer): void;
  writeVerdicts(literal: Literal, out: Pointer): void;
  openSurveys(allowsNegation: boolean, nodesThatHalve: number): void;
  countAll(sets: Pointer, counts: Pointer): void;
  survey(sets: Pointer, wanted: number, mostNodes: number, andDepth: number, orDepth: number): number;
  openTables(groups: number, starts: Pointer, labels: Pointer, letters: number): Pointer;
  openLoops(): Pointer;
  addLetter(nodes: number): Pointer;
  negateLetter(table: Pointer, out: Pointer): void;
  setSpan(table: Pointer, example: number, start: number, end: number): void;
  applyUntil(f: Pointer, g: Pointer, out: Pointer, wantsPositives: boolean): number;
  openPatterns(source: number, width: number, generations: number, positives: number, negatives: number): void;
  growGeneration(links: number): number;
  stepAt(step: number): number;
  readonly purest: { readonly value: Pointer };
}

/** Twice a feature's number, plus one if it is negated. */
export type Literal = number;

/** For each feature, with a share of what directed formulas usually take. */
const BOOKKEEPING_BYTES = 90;

/** The building blocks of combinations: for each way to divide the examples, the smallest formula known to do it. */
export class Pool {
  /** The work of gathering the features and of using them. */
  readonly meter: WorkMeter;
  readonly words: number;
  readonly canNegate: boolean;
  /** The most for the verdicts, and for the tables that they come from. */
  readonly bytes: number;
  readonly wasm: Wasm<PoolKernel>;
  readonly #sources: ((number: number) => Formula)[] = [];
  readonly #inbox: Pointer;
  readonly #inboxNodes: Pointer;
  #counts?: Pointer;

  /** `work` is what is planned for it in all. */
  constructor(task: Task, { bytes, work, signal }: { bytes: number; work: number; signal?: AbortSignal }) {
    this.bytes = bytes;
    this.meter = new WorkMeter(Infinity, signal);
    this.words = wordsFor(task.examples.length);
    this.canNegate = task.language.operators.includes("!");
    const capacity = Math.floor(Math.min(COMBINE.mostFeatures, COMBINE.featuresAWork * work, bytes / (4 * this.words)));
    this.wasm = new Wasm<PoolKernel>("combine", capacity * (4 * this.words + BOOKKEEPING_BYTES));
    const { kernel } = this.wasm;
    this.#inbox = kernel.allocate(4 * this.words * LANES);
    this.#inboxNodes = kernel.allocate(4 * LANES);
    kernel.openPool(4 * this.words, capacity);
    kernel.openSurveys(this.canNegate, COMBINE.leaningNodes);
  }

  get size(): number {
    return this.wasm.kernel.featureCount();
  }

  /** Features are only spelled out if they are chosen. Until then each is a number that its source understands. */
  addSource(spell: (number: number) => Formula): number {
    return this.#sources.push(spell) - 1;
  }

  /** Takes up to LANES verdict vectors with consecutive numbers. Each is `X` taken `shift` times of so many nodes. */
  add(source: number, firstNumber: number, vectors: Uint8Array, nodes: Int32Array, shift: number): void {
    this.wasm.bytes(this.#inbox, vectors.length).set(vectors);
    this.wasm.integers(this.#inboxNodes, nodes.length).set(nodes);
    this.wasm.kernel.addAll(this.#inbox, this.#inboxNodes, nodes.length, shift, source, firstNumber);
  }

  /** Ends the gathering of features. Only then can they be read. */
  seal(): void {
    this.wasm.kernel.seal(this.#inbox);
  }

  /** For each feature, on how many positives and then how many negatives it holds. Valid until the next call. */
  count(sets: ExampleSets): Int32Array {
    const { size, wasm } = this;
    this.#counts ??= wasm.kernel.allocate(8 * size);
    this.meter.spend(20 + size * (0.005 + 0.0005 * this.words));
    wasm.kernel.countAll(this.#copyIn(sets), this.#counts);
    return wasm.integers(this.#counts, 2 * size);
  }

  /** See kernel/survey.ts. */
  survey(sets: ExampleSets, wanted: number, mostNodes: number, andDepth: number, orDepth: number): number {
    this.meter.spend(40 + this.size * (0.001 + 0.0002 * this.words));
    return this.wasm.kernel.survey(this.#copyIn(sets), wanted, mostNodes, andDepth, orDepth);
  }

  verdictsOf(literal: Literal): ExampleSet {
    this.wasm.kernel.writeVerdicts(literal, this.#inbox);
    return this.wasm.integers(this.#inbox, this.words).slice();
  }

  nodesOf(literal: Literal): number {
    const { kernel } = this.wasm;
    return kernel.nodesOf(literal >> 1) + kernel.shiftOf(literal >> 1) + (literal & 1);
  }

  formulaOf(literal: Literal): Formula {
    const { kernel } = this.wasm;
    const feature = literal >> 1;
    let formula = this.#sources[kernel.sourceOf(feature)](kernel.numberOf(feature));
    for (let shift = kernel.shiftOf(feature); shift > 0; shift--) formula = unary("X", formula);
    return literal & 1 ? unary("!", formula) : formula;
  }

  #copyIn({ positives, negatives }: ExampleSets): Pointer {
    const inbox = this.wasm.integers(this.#inbox, 2 * this.words);
    inbox.set(positives);
    inbox.set(negatives, this.words);
    return this.#inbox;
  }
}
