// Whether rules mined from good plans make an unchanged planner faster on larger problems.
// TRACELAW_DOWNWARD names fast-downward.py. LIMIT is the CPU seconds of one search, and PART the problems to solve.
// BASELINES names a folder that keeps the runs without rules, for a later run on the same machine. DETAIL lists every run.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { validateTexts } from "../../src/pddl/validate.ts";
import { cpuRun, DOWNWARD, SEARCHES, type Search, search, translate } from "../downward.ts";
import { foldersIn, isWanted, printTable, referenceData, scratchFolder } from "../measure.ts";

const { LIMIT = "2", PART = "test", BASELINES, DETAIL } = process.env;
const TRACELAW = [process.execPath, resolve("dist/cli.cjs")];
/** A problem is hard if the planner needs this many CPU seconds without the rules. */
const HARD = 1;

/** Its seconds include compiling and translating. */
type Attempt = Search & { readonly steps?: number };

interface Pair {
  readonly problem: string;
  readonly plain: Attempt;
  readonly guided: Attempt;
}

/** One attempt with each search. Every plan is validated against the original task. */
async function solve(domain: string, problem: string, model?: string): Promise<Attempt[]> {
  const folder = scratchFolder();
  const options = ["--to", "pddl", "--domain", domain, "--problem", problem, "--out", folder];
  const setUp = model
    ? (await cpuRun(folder, [...TRACELAW, "export", model, ...options])).seconds +
      (await translate(folder, "domain.pddl", "problem.pddl"))
    : await translate(folder, domain, problem);
  const texts = { domain: readFileSync(domain, "utf8"), problem: readFileSync(problem, "utf8") };
  const attempts: Attempt[] = [];
  for (const configuration of Object.values(SEARCHES)) {
    const found = await search(folder, configuration, Number(LIMIT));
    const validation = found.plan === undefined ? undefined : validateTexts({ ...texts, plan: found.plan });
    if (validation && !validation.valid) throw new Error(`${problem}: ${validation.reason}`);
    attempts.push({ ...found, seconds: setUp + found.seconds, steps: validation?.steps });
  }
  return attempts;
}

async function baselineOf(name: string, domain: string, problem: string): Promise<Attempt[]> {
  const file = BASELINES && join(BASELINES, `${name}-${PART}-${basename(problem)}-${LIMIT}.json`);
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const attempts = await solve(domain, problem);
  if (file) writeFileSync(file, JSON.stringify(attempts));
  return attempts;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => Number(a > b) - Number(a < b));
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

const isSolved = ({ outcome }: Attempt): boolean => outcome === "solved";

/** The ratio of the states that A* expands below the highest cost that both searches reached. It needs no plan. */
function ratioAtEqualDepth({ plain, guided }: Pair): number {
  const depth = Math.min(...[plain, guided].map(({ layers }) => layers.at(-1)?.[0] ?? Number.NaN));
  const statesOf = ({ layers }: Attempt): number => layers.find(([cost]) => cost >= depth)?.[1] ?? Number.NaN;
  return guided.outcome === "unsolvable" ? Infinity : statesOf(guided) / statesOf(plain);
}

const ratioText = (ratio: number, sign = ""): string => (Number.isFinite(ratio) ? sign + ratio.toPrecision(2) : "-");

/**
 * Where only the guided search ends, the ratio of states is an upper bound. A guided search without a plan counts as
 * endless, and is left out only if both ran out of time.
 */
function summaryOf(pairs: readonly Pair[]): (string | number)[] {
  const known = pairs.filter(({ plain, guided }) => isSolved(plain) || guided.outcome !== "out of time");
  const ratio = median(
    known.map(({ plain, guided }) => (isSolved(guided) ? guided.expanded / plain.expanded : Infinity)),
  );
  const hard = known.filter(({ plain }) => plain.seconds >= HARD);
  const faster = hard.filter(({ plain, guided }) => isSolved(guided) && guided.seconds < plain.seconds);
  const both = pairs.filter(({ plain, guided }) => isSolved(plain) && isSolved(guided));
  const sides = (of: (side: "plain" | "guided") => number | string): string => `${of("plain")} → ${of("guided")}`;
  const bound = known.some(({ plain, guided }) => !isSolved(plain) && isSolved(guided)) ? "≤ " : "";
  return [
    `${sides((side) => pairs.filter((each) => isSolved(each[side])).length)} of ${pairs.length}`,
    ratioText(ratio, bound),
    ratioText(median(pairs.map(ratioAtEqualDepth))),
    `${faster.length} of ${hard.length}`,
    hard.length > 0 ? sides((side) => median(hard.map((each) => each[side].seconds)).toFixed(1)) : "-",
    both.length > 0 ? sides((side) => both.reduce((sum, each) => sum + (each[side].steps ?? 0), 0)) : "-",
    pairs.flatMap(({ problem, guided }) => (guided.outcome === "unsolvable" ? problem : [])).join(" ") || "none",
  ];
}

function detailOf({ problem, plain, guided }: Pair): string[] {
  const text = ({ outcome, expanded, seconds, steps }: Attempt): string =>
    `${steps === undefined ? outcome : `${steps} steps`}, ${expanded} states, ${seconds.toFixed(2)} s`;
  return [problem, text(plain), text(guided)];
}

export default async function guide(): Promise<void> {
  const root = referenceData("agents", "few");
  if (!DOWNWARD) console.log("\nskipped: TRACELAW_DOWNWARD does not name fast-downward.py");
  if (!root || !DOWNWARD) return;
  const rows: (string | number)[][] = [];
  for (const name of foldersIn(root).filter(isWanted)) {
    const [domain, model] = [join(root, name, "domain.pddl"), join(scratchFolder(), "rules.json")];
    const mining = await cpuRun(".", [
      ...TRACELAW,
      "mine",
      join(root, name, "train"),
      "--positive",
      "best",
      "--out",
      model,
    ]);
    const waiting = readdirSync(join(root, name, PART)).filter((file) => file.endsWith(".pddl"));
    const runs: { problem: string; plain: Attempt[]; guided: Attempt[] }[] = [];
    const work = async (): Promise<void> => {
      for (let file = waiting.shift(); file; file = waiting.shift()) {
        const path = join(root, name, PART, file);
        const [plain, guided] = [await baselineOf(name, domain, path), await solve(domain, path, model)];
        runs.push({ problem: basename(file, ".pddl"), plain, guided });
      }
    };
    await Promise.all(Array.from({ length: availableParallelism() }, work));
    runs.sort((a, b) => a.problem.localeCompare(b.problem));
    for (const [i, searchName] of Object.keys(SEARCHES).entries()) {
      const pairs = runs.map(({ problem, plain, guided }) => ({ problem, plain: plain[i], guided: guided[i] }));
      rows.push([name, mining.seconds.toFixed(1), searchName, ...summaryOf(pairs)]);
      if (DETAIL) printTable(`${name}, ${searchName}`, ["problem", "without rules", "with rules"], pairs.map(detailOf));
    }
  }
  printTable(
    `Fast Downward without → with mined rules, ${PART} problems, ${LIMIT} CPU seconds a search`,
    [
      "domain",
      "mining, s",
      "search",
      "solved",
      "states, median ratio",
      "the same to equal depth",
      "hard problems solved faster",
      "their median s",
      "steps where both solve",
      "became unsolvable",
    ],
    rows,
  );
}
