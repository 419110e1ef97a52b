import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import { TRUE } from "../../src/logic/formula.ts";
import { readResult } from "../../src/result/read-result.ts";
import type { Result } from "../../src/result/result.ts";
import { Checkpoint } from "../../src/run/checkpoint.ts";
import { LocalRunner } from "../../src/run/local-runner.ts";
import { openExecution } from "../../src/run/open-execution.ts";
import { buildTask } from "../../src/task/build-task.ts";
import { CLI, scratch } from "../support/cli.ts";
import { answerOf, background, childsnack, kill, SEARCH, SEARCH_ARGUMENTS, TINY, TLNET } from "./support.ts";

const TINY_SEARCH = { engine: "maxsat", maxOps: 3, jobs: 1 } as const;
const saved = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const finishedIn = (file: string) => Object.keys(saved(file).checkpoint.finished).length;
const countUnits = () => vi.spyOn(LocalRunner.prototype, "run").mockClear().mock.calls;

function stopAfter(steps: number) {
  const controller = new AbortController();
  let left = steps;
  return { signal: controller.signal, onProgress: () => --left === 0 && controller.abort() };
}

let whole: Result;
let allUnits: number;
beforeAll(async () => {
  const calls = countUnits();
  whole = await learn(await childsnack(), SEARCH);
  allUnits = calls.length;
}, 120_000);
afterEach(() => vi.restoreAllMocks());

test("an interrupted search goes on from its finished units, and then needs no checkpoint", async () => {
  const options = { ...SEARCH, out: join(scratch(), "run.json"), resume: true };
  expect((await learn(await childsnack(), { ...options, ...stopAfter(allUnits - 40) })).stop).toBe("interrupted");
  expect(readResult(options.out)).toMatchObject({ stop: "interrupted", optimal: false });
  const done = finishedIn(options.out);
  const calls = countUnits();
  expect(answerOf(await learn(await childsnack(), { ...options, timeout: 1000 }))).toEqual(answerOf(whole));
  expect([done > allUnits / 2, calls.length]).toEqual([true, allUnits - done]);
  expect(answerOf(saved(options.out))).toEqual(answerOf(whole));
  expect(saved(options.out).checkpoint).toBeUndefined();
});

test("after kill -9, and after a full disk, which leaves the last good file", async () => {
  const folder = scratch();
  const out = join(folder, "run.json");
  const command = [CLI, ...SEARCH_ARGUMENTS, "--out", out, "--resume"];
  const first = background(process.execPath, command);
  await vi.waitFor(() => expect(finishedIn(out)).toBeGreaterThan(20), { timeout: 60_000, interval: 10 });
  await kill(first);
  for (const name of readdirSync(folder)) if (name !== "run.json") rmSync(join(folder, name));
  const good = readFileSync(out, "utf8");

  // A limit on file size cuts a write short just as a full disk does.
  const full = spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, ...command]);
  expect([full.status, `${full.stderr}`]).toEqual([
    2,
    expect.stringContaining(`${out}: cannot be written: file too large`),
  ]);
  expect([readFileSync(out, "utf8"), readdirSync(folder)]).toEqual([good, ["run.json"]]);

  expect(answerOf(JSON.parse(`${spawnSync(process.execPath, command).stdout}`))).toEqual(answerOf(whole));
});

test.each([
  ["a search on a budget", childsnack, { maxQuantifiers: 1, jobs: 1, select: "score" } as const, 12],
  ["TLNet", () => loadData(TINY), TLNET, 2],
])("%s resumes to the same result", async (_, load, options, steps) => {
  const out = join(scratch(), "run.json");
  const dataset = await load();
  expect((await learn(dataset, { ...options, out, ...stopAfter(steps) })).stop).toBe("interrupted");
  expect(finishedIn(out)).toBeGreaterThan(0);
  expect(answerOf(await learn(dataset, { ...options, out, resume: true }))).toEqual(
    answerOf(await learn(dataset, options)),
  );
});

test("other data, other options and other files are refused and left alone", async () => {
  const out = join(scratch(), "run.json");
  const dataset = await loadData(TINY);
  const options = { maxOps: 1, out, resume: true };
  await learn(dataset, options);
  const text = readFileSync(out, "utf8");
  await expect(learn(dataset, { ...options, maxOps: 2 })).rejects.toThrow("--max-ops was 1 and is now 2");
  await expect(learn({ ...dataset, train: dataset.train.slice(1) }, options)).rejects.toThrow("other data");
  expect(readFileSync(out, "utf8")).toBe(text);
  for (const [content, reason] of [
    [text.slice(0, 200), "not a result"],
    ["{}", "not a result"],
    [text.replace('"version": 2', '"version": 3'), "newer"],
    [JSON.stringify({ ...JSON.parse(text), checkpoint: { format: 1, finished: 3 } }), "damaged"],
  ]) {
    writeFileSync(out, content);
    await expect(learn(dataset, options)).rejects.toThrow(reason);
  }
});

test("--out is checked before the search, and a link stays a link", async () => {
  const folder = scratch({ "real.json": "" });
  const dataset = await loadData(TINY);
  await expect(learn(dataset, { out: folder })).rejects.toThrow("this is a folder");
  await expect(learn(dataset, { out: join(folder, "no/run.json") })).rejects.toThrow("does not exist");
  const link = join(folder, "link.json");
  symlinkSync("real.json", link);
  await learn(dataset, { maxOps: 1, out: link });
  expect([lstatSync(link).isSymbolicLink(), saved(join(folder, "real.json")).version]).toEqual([true, 2]);
  expect(existsSync(join(folder, "no"))).toBe(false);
});

test("the stored checkpoint of format 1 opens, and its units are not searched again", async () => {
  const sample = saved("test/fixtures/long-runs/format-1.json");
  const out = join(scratch({ "run.json": JSON.stringify(sample) }), "run.json");
  const done = finishedIn(out);
  const calls = countUnits();
  const fresh = await learn(await loadData(TINY), TINY_SEARCH);
  const all = calls.splice(0).length;
  const resumed = await learn(await loadData(TINY), { ...TINY_SEARCH, out, resume: true });
  expect(resumed.front.map(({ train }) => train.cost)).toEqual(fresh.front.map(({ train }) => train.cost));
  // Three of its units, of the chains 1200, 2100 and 2010, are not asked for: those chains share a unit.
  expect([calls.length, resumed.warnings.length]).toEqual([all - (done - 3), 0]);
});

test("forgetting --resume does not cost a long search", async () => {
  const text = readFileSync("test/fixtures/long-runs/format-1.json", "utf8");
  const long = text.replace(/"work":\d+/, '"work":1e9');
  const folder = scratch({ "long.json": long, "short.json": text });
  const dataset = await loadData(TINY);
  for (const name of ["long.json", "short.json"]) await learn(dataset, { ...TINY_SEARCH, out: join(folder, name) });
  expect(readdirSync(folder).sort()).toEqual(["long.json", "long.json.old", "short.json"]);
  expect(readFileSync(join(folder, "long.json.old"), "utf8")).toBe(long);
});

test("a finished unit answers only for the bounds that its run covers", () => {
  const finds = [{ formula: TRUE, cost: 5 }];
  const checkpoint = new Checkpoint();
  checkpoint.record("empty", 10, { finds: [], stop: "exhausted", work: 1 });
  checkpoint.record("found", 10, { finds, stop: "exhausted", work: 1 });
  checkpoint.record("cut", 10, { finds, stop: "budget", work: 1 });
  checkpoint.record("large", 10, { finds, stop: "memory", work: 1 });
  const recalled = (key: string) => [5, 10, 11].map((bound) => checkpoint.recall(key, bound)?.finds);
  expect(recalled("empty")).toEqual([[], [], undefined]);
  expect(recalled("found")).toEqual([[], finds, finds]);
  expect(recalled("cut")).toEqual([undefined, finds, undefined]);
  expect(recalled("large")).toEqual([undefined, undefined, undefined]);
});

test.each([true, false])("a run that fails before any find leaves things as they were: %s", async (hasFile) => {
  const folder = scratch();
  const [dataset, out] = [await loadData(TINY), join(folder, "run.json")];
  const result = await learn(dataset, { maxOps: 1, ...(hasFile && { out }) });
  const files = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  const before = files();
  const { task } = buildTask(dataset, {});
  const execution = await openExecution({ out }, [task], () => ({ ...result, stop: "interrupted" }));
  const unit = { kind: "chains", types: [], chain: "0" };
  await execution.runner.run({ task, unit, bound: 9, inline: true, signal: new AbortController().signal, onFind() {} });
  await vi.waitFor(() => expect(saved(out).stop).toBe("interrupted"), 10_000);
  await execution.close();
  expect(files()).toEqual(before);
});
