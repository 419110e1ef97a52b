import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { auto } from "../../src/engines/auto/engine.ts";
import { type Dataset, type Formula, learn, makeDataset, parseFormula, type Trace } from "../../src/index.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { contains, spansWhere } from "../../src/logic/spans.ts";
import { NO_OBJECTS, NO_RELATIONS } from "../../src/logic/trace.ts";
import { randomBelow, seededRandom } from "../../src/random.ts";
import { LocalRunner } from "../../src/run/local-runner.ts";
import { abridged } from "../../src/search/exact/abridging.ts";
import { Sample } from "../../src/search/exact/sampling.ts";
import type { Runner } from "../../src/search/unit.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { traceDigest } from "../../src/task/identity.ts";
import { weightOf } from "../../src/task/sample.ts";
import { mistakenBy } from "../../src/task/verdicts.ts";

const RULE = "G (x0 -> F x1) & F (x2 & X x0)";
const SEARCH_ALONE = { atoms: ["state" as const], folds: 0, jobs: 1 };

function traceOf(length: number, timelines: readonly ((step: number) => boolean)[]): Trace {
  const state = new Map(timelines.map((holdsAt, i) => [`x${i}`, [{ args: [], spans: spansWhere(length, holdsAt) }]]));
  return { name: "", length, universe: NO_OBJECTS, relations: { state, goal: NO_RELATIONS, action: NO_RELATIONS } };
}

async function planted(rule: string, count: number, { propositions = 3, wrongEvery = Infinity, steps = 10 } = {}) {
  const names = Array.from({ length: propositions }, (_, i) => `x${i}`);
  const { vocabulary } = await makeDataset({ train: [{ states: [names], score: 1 }] });
  const [formula, random] = [parseFormula(rule, vocabulary), seededRandom(7)];
  const timelines = names.map(() => () => random() < 0.35);
  const train: Trace[] = [];
  while (train.length < count) {
    const trace = traceOf(steps + randomBelow(random, 11), timelines);
    const holds = train.length % 2 === 0;
    const isWrong = (train.length + 1) % wrongEvery === 0;
    if (satisfies(formula, trace) === holds) train.push({ ...trace, score: holds !== isWrong ? 1 : -1 });
  }
  return { vocabulary, train, warnings: [] } satisfies Dataset;
}

describe("a default search", () => {
  test("ends once no larger formula can pay its price, and its proof still holds", async () => {
    const dataset = await planted("F (x0 & x1)", 54, { wrongEvery: 19 });
    const { stop, best, front, proven, optimal } = await learn(dataset, SEARCH_ALONE);
    expect([stop, optimal, best?.operators, best?.train.cost]).toEqual(["settled", false, 2, 2]);
    const exact = await learn(dataset, { ...SEARCH_ALONE, maxOps: proven?.maxOps });
    const costs = (entries: typeof front) =>
      entries.filter(({ operators }) => operators <= (proven?.maxOps ?? 0)).map(({ train }) => train.cost);
    expect(costs(front)).toEqual(costs(exact.front));
  });

  test.each([30_000, 150_000])("keeps a budget of %i, and still beats the constants", async (budget) => {
    const { task } = buildTask(await planted(RULE, 300, { propositions: 6, wrongEvery: 9 }));
    const [runner, offered] = [new LocalRunner({ jobs: 1 }), [] as Formula[]];
    let work = 0;
    const run: Runner["run"] = async (job) => {
      const result = await runner.run(job);
      work += result.work;
      return result;
    };
    const { stop } = await auto.search({
      task,
      budget,
      options: {},
      runner: { run, capacity: () => 1, close: () => runner.close() },
      signal: new AbortController().signal,
      offer: (formula) => offered.push(formula),
      preview: () => {},
      progress: () => {},
    });
    await runner.close();
    expect(stop).toBe("budget");
    expect(work).toBeLessThan(1.3 * budget);
    expect(Math.min(...offered.map((formula) => mistakenBy(formula, task.examples).length))).toBeLessThan(100);
  });

  test.each([
    ["many traces", 20_000, {}, 0],
    ["many traces with wrong labels", 4000, { wrongEvery: 19 }, 210],
    ["many propositions", 400, { propositions: 50 }, 0],
  ])("finds the rule among %s", async (_, count, shape, cost) => {
    const { best } = await learn(await planted(RULE, count, shape), SEARCH_ALONE);
    expect(best?.operators).toBeLessThanOrEqual(7);
    expect(best?.train.cost).toBeLessThanOrEqual(cost);
  });

  test("finds a rule that long traces break only once, in the middle", async () => {
    const { vocabulary } = await planted("F x0", 2);
    const random = seededRandom(3);
    const train = Array.from({ length: 24 }, (_, i) => {
      const asks = Array.from({ length: 120_000 }, (_, step) => step < 119_999 && random() < 0.35);
      const ignored = i % 2 === 0 ? -1 : asks.indexOf(true, 4000 * i);
      const answers = (step: number) => (asks[step - 1] ? step - 1 !== ignored : random() < 0.35);
      return { ...traceOf(asks.length, [(step) => asks[step], answers, () => random() < 0.35]), score: i % 2 ? -1 : 1 };
    });
    const { best, stop, proven } = await learn({ vocabulary, train, warnings: [] }, SEARCH_ALONE);
    expect([stop, proven, best?.train.cost]).toEqual(["floor", undefined, 0]);
    expect(best?.operators).toBeLessThanOrEqual(3);
  });
});

test("a sample takes both sides, grows by the given examples, and stands for all", async () => {
  const { task } = buildTask(await planted(RULE, 600));
  const sample = new Sample(task, 100);
  const wrong = mistakenBy(parseFormula("x0"), task.examples);
  const before = new Set(sample.members);
  expect([...before].filter(({ weight }) => weight > 0)).toHaveLength(50);
  expect(sample.add(wrong, 20)).toBe(20);
  expect([...sample.members].filter((example) => !before.has(example) && wrong.includes(example))).toHaveLength(20);
  const { examples } = sample.evenlyWeighed();
  expect(weightOf(examples, 1) / weightOf(examples, -1)).toBeCloseTo(1, 1);
});

test("an abridged trace keeps both ends, and has no pair of neighbouring states that the whole lacks", () => {
  const statesOf = ({ length, relations }: Trace) =>
    Array.from({ length }, (_, step) =>
      [...relations.state.values()].map(([{ spans }]) => +contains(spans, step)).join(""),
    );
  const pairsOf = (states: string[]) => new Set(states.slice(1).map((state, i) => states[i] + state));
  fc.assert(
    fc.property(fc.nat(1000), (seed) => {
      const random = seededRandom(seed);
      const asks = Array.from({ length: 9000 }, () => random() < 0.4);
      const trace = traceOf(asks.length, [(step) => asks[step], (step) => asks[step - 1] || random() < 0.3]);
      const [whole, short] = [statesOf(trace), statesOf(abridged(trace))];
      expect(short.length).toBeLessThan(2000);
      expect([short.slice(0, 200), short.slice(-200)]).toEqual([whole.slice(0, 200), whole.slice(-200)]);
      expect(pairsOf(short)).toEqual(pairsOf(whole));
    }),
    { numRuns: 10 },
  );
});

test("a long timeline has the digest of its text, by which saved checkpoints know it", () => {
  const trace = traceOf(3000, [(step) => step % 7 < 2]);
  const sha = (text: string) => createHash("sha256").update(text).digest("base64");
  const line = sha(` ${trace.relations.state.get("x0")?.[0].spans}`);
  expect(traceDigest(trace)).toBe(sha(["", "3000", `state x0 ${line}`].join("\0")));
});
