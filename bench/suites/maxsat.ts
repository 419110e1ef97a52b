import { spawnSync } from "node:child_process";
import { KNOWN_OPTIMA, PAPER_FLAGS } from "../known-optima.ts";
import { isWanted, ofReleased, printTable, referenceData, type Timer, timeTracelaw } from "../measure.ts";

const CAP_SECONDS = { builtIn: 40, outside: 12 };
const OUTSIDE_SOLVERS = ["clasp --opt-strategy=usc,oll,disjoint,stratify", "z3 -model"];

interface Case {
  readonly data: string;
  readonly operators: number;
  readonly quantifiers: number;
  readonly options: readonly string[];
  /** The lowest cost by size, if it is known. */
  readonly known?: readonly number[];
}

interface Answer {
  readonly seconds: number;
  readonly peakMb: number;
  /** Absent if the search did not finish. */
  readonly costs?: string;
}

function paperCase(task: string, operators: number, quantifiers: number): Case {
  const known = KNOWN_OPTIMA.find((each) => each.task === task && each.quantifiers === quantifiers)?.costs;
  return {
    data: `lequen/${task}`,
    operators,
    quantifiers,
    options: PAPER_FLAGS,
    known: known?.slice(0, operators + 1),
  };
}

function plansCase(task: string, operators: number, quantifiers: number): Case {
  return { data: `agents/${task}`, operators, quantifiers, options: ["--positive", "lama"] };
}

const nameOf = ({ data, operators, quantifiers }: Case): string => `${data}, r = ${operators}, q = ${quantifiers}`;

function solve(time: Timer, root: string, each: Case, cap: number, ...more: string[]): Answer {
  const { data, operators, quantifiers, options } = each;
  const { stdout, seconds, peakMb } = time(
    ...["learn", `${root}/${data}`, "--engine", "maxsat", ...options, ...more, "--timeout", `${cap}`, "--json"],
    ...["--max-ops", `${operators}`, "--max-quantifiers", `${quantifiers}`],
  );
  const { front, optimal }: { front: { operators: number; train: { cost: number } }[]; optimal: boolean } =
    JSON.parse(stdout);
  const costAt = (size: number): number | undefined => front.findLast((entry) => entry.operators <= size)?.train.cost;
  const costs = Array.from({ length: operators + 1 }, (_, size) => costAt(size)).join(" ");
  return { seconds, peakMb, costs: optimal ? costs : undefined };
}

function secondsText({ seconds, costs }: Answer, expected: string | undefined): string {
  if (costs === undefined) return `unfinished at ${seconds.toFixed(0)}`;
  return expected === undefined || costs === expected ? seconds.toFixed(2) : `WRONG: ${costs}`;
}

function ratioText(slower: Answer, faster: Answer): string {
  if (faster.costs === undefined) return "";
  return `${slower.costs === undefined ? "over " : ""}${(slower.seconds / faster.seconds).toFixed(1)}x`;
}

function builtIn(root: string, cases: readonly Case[]): void {
  const rows = cases.map((each) => {
    const run = (time: Timer, jobs: number): Answer =>
      solve(time, root, each, CAP_SECONDS.builtIn, "--jobs", `${jobs}`);
    const [two, one] = [run(timeTracelaw, 2), run(timeTracelaw, 1)];
    const expected = each.known?.join(" ") ?? two.costs;
    return [
      ...[nameOf(each), two.costs ?? "", secondsText(two, expected), Math.round(two.peakMb)],
      ...[secondsText(one, expected), ratioText(one, two)],
      ...ofReleased((_, time) => {
        const released = run(time, 2);
        return [secondsText(released, expected), ratioText(released, two)];
      }),
    ];
  });
  const header = ["task", "cost by size", "seconds", "peak MB", "on one thread", "gain from two"];
  printTable("MaxSAT on two threads", [...header, ...ofReleased(() => ["released s", "gain"])], rows);
}

function besideOutside(root: string, cases: readonly Case[]): void {
  const programs = OUTSIDE_SOLVERS.map((command) => command.split(" ")[0]);
  const installed = programs.map((program) => !spawnSync(program, ["--version"]).error);
  const rows = cases.map((each) => {
    const run = (...more: string[]): Answer =>
      solve(timeTracelaw, root, each, CAP_SECONDS.outside, "--jobs", "2", ...more);
    const own = run();
    const expected = each.known?.join(" ") ?? own.costs;
    const others = OUTSIDE_SOLVERS.map((command, i) =>
      installed[i] ? secondsText(run("--solver", command), expected) : "not installed",
    );
    return [nameOf(each), secondsText(own, expected), ...others];
  });
  printTable("Seconds by solver, on two threads", ["task", "built in", ...programs], rows);
}

export default function maxsat(): void {
  const root = referenceData();
  if (!root) return;
  const wanted = (...cases: Case[]): Case[] => cases.filter((each) => isWanted(nameOf(each)));
  builtIn(
    root,
    wanted(
      paperCase("rover_BFWS", 4, 2),
      paperCase("childsnack_OST", 3, 2),
      paperCase("childsnack_NML", 3, 2),
      paperCase("spanner_SME", 4, 2),
      paperCase("spanner_ALL", 4, 1),
      plansCase("few/ferry", 1, 2),
      plansCase("few/blocksworld", 2, 1),
    ),
  );
  besideOutside(
    root,
    wanted(
      paperCase("rover_BFWS", 2, 2),
      paperCase("childsnack_OST", 2, 2),
      paperCase("spanner_SME", 3, 1),
      plansCase("few/ferry", 1, 1),
    ),
  );
}
