import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/arithmetic.ts";
import { networkOf, type Structure, structureOf } from "../../src/engines/tlnet/clauses.ts";
import { plainFormula, weightedFormula } from "../../src/engines/tlnet/formulas.ts";
import { inputsOf, thinned } from "../../src/engines/tlnet/inputs.ts";
import { mapWeights, normalised } from "../../src/engines/tlnet/network.ts";
import { SOUND } from "../../src/engines/tlnet/settings.ts";
import { SimdBackend } from "../../src/engines/tlnet/simd-backend.ts";
import { Slot } from "../../src/engines/tlnet/slot.ts";
import { TruthTable } from "../../src/engines/tlnet/truth-table.ts";
import { withoutVacuousClauses } from "../../src/engines/tlnet/vacuous.ts";
import { runnable } from "../../src/engines/tlnet/verdicts.ts";
import type { Formula, Threshold } from "../../src/logic/formula.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { printFormula } from "../../src/syntax/print.ts";
import { TOY_VOCABULARY, toyTrace, toyTraces } from "../support/arbitraries.ts";

const TEXTS = ["lit", "speed > 2", "speed >= 2", "speed < 3", "exists x:box. open(x) & !in(x, hall)"];
const PREDICATES = TEXTS.map((text) => ({ formula: parseFormula(text, TOY_VOCABULARY), size: 1 }));

const literals = fc.record({ predicate: fc.constantFrom(...PREDICATES), negated: fc.boolean() });
const clauses = fc.array(fc.array(literals, { minLength: 1, maxLength: 3 }), { maxLength: 3 });
const structures: fc.Arbitrary<Structure> = fc.tuple(clauses, clauses);
const examples = fc.array(
  fc.record({ trace: toyTraces(), weight: fc.constantFrom(-2, -1, 1, 3), count: fc.constant(1) }),
  {
    minLength: 1,
    maxLength: 6,
  },
);

const referenceCost = (formula: Formula, { examples }: TruthTable) =>
  sum(examples.map(({ trace, weight }) => (referenceHolds(formula, trace) === weight > 0 ? 0 : Math.abs(weight))));

test("bit tables and slots give the costs of the reference evaluator", () => {
  fc.assert(
    fc.property(examples, structures, literals, fc.nat(1), fc.nat(), (some, structure, literal, half, place) => {
      const table = new TruthTable(some);
      expect(table.costOf(structure)).toBe(referenceCost(plainFormula(structure), table));
      const slot = new Slot(table, structure, half, place % (structure[half].length + 1));
      expect(slot.costWith(literal, Infinity)).toBe(referenceCost(plainFormula(slot.filledWith(literal)), table));
      for (const comparison of [">", "<="] as const) {
        const threshold: Threshold = { kind: "threshold", signal: "speed", comparison, value: 2 };
        const costAt = (value: number) =>
          slot.costWith({ predicate: { formula: { ...threshold, value }, size: 1 }, negated: false }, Infinity);
        const tuned = slot.tuned(threshold, 1e-3);
        expect(tuned.cost).toBe(referenceCost(plainFormula(slot.filledWith(tuned.literal)), table));
        expect(tuned.cost).toBe(Math.min(...[-0.5, 0.5, 1.5, 2.5, 3.5, 4.5].map(costAt)));
      }
    }),
    { numRuns: 150 },
  );
});

test("the final network accepts exactly the traces that satisfy its printed formula, whatever its weights", () => {
  fc.assert(
    fc.property(examples, structures, fc.infiniteStream(fc.constantFrom(0.01, 0.3, 1)), (some, structure, draws) => {
      const { predicates, weights } = networkOf(structure);
      const network = {
        predicates,
        weights: normalised(mapWeights(weights, (weight) => weight && draws.next().value)),
      };
      const printed = parseFormula(printFormula(weightedFormula(withoutVacuousClauses(network))), TOY_VOCABULARY);
      const [eventually, always] = network.weights;
      const traces = some.map(({ trace }) => trace);
      const texts = predicates.map(({ formula }) => printFormula(formula));
      const literals = [...texts, ...texts.map((text) => `!(${text})`)];
      const expected = traces.map((trace) => referenceHolds(plainFormula(structure), trace));
      expect(runnable({ literals, eventually, always, ...SOUND }, TOY_VOCABULARY).verdictsOn(traces)).toEqual(expected);
      expect(traces.map((trace) => referenceHolds(printed, trace))).toEqual(expected);
    }),
    { numRuns: 150 },
  );
});

test("one bad step in a hundred thousand is enough for the final network", () => {
  const values = new Float32Array(100_000).fill(1).fill(-1e-6, 5, 6);
  expect(new SimdBackend([[values]]).outputs([[], [[1, 0]]], SOUND, [0])[0]).toBeLessThan(0);
});

test("thinning a long trace keeps every combination of truth values", () => {
  const formulas = PREDICATES.map(({ formula }) => formula);
  const inputs = inputsOf(formulas, toyTrace(3, 3000), TOY_VOCABULARY);
  const combinations = (rows: typeof inputs) =>
    new Set(Array.from(rows[0], (_, step) => rows.map((values) => values[step] > 0).join()));
  expect(thinned(inputs)[0].length).toBeLessThan(200);
  expect(combinations(thinned(inputs))).toEqual(combinations(inputs));
});

test.each([
  [[[[1, -1]], [[2]]], "G (speed > 2)"],
  [[[[1], [1, 2]], []], "F lit"],
  [[[[1, 2]], [[1]]], "G lit"],
  [[[[1]], [[2, 4]]], "F lit"],
  [[[], [[2, 3]]], "G (speed >= 2)"],
  [[[[3]], [[2]]], "G (speed > 2)"],
  [[[[2]], [[3]]], "F (speed > 2) & G (speed >= 2)"],
])("vacuous clauses go: %j", (numbers, expected) => {
  const structure = numbers.map((half) =>
    half.map((clause) => clause.map((n) => ({ predicate: PREDICATES[Math.abs(n) - 1], negated: n < 0 }))),
  );
  const tidy = withoutVacuousClauses(networkOf(structure));
  expect(printFormula(plainFormula(structureOf(tidy)))).toBe(expected);
});
