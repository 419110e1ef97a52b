import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { learn } from "../../src/commands/learn/learn.ts";
import { makeDataset } from "../../src/data/memory/make.ts";
import type { Operator } from "../../src/logic/operators.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { subformulas } from "../../src/logic/structure.ts";
import { seededRandom } from "../../src/random.ts";
import { LocalRunner } from "../../src/run/local-runner.ts";
import { unitResultSchema } from "../../src/run/unit-result-schema.ts";
import { UNIT_KINDS } from "../../src/run/units.ts";
import { findCover } from "../../src/search/combine/cover.ts";
import { allExamples, countIn, countInBoth, hasExample, setsWhere } from "../../src/search/combine/example-sets.ts";
import { factor } from "../../src/search/combine/factor.ts";
import { gatherFeatures } from "../../src/search/combine/features.ts";
import { Operands } from "../../src/search/combine/operands.ts";
import { Pool } from "../../src/search/combine/pool.ts";
import { CONNECTIVES, survey } from "../../src/search/combine/survey.ts";
import { printFormula } from "../../src/syntax/print.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { COMBINE } from "../../src/tuning.ts";
import { wordsOf } from "../support/words.ts";

const FORMULAS_ONLY = { atoms: ["state"], maxTerms: 0, folds: 0, jobs: 1 } as const;

const USUAL = ["!", "&", "|", "X", "F", "G", "U"] as const;

afterEach(() => vi.restoreAllMocks());

test("a tolerance of 0 asks for a separator, however many wrong labels it has to learn by heart", async () => {
  const data = await wordsOf("a", 600, { noise: 0.04 });
  const { best } = await learn(data, { ...FORMULAS_ONLY, tolerance: 0 });
  expect(best.train.cost).toBe(0);
});

test("combining is a unit that can travel, and gives the same in a thread", async () => {
  const run = vi.spyOn(LocalRunner.prototype, "run");
  await learn(await wordsOf("F (a & X (b & X F (c & X a)))", 120), {
    ...FORMULAS_ONLY,
    select: "score",
    operators: USUAL,
  });
  const calls = run.mock.calls.flatMap(([job], i) =>
    job.unit.kind === "combine" ? { job, result: run.mock.results[i].value } : [],
  );
  expect(calls).toHaveLength(1);
  const threads = new LocalRunner({ jobs: 1 });
  for (const { job, result } of calls) {
    const { kind, ...fields } = JSON.parse(JSON.stringify(job.unit));
    const unit = { kind, ...z.strictObject(UNIT_KINDS[kind].fields(z)).parse(fields) };
    const again = await threads.run({ ...job, unit, inline: false, signal: new AbortController().signal });
    expect(again.finds.length).toBeGreaterThan(0);
    expect(unitResultSchema.parse(JSON.parse(JSON.stringify(again)))).toEqual(await result);
  }
  await threads.close();
});

async function randomWords(
  seed: number,
  count: number,
  lengthOf: (i: number) => number,
  scoreOf: (i: number) => number,
) {
  const random = seededRandom(seed);
  const state = () => ({ a: random() < 0.5, b: random() < 0.5, c: random() < 0.5 });
  const trace = (i: number) => ({ states: Array.from({ length: lengthOf(i) }, state), score: scoreOf(i) });
  return makeDataset({ train: Array.from({ length: count }, (_, i) => trace(i)) });
}

test.each([20, 70, 150])("directed formulas and nested untils have their own verdicts, on %i traces", async (count) => {
  // With one negative trace, many nested untils are clear of a class.
  const data = await randomWords(
    count,
    count,
    (i) => 1 + ((i * 7 + 9) % (i % 50 === 3 ? 70 : 13)),
    (i) => (i ? 1 : -1),
  );
  const { task } = buildTask(data, { operators: USUAL });
  const pool = new Pool(task, { bytes: 2 ** 26, work: 20_000 });
  await gatherFeatures(task, pool, 0, 10_000);
  const literals = Array.from({ length: pool.size }, (_, i) => 2 * i).filter((literal) => pool.nodesOf(literal) > 6);
  for (const shape of [/^!?[abc] U \(!?[abc] U /, /^F \(!?[abc] & X F /]) {
    const shaped = literals.filter((literal) => shape.test(printFormula(pool.formulaOf(literal))));
    expect(shaped.length, `${shape}`).toBeGreaterThan(0);
    for (const literal of shaped.slice(-60)) {
      const [formula, verdicts] = [pool.formulaOf(literal), pool.verdictsOf(literal)];
      expect(subformulas(formula).length).toBe(pool.nodesOf(literal));
      expect(task.examples.map((_, i) => hasExample(verdicts, i))).toEqual(
        task.examples.map(({ trace }) => referenceHolds(formula, trace)),
      );
    }
  }
});

test("more operators never give a larger separator", async () => {
  for (let seed = 1; seed <= 6; seed++) {
    const data = await randomWords(
      seed,
      60,
      () => 10,
      (i) => (i % 2 ? 1 : -1),
    );
    const sizeWith = async (...more: ("WX" | "R" | "->" | "<->")[]) => {
      const { best } = await learn(data, { select: "score", operators: [...USUAL, ...more], jobs: 1 });
      expect(best.train.cost).toBe(0);
      return best.operators;
    };
    expect(await sizeWith("WX", "R", "->", "<->")).toBeLessThanOrEqual(await sizeWith());
  }
});

async function poolOf(count: number, operators: readonly Operator[]) {
  const data = await randomWords(
    count,
    count,
    (i) => 6 + (i % 5),
    (i) => (i % 3 ? 1 : -1),
  );
  const { task } = buildTask(data, { operators });
  const pool = new Pool(task, { bytes: 2 ** 26, work: 2000 });
  await gatherFeatures(task, pool, 0, 2000);
  return { task, pool };
}

test.each([
  [12, USUAL],
  [100, USUAL.slice(1)],
  [300, USUAL],
])("a survey of %i traces finds what a look at every literal does", async (count, operators) => {
  const { task, pool } = await poolOf(count, operators);
  const random = seededRandom(count);
  const literals = [...Array(2 * pool.size).keys()].filter((literal) => pool.canNegate || literal % 2 === 0);
  const all = allExamples(task);
  for (const share of [1, 0.6, 0.2, 0.05]) {
    const chosen = new Int32Array(pool.words);
    for (let i = 0; i < count; i++) if (i < 2 || random() < share) chosen[i >> 5] |= 1 << i;
    const sets = setsWhere(all, chosen, true);
    const [positives, negatives] = [countIn(sets.positives), countIn(sets.negatives)];
    const rated = literals.map((literal) => {
      const verdicts = pool.verdictsOf(literal);
      const [hits, misses] = [countInBoth(sets.positives, verdicts), countInBoth(sets.negatives, verdicts)];
      const nodes = pool.nodesOf(literal);
      const lean = (hits * negatives - misses * positives) / (COMBINE.leaningNodes + pool.nodesOf(literal & ~1));
      return { literal, hits, misses, nodes, lean };
    });
    const purest = (connective, removedBy) => {
      const pure = rated.map((each) => ({ ...each, removed: removedBy(each) }));
      const front = [];
      for (const { literal, removed } of pure.sort((a, b) => a.nodes - b.nodes || b.removed - a.removed))
        if (removed > (front.at(-1)?.removed ?? 0)) front.push({ connective, literal, removed });
      return front;
    };
    expect(survey(pool, sets, 1000, 0, 0)).toEqual({
      pure: [
        ...purest("&", ({ hits, misses }) => (hits === positives ? negatives - misses : 0)),
        ...purest("|", ({ hits, misses }) => (misses === 0 ? hits : 0)),
      ],
      leaning: rated.reduce((best, each) => (each.lean > best.lean ? each : best)).literal,
    });
    const counts = rated.filter(({ literal }) => literal % 2 === 0).flatMap(({ hits, misses }) => [hits, misses]);
    expect([...pool.count(sets)]).toEqual(counts);
  }
});

test("a cover is charged no less than it takes once it is factored, and less than it takes before", async () => {
  const { task, pool } = await poolOf(100, USUAL);
  const limits = { connectives: CONNECTIVES, width: 2, maxNodes: 1000, workLimit: Infinity, spare: [0, 0] } as const;
  const { formula, nodes } = await findCover(new Operands(pool, USUAL), allExamples(task), limits);
  for (const { trace, weight } of task.examples) expect(referenceHolds(formula, trace)).toBe(weight > 0);
  expect(nodes).toBeLessThan(subformulas(formula).length);
  expect(nodes).toBeGreaterThanOrEqual(subformulas(factor(formula, USUAL)).length);
});
