// Installs the package as users do. That needs the npm registry and takes a minute, so only CI and TRACELAW_INSTALL=1 do it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "./support/cli.ts";
import { examplesOf, runExamples, WALK_THROUGHS } from "./support/manual.ts";

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const npm = (cwd: string, ...args: string[]) => run(cwd, "npm", ...args, "--no-audit", "--no-fund", "--prefer-offline");

/** Packs a copy, because packing builds dist/ anew while other tests use it. */
function tarball() {
  const folder = scratch();
  for (const entry of ["dist", "grammars", "domains", "docs", "README.md", "LICENSE"])
    cpSync(entry, join(folder, entry), { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    run(".", "node", "-p", 'JSON.stringify({ ...require("./package.json"), scripts: {} })'),
  );
  return join(folder, npm(folder, "pack").trim());
}

function expectAllEngines(bin: string, packageRoot: string) {
  const folder = scratch();
  run(folder, bin, "generate", "spanner");
  for (const engine of ["enumerate", "maxsat", "tlnet"]) {
    const bounds = engine === "tlnet" ? [] : ["--max-ops", "1", "--max-quantifiers", "1"];
    const { best } = JSON.parse(
      run(folder, bin, "learn", "spanner", "--positive", "all", "--engine", engine, ...bounds, "--json"),
    );
    expect(best.train.accuracy, engine).toBe(1);
  }
  expect(
    run(folder, bin, "learn", join(packageRoot, "domains/childsnack"), "--positive", "gs", "--out", "gs.json"),
  ).toContain("100%");
  expect(run(folder, bin, "report", "gs.json", "--out", "gs.html")).toContain("gs.html");
}

const CONSUMER = `
import { learn, loadData, type Result } from "tracelaw";
type Thread = { threadId: number };
declare const process: { eventNames(): unknown[]; on(event: "worker", listener: (thread: Thread) => void): void };
const threads: Thread[] = [];
process.on("worker", (thread) => threads.push(thread));
const handlers = process.eventNames().join();
const dataset = await loadData("node_modules/tracelaw/domains/spanner", { positive: "all" });
const result: Result = await learn(dataset, { engine: "maxsat", maxOps: 1, maxQuantifiers: 1 });
console.log(JSON.stringify({
  cost: result.best?.train.cost,
  sameHandlers: process.eventNames().join() === handlers,
  usedThreads: threads.length > 0,
  runningThreads: threads.filter(({ threadId }) => threadId !== -1).length,
}));
`;

describe.runIf(process.env.CI || process.env.TRACELAW_INSTALL)("the installed package", { timeout: 600_000 }, () => {
  test("from the tarball: all engines run, and the typed library leaves its host alone", () => {
    const folder = scratch({ "package.json": '{ "type": "module" }', "consumer.ts": CONSUMER });
    npm(folder, "install", tarball());
    expectAllEngines(join(folder, "node_modules/.bin/tracelaw"), join(folder, "node_modules/tracelaw"));
    run(
      folder,
      resolve("node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "consumer.ts",
    );
    expect(JSON.parse(run(folder, process.execPath, "consumer.js"))).toEqual({
      cost: 0,
      sameHandlers: true,
      usedThreads: true,
      runningThreads: 0,
    });
  });

  test("from the tarball: the walk-throughs run, one after the other in one folder", () => {
    const folder = scratch({ "package.json": "{}" });
    npm(folder, "install", "--omit=optional", tarball());
    expect(WALK_THROUGHS).toContain("docs/learn-from-plans.md");
    for (const page of WALK_THROUGHS) runExamples(folder, examplesOf(page));
  });

  test("globally from the tarball", () => {
    const prefix = scratch();
    mkdirSync(join(prefix, "lib"));
    npm(prefix, "install", "--global", "--prefix", prefix, tarball());
    expectAllEngines(join(prefix, "bin/tracelaw"), join(prefix, "lib/node_modules/tracelaw"));
  });

  test("from a git URL", () => {
    const folder = scratch({ "package.json": "{}" });
    npm(folder, "install", `git+file://${resolve(".")}#${run(".", "git", "rev-parse", "HEAD").trim()}`);
    expectAllEngines(join(folder, "node_modules/.bin/tracelaw"), join(folder, "node_modules/tracelaw"));
  });
});
