import { describe, expect, test } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import type { LearnOptions } from "../../src/engines/options.ts";
import type { RunOptions } from "../../src/engines/tlnet/settings.ts";
import type { Dataset } from "../../src/logic/dataset.ts";
import { generate } from "../../src/worlds/generate.ts";
import { scratch } from "../support/cli.ts";
import { planted } from "./planted.ts";
import { keyOf, run } from "./run.ts";

const weightsOf = (dataset: Dataset, options: RunOptions) => {
  const { eventually, always } = run(dataset, options).network;
  return [...eventually, ...always].flat().filter(Boolean);
};

describe("without the filter", () => {
  const wide = planted("G p15", { propositions: 16, traces: 60 });

  test("every predicate enters the network", () => {
    const { literals } = run(wide, { without: ["filter", "pruning", "sharpening", "repair"], trainSteps: 1 }).network;
    expect(literals).toHaveLength(2 * 16);
  });

  test("a baseline prunes that same network", () => {
    const without = ["filter", "regularisers", "pruning", "sharpening", "repair"] as const;
    const { literals, eventually, always } = run(wide, { without, trainSteps: 1 }).network;
    const places = [...eventually, ...always].flatMap((row) => row.map((weight, column) => ({ weight, column })));
    const heaviest = places.sort((a, b) => b.weight - a.weight).slice(0, 5);
    const kept = run(wide, { baseline: "top-5", trainSteps: 1 }).network.literals.filter((name) => name[0] !== "!");
    expect(new Set(kept)).toEqual(new Set(heaviest.map(({ column }) => literals[column % 16])));
  });

  test.each<RunOptions>([{ baseline: "greedy" }, { without: ["filter"] }])(
    "%j refuses too many predicates",
    (options) => {
      expect(() => run(planted("G p0", { propositions: 65, traces: 20 }), options)).toThrow("all 65 predicates");
    },
  );
});

describe("--baseline paper", () => {
  const paper: RunOptions = { baseline: "paper" };
  const dataset = planted("F p0 & G p1", { traces: 120 });

  test("finds the paper's explanation of navigation, on the soft network", async () => {
    const { folder } = await generate("planar-navigation", { out: `${scratch()}/data` });
    const { key, network } = run(await loadData(folder), paper);
    expect(key).toBe(keyOf("F eg & G !ec"));
    expect(network).toMatchObject({ sigma: 0.5, sharpness: 0 });
  });

  test("each round prunes so many weights, and the last round is the answer", () => {
    // A single step drives no weight to 0 among so few.
    const small = planted("F p0 & G p1", { propositions: 2, traces: 40 });
    const options: RunOptions = { ...paper, trainSteps: 1, similarity: 1 };
    expect(weightsOf(small, { ...options, without: ["pruning"] })).toHaveLength(16);
    expect(weightsOf(small, { ...options, pruneRounds: 3, pruneWeights: 2 })).toHaveLength(10);
    expect(weightsOf(small, { ...options, pruneRounds: 3, pruneWeights: 9 })).toHaveLength(2);
  });

  test("keeps both halves where one would do", () => {
    const { eventually, always } = run(planted("G p1", { traces: 60 }), paper).network;
    expect(Math.min(eventually.length, always.length)).toBeGreaterThan(0);
  });

  test("reads labels, not the sizes of scores", () => {
    const train = dataset.train.map((trace, i) => ({ ...trace, score: (trace.score ?? 0) * (1 + (i % 7) ** 3) }));
    expect(run({ ...dataset, train }, paper).formula).toEqual(run(dataset, paper).formula);
  });

  test("trains no second network when the filter drops what the answer needs", () => {
    expect(run(dataset, { ...paper, similarity: 0 }).key).toBe(keyOf("true"));
  });

  test("trains on every step of a long trace", async () => {
    // Thinning keeps the even steps and the first step with each truth value, so it would hide this difference.
    const weightsWith = async (odd: number) => {
      const x = (label: number, step: number) => (step % 2 && step > 9 ? odd : label > 0 && step === 4 ? 1 : -1);
      const rows = [1, -1].flatMap((label) =>
        Array.from({ length: 300 }, (_, step) => `t${label},${label},${x(label, step)}`),
      );
      const folder = scratch({ "train.csv": ["trace,label,x", ...rows].join("\n"), "predicates.txt": "high: x > 0" });
      return weightsOf(await loadData(folder), { ...paper, trainSteps: 20, without: ["pruning"] });
    };
    expect(await weightsWith(-0.1)).not.toEqual(await weightsWith(-0.9));
  });

  test("shows the gap that the paper reports on pushing: the network is right and its formula is not", async () => {
    const { folder } = await generate("planar-push", { out: `${scratch()}/data`, traces: 100 });
    const { accuracy, network } = run(await loadData(folder), paper);
    expect(network.testAccuracy).toBeGreaterThan(0.95);
    expect(accuracy).toBeLessThan(0.6);
  });
});

describe("an option", () => {
  const dataset = planted("G p1", { traces: 20 });

  test.each<[LearnOptions, string]>([
    [{ without: ["pruning"], pruneRounds: 2 }, "--prune-rounds has no effect with --without pruning"],
    [{ without: ["pruning"], pruneWeights: 2 }, "--prune-weights has no effect with --without pruning"],
    [{ without: ["filter"], similarity: 0 }, "--similarity has no effect with --without filter"],
    [{ without: ["filter"], width: 3 }, "--width has no effect with --without filter"],
    [{ without: ["regularisers"], lambdaTemporal: 1 }, "--lambda-temporal has no effect with --without regularisers"],
    [{ without: ["pruning", "repair"], maxOps: 2 }, "--max-ops has no effect with --without pruning,repair"],
    [{ baseline: "greedy", lambdaDisjunctive: 1 }, "--lambda-disjunctive has no effect with --baseline greedy"],
    [{ baseline: "top-3", pruneRounds: 1 }, "--prune-rounds has no effect with --baseline top-3"],
    [{ baseline: "top-3", select: "score" }, "--select has no effect with --baseline top-3"],
    [{ baseline: "top-5", without: ["filter"] }, "--without has no effect with --baseline top-5"],
    [{ baseline: "paper", without: ["repair"] }, "--without has no effect with --baseline paper"],
    [{ baseline: "paper", width: 3 }, "--width has no effect with --baseline paper"],
  ])("without effect is refused: %j", async (options, message) => {
    await expect(learn(dataset, { engine: "tlnet", ...options })).rejects.toThrow(message);
  });

  test("that lists nothing to leave out is as good as none", async () => {
    const { best } = await learn(dataset, { engine: "tlnet", without: [] });
    expect(best).toEqual((await learn(dataset, { engine: "tlnet" })).best);
  });

  test("with effect is taken", async () => {
    const options: LearnOptions = { baseline: "paper", without: ["filter"], pruneRounds: 1, lambdaTemporal: 1 };
    expect((await learn(dataset, { engine: "tlnet", ...options })).best?.network).toMatchObject({ sharpness: 0 });
  });
});
