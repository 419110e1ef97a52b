import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { cachePath, compileProgram } from "../../src/cli/code-cache.ts";
import { CLI, scratch, tracelaw } from "../support/cli.ts";

async function statusWithout(stream: "stdout" | "stderr", ...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args]);
  child[stream].destroy();
  return (await once(child, "exit"))[0];
}

test.each([
  ["true", 0],
  ["p", 1],
  ["p &", 2],
])("a closed output does not change the exit status of checking %s", async (formula, status) => {
  const file = join(scratch({ "a.trace": "1\n0\n---\n0\n---\nF\n---\np\n" }), "a.trace");
  for (const stream of ["stdout", "stderr"] as const) {
    expect(await statusWithout(stream, "check", file, "--formula", formula, "--expect", "true")).toBe(status);
  }
});

test("nor does a warning that nobody reads", async () => {
  const files = {
    domain: "(define (domain d))",
    problem: "(define (problem p) (:domain other) (:goal (and)))",
    plan: "",
  };
  const folder = scratch(files);
  const args = ["validate", ...Object.keys(files).map((name) => join(folder, name))];
  expect(tracelaw(...args).stderr).toContain("warning");
  expect(await statusWithout("stderr", ...args)).toBe(0);
});

test("a long warning is wrapped", () => {
  const files = {
    domain: "(define (domain d))",
    problem: `(define (problem p) (:domain ${"other-".repeat(12)}domain) (:goal (and)))`,
    plan: "",
  };
  const folder = scratch(files);
  const { stderr } = tracelaw("validate", ...Object.keys(files).map((name) => join(folder, name)));
  expect(stderr).toMatch(/^warning: .{1,111}\n( {9}.{1,111}\n)+$/);
});

// The tests may run on another Node than the build.
test.runIf(existsSync(cachePath("dist", "learn")))("V8 accepts the build's code cache", () => {
  expect(compileProgram(resolve("dist"), "learn").cachedDataRejected).toBe(false);
});

test.each([
  ["is absent", {}],
  ["is damaged", { [cachePath("dist", "learn")]: "no bytecode" }],
])("the command line works if its code cache %s", (_, files) => {
  const folder = scratch({ ...files, "a.trace": "1\n---\n0\n" });
  for (const name of ["package.json", "dist/cli.cjs", "dist/cli-learn.js", "dist/tables.wasm"])
    cpSync(name, join(folder, name));
  const args = ["dist/cli.cjs", "learn", "a.trace", "--select", "score", "--json"];
  expect(JSON.parse(`${spawnSync(process.execPath, args, { cwd: folder }).stdout}`).best.formula).toBe("x0");
});

test("a long output arrives whole through a pipe that does not block", () => {
  const file = join(scratch({ "a.trace": `${"1;0\n".repeat(5000)}---\n0\n` }), "a.trace");
  // Opening the stream is what makes a pipe so.
  const args = ["--import", "data:text/javascript,process.stdout", CLI, "check", file, "--formula", "x0", "--json"];
  const { stdout } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  expect([stdout.length > 2 ** 19, stdout]).toEqual([true, tracelaw(...args.slice(3)).stdout]);
});

/** A program that says each stage that it reaches. */
function interruptible(body: string) {
  const outfile = join(scratch(), "interrupts.mjs");
  buildSync({ entryPoints: [resolve("src/cli/interrupts.ts")], format: "esm", outfile });
  const program = `import { interruptibly } from "${pathToFileURL(outfile)}";
    import { setTimeout as sleep } from "node:timers/promises";
    const untilAborted = (signal) => (console.log("started"), sleep(60_000, 0, { signal }).catch(() => {}));
    ${body}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("a Ctrl-C that arrives twice counts once, even if the job has stopped by then", async () => {
  const child = interruptible(
    `await interruptibly(untilAborted); process.kill(process.pid, "SIGINT"); await sleep(50);`,
  );
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a later Ctrl-C ends even a busy process", async () => {
  const child = interruptible(`await interruptibly(async (signal) => {
    await untilAborted(signal); await sleep(600); console.log("stuck"); for (;;); });`);
  for (let i = 0; i < 2; i++) {
    await once(child.stdout, "data");
    child.kill("SIGINT");
  }
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
});
