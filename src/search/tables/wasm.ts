import { kernelMemory, kernelModule } from "../../simd.ts";

type Pointer = number;
type Counter = { readonly value: number };

const PAGE_BYTES = 2 ** 16;
const FIRST_PAGES = 16;

/** The exports of kernel/main.ts, which documents them. */
export interface Kernel {
  reset(): void;
  allocate(bytes: number): Pointer;
  setLayout(blocks: number, starts: Pointer, truth: Pointer, windowBounds: Pointer, loopStarts: Pointer): void;
  fillBetweenChanges(table: Pointer): void;
  openStore(capacity: number, held: number, spares: number): void;
  useOperators(unaries: Pointer, count: number, binaries: number): void;
  draftTable(): Pointer;
  bodyCount(): number;
  tableOf(body: number): Pointer;
  addAtom(atom: number, variables: number): number;
  add(op: number, left: number, right: number): number;
  addUnaries(body: number, sifts: boolean): void;
  addBinaries(body: number, firstPartner: number, endPartner: number, sifts: boolean): void;
  dropBodies(keptBodies: number, keptHeads: number): void;
  openBatch(examples: number, weights: Pointer, sequence: Pointer): void;
  usePrefixes(count: number, variables: number, facts: Pointer, treeStarts: Pointer): void;
  loadLanes(firstBody: number, count: number, position: number, head: Pointer, marks?: Pointer): void;
  writeVerdicts(prefix: number, out: Pointer, scratch: Pointer): void;
  openHeads(capacity: number): void;
  headCount(): number;
  rateBodies(firstBody: number, endBody: number, bound: number): void;
  leadsItsHead(body: number): number;
  openQueue(recentSlots: number): void;
  startSearch(bound: number): void;
  flush(): void;
  requireVariables(variables: number): void;
  tryBody(body: number): void;
  tryUnaries(body: number): void;
  tryBinaries(body: number, firstPartner: number, endPartner: number): void;
  dropRoots(goesOn: boolean): void;
  addRoots(partner: number): number;
  openWiring(bytes: number, mostParts: number, batchesBeforeWiring: number): void;
  openSieve(capacity: number, roots: number, codeBytes: number): void;
  propose(op: number, left: number, right: number): number;
  dropProposals(): void;
  reconsider(lastBody: number): number;
  sift(firstBlock: number, examples: number): number;
  readonly proposals: Counter;
  readonly proposalCount: Counter;
  readonly sieveSteps: Counter;
  readonly recipes: Counter;
  readonly bound: Counter;
  readonly tablesBuilt: Counter;
  readonly headsTried: Counter;
  readonly pairsSeen: Counter;
  readonly temporalRoots: Counter;
  readonly foldSteps: { readonly value: bigint };
}

export type FoundListener = (
  op: number,
  left: number,
  right: number,
  prefix: number,
  cost: number,
  head: Pointer,
) => number;

/** The system refused memory: to JavaScript, or to a kernel, whose allocator then traps. */
export function isOutOfMemory(error: unknown): boolean {
  if (error instanceof WebAssembly.RuntimeError) return error.message === "unreachable";
  return error instanceof RangeError && /allocat|memory/i.test(error.message);
}

/** An instance of a kernel with its memory. */
export class Wasm<Exports extends Pick<Kernel, "allocate"> = Kernel> {
  readonly kernel: Exports;
  onFound: FoundListener = () => 0;
  /** What last laid out its memory. */
  holder?: object;
  readonly #memory = kernelMemory(FIRST_PAGES);

  constructor(name = "tables", expectedBytes = 0) {
    this.reserve(expectedBytes);
    const found: FoundListener = (...candidate) => this.onFound(...candidate);
    const imports = { env: { memory: this.#memory }, queue: { found } };
    this.kernel = new WebAssembly.Instance(kernelModule(name), imports).exports as unknown as Exports;
  }

  /** Memory grows by doubling, and V8 collects garbage after every 64 MB. It helps to say how much will be needed. */
  reserve(bytes: number): void {
    const missing = FIRST_PAGES + Math.ceil(bytes / PAGE_BYTES) - this.#memory.buffer.byteLength / PAGE_BYTES;
    if (missing > 0) this.#memory.grow(missing);
  }

  /** Valid until the next allocation. */
  bytes(start: Pointer, length: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, start >>> 0, length);
  }

  integers(start: Pointer, length: number): Int32Array {
    return new Int32Array(this.#memory.buffer, start >>> 0, length);
  }

  numbers(start: Pointer, length: number): Float64Array {
    return new Float64Array(this.#memory.buffer, start >>> 0, length);
  }

  allocateZeros(length: number): Pointer {
    const start = this.kernel.allocate(length);
    this.bytes(start, length).fill(0);
    return start;
  }

  copyIn(values: ArrayBufferView): Pointer {
    const start = this.kernel.allocate(values.byteLength);
    this.bytes(start, values.byteLength).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return start;
  }
}

let shared: Wasm | undefined;

/** This thread's kernel of tables, with room for about so many bytes. Whoever uses it next overwrites what it holds. */
export function tablesKernel(bytes: number): Wasm {
  shared ??= new Wasm();
  shared.reserve(1.1 * bytes);
  return shared;
}
