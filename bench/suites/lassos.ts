// The tasks of Flie and ATLAS. Each runs in its own process, on a copy of its file without the planted formula.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { mean } from "../../src/arithmetic.ts";
import { subformulas } from "../../src/logic/structure.ts";
import type { Result } from "../../src/result/result.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { isWanted, printTable, referenceData, scratchFolder, timeTracelaw } from "../measure.ts";

/** ATLAS had 180. */
const SAT_SECONDS = 2;

type Task = Record<"task" | "planted_nodes" | "atlas_seconds" | "atlas_nodes", string>;

interface Outcome {
  readonly task: Task;
  readonly seconds: number;
  readonly formula?: string;
  /** Of the tree, atoms included. Infinity without a separator. */
  readonly nodes: number;
  readonly isMinimal: boolean;
}

function solve(folder: string, task: Task, options: readonly string[]): Outcome {
  const file = join(scratchFolder(), "task.trace");
  writeFileSync(file, readFileSync(join(folder, task.task), "utf8").split("---").slice(0, 3).join("---"));
  const { seconds, stdout } = timeTracelaw("learn", file, "--select", "score", "--json", ...options);
  const { best, optimal }: Result = JSON.parse(stdout);
  const formula = best?.train.cost === 0 ? best.formula : undefined;
  const nodes = formula ? subformulas(parseFormula(formula)).length : Infinity;
  return { task, seconds, formula, nodes, isMinimal: optimal && formula !== undefined };
}

const targetOf = ({ planted_nodes, atlas_nodes }: Task): number =>
  Math.min(Number(planted_nodes), Number(atlas_nodes || Infinity));

const timesOf = (seconds: readonly number[]): string[] =>
  [mean(seconds), Math.max(0, ...seconds)].map((each) => `${each.toFixed(2)} s`);

function rowOf(name: string, outcomes: readonly Outcome[]): (string | number)[] {
  const solved = outcomes.filter(({ formula }) => formula);
  const small = solved.filter(({ task, nodes }) => nodes <= targetOf(task));
  const minimal = solved.filter(({ isMinimal }) => isMinimal);
  return [name, solved.length, ...timesOf(solved.map(({ seconds }) => seconds)), small.length, minimal.length];
}

export default function run(): void {
  const folder = referenceData("lassos");
  if (!folder) return;
  const listed = Papa.parse<Task>(readFileSync(join(folder, "atlas.csv"), "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const tasks = listed.data.filter(({ task }) => isWanted(task));
  const usual = tasks.map((task) => solve(folder, task, []));
  const sat = tasks.map((task) => solve(folder, task, ["--engine", "sat", "--timeout", `${SAT_SECONDS}`]));
  const atlas = tasks.flatMap(({ atlas_seconds }) => (atlas_seconds ? Number(atlas_seconds) : []));
  printTable(
    `${tasks.length} tasks on lassos; times are those of the separated ones`,
    ["learner", "separated", "mean", "worst", "no larger than planted and ATLAS", "proven minimal"],
    [
      rowOf("default engine", usual),
      rowOf(`--engine sat, ${SAT_SECONDS} s`, sat),
      ["ATLAS as recorded, 180 s", atlas.length, ...timesOf(atlas), "-", "-"],
    ],
  );
  printTable(
    "Where the default engine's formula is larger",
    ["task", "nodes", "planted or ATLAS", "formula"],
    usual.flatMap(({ task, nodes, formula = "none" }) =>
      nodes > targetOf(task) ? [[task.task, nodes, targetOf(task), formula]] : [],
    ),
  );
}
