import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { answerLines, check, learn, loadData, makeDataset, openMonitor, statesOf } from "../../src/index.ts";
import { CLI } from "../support/cli.ts";

async function answers(opening: ReturnType<typeof openMonitor>, ...lines: unknown[]) {
  const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
  let output = "";
  for await (const chunk of answerLines(await opening, [text])) output += chunk;
  return output.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
}
const verdicts = (all: { verdict?: string; error?: string }[]) => all.map(({ verdict, error }) => verdict ?? error);

test("each line is answered before the next is sent", async () => {
  const child = spawn(process.execPath, [CLI, "monitor", "--formula", "G x < 3"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (line: string) => {
    child.stdin.write(`${line}\r\n`);
    return JSON.parse((await lines.next()).value);
  };
  expect(await ask('\ufeff{"x": 2}')).toEqual({ step: 0, verdict: "undecided", holds: true, robustness: 0.5 });
  expect(await ask('{"signals": {"x": 6}}')).toEqual({ step: 1, verdict: "false", holds: false, robustness: -0.75 });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a reader that leaves ends it quietly", () => {
  const script = `yes '["a"]' | "$0" "$1" monitor --formula 'G a' | head -1; echo \${PIPESTATUS[1]}`;
  const { stdout, stderr } = spawnSync("bash", ["-c", script, process.execPath, CLI], { encoding: "utf8" });
  expect([stdout.split("\n")[1], stderr]).toEqual(["0", ""]);
});

test.each([
  ["{", "not valid JSON"],
  ["", "empty"],
  ["3", "expected a state"],
  ['{"t": 2, "y": 9}', 'unknown signal "x"'],
  ['{"t": 2, "x": null}', "is null, not a number"],
  ['{"t": 2, "x": "9"}', "not a number"],
  ['{"t": 2, "x": 1e999}', "not a number"],
  ['{"t": 0, "x": 9}', "time must increase"],
  ['{"t": "late", "x": 9}', "not a number"],
  ['{"t": 2, "x": 9, "facts": [3]}', "list of facts"],
  [`{"x": 9${" ".repeat(2 ** 24)}}`, "longer than the limit"],
])("bad line %# gets an error and changes nothing", async (bad, cause) => {
  const [first, last] = [
    { t: 0, x: 1 },
    { t: 1, x: 5 },
  ];
  const open = () => openMonitor("F (delta(x) > 3) & mean(x) < 4");
  const [before, error, after] = await answers(open(), first, bad, last);
  expect(error).toEqual({ error: expect.stringContaining(cause), line: 2 });
  expect([before, after]).toEqual(await answers(open(), first, last));
});

test("a line may come in pieces, even within a character", async () => {
  const bytes = [...Buffer.from('["é"]\n["é"]')].map((byte) => Uint8Array.of(byte));
  const output = [];
  for await (const line of answerLines(await openMonitor('G "é"'), bytes)) output.push(JSON.parse(line).holds);
  expect(output).toEqual([true, true]);
});

test("a trace ends at `end`, or where another is named", async () => {
  const all = await answers(openMonitor("G a"), ["a"], { end: true }, { end: true }, { a: 0 }, { a: true, end: true });
  expect(verdicts(all)).toEqual(["undecided", "true", expect.stringContaining("no trace to end"), "false", "false"]);
  const named = await answers(openMonitor("G x > 0"), { episode: 1, x: -1 }, { episode: 2, x: 1 }, { x: 3 });
  expect(named.map(({ step, robustness }) => [step, robustness])).toEqual([
    [0, -0.5],
    [0, 0.5],
    [1, 0.5],
  ]);
});

test("a misspelt field is not taken for a false proposition", async () => {
  expect((await answers(openMonitor("F a"), { fact: ["a"] }))[0].error).toContain('needs "facts"');
});

test("plans get their objects from a line or from a problem, which also has the static facts", async () => {
  const formula = "forall x:box. goal:open(x) -> F do:lift(x)";
  const world = { objects: { Box: ["A", "b"] }, goal: ["(open a)"] };
  const all = await answers(openMonitor(formula), {}, world, {}, { objects: { box: [] } }, { action: "(LIFT a)" });
  expect(verdicts(all)).toEqual([
    expect.stringContaining("needs `goal`"),
    undefined,
    "undecided",
    expect.stringContaining("within a trace"),
    "true",
  ]);
  const problem = "domains/childsnack/train/train01.pddl";
  const waiting = openMonitor("exists c:child. seated(c, _)", { problem });
  expect(verdicts(await answers(waiting, []))).toEqual(["true"]);
  await expect(openMonitor("F servd(_)", { problem })).rejects.toThrow('did you mean "served"');
});

test("a model brings its predicates, ranges and unit of time", async () => {
  const train = [1, 2, 3, 6, 7, 9].map((top) => ({ label: top > 4, times: [0, 0.5, 1], signals: { v: [0, top, 1] } }));
  const dataset = await makeDataset({ train }, { predicate: ["fast: v > 4"] });
  const learned = await learn(dataset, { maxOps: 1 });
  const formula = "F[0,0.5] fast & G v < 8";
  const model = { ...learned, best: learned.best && { ...learned.best, formula } };
  const lines = dataset.train.flatMap((trace) => [
    ...[...statesOf(trace)].map(({ signals, time }) => ({
      time,
      ...Object.fromEntries(signals as Map<string, number>),
    })),
    { end: true },
  ]);
  const ends = (await answers(openMonitor(model), ...lines)).filter(({ end }) => end);
  const { traces = [] } = check(dataset, [formula]).results[0];
  expect(ends.map(({ holds, robustness }) => [holds, robustness])).toEqual(
    traces.map(({ verdict, robustness }) => [verdict, robustness]),
  );
  expect((await answers(openMonitor(model), { v: 1 }))[0].error).toContain("give each state a `time`");
  await expect(openMonitor(model, { predicate: ["a: v > 1"] })).rejects.toThrow("brings its own");
});

test("a bad line that names another trace does not end the present one", async () => {
  const lines = [{ trace: 1, x: 5 }, { trace: 2 }, { trace: 1, x: 0 }];
  expect((await answers(openMonitor("F x > 3"), ...lines))[2]).toMatchObject({ step: 1, verdict: "true" });
});

test("a model of lassos is refused, since its formula means something else on finite traces", async () => {
  const train = [true, false].map((label) => ({ label, states: label ? [[], ["a"]] : [[]], loop: 0 }));
  const model = await learn(await makeDataset({ train }), { maxOps: 1, maxQuantifiers: 0, jobs: 1 });
  await expect(openMonitor(model)).rejects.toThrow(`--formula '${model.best?.formula}'`);
});

test("rows may spell times and flags as tables do", async () => {
  const rows = [0, 1].map((grip) => ({ time: `2026-01-01 10:00:0${5 * grip}`, grip }));
  expect(verdicts(await answers(openMonitor('F[4,6] grip = "true"'), ...rows))).toEqual(["undecided", "true"]);
});

test("of several labels, one must be chosen", async () => {
  const model = await learn(await loadData("domains/spanner/train"), { maxOps: 1, maxQuantifiers: 1 });
  await expect(openMonitor(model)).rejects.toThrow("choose one with --label");
  await expect(openMonitor(model, { label: "last" })).resolves.toBeDefined();
});

test("predicates may be conditions or formulas", async () => {
  const opening = openMonitor("F again", { predicate: ["hot: x > 3", "again: hot & Y O hot"] });
  expect(verdicts(await answers(opening, { x: 4 }, { x: 0 }, { x: 4 }))).toEqual(["undecided", "undecided", "true"]);
});

test("what would grow is refused by name, and a robustness that would grow is left out", async () => {
  await expect(openMonitor("G (mean(x) > 3)")).rejects.toThrow("mean(x) is asked in every state");
  await expect(openMonitor("max(x - min(x)) > 3")).rejects.toThrow("min(x) is asked in every state");
  await expect(openMonitor("G (count(F a) < 3)")).rejects.toThrow("count(F a)");
  const [first] = await answers(openMonitor("G (count(a) <= 2)"), ["a"]);
  expect(first).toMatchObject({ holds: true, robustness: null, warning: expect.stringContaining("no robustness") });
});
