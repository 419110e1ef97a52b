import { type Pointer, Wasm } from "../../simd.ts";

type Counter = { readonly value: number };

/** The exports of kernel/main.ts, which are documented where they are defined. */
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
  loadLanes(firstBody: number, count: number, position: number, head: Pointer, marks: Pointer): void;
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

type FoundListener = (op: number, left: number, right: number, prefix: number, cost: number, head: Pointer) => number;

export class TablesWasm extends Wasm<Kernel> {
  onFound: FoundListener = () => 0;
  /** What last laid out its memory. */
  holder?: object;

  constructor() {
    const found: FoundListener = (...candidate) => this.onFound(...candidate);
    super("tables", 0, { queue: { found } });
  }
}

let shared: TablesWasm | undefined;

/** This thread's kernel of tables, with room for about so many bytes. Whoever uses it next overwrites what it holds. */
export function tablesKernel(bytes: number): TablesWasm {
  shared ??= new TablesWasm();
  shared.reserve(1.1 * bytes);
  return shared;
}
