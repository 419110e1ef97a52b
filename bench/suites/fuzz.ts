// Damaged inputs for every parser, and inputs just past each stated limit.
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { fuzz } from "../../test/fuzz/fuzz.ts";
import { TARGETS } from "../../test/fuzz/targets.ts";
import { repeated, roadTrip, writeFiles } from "../large-inputs.ts";
import { printTable, type Run, scratchFolder, timeProcess } from "../measure.ts";

const INPUTS = 100_000;
const SEED = 7;
const SMALL = roadTrip(300, 3);
const TRACES = "1,0\n---\n0,1\n";

/** The command's arguments, for files that it writes to the folder. */
type Case = (folder: string) => string[];

function validating(files: () => Record<string, string>): Case {
  return (folder) => ["validate", ...writeFiles(folder, { ...SMALL, ...files() })];
}

function withGoal(goal: () => string): Case {
  return validating(() => ({ "problem.pddl": SMALL["problem.pddl"].replace("(:goal (and", `(:goal (and ${goal()}`) }));
}

function withSection(section: () => string): Case {
  return validating(() => ({ "domain.pddl": SMALL["domain.pddl"].replace("(:action", `${section()} (:action`) }));
}

function checking(name: string, content: () => string | Uint8Array, formula = "true"): Case {
  return (folder) => ["check", ...writeFiles(folder, { [name]: content() }), "--formula", formula];
}

function oversized(write: Case, argument: number): Case {
  return (folder) => {
    const args = write(folder);
    truncateSync(args[argument], 3000 * 2 ** 20);
    return args;
  };
}

const CASES: Record<string, Case> = {
  "size of a PDDL file": oversized(
    validating(() => ({})),
    2,
  ),
  "size of a .trace file": oversized(
    checking("a.trace", () => TRACES),
    1,
  ),
  "size of a CSV file": oversized(
    checking("a.csv", () => "trace,x\n"),
    1,
  ),
  "unpacked size of an npz": checking("a.npz", () =>
    zipSync({ "obs.npy": new Uint8Array(801 * 2 ** 20) }, { level: 1 }),
  ),
  "words in a PDDL file": withGoal(() => "(at town-0)".repeat(4_100_000)),
  "words in a condition": withGoal(() => `(or ${"(at town-0)".repeat(30_000)})`),
  "nesting of PDDL": withGoal(() => "(not ".repeat(1_000_000)),
  types: withSection(() => `(:types ${repeated(100_000, (i) => `t${i} - t${i + 1}`)})`),
  variables: withGoal(() => `(exists (${repeated(10_000, (i) => `?v${i}`)}) (and))`),
  "assignments in a goal": withGoal(
    () => "(exists (?a ?b ?c ?d) (and (not (road ?a ?d)) (not (= ?c ?c)) (not (road ?b ?c))))",
  ),
  "derived facts": withSection(() => "(:derived (any ?a ?b ?c ?d) (and))"),
  "steps of a plan": validating(() => ({ plan: "(drive town-0 town-1)\n".repeat(1_000_001) })),
  "line of a plan": validating(() => ({ plan: "(a)".repeat(20_000_000) })),
  "traces in a .trace file": checking("a.trace", () => "1\n".repeat(1_000_001)),
  "traces in LTLf JSON": checking("a.json", () => `{"positive_traces": [${"{},".repeat(50_000_000)}{}]}`),
  propositions: checking("a.trace", () => "1,".repeat(50_000_000)),
  "nesting of a formula": checking("a.trace", () => TRACES, `${"X ".repeat(40_000)}x0`),
  "assignments in a formula": () => {
    const formula = `${repeated(12, (i) => `forall v${i}:object.`, " ")} ${repeated(11, (i) => `v${i} = v${i + 1}`, " | ")} | true`;
    return ["check", "domains/childsnack", "--formula", formula];
  },
};

/** The message goes to standard output here, so that the table can show that a limit caused the refusal. */
function timeWithMessage(args: readonly string[]): Run {
  return timeProcess("sh", [
    "-c",
    'ulimit -d 1048576; exec "$@" 2>&1',
    "sh",
    process.execPath,
    "dist/cli.cjs",
    ...args,
  ]);
}

export default async function fuzzing(): Promise<void> {
  const folder = scratchFolder();
  const share = Math.ceil(INPUTS / Object.keys(TARGETS).length);
  const outcomes: (string | number)[][] = [];
  for (const [name, target] of Object.entries(TARGETS)) {
    const { accepted, refused, crashes, slowestSeconds } = await fuzz(target, share, SEED, folder);
    if (crashes.length > 0) console.error(name, crashes[0]);
    outcomes.push([name, share, accepted, refused, crashes.length, slowestSeconds.toFixed(2)]);
  }
  printTable("Damaged inputs", ["parser", "inputs", "read", "refused", "crashes", "slowest (s)"], outcomes);

  const refusals = Object.entries(CASES).map(([name, write], i) => {
    const { status, seconds, peakMb, stdout } = timeWithMessage(write(join(folder, String(i))));
    const message = stdout.replaceAll(join(folder, `${i}/`), "").split("\n")[0];
    return [name, String(status), seconds.toFixed(2), peakMb.toFixed(0), message.slice(0, 130)];
  });
  printTable(
    "Past each limit, whole process, under a 1 GB cap on data",
    ["limit", "exit status", "s", "MB", "message"],
    refusals,
  );
}
