import fc from "fast-check";
import { expect, test } from "vitest";
import { Groundwork } from "../../src/engines/enumerate/groundwork.ts";
import { Scan } from "../../src/engines/enumerate/scan.ts";
import type { LearnOptions } from "../../src/engines/options.ts";
import { layoutOf } from "../../src/search/tables/layout.ts";
import { TablesWasm } from "../../src/search/tables/wasm.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { TOY_VOCABULARY, toyTrace } from "../support/arbitraries.ts";

const TRACES = 40;
const wasm = new TablesWasm();

/** The scores are powers of two, so a cost stands for the verdicts on all traces. */
function reachableCosts(types: string[], seed: number, options: LearnOptions, skipsMirrors: boolean) {
  const train = Array.from({ length: TRACES }, (_, i) => ({ ...toyTrace(seed + i, 3 + (i % 4)), score: (-2) ** i }));
  const { task } = buildTask({ vocabulary: TOY_VOCABULARY, train, warnings: [] }, options);
  const costs = new Set<number>();
  let pairs = 0;
  wasm.onFound = (_code, _left, _right, _prefix, cost) => {
    costs.add(cost);
    return 2 ** TRACES;
  };
  for (const size of [0, 1, 2, 3]) {
    const layout = layoutOf(task, types);
    if (!skipsMirrors) Object.assign(layout, { prefixes: layout.prefixes.slice(0, layout.distinctPrefixes) });
    const unit = { kind: "enumerate", types, size, ties: 1, shard: 0, shards: 1 };
    const groundwork = new Groundwork(wasm, task, unit, 2 ** TRACES, { storeBytes: 2 ** 27 });
    wasm.kernel.startSearch(2 ** TRACES);
    new Scan(groundwork, unit).run();
    pairs = wasm.kernel.pairsSeen.value;
  }
  return { costs, pairs };
}

const CELLS = [
  { types: ["box", "box"], runs: 20, share: 0.8 },
  { types: ["box", "box", "room"], runs: 4, share: 1 },
  { types: ["box", "room", "room"], runs: 4, share: 1 },
  { types: ["box", "box", "box"], runs: 4, share: 0.5 },
];

test.each(CELLS)(
  "skipping mirrors over $types saves work and loses no way to divide the traces",
  ({ types, runs, share }) => {
    const operators = fc
      .tuple(fc.subarray(["&", "|", "->", "U"], { minLength: 1, maxLength: 2 }), fc.constantFrom("X", "F", "G", "O"))
      .map(([binaries, unary]) => [...binaries, unary]);
    const property = fc.property(fc.nat(1e6), operators, (seed, operators) => {
      const options: LearnOptions = { operators, atoms: ["state", "equality", "action"] };
      const [half, all] = [true, false].map((skipsMirrors) => reachableCosts(types, seed, options, skipsMirrors));
      expect(half.pairs).toBeLessThan(share * all.pairs);
      expect([...all.costs].filter((cost) => !half.costs.has(cost))).toEqual([]);
      expect(half.costs.size).toBe(all.costs.size);
    });
    fc.assert(property, { numRuns: runs, endOnFailure: true });
  },
);
