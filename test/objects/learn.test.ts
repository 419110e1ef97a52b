import fc from "fast-check";
import { expect, test } from "vitest";
import { plantedTraffic } from "../../bench/planted-objects.ts";
import { learn } from "../../src/commands/learn/learn.ts";
import { Fitter } from "../../src/engines/stl/fitter.ts";
import { setupOf } from "../../src/engines/stl/setup.ts";
import { literal, negated } from "../../src/engines/stl/shapes.ts";
import { spelled } from "../../src/engines/stl/spelling.ts";
import { termValue } from "../../src/logic/evaluate.ts";
import { binary, type Formula, unary, withBinders } from "../../src/logic/formula.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { atomCount } from "../../src/logic/structure.ts";
import { fluentTerms } from "../../src/measures/fluents.ts";
import { reportHtml } from "../../src/report/index.ts";
import { packTask, unpackTask } from "../../src/run/queue/task-codec.ts";
import { findSchema } from "../../src/run/unit-result-schema.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { withProposals } from "../../src/thresholds/proposals.ts";
import { WorkMeter } from "../../src/work-meter.ts";
import { smallTraffic } from "./support.ts";

const { task } = buildTask(await smallTraffic());

test("a fitted clause about objects costs what the plain evaluator says of its spelling", () => {
  const setup = setupOf(task, {}, task.examples, new WorkMeter());
  const [binders] = setup.scopes;
  const literals = fc
    .tuple(fc.constantFrom(...setup.scopeOf(binders).sources), fc.constantFrom<1 | -1>(1, -1), fc.nat(3))
    .map(([source, direction, cut]) => literal(source, direction, direction * cut));
  const { body } = fc.letrec<{ body: Formula }>((tie) => ({
    body: fc.oneof(
      { maxDepth: 3 },
      literals,
      tie("body").map(negated),
      fc
        .tuple(fc.constantFrom("F", "G"), tie("body"), fc.nat(4))
        .map(([op, f, a]) => unary(op, f, a < 2 ? [a, a + 1] : undefined)),
      fc.tuple(fc.constantFrom("&", "|", "U"), tie("body"), tie("body")).map(([op, f, g]) => binary(op, f, g)),
    ),
  }));
  const fitter = new Fitter(setup);
  fc.assert(
    fc.property(fc.constantFrom("forall", "exists"), body, fc.boolean(), (quantifier, inner, isLater) => {
      const clause = withBinders(quantifier, binders, inner);
      const fitted = fitter.fit(isLater ? unary("F", clause) : clause);
      const formula = spelled(fitted.formula, task, setup.traces);
      const wrong = task.examples.filter(({ trace, weight }) => referenceHolds(formula, trace) !== weight > 0);
      expect(fitted.cost).toBeCloseTo(wrong.length, 9);
    }),
    { numRuns: 300 },
  );
});

test("the terms on fluents have the values that the evaluator gives them", () => {
  const traces = task.examples.map(({ trace }) => trace);
  const pool = fluentTerms(task, traces);
  expect(pool.length).toBeGreaterThan(10);
  for (const { term, values } of pool) {
    for (const [i, trace] of traces.entries()) expect(values[i]).toBeCloseTo(termValue(term(), trace), 12);
  }
});

test("tasks and finds keep their objects on the way to a worker", () => {
  const proposed = withProposals(task);
  expect(unpackTask(packTask(proposed))).toEqual(proposed);
  const find = { formula: parseFormula("forall c:car. gap(c) > 2 & gap(c) < speed(c)"), cost: 0 };
  expect(findSchema.parse(find)).toEqual(find);
});

const data = await plantedTraffic("forall c:car. G (speed(c) > 5 -> gap(c) > 2.5)", {
  steps: 16,
  traces: 70,
  comeAndGo: true,
  seed: 1,
});

test.each([{}, { engine: "tlnet" }, { engine: "enumerate", maxOps: 2, maxQuantifiers: 1 }] as const)(
  "a rule over two signals of every car is found with %j",
  async (options) => {
    const result = await learn(data, { ...options, include: ["speed", "gap", "heat"], folds: 0, jobs: 1 });
    expect(result.best?.test?.accuracy).toBeGreaterThanOrEqual(0.95);
    expect(atomCount(parseFormula(result.best?.formula ?? ""))).toBeLessThanOrEqual(3);
    expect(await reportHtml(result, data)).toMatch(/"series":"gap\(\w+\)".*"plot":\{"curve":/);
  },
);
