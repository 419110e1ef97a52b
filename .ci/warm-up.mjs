// Runs some short commands of one program in one process, and saves the bytecode of every function that they called.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { cachePath, compileProgram, runProgram } from "../src/cli/code-cache.ts";

const folder = mkdtempSync(join(tmpdir(), "tracelaw-build-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [trace, json] = ["task.trace", "task.json"].map((name) => join(folder, name));
writeFileSync(trace, "1,0;0,1;0,0\n0,0;1,1;0,1\n0,1;0,0\n---\n1,0;0,0;1,0\n0,0;0,0\n---\nF,G,X,U,!,&,|\n");
// The parity of four steps takes a combination of formulas. On more traces `learn` would set flags that the cache must not have.
const words = Array.from({ length: 16 }, (_, word) => ({ a: [0, 1, 2, 3].map((step) => (word >> step) & 1) }));
const withParity = (parity) => words.filter(({ a }) => a.filter(Boolean).length % 2 === parity);
writeFileSync(json, JSON.stringify({ positive_traces: withParity(0), negative_traces: withParity(1) }));

const [, , name] = process.argv;
const commands = {
  all: [["--help"], ["check", trace, "--formula", "G (x0 -> F x1)"]],
  learn: [
    ["learn", trace, "--jobs", "1"],
    ["learn", trace, "--select", "score"],
    ["learn", json, "--select", "score", "--operators", "!,&,|,X,F,G,U", "--json"],
  ],
}[name];

const dist = resolve("dist");
const launcher = join(dist, "cli.cjs");
const program = compileProgram(dist, name);
// The collector would drop the bytecode of earlier commands, and what Sparkplug compiles here it would compile at every start.
const SUSPENDED = ["flush-bytecode", "sparkplug"];
for (const flag of SUSPENDED) setFlagsFromString(`--no-${flag}`);

function saveCache() {
  // A cache fits only the flags under which it is saved.
  for (const flag of SUSPENDED) setFlagsFromString(`--${flag}`);
  writeFileSync(cachePath(dist, name), program.createCachedData());
}

process.on("beforeExit", () => {
  if (process.exitCode) return;
  if (commands.length === 0) return saveCache();
  process.argv = [process.execPath, launcher, ...commands.shift()];
  setImmediate(runProgram, program, createRequire(launcher), launcher);
});
