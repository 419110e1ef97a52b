import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { withMiniSat } from "../../src/sat/minisat.ts";
import { createRuntime } from "../../src/sat/minisat-runtime.ts";
import { solveMaxSat } from "../../src/sat/solve.ts";
import { costOf, isSatisfied, type Wcnf } from "../../src/sat/wcnf.ts";
import { WorkMeter } from "../../src/work-meter.ts";

vi.mock("../../src/sat/minisat-runtime.ts", { spy: true });

const VARIABLES = 9;
const literal = fc.tuple(fc.integer({ min: 1, max: VARIABLES }), fc.boolean()).map(([v, sign]) => (sign ? v : -v));
const instances = (largestWeight: number) =>
  fc.record({
    variables: fc.constant(VARIABLES),
    hard: fc.array(fc.array(literal, { minLength: 1, maxLength: 3 }), { maxLength: 14 }),
    charges: fc.array(fc.record({ literal, weight: fc.integer({ min: 1, max: largestWeight }) }), {
      maxLength: 40,
      size: "max",
    }),
  });

function optimum({ hard, charges }: Wcnf) {
  const models = Array.from({ length: 2 ** VARIABLES }, (_, bits) =>
    Array.from({ length: VARIABLES + 1 }, (_, v) => v > 0 && ((bits >> (v - 1)) & 1) === 1),
  );
  const feasible = models.filter((model) => hard.every((clause) => isSatisfied(model, clause)));
  return Math.min(...feasible.map((model) => costOf(model, charges)));
}

function pigeonholes(holes: number): Wcnf {
  const places = [...Array(holes).keys()];
  const pigeons = Array.from({ length: holes + 1 }, (_, pigeon) => places.map((hole) => pigeon * holes + hole + 1));
  const apart = pigeons.flatMap((one, i) =>
    pigeons.slice(0, i).flatMap((other) => places.map((hole) => [-one[hole], -other[hole]])),
  );
  return { variables: holes * (holes + 1), hard: [...pigeons, ...apart], charges: [] };
}

function isSatisfiable({ variables, hard }: Wcnf, meter = new WorkMeter(), memoryBytes = 2 ** 28): boolean {
  return withMiniSat(memoryBytes, meter, (sat) => {
    for (let i = 0; i < variables; i++) sat.newVariable();
    for (const clause of hard) sat.add(clause);
    return sat.solve() !== undefined;
  });
}

test.each([1, 20, 2 ** 46])("finds the optimum with weights up to %d", (largestWeight) => {
  fc.assert(
    fc.property(instances(largestWeight), (instance) => {
      const { best } = solveMaxSat(instance, { workLimit: Infinity });
      expect(best?.cost ?? Infinity).toBe(optimum(instance));
      if (!best) return;
      expect(instance.hard.every((clause) => isSatisfied(best.model, clause))).toBe(true);
      expect(solveMaxSat(instance, { bound: best.cost, workLimit: Infinity }).best).toBeUndefined();
    }),
    { numRuns: 60 },
  );
});

test("a hard instance stops at the work limit, the same way each time, and is not called unsatisfiable", () => {
  const answer = solveMaxSat(pigeonholes(14), { workLimit: 10_000 });
  expect(() => isSatisfiable(pigeonholes(14), new WorkMeter(10_000))).toThrow("ran out of budget");
  expect(answer.work).toBeLessThan(11_000);
  expect(isSatisfiable(pigeonholes(4))).toBe(false);
  expect(solveMaxSat(pigeonholes(14), { workLimit: 10_000 })).toEqual(answer);
});

test("searches that stop at their limit share one heap, and leave nothing in it", () => {
  const stop = () =>
    expect(() => isSatisfiable(pigeonholes(30), new WorkMeter(7000), 2 ** 24)).toThrow("out of budget");
  stop();
  const created = vi.mocked(createRuntime).mock.calls.length;
  for (let i = 0; i < 60; i++) stop();
  expect(createRuntime).toHaveBeenCalledTimes(created);
});

test("a full heap is reported in silence, and a larger heap solves the instance", () => {
  const log = vi.spyOn(console, "log");
  const variables = 150_000;
  const instance = { variables, hard: Array.from({ length: variables - 1 }, (_, i) => [i + 1, -i - 2]), charges: [] };
  expect(() => isSatisfiable(instance, new WorkMeter(), 2 ** 24)).toThrow("ran out of memory");
  expect(isSatisfiable(instance)).toBe(true);
  expect(log).not.toHaveBeenCalled();
});
