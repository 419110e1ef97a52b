// Start-up, and separators for the LTLf benchmark tasks beside Bolt. BOLT names its binary; without it, recorded figures stand in.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { median } from "../../src/arithmetic.ts";
import {
  isWanted,
  ofReleased,
  printTable,
  referenceData,
  scratchFolder,
  type Timer,
  timeProcess,
  timeSuccess,
} from "../measure.ts";

interface Figures {
  readonly seconds: number;
  readonly peakMb: number;
  /** Atoms and operators; undefined if no separator was found. */
  readonly nodes?: number;
}

const BOLT_SECONDS = "20";
const SLOW_SECONDS = 0.5;
const USUAL_OPERATORS = "!,&,|,X,F,G,U";
const MORE_OPERATORS = `${USUAL_OPERATORS},WX,R,->,<->`;
const START_UP_RUNS = 41;

const nodesIn = (formula: string): number => formula.match(/\w+|!|&+|\|+|<?->/g)?.length ?? 0;

function runTracelaw(time: Timer, file: string, jobs: number, operators = USUAL_OPERATORS): Figures {
  const run = time("learn", file, "--select", "score", "--operators", operators, "--jobs", `${jobs}`, "--json");
  const { best } = JSON.parse(run.stdout);
  return { ...run, nodes: best.train.cost === 0 ? nodesIn(best.formula) : undefined };
}

function runBolt(binary: string, file: string, folder: string): Figures {
  const task = JSON.parse(readFileSync(file, "utf8"));
  const names: string[] = task.atomic_propositions;
  const line = (trace: Record<string, number[]>): string =>
    trace[names[0]].map((_, i) => names.map((name) => trace[name][i])).join(";");
  const sections = [
    task.positive_traces.map(line).join("\n"),
    task.negative_traces.map(line).join("\n"),
    "F,G,X,!,&,|,U",
    names,
  ];
  const path = join(folder, "task.trace");
  writeFileSync(path, `${sections.join("\n---\n")}\n`);
  const limited = `ulimit -v 8388608; exec timeout ${BOLT_SECONDS} "$0" "$1" 8 10 beam-search 100 70`;
  const run = timeProcess("sh", ["-c", limited, binary, path]);
  return { ...run, nodes: nodesIn(run.stdout) || undefined };
}

function recordedBolt(folder: string): Map<string, Figures> {
  const rows = readFileSync(join(folder, "bolt.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  return new Map(
    rows.map(([task, , seconds, peakMb, nodes]) => [
      task,
      { seconds: +seconds, peakMb: +peakMb, nodes: +nodes || undefined },
    ]),
  );
}

const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The runs take turns, so that a change in the machine's load meets all alike. */
function startUp(): void {
  const file = join(scratchFolder(), "trivial.trace");
  writeFileSync(file, "1,0;0,1;0,0\n0,0;1,1;0,1\n0,1;0,0\n---\n1,0;0,0;1,0\n0,0;0,0\n");
  const args = ["learn", file, "--select", "score"];
  const programs: [string, () => Figures][] = [
    ["node -e 0", () => timeProcess(process.execPath, ["-e", "0"])],
    ["tracelaw", () => timeSuccess(...args)],
    ...ofReleased<[string, () => Figures]>((time) => [["released", () => time(...args)]]),
  ];
  const rounds = Array.from({ length: START_UP_RUNS }, () => programs.map(([, run]) => run().seconds));
  const seconds = programs.map((_, i) => median(rounds.map((round) => round[i])));
  printTable(
    `A trivial .trace task, median of ${START_UP_RUNS} (target: 1.4x)`,
    ["", "s", "times Node's own start"],
    programs.map(([name], i) => [name, seconds[i].toFixed(3), `${(seconds[i] / seconds[0]).toFixed(2)}x`]),
  );
}

type Side = "bolt" | "two" | "one" | "more" | "released";
type Measured = Record<Side, Figures> & { readonly task: string };

const isSlow = ({ bolt }: Measured): boolean => bolt.seconds >= SLOW_SECONDS;

function speed(tasks: readonly Measured[], side: Side, against: Side): string {
  return `${geometricMean(tasks.map((task) => task[against].seconds / task[side].seconds)).toFixed(2)}x`;
}

function printSummary(tasks: readonly Measured[]): void {
  const solved = tasks.filter(({ bolt }) => bolt.nodes);
  const [slow, quick] = [solved.filter(isSlow), solved.filter((task) => !isSlow(task))];
  const totalNodes = (side: Side): number => solved.reduce((sum, task) => sum + (task[side].nodes ?? Number.NaN), 0);
  const sides: [Side, string][] = [
    ["two", "tracelaw, 2 threads"],
    ["one", "tracelaw, 1 thread"],
    ["more", "with WX, R, -> and <-> too"],
    ...ofReleased<[Side, string]>(() => [["released", "released, 2 threads"]]),
    ["bolt", "Bolt"],
  ];
  printTable(
    "Summary",
    [
      "",
      `separated of ${tasks.length}`,
      `speed on Bolt's ${slow.length} slow tasks`,
      `on its ${quick.length} quick ones`,
      "median MB, slow tasks",
      "nodes on those Bolt solves",
    ],
    sides.map(([side, name]) => [
      name,
      tasks.filter((task) => task[side].nodes).length,
      speed(slow, side, "bolt"),
      speed(quick, side, "bolt"),
      median(slow.map((task) => task[side].peakMb))?.toFixed(0),
      `${totalNodes(side)} (${(totalNodes(side) / totalNodes("bolt")).toFixed(2)})`,
    ]),
  );
  const larger = (side: Side, other: Side): number =>
    tasks.filter((task) => (task[side].nodes ?? Infinity) > (task[other].nodes ?? Infinity)).length;
  printTable(
    "Targets",
    ["", "measured", "target"],
    [
      ...ofReleased(() => [
        ["speed against the released build, slow tasks", speed(slow, "two", "released"), "1.5x"],
        ["formulas larger than the released build's", larger("two", "released"), 0],
      ]),
      ["formulas that more operators make larger", larger("more", "two"), 0],
    ],
  );
}

export default function ltlf(): void {
  startUp();
  const folder = referenceData("ltlf");
  if (!folder) return;
  const binary = process.env.BOLT;
  console.log(
    binary
      ? "\nBolt is timed in this run."
      : "\nBOLT is not set: Bolt's figures are from bolt.csv, another run of its commit b11dc3c.",
  );
  const scratch = scratchFolder();
  const recorded = binary ? undefined : recordedBolt(folder);
  const tasks = readdirSync(folder)
    .filter((name) => name.endsWith(".json") && isWanted(name))
    .map((name): Measured => {
      const [task, file] = [basename(name, ".json"), join(folder, name)];
      return {
        task,
        bolt: binary ? runBolt(binary, file, scratch) : (recorded?.get(task) as Figures),
        one: runTracelaw(timeSuccess, file, 1),
        two: runTracelaw(timeSuccess, file, 2),
        released: ofReleased((time) => [runTracelaw(time, file, 2)])[0],
        more: runTracelaw(timeSuccess, file, 2, MORE_OPERATORS),
      };
    });
  const cells = ({ seconds, peakMb, nodes }: Figures): string[] => [
    seconds.toFixed(2),
    peakMb.toFixed(0),
    `${nodes ?? "none"}`,
  ];
  const columns = (name: string): string[] => ["s", "MB", "nodes"].map((column) => `${name}${column}`);
  printTable(
    "Each task",
    ["task", ...columns(""), ...columns("Bolt "), ...ofReleased(() => columns("released "))],
    tasks.map(({ task, two, bolt, released }) => [
      task,
      ...cells(two),
      ...cells(bolt),
      ...ofReleased(() => cells(released)),
    ]),
  );
  printSummary(tasks);
}
