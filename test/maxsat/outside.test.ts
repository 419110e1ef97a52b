import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { expect, test, vi } from "vitest";
import { LocalRunner } from "../../src/run/local-runner.ts";
import { formatWcnf } from "../../src/sat/instance.ts";
import { solveOutside } from "../../src/sat/outside.ts";
import { readAnswer } from "../../src/sat/solver-answer.ts";
import { scratch } from "../support/cli.ts";
import { expectGone, fakeSolver, stuckSolver, untilGone } from "../support/solvers.ts";
import { isInstalled, runChain, toyTask, unitsOf } from "./support.ts";

const INSTANCE = {
  variables: 2,
  hard: [[1, 2]],
  charges: [
    { literal: 1, weight: 3 },
    { literal: 2, weight: 2 },
  ],
};

const printing = (text: string) => fakeSolver(`console.log(${JSON.stringify(text)})`);

test("classic WCNF", () => {
  expect(formatWcnf(INSTANCE)).toBe("p wcnf 2 3 6\n6 1 2 0\n3 -1 0\n2 -2 0\n");
});

test.each([
  "c old style\no 3\nv 1 -2 0\no 2\nv -1\nv 2 0\ns OPTIMUM FOUND",
  "o 2\r\ns OPTIMUM FOUND\r\nv 01\r\n",
  "sat\n(define-fun k!1 () Bool\n  false)\n(define-fun k!2 () Bool\n  true)\n   2",
])("reads the answer %j", async (text) => {
  expect(await solveOutside(printing(text), INSTANCE)).toEqual({ model: [false, false, true], cost: 2 });
});

test.each([
  ["bits that end at the highest variable in use", "o 0\ns OPTIMUM FOUND\nv 011", [2, 3]],
  ["short bits that look like a literal", "s OPTIMUM FOUND\nv 10", [1]],
  ["bits for variables of the solver's own", "s OPTIMUM FOUND\nv 01000000000011", [2]],
  ["bits on several lines", "s  OPTIMUM FOUND\nv 0100\nc more\nv\t0001\nv 1", [2, 8, 9]],
  ["bits with spaces", "s OPTIMUM FOUND\nv 0 1 1", [2, 3]],
  ["the last of several models", "o 2\nv 111\no 1\nv 001\ns OPTIMUM FOUND", [3]],
  ["the last of two adjacent models", "v 11100000000\nv 00100000000\ns OPTIMUM FOUND", [3]],
  [
    "a last line of literals that looks like bits",
    "s OPTIMUM FOUND\nv -1 2 -3 -4 -5 -6 -7 -8 -9\nv 10\nv 11 0",
    [2, 10, 11],
  ],
  ["no variable in use", "s OPTIMUM FOUND\nv", []],
])("reads %s", (_, text, expected) => {
  const { status, model = [] } = readAnswer(text, 11);
  expect([status, model.length]).toEqual(["optimum", 12]);
  expect([...model.keys()].filter((variable) => model[variable])).toEqual(expected);
});

test("a model that costs nothing needs no proof", async () => {
  expect((await solveOutside(printing("o 0\ns UNKNOWN\nv 01"), { ...INSTANCE, charges: [] }))?.cost).toBe(0);
});

test.each([
  ["s UNKNOWN\nv 01", "stopped before it proved"],
  ["s UNKNOWN", "gave no answer (exit status 0)"],
  ["s UNSATISFIABLE", "called a satisfiable instance unsatisfiable"],
  ["s OPTIMUM FOUND", "printed no model"],
  ["s OPTIMUM FOUND\nv -1 -2", "breaks a clause"],
  ["s OPTIMUM FOUND\nv 1 -2", "called a model optimal that is not"],
  ["s SATISFIABLE\nv -1 2", "stopped before it proved"],
])("the answer %j is an error", async (text, message) => {
  await expect(solveOutside(printing(text), INSTANCE)).rejects.toThrow(message);
});

test("a solver that is missing or crashes is an error, and no shell reads the command", async () => {
  await expect(solveOutside("no-such-solver", INSTANCE)).rejects.toThrow("ENOENT");
  const crash = fakeSolver("console.error(process.argv[2]); process.exit(3)");
  await expect(solveOutside(`${crash} $HOME;`, INSTANCE)).rejects.toThrow("(exit status 3): $HOME;");
});

test("stopping a unit ends its solver and removes its file", async () => {
  const { solver, started } = stuckSolver();
  const runner = new LocalRunner({ jobs: 1, solver });
  const task = toyTask(1);
  const controller = new AbortController();
  const job = { task, unit: unitsOf(task, [], 1)[0], bound: 99, inline: false, onFind: () => {} };
  const running = runner.run({ ...job, signal: controller.signal });
  const { pid, file } = await started();
  controller.abort();
  await expect(running).rejects.toThrow();
  await runner.close();
  await untilGone(pid);
  await vi.waitFor(() => expect(existsSync(file)).toBe(false), 30_000);
});

test.each(["disconnect", "kill"] as const)("after %s the guard leaves no zombie for others to collect", async (end) => {
  const { solver, started } = stuckSolver();
  const guard = fork("dist/solver-guard.js", { execArgv: [] });
  guard.send({ argv: parseArgsStringToArgv(solver), wcnf: "" });
  const { pid } = await started();
  guard[end]();
  expect(await once(guard, "exit")).toEqual([0, null]);
  expectGone(pid);
});

for (const solver of ["clasp", "z3 -model"]) {
  test.skipIf(!isInstalled(solver.split(" ")[0]))(`${solver} gives the built-in solver's optima`, async () => {
    for (const task of [toyTask(2), toyTask(3, {}, 3)]) {
      for (const unit of [...unitsOf(task, ["box", "room"], 2), ...unitsOf(task, ["room", "room"], 0)]) {
        for (const bound of [1, Infinity]) {
          const [inside, outside] = [
            await runChain(task, unit, { bound }),
            await runChain(task, unit, { bound, machineOptions: { solver } }),
          ];
          expect(outside.finds.map(({ cost }) => cost)).toEqual(inside.finds.map(({ cost }) => cost));
        }
      }
    }
  });
}

test("each chain of a unit is dumped to a file of its own", async () => {
  const dumpWcnf = join(scratch(), "new");
  const unit = { kind: "chains", types: [], chain: "2100", others: ["2010"] };
  await runChain(toyTask(2), unit, { machineOptions: { dumpWcnf } });
  expect(readdirSync(dumpWcnf).map((name) => name.split(".")[0])).toEqual(["2010", "2100"]);
});

test("a dump has one soft clause for each trace, or none if only separators are wanted, and changes no result", async () => {
  const task = toyTask(2);
  const [unit] = unitsOf(task, ["box"], 1);
  for (const [bound, softClauses] of [
    [Infinity, task.examples.length],
    [1, 0],
  ]) {
    const dumpWcnf = join(scratch(), "new");
    expect(await runChain(task, unit, { bound, machineOptions: { dumpWcnf } })).toEqual(
      await runChain(task, unit, { bound }),
    );
    const [name] = readdirSync(dumpWcnf);
    expect(name).toMatch(/^10\.box\.\w{8}\.wcnf$/);
    const [header, ...clauses] = readFileSync(join(dumpWcnf, name), "utf8").trim().split("\n");
    const [, , , count, top] = header.split(" ");
    expect(clauses).toHaveLength(Number(count));
    expect(clauses.filter((line) => !line.startsWith(`${top} `))).toHaveLength(softClauses);
  }
});
