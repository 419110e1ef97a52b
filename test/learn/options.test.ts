import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { plantedTraces } from "../../bench/signal-sets.ts";
import { signalDataset } from "../../src/data/signals/memory.ts";
import { compare, type LearnOptions, learn, loadData, mine } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";
import { wordsOf } from "../support/words.ts";

test.each<[LearnOptions, string]>([
  [{ engine: "tlnet", tolerance: 0.1 }, "--tolerance has no effect with --engine tlnet"],
  [{ engine: "tlnet", memory: 100 }, "--memory has no effect with --engine tlnet"],
  [{ engine: "sat", tolerance: 0.1 }, "--tolerance has no effect with --engine sat"],
  [{ engine: "enumerate", solver: "clasp" }, "it belongs to --engine auto, maxsat, sat"],
  [{ sigma: 1 }, "--sigma has no effect with --engine auto; it belongs to --engine tlnet"],
  [{ operators: ["F[]", "&"] }, "windows are searched on signals only"],
  [{ engine: "stl" }, "--engine stl needs signals"],
  [{ maxOp: 2 } as LearnOptions, 'unknown option "maxOp"; did you mean "maxOps"?'],
  [{ positive: "a" } as LearnOptions, 'unknown option "positive"'],
])("learn refuses %j", async (options, message) => {
  await expect(learn(await wordsOf("a", 10), options)).rejects.toThrow(message);
});

test("the other functions refuse a misspelt option too", async () => {
  const dataset = await wordsOf("a", 10);
  await expect(loadData("domains/spanner", { postive: "last" } as never)).rejects.toThrow('did you mean "positive"?');
  await expect(compare(dataset, { learner: ["auto"] } as never)).rejects.toThrow('did you mean "learners"?');
  expect(() => mine(dataset, { suport: 1 } as never)).toThrow('did you mean "support"?');
});

test("compare refuses an option that none of its learners takes", async () => {
  const dataset = await wordsOf("a", 10);
  await expect(compare(dataset, { learners: ["enumerate"], sigma: 1 })).rejects.toThrow("--sigma has no effect");
  const { tables } = await compare(dataset, { learners: ["enumerate", "greedy"], sigma: 1, maxOps: 1, seeds: 1 });
  expect(tables[0].learners).toHaveLength(2);
});

test("--dump-wcnf selects MaxSAT on signals too", async () => {
  const dumpWcnf = scratch();
  await learn(signalDataset(plantedTraces({ formula: "x > 0", traces: 6, steps: 3 })), { dumpWcnf, jobs: 1 });
  expect(readdirSync(dumpWcnf).length).toBeGreaterThan(0);
});
