import fc from "fast-check";
import { expect, test } from "vitest";
import { type BinaryOperator, binary, type Formula, type UnaryOperator, unary } from "../../src/logic/formula.ts";
import { measure } from "../../src/logic/metrics.ts";
import { Bodies } from "../../src/search/tables/bodies.ts";
import { openSieve, type Recipe, Sieve } from "../../src/search/tables/sieve.ts";
import { TablesWasm } from "../../src/search/tables/wasm.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { toyLasso } from "../lassos/support.ts";
import { EDGE_LENGTHS, TOY_VOCABULARY, toyTrace } from "../support/arbitraries.ts";

const wasm = new TablesWasm();
const UNARY: UnaryOperator[] = ["!", "X", "WX", "F", "G"];
const BINARY: BinaryOperator[] = ["&", "|", "->", "<->", "U", "R"];

const SHAPES = [
  { types: [], traces: 12, lengths: EDGE_LENGTHS },
  { types: [], traces: 300, lengths: [1, 2, 3, 4, 5, 6, 7, 8, 9] },
  { types: ["box"], traces: 40, lengths: [1, 2, 3, 4, 5], loops: true },
  { types: ["box"], traces: 20, lengths: [1, 2, 4, 7, 8] },
  { types: ["box", "room"], traces: 60, lengths: [1, 3, 4, 6] },
  { types: ["box", "box", "room"], traces: 10, lengths: [2, 3, 5] },
];

test.each(SHAPES)("the sieve passes just the operands of a cheap formula: $traces traces over $types", (shape) => {
  const { types, traces, lengths } = shape;
  const roots = fc.constantFrom(...UNARY, ...BINARY, "U", "R");
  const property = fc.property(fc.nat(1e6), roots, fc.integer({ min: 1, max: 9 }), (seed, root, tenths) => {
    const train = Array.from({ length: traces }, (_, i) => ({
      ...(shape.loops ? toyLasso : toyTrace)(
        seed + i,
        lengths[i % lengths.length],
        (seed + i) % lengths[i % lengths.length],
      ),
      score: (1 + ((seed + 5 * i) % 7)) * ((i >> 1) % 2 ? 1 : -1),
    }));
    const dataset = { vocabulary: TOY_VOCABULARY, train, warnings: [] };
    const { task } = buildTask(dataset, { operators: [root, "S", "Y"], atoms: ["state", "action"] });
    const examples = task.examples.map(({ trace, weight }) => ({ ...trace, score: weight }));
    const bodies = new Bodies(wasm, task, types, 2 ** 27);
    const { kernel, layout, levels } = bodies;
    bodies.usePrefixes(layout.prefixes.length);
    bodies.grow(() => true);
    const recipes = bodies.recipes().slice();
    const partners = [0, Math.min(types.length > 1 ? 3 : 6, levels[0][1])] as const;
    const completions = (operand: Formula): Formula[] =>
      UNARY.includes(root as UnaryOperator)
        ? [unary(root as UnaryOperator, operand)]
        : Array.from({ length: partners[1] }, (_, partner) => bodies.bodyOf(recipes, partner)).flatMap((partner) => [
            binary(root as BinaryOperator, partner, operand),
            binary(root as BinaryOperator, operand, partner),
          ]);
    const operands = Array.from(
      { length: 12 },
      (_, i) => partners[1] + ((seed + 7 * i) % (kernel.bodyCount() - partners[1])),
    );
    const costs = operands.map((body) =>
      Math.min(
        ...completions(bodies.bodyOf(recipes, body)).flatMap((formula) =>
          layout.prefixes.map((_, prefix) => measure(bodies.close(prefix, formula), examples).cost),
        ),
      ),
    );
    const bound = costs.toSorted((a, b) => a - b)[tenths] + (seed % 2);
    kernel.startSearch(bound);
    kernel.rateBodies(0, kernel.bodyCount(), bound);
    // So little room that the roots come in several groups, and the codes and the circuit fill up.
    const circuitBytes = types.length > 1 ? [0, 20_000, 2 ** 22][seed % 3] : 0;
    openSieve(bodies, 2, { bytes: 0, roots: 16, codeBytes: 64 * layout.headBytes, circuitBytes }, 0);
    const passed: Recipe[] = [];
    const sieve = new Sieve(bodies, [...Array(partners[1]).keys()], (round) => passed.push(...round) >= 0);
    const recipeOf = (body: number) => [...recipes.subarray(4 * body, 4 * body + 3)] as Recipe;
    for (const body of operands) kernel.propose(...recipeOf(body));
    sieve.finish();
    expect(passed).toEqual(operands.filter((_, i) => costs[i] < bound).map(recipeOf));
  });
  fc.assert(property, { numRuns: 16, endOnFailure: true });
});
