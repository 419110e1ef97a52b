import { expect, test } from "vitest";
import { makeDataset } from "../../src/data/memory/make.ts";
import { connectorsOf } from "../../src/engines/templates/connectors.ts";
import { fillerByEnumeration } from "../../src/engines/templates/guide.ts";
import { instanceOf } from "../../src/engines/templates/hole-table.ts";
import { Levels } from "../../src/engines/templates/levels.ts";
import { bodyOf, singlesOf } from "../../src/engines/templates/packs.ts";
import { sketchOf } from "../../src/engines/templates/sketch.ts";
import { type Placed, Standings } from "../../src/engines/templates/standings.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { seededRandom } from "../../src/random.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { parseTemplate } from "../../src/syntax/template.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { LimitReached, WorkMeter } from "../../src/work-meter.ts";

const MEMORY = 1e8;

async function planted(rule: string, text: string) {
  const random = seededRandom(1);
  const state = () => [..."abcdefghij"].filter(() => random() < 0.3);
  const data = await makeDataset({
    train: Array.from({ length: 120 }, (_, i) => ({
      score: i % 2 ? 1 : -1,
      states: Array.from({ length: 12 }, state),
    })),
  });
  const formula = parseFormula(rule, data.vocabulary);
  const train = data.train.map((trace) => ({ ...trace, score: satisfies(formula, trace) ? 1 : -1 }));
  const { task } = buildTask({ ...data, train }, {});
  const template = parseTemplate(text, data.vocabulary);
  const prefixes = template.formulas.map(() => []);
  return { task, sketch: sketchOf(task, template, prefixes, []) };
}

test.each([
  ["G (a & b -> c | d)", "G ?"],
  ["G (a & b -> c & d)", "G ?"],
  ["F (a & b & (c | d))", "F ?"],
  ["G (a & b -> X (c | d | e))", "G (? -> X ?)"],
  ["G (a & b -> Y c)", "G ?"],
])("the guide alone finds a separator for %s from %s", async (rule, text) => {
  const { task, sketch } = await planted(rule, text);
  const found: Placed[] = [];
  const standings = new Standings(
    () => (found.at(-1)?.cost === 0 ? 0 : Infinity),
    (placed) => found.push(placed),
  );
  fillerByEnumeration(task, sketch, standings, new WorkMeter(), MEMORY).probe?.(3);
  const formula = sketch.fill(found[found.length - 1].bodies);
  expect(task.examples.filter(({ trace, weight }) => satisfies(formula, trace) !== weight > 0)).toEqual([]);
});

test("a level whose sifting ran out of work loses no body", async () => {
  const { task, sketch } = await planted("G (a -> b | c)", "G ?");
  const meter = new WorkMeter();
  const [table] = instanceOf(task, sketch, meter, MEMORY).tables;
  const [whole, stopped] = [0, 1].map(() => new Levels(table, connectorsOf(task.language), meter, MEMORY));
  const bodiesOf = (levels: Levels) => [...singlesOf(levels.distinct(1, true))].map((single) => bodyOf(single));
  const before = meter.spent;
  const expected = bodiesOf(whole);
  meter.limit = meter.spent + (meter.spent - before) / 2;
  expect(() => bodiesOf(stopped)).toThrow(LimitReached);
  meter.limit = Infinity;
  expect(bodiesOf(stopped)).toEqual(expected);
});
