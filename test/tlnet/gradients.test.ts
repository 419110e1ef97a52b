import { sum } from "../../src/arithmetic.ts";
import "@tensorflow/tfjs-backend-cpu";
import { runInThisContext } from "node:vm";
import * as tf from "@tensorflow/tfjs-core";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lossSlope, regulariserGradient } from "../../src/engines/tlnet/loss.ts";
import { mapWeights, normalised, type Weights } from "../../src/engines/tlnet/network.ts";
import { SimdBackend } from "../../src/engines/tlnet/simd-backend.ts";
import { TfjsBackend } from "../../src/engines/tlnet/tfjs-backend.ts";
import { randomWeights } from "../../src/engines/tlnet/training.ts";
import { seededRandom } from "../../src/random.ts";
import { EDGE_LENGTHS } from "../support/arbitraries.ts";

// tfjs-core ships its gradients only as hundreds of modules that need a bundler.
const gradients = ["@tensorflow/tfjs-core/dist/register_all_gradients.js"];
runInThisContext(buildSync({ entryPoints: gradients, bundle: true, write: false }).outputFiles[0].text);
// Silences the advice to install tfjs-node.
tf.enableProdMode();

function expectClose(actual: readonly number[], expected: readonly number[], tolerance: number) {
  expect(actual).toHaveLength(expected.length);
  const scale = Math.max(0.01, ...expected.map(Math.abs));
  for (const [i, value] of expected.entries()) expect(Math.abs(actual[i] - value)).toBeLessThan(tolerance * scale);
}

test("the SIMD kernel gives the outputs and gradients of the TensorFlow.js model", () => {
  const cases = fc.record({
    seed: fc.nat(),
    width: fc.integer({ min: 1, max: 9 }),
    lengths: fc.array(fc.constantFrom(...EDGE_LENGTHS), { minLength: 1, maxLength: 4 }),
    sigma: fc.constantFrom(0.1, 0.25, 0.5, 2),
    sharpness: fc.constantFrom(0, 0.4, 1),
    emptyHalf: fc.constantFrom(-1, -1, 0, 1),
  });
  fc.assert(
    fc.property(cases, ({ seed, width, lengths, emptyHalf, ...softness }) => {
      const random = seededRandom(seed);
      const inputs = lengths.map((length) =>
        Array.from({ length: width }, () => Float32Array.from({ length }, () => 2 * random() - 1)),
      );
      const pruned = (half: number, row: number) => half === emptyHalf || (row > 0 && random() < 0.5);
      const weights = normalised(mapWeights(randomWeights(width, random), (w, h, i) => (pruned(h, i) ? 0 : w)));
      const batch = [...lengths.keys()].reverse();
      const slope = lossSlope([1, -2, 3, -1], batch, 1.5);
      const [fused, model] = [new SimdBackend(inputs), new TfjsBackend(tf, inputs)].map((backend) => {
        const gradient = backend.gradient(weights, softness, batch, slope);
        return {
          outputs: backend.outputs(weights, softness, batch),
          gradient: mapWeights(gradient, (value, h, i, j) => value * weights[h][i][j]).flat(2),
        };
      });
      expectClose(fused.outputs, model.outputs, 1e-3);
      expectClose(fused.gradient, model.gradient, 2e-3);
    }),
    { numRuns: 60 },
  );
  expect(tf.memory().numTensors).toBe(0);
});

test("the paper's soft G accepts a trace on which G is false, and the sharpened one does not", () => {
  const backend = new SimdBackend([[Float32Array.from({ length: 50 }, (_, i) => (i < 5 ? -0.2 : 0.5))]]);
  const output = (sigma: number, sharpness: number) => backend.outputs([[], [[1, 0]]], { sigma, sharpness }, [0])[0];
  expect(output(0.5, 0)).toBeCloseTo(0.28, 2);
  expect(output(0.25, 1)).toBeLessThan(-0.9);
});

test("the regularisers' gradient is the derivative of their definitions", () => {
  const settings = { zeta: 1, lambdaTemporal: 0.3, lambdaDisjunctive: 0.7 };
  const penalty = (weights: Weights) => {
    const share = (half: number, p: number) =>
      Math.max(...[p, p + 3].map((column) => sum(weights[half].map((row) => row[column]))));
    const dot = (a: readonly number[], b: readonly number[]) => sum(a.map((value, j) => value * b[j]));
    const overlaps = weights.flatMap((rows) => rows.flatMap((row, i) => rows.slice(0, i).map((b) => dot(row, b))));
    return 0.3 * sum([0, 1, 2].map((p) => share(0, p) * share(1, p))) + 0.7 * sum(overlaps);
  };
  const weights = randomWeights(3, seededRandom(1));
  const differences = mapWeights(weights, (_, ...place) => {
    const moved = mapWeights(weights, (weight, ...other) => weight + (`${other}` === `${place}` ? 1e-7 : 0));
    return (penalty(moved) - penalty(weights)) / 1e-7;
  });
  expectClose(regulariserGradient(weights, settings).flat(2), differences.flat(2), 1e-5);
});
