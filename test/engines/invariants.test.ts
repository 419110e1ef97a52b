import { expect, test } from "vitest";
import { parseChain } from "../../src/engines/maxsat/chain.ts";
import { Syntax } from "../../src/engines/maxsat/syntax.ts";
import { type ClauseColumn, Rankings } from "../../src/engines/stl/column.ts";
import { TRUE } from "../../src/logic/formula.ts";
import { Instance } from "../../src/sat/instance.ts";
import { layoutOf } from "../../src/search/tables/layout.ts";
import { MOST_PREFIXES } from "../../src/search/tables/opcodes.ts";
import { listPrefixes } from "../../src/space/prefixes.ts";
import { MAX_QUANTIFIERS } from "../../src/task/options.ts";
import type { Task } from "../../src/task/task.ts";

const distinctTypes = (count: number) => Array.from({ length: count }, (_, i) => `t${i}`);

test("the prefixes of the most quantifiers fit the kernel's mask, and those of one more are refused", () => {
  expect(listPrefixes(distinctTypes(MAX_QUANTIFIERS)).length).toBeLessThanOrEqual(MOST_PREFIXES);
  expect(() => layoutOf({ examples: [] } as Task, distinctTypes(MAX_QUANTIFIERS + 1))).toThrow("at most 32 prefixes");
});

test("a column ranks 32,768 examples, and refuses more", () => {
  const examples = 32_768;
  const rankings = new Rankings(examples);
  const ranking = rankings.add(Float64Array.from({ length: examples }, (_, i) => -i));
  const weights = Float64Array.from({ length: examples }, (_, i) => (i < 100 ? 1 : -1));
  expect([...rankings.weigh([{ ranking } as ClauseColumn], weights)]).toEqual([100 - examples, 1]);
  expect(() => new Rankings(examples + 1)).toThrow("at most 32,768 examples");
});

test("an encoding refuses a sink whose first variable is taken", () => {
  const sink = new Instance(1e6);
  sink.newVariable();
  const choices = { atoms: [TRUE], mentions: [], connectives: [], prefixes: [[]] };
  expect(() => new Syntax(sink, [parseChain("0")], choices)).toThrow("variable 1");
});
