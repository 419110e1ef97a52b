// A view's roots are wired into the circuit once they have tried enough codes to repay that, and only for the first examples.
import { exampleCount, readVerdictsFrom, treesAnExample, wireExample } from "./batch";
import { clearCircuit, gatesEnd, isFull, openCircuit, runGates, startPart } from "./circuit";
import { readRowsFrom } from "./fold";
import { prefixesOf, rootCount, rungsOf, viewOf } from "./open-roots";
import { VIEWS } from "./views";

class Wiring {
  batches: i32 = 0;
  /** How many examples are wired. */
  examples: i32 = 0;
  /** Where the gates of each of them begin, and then where they end. */
  gateStarts: usize = heap.alloc(4 * (exampleCount + 1));
}

let wirings = changetype<StaticArray<Wiring>>(0);
let batchesBeforeWiring: i32 = 0;
/** For each root, where its wired verdicts lie: by example, then by order of the variables. */
let outputs: usize = 0;
let outputBytes: usize = 0;

export function openWiring(bytes: usize, mostParts: i32, batches: i32): void {
  outputBytes = bytes / 4;
  outputs = heap.alloc(outputBytes);
  openCircuit(bytes - outputBytes, mostParts);
  batchesBeforeWiring = batches;
  wirings = new StaticArray<Wiring>(VIEWS);
  for (let view = 0; view < VIEWS; view++) wirings[view] = new Wiring();
}

/** Call when the roots change. */
export function unwire(): void {
  clearCircuit();
  for (let view = 0; view < VIEWS; view++) {
    wirings[view].batches = 0;
    wirings[view].examples = 0;
  }
}

function bytesARoot(): usize {
  return 4 * (outputBytes / 4 / max(1, rootCount));
}

/** Says that the view is about to try so many batches on so many examples. */
export function expectBatches(view: i32, batches: i32, examples: i32): void {
  const wiring = wirings[view];
  wiring.batches += batches;
  const most = min(examples, i32(bytesARoot()) / (4 * treesAnExample));
  if (most === 0 || wiring.examples > 0 || wiring.batches <= batchesBeforeWiring) return;
  store<u32>(wiring.gateStarts, gatesEnd);
  startPart();
  for (let place = 0; place < most && !isFull; place++) {
    for (let root = 0; root < rootCount; root++) {
      if (viewOf(root) === view) wireExample(place, prefixesOf(root), rungsOf(root), outputs + bytesARoot() * root);
    }
    if (isFull) return;
    store<u32>(wiring.gateStarts + 4 * ++wiring.examples, gatesEnd);
  }
}

/** Call when the ladder holds a new batch. */
export function runWired(view: i32, examples: i32): void {
  const wiring = wirings[view];
  const end = wiring.gateStarts + 4 * min(examples, wiring.examples);
  runGates(load<u32>(wiring.gateStarts), load<u32>(end));
}

/** From now on, mistakes are counted for this root on the ladder. */
export function useRoot(root: i32): void {
  readRowsFrom(rungsOf(root));
  readVerdictsFrom(outputs + bytesARoot() * root, wirings[viewOf(root)].examples);
}
