import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { plantedTraces } from "../../bench/signal-sets.ts";
import { isQuickToCopy } from "../../src/commands/learn/copying.ts";
import { Lanes } from "../../src/commands/learn/lanes.ts";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import { signalDataset } from "../../src/data/signals/memory.ts";

test("jobs take the other threads first, then the main one, and then wait in order", async () => {
  const lanes = new Lanes({ capacity: () => 3 });
  const started: string[] = [];
  const ends = new Map<string, (failure?: Error) => void>();
  const job = (name: string, place: string) => () =>
    new Promise<void>((resolve, reject) => {
      started.push(`${name} ${place}`);
      ends.set(name, (failure) => (failure ? reject(failure) : resolve()));
    });
  const runs = [..."abcde"].map((name) => lanes.run(job(name, "away"), job(name, "here")));
  expect(started).toEqual(["a away", "b away", "c here"]);
  ends.get("c")?.(new Error("failed"));
  await expect(runs[2]).rejects.toThrow("failed");
  await setImmediate();
  expect(started.slice(3)).toEqual(["d here"]);
  ends.get("b")?.();
  await setImmediate();
  expect(started.slice(4)).toEqual(["e away"]);
});

test.each([
  ["signals", async () => signalDataset(plantedTraces({ formula: "F (x > 1)", traces: 24, steps: 12, noise: 0.1 }))],
  ["plans", () => loadData("domains/spanner", { positive: "all" })],
])("%s give the same result whether or not terms and folds are learned beside the search", async (_, load) => {
  const dataset = await load();
  const alone = await learn(dataset, { jobs: 1 });
  expect(alone.scorecard?.terms.length).toBeGreaterThan(0);
  expect(alone.validation?.formulas).toBeGreaterThan(0.5);
  for (const jobs of [2, 4]) expect(await learn(dataset, { jobs })).toEqual(alone);
});

test("plans with very many facts are not copied to a thread, however short they are", async () => {
  const [plan] = (await loadData("domains/spanner")).train;
  const facts = Array(1000).fill({ args: [0], spans: [0, 1] });
  const crowded = { ...plan, relations: { ...plan.relations, state: new Map([["at", facts]]) } };
  expect(isQuickToCopy(Array(500).fill(plan), 500)).toBe(true);
  expect(isQuickToCopy(Array(500).fill(crowded), 500)).toBe(false);
  expect(isQuickToCopy(Array(500).fill(crowded), 50)).toBe(true);
});
