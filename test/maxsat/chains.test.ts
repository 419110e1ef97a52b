import fc from "fast-check";
import { expect, test } from "vitest";
import { listChains, longestRunFor, parseChain } from "../../src/engines/maxsat/chain.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { atom, type Formula } from "../../src/logic/formula.ts";
import { OPERATORS } from "../../src/logic/operators.ts";
import { spansWhere } from "../../src/logic/spans.ts";
import { childrenOf } from "../../src/logic/structure.ts";
import { toyTrace } from "../support/arbitraries.ts";
import { bodies, expectBruteForceOptima } from "./brute-force.ts";
import { runChain, toyTask, unitsOf } from "./support.ts";

const PLAIN = toyTrace(1, 1);

/** `lit` is on and off by turns, for so many states each time. */
function traceOfRuns(runs: number[], first: boolean) {
  const values = runs.flatMap((run, i) => Array<boolean>(run).fill((i % 2 === 0) === first));
  const state = new Map([["lit", [{ args: [], spans: spansWhere(values.length, (i) => values[i]) }]]]);
  return { ...PLAIN, length: values.length, relations: { ...PLAIN.relations, state } };
}

const operatorSets = fc.shuffledSubarray([...OPERATORS], { minLength: 1, maxLength: 5 });
const windows = [[0, 1] as const, [2, 4] as const];
const thresholds = [{ kind: "threshold", signal: "speed", comparison: ">", value: 1 } as const];
const RUNS = Number(process.env.TRACELAW_TEST_RUNS ?? 1);

test("the chains are the unary-binary trees", () => {
  expect([0, 1, 2, 3, 4].map((size) => listChains(size, new Set([1, 2]))?.length)).toEqual([1, 2, 6, 22, 90]);
  expect(listChains(2, new Set([2]))).toEqual(["22000", "20200"]);
  expect(listChains(30, new Set([1, 2]))).toBeUndefined();
});

test("without quantifiers, any set of operators gives the optimum of brute force", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), operatorSets, (seed, operators) => {
      return expectBruteForceOptima(toyTask(seed, { operators, windows, thresholds }, 14, 14), 3, 0);
    }),
    { numRuns: 8 * RUNS },
  );
});

test("with quantifiers too, also over types that are empty in some traces", async () => {
  const atoms = fc.subarray(["state", "goal", "equality", "action"] as const, { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), operatorSets, atoms, (seed, operators, kinds) =>
      expectBruteForceOptima(toyTask(seed, { operators: operators.slice(0, 3), windows, atoms: kinds }), 2, 2),
    ),
    { numRuns: 5 * RUNS },
  );
});

test("cutting runs of equal states changes the verdict of no formula of the chain", () => {
  const chainOf = (formula: Formula): string =>
    `${childrenOf(formula).length}${childrenOf(formula).map(chainOf).join("")}`;
  const operators = ["X", "Y", "U", "S"] as const;
  const formulas = bodies(toyTask(1, { operators }), [atom("lit")], 5);
  const runLengths = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(runLengths, fc.boolean(), (runs, first) =>
      formulas.every((formula) => {
        const longest = longestRunFor(parseChain(chainOf(formula)), operators);
        const cut = runs.map((run) => Math.min(run, longest));
        return satisfies(formula, traceOfRuns(runs, first)) === satisfies(formula, traceOfRuns(cut, first));
      }),
    ),
    { numRuns: 12 * RUNS },
  );
});

test("a unit finds the same formula under every bound, whatever ran before it", async () => {
  const task = toyTask(5);
  const units = [...unitsOf(task, ["box", "room"], 2), ...unitsOf(task, ["box"], 2)];
  const open = [];
  for (const unit of units) open.push(await runChain(task, unit));
  for (const [index, unit] of [...units.entries()].reverse()) {
    const { finds } = open[index];
    for (const slack of [1, 2, 30]) {
      expect((await runChain(toyTask(5), unit, { bound: finds[0].cost + slack })).finds).toEqual(finds);
    }
    expect((await runChain(task, unit, { bound: finds[0].cost })).finds).toEqual([]);
    expect(await runChain(task, unit)).toEqual(open[index]);
  }
});

test("limits on work and memory are reported as such", async () => {
  const task = toyTask(1, {}, 60);
  const [unit] = unitsOf(task, ["box", "room"], 3, 7 * 2000);
  const stopped = await runChain(task, unit);
  expect(stopped.stop).toBe("budget");
  expect(stopped.work).toBeLessThan(2500);
  expect((await runChain(task, { ...unit, workLimit: undefined }, { memoryBytes: 100 })).stop).toBe("memory");
  expect((await runChain(task, unitsOf(task, [], 30)[0])).stop).toBe("memory");
});
