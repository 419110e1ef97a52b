import fc from "fast-check";
import { expect, test } from "vitest";
import { Groundwork, roomFor } from "../../src/engines/enumerate/groundwork.ts";
import { type EnumerateUnit, Scan } from "../../src/engines/enumerate/scan.ts";
import run from "../../src/engines/enumerate/unit.ts";
import { Bodies, bytesPerBody } from "../../src/search/tables/bodies.ts";
import { AND, SINCE } from "../../src/search/tables/opcodes.ts";
import { binaryMask } from "../../src/search/tables/operator-codes.ts";
import { TablesWasm } from "../../src/search/tables/wasm.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { type Task, totalWeight } from "../../src/task/task.ts";
import { TOY_VOCABULARY, toyTrace } from "../support/arbitraries.ts";

const wasm = new TablesWasm();
const MEMORY = 2 ** 28;

function taskOf(seed: number, traces: number, operators: string[], longest = 9): Task {
  const train = Array.from({ length: traces }, (_, i) => ({
    ...toyTrace(seed + i, 1 + (i % longest)),
    score: (1 + ((seed + i * i) % 997)) * (i % 2 ? 1 : -1),
  }));
  return buildTask({ vocabulary: TOY_VOCABULARY, train, warnings: [] }, { operators, atoms: ["state", "action"] }).task;
}

const unitOf = (cell: { types: string[]; size: number }): EnumerateUnit => ({
  kind: "enumerate",
  ...cell,
  ties: 1,
  shard: 0,
  shards: 1,
});

const languages = fc
  .tuple(
    fc.subarray(["&", "|", "->", "<->", "U", "R", "S"], { minLength: 3, maxLength: 4 }),
    fc.subarray(["!", "X", "WX", "F", "G", "Y", "O"], { minLength: 3, maxLength: 4 }),
  )
  .map((parts) => parts.flat());

test("with the sieve, a scan meets the same costs below the bound as without", () => {
  const cells = fc.constantFrom(
    { types: [], size: 4 },
    { types: ["box"], size: 3 },
    { types: ["box", "box"], size: 3 },
  );
  let sifted = 0;
  const property = fc.property(fc.nat(1e6), cells, languages, (seed, cell, operators) => {
    const task = taskOf(seed, cell.types.length > 0 ? 80 : 400, operators);
    const unit = { ...unitOf(cell), shards: 1 + (seed % 3) };
    const lowest = run(task, unit, { bound: Infinity, memoryBytes: MEMORY, report: () => {} }).finds[0].cost;
    const bound = Math.ceil(lowest + 0.05 * totalWeight(task.examples));
    const [withSieve, without] = [roomFor(task, unit, MEMORY), { storeBytes: MEMORY }].map((room) => {
      const costs = new Set<number>();
      wasm.onFound = (_code, _left, _right, _prefix, cost) => {
        costs.add(cost);
        return bound;
      };
      const groundwork = new Groundwork(wasm, task, unit, bound, room);
      sifted += Number(groundwork.hasSieve);
      wasm.kernel.startSearch(bound);
      expect(new Scan(groundwork, unit).run()).toBe(true);
      return [...costs].sort((a, b) => a - b);
    });
    expect(withSieve).toEqual(without);
    expect(without[0]).toBe(lowest);
  });
  fc.assert(property, { numRuns: 15, endOnFailure: true });
  expect(sifted).toBeGreaterThan(7);
});

test("a store that has no room for most tables makes them again, and holds the same bodies", () => {
  const property = fc.property(fc.nat(1e6), languages, (seed, operators) => {
    const task = taskOf(seed, 40, operators, 400);
    const contents = (memoryBytes: number, largestSize?: number) => {
      const bodies = new Bodies(wasm, task, ["box"], memoryBytes, largestSize);
      expect(bodies.grow(() => true) && bodies.grow(() => true)).toBe(true);
      const count = bodies.kernel.bodyCount();
      const table = (body: number) => Buffer.from(wasm.bytes(bodies.kernel.tableOf(body), bodies.layout.tableBytes));
      const tables = Array.from({ length: 50 }, (_, i) => table((seed + 31 * i) % count).toString("hex"));
      return { recipes: `${bodies.recipes()}`, tables, bytes: count * bytesPerBody(bodies.layout) };
    };
    const all = contents(MEMORY);
    expect(contents(all.bytes * 0.7 + 20_000, 2)).toEqual(all);
  });
  fc.assert(property, { numRuns: 10, endOnFailure: true });
});

test("the joins that are skipped for how their operands overlap would have added no table", () => {
  const property = fc.property(fc.nat(1e6), languages, (seed, operators) => {
    const task = taskOf(seed, 4, operators, 5);
    const bodies = new Bodies(wasm, task, ["box"], MEMORY);
    const { kernel, levels } = bodies;
    expect(bodies.grow(() => true) && bodies.grow(() => true)).toBe(true);
    const count = kernel.bodyCount();
    for (let code = AND; code <= SINCE; code++) {
      for (let body = 0; body < levels[1][1] && binaryMask(task.language) & (1 << code); body++) {
        for (let atom = 0; atom < levels[0][1]; atom++) {
          const smallest = levels[body < levels[0][1] ? 1 : 2][1];
          expect(Math.max(kernel.add(code, atom, body), kernel.add(code, body, atom))).toBeLessThan(smallest);
        }
      }
    }
    expect(kernel.bodyCount()).toBe(count);
  });
  fc.assert(property, { numRuns: 15, endOnFailure: true });
});

test("a shard's finds depend neither on the bound nor on what ran before, and its work not on the latter", () => {
  const property = fc.property(fc.nat(1e6), languages, (seed, operators) => {
    const task = taskOf(seed, 60, operators);
    const shardOf = (on: Task, shard: number, bound: number) => {
      const unit = { ...unitOf({ types: ["box", "box"], size: 3 }), ties: 3, shard, shards: 3 };
      return run(on, unit, { bound, memoryBytes: MEMORY, report: () => {} });
    };
    const { finds } = shardOf(task, 1, Infinity);
    const bound = finds[0].cost + 1;
    const alone = shardOf(structuredClone(task), 1, bound);
    shardOf({ ...task, examples: task.examples.slice(20).reverse() }, 0, bound);
    const again = { ...task };
    shardOf(again, 0, bound);
    const after = shardOf(again, 1, bound);
    expect([alone.finds, after.finds]).toEqual([finds, finds]);
    expect(after.work).toBeCloseTo(alone.work, 3);
  });
  fc.assert(property, { numRuns: 10, endOnFailure: true });
});
