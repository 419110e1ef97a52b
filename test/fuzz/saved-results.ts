import { loadData, makeDataset } from "../../src/data/index.ts";
import { classify, exportFormulas, readResult } from "../../src/explain/index.ts";
import { learn } from "../../src/learn.ts";
import { mutateJson, mutateText } from "./mutate.ts";
import { saved, type Target } from "./target.ts";

const speeds = (label: string, top: number) => ({ label, signals: { speed: [0, top, 1] } });

const DATASETS = {
  "saved results on propositions": await loadData("test/fixtures/inputs/sample.trace"),
  "saved results with several labels": await makeDataset(
    { train: [speeds("slow", 2), speeds("brisk", 5), speeds("fast", 9)] },
    { predicate: ["over: speed > 4"] },
  ),
};

export const RESULT_TARGETS: Record<string, Target> = {};

for (const [name, dataset] of Object.entries(DATASETS)) {
  const text = JSON.stringify(await learn(dataset, { maxOps: 1, select: "score", jobs: 1 }));
  RESULT_TARGETS[name] = {
    input: (random) => (random() < 0.3 ? mutateText : mutateJson)(random, text),
    async read(input, folder) {
      const model = readResult(saved(folder, "model.json", input));
      await exportFormulas(model, { to: "latex" });
      classify(model, dataset);
    },
  };
}
