import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { compare, generate, learn, loadData, report } from "../src/index.ts";
import { background, childsnack, kill, SEARCH_ARGUMENTS, TINY } from "./run/support.ts";
import { CLI, scratch, tracelaw } from "./support/cli.ts";

const RESULT = "test/fixtures/long-runs/format-1.json";
const COMPARISON = "test/fixtures/long-runs/comparison-1.json";
const QUICK = { maxOps: 1, jobs: 1 };
const textOf = (file: string) => readFileSync(file, "utf8");
const tiny = () => loadData(TINY, { test: TINY });
const stopped = { signal: AbortSignal.abort() };

const WRITERS = {
  learn: async (out: string) => learn(await tiny(), { ...QUICK, out }),
  compare: async (out: string) => compare(await tiny(), { ...QUICK, learners: ["auto"], seeds: 1, out }),
  report: (out: string) => report(RESULT, { out }),
};
const FILES = {
  learn: textOf(RESULT),
  compare: textOf(COMPARISON),
  report: '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="tracelaw">\n',
  data: textOf("test/fixtures/inputs/sample.json"),
  settings: '{ "version": 1, "engine": "unity" }',
  page: "<!doctype html><p>mine",
  nothing: "null",
};

/** A limit on file size cuts a write short just as a full disk does. */
function onFullDisk(...args: string[]) {
  return spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, CLI, ...args], { encoding: "utf8" });
}

test.each(Object.entries(WRITERS))("%s replaces only its own kind of file, also through a link", async (own, write) => {
  for (const [kind, text] of Object.entries(FILES)) {
    for (const name of ["file.html", "link"]) {
      const folder = scratch({ "file.html": text });
      symlinkSync("file.html", join(folder, "link"));
      const out = join(folder, name);
      if (kind === own) await write(out);
      else await expect(write(out)).rejects.toThrow(`${out}: exists and is not a`);
      expect([kind, textOf(join(folder, "file.html")) !== text]).toEqual([kind, kind === own]);
    }
  }
});

test.each(Object.entries(WRITERS))(
  "%s follows a link to a new file, and leaves no copy of its equal",
  async (_, write) => {
    const folder = scratch();
    const link = join(folder, "link");
    symlinkSync("new", link);
    await write(link);
    await write(link);
    expect([lstatSync(link).isSymbolicLink(), readdirSync(folder).sort()]).toEqual([true, ["link", "new"]]);
    await expect(write(folder)).rejects.toThrow("this is a folder");
  },
);

test("the commands refuse to write over their own data", () => {
  const task = join(scratch({ "task.json": FILES.data }), "task.json");
  for (const command of ["learn", "compare"]) {
    const { status, stderr } = tracelaw(command, task, "--out", task);
    expect([status, stderr, textOf(task)]).toEqual([2, expect.stringContaining("left as it is"), FILES.data]);
  }
});

test("a dumped instance replaces no other file", async () => {
  const options = { maxOps: 0, jobs: 1, dumpWcnf: scratch() };
  await learn(await tiny(), options);
  await learn(await tiny(), options);
  const file = join(options.dumpWcnf, readdirSync(options.dumpWcnf)[0]);
  writeFileSync(file, "mine");
  await expect(learn(await tiny(), options)).rejects.toThrow("is not a WCNF instance");
  expect(textOf(file)).toBe("mine");
});

test.each([
  ["is cut short", stopped, true],
  ["is resumed and cut short", { ...stopped, resume: true }, true],
  ["has a lower bound", { maxOps: 1 }, true],
  ["has fewer operators to use", { operators: ["F", "G"] }, true],
  ["proves nothing", { engine: "tlnet", maxOps: undefined, restarts: 1, trainSteps: 5 }, true],
  ["is the same", {}, false],
  ["proves more", { maxOps: 3 }, false],
] as const)("a proven search, after a rerun that %s", async (_, change, isKept) => {
  const folder = scratch();
  const options = { maxOps: 2, jobs: 1, out: join(folder, "run.json") };
  expect((await learn(await tiny(), options)).optimal).toBe(true);
  const proven = textOf(options.out);
  const { warnings } = await learn(await tiny(), { ...options, ...change });
  const copies = readdirSync(folder).filter((name) => name !== "run.json");
  expect(copies.map((name) => textOf(join(folder, name)))).toEqual(isKept ? [proven] : []);
  expect(warnings.some((warning) => warning.includes("run.json.old"))).toBe(isKept);
});

test("a second weak rerun leaves the first copy alone, and a copy is as private as its original", async () => {
  const out = join(scratch(), "run.json");
  await learn(await tiny(), { maxOps: 2, out });
  chmodSync(out, 0o600);
  const proven = textOf(out);
  await learn(await tiny(), { maxOps: 1, out });
  await learn(await childsnack(), { out, ...stopped });
  expect([textOf(`${out}.old`), statSync(`${out}.old`).mode & 0o777]).toEqual([proven, 0o600]);
  expect(JSON.parse(textOf(`${out}.old2`)).proven.maxOps).toBe(1);
});

test("a file that all may write stays so", async () => {
  const out = join(scratch(), "run.json");
  await WRITERS.learn(out);
  chmodSync(out, 0o666);
  await WRITERS.learn(out);
  expect(statSync(out).mode & 0o777).toBe(0o666);
});

test("a finished search outlives a rerun that is killed after its first autosave", async () => {
  const out = join(scratch(), "run.json");
  await learn(await childsnack(), { ...QUICK, maxQuantifiers: 1, atoms: ["state"], out });
  const finished = textOf(out);
  const rerun = background(process.execPath, [CLI, ...SEARCH_ARGUMENTS, "--out", out]);
  await vi.waitFor(() => expect(textOf(out)).toContain('"interrupted"'), { timeout: 60_000, interval: 10 });
  await kill(rerun);
  expect(textOf(`${out}.old`)).toBe(finished);
});

test("a comparison is kept when the next one has fewer runs", async () => {
  const out = join(scratch(), "comparison.json");
  await compare(await tiny(), { ...QUICK, learners: ["auto"], seeds: 2, out });
  const whole = textOf(out);
  expect((await WRITERS.compare(out)).warnings).toContainEqual(expect.stringContaining(`${out}.old`));
  expect(textOf(`${out}.old`)).toBe(whole);
});

test("on a full disk the earlier report stays, and the error names it", () => {
  const folder = scratch({ "page.html": FILES.report });
  const out = join(folder, "page.html");
  const { status, stderr } = onFullDisk("report", RESULT, "--out", out);
  expect([status, stderr]).toEqual([2, `error: ${out}: cannot be written: file too large\n`]);
  expect([textOf(out), readdirSync(folder)]).toEqual([FILES.report, ["page.html"]]);
});

test("a comparison that cannot be saved is still printed", () => {
  const out = join(scratch(), "comparison.json");
  const options = ["--learners", "auto", "--seeds", "1", "--max-ops", "1", "--out", out, "--json"];
  const { status, stdout, stderr } = onFullDisk("compare", TINY, "--test", TINY, ...options);
  expect([status, JSON.parse(stdout).kind, existsSync(out)]).toEqual([2, "comparison", false]);
  expect(stderr).toContain(`${out}: cannot be written`);
});

test.each([
  ["spanner", "--test-problems", "1"],
  ["planar-push", "--traces", "5"],
])("generate %s leaves nothing on a full disk, so the retry works", (...args) => {
  const folder = scratch({ "notes.txt": "mine" });
  const { status, stderr } = onFullDisk("generate", ...args, "--out", folder);
  expect([status, readdirSync(folder)]).toEqual([2, ["notes.txt"]]);
  expect(stderr).toMatch(/\.(pddl|csv|txt): cannot be written/);
  expect(tracelaw("generate", ...args, "--out", folder).status).toBe(0);
});

test("generate leaves a link alone, even one that leads nowhere", async () => {
  const out = scratch();
  symlinkSync("elsewhere.csv", join(out, "test.csv"));
  await expect(generate("planar-push", { out, traces: 5 })).rejects.toThrow("exists already");
});
