// The experiments of the FTL slides, on this project's own domains.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PAPER_ATOMS } from "../known-optima.ts";
import { printTable, scratchFolder, timeTracelaw } from "../measure.ts";

const PROBLEM_COUNTS = [1, 2, 3];
const DOMAINS = ["childsnack", "spanner", "rovers"];
const MAXSAT_SECONDS = "60";

/** The slides' total times for agent GS, by number of problems, quantifiers and operators (2 to 4). */
const SLIDES = [
  [
    ["0:00:08", "0:00:35", "-"],
    ["0:05:03", "0:19:53", "0:25:27"],
  ],
  [
    ["0:00:08", "0:00:35", "-"],
    ["0:16:43", "1:07:27", "1:32:07"],
  ],
  [
    ["0:01:14", "0:06:46", "-"],
    ["0:44:48", "3:35:18", "-"],
  ],
];

/** A copy of a domain with only its first training problems. */
function firstProblems(domain: string, count: number): string {
  const [source, copy] = [join("domains", domain), scratchFolder()];
  const kept = readdirSync(join(source, "train"))
    .sort()
    .slice(0, 2 * count);
  for (const entry of ["domain.pddl", "test", ...kept.map((name) => join("train", name))])
    cpSync(join(source, entry), join(copy, entry), { recursive: true });
  return copy;
}

function timingRow(task: string, problems: number, quantifiers: number, size: number): (string | number)[] {
  const bounds = ["--max-ops", `${size}`, "--max-quantifiers", `${quantifiers}`, "--timeout", MAXSAT_SECONDS];
  const cells = ["maxsat", "enumerate"].map((engine) => {
    const run = timeTracelaw(
      "learn",
      task,
      "--positive",
      "gs",
      "--atoms",
      PAPER_ATOMS.join(),
      "--select",
      "score",
      "--engine",
      engine,
      ...bounds,
      "--json",
    );
    const { stop, best } = JSON.parse(run.stdout);
    return `${run.seconds.toFixed(2)} (${stop} at size ${best.operators})`;
  });
  return [problems, quantifiers, size, ...cells, SLIDES[problems - 1][quantifiers - 1][size - 2]];
}

export default function paper(): void {
  console.log(
    "\nThe slides' times are from another machine and other files, of a run that kept a formula for each chain.",
  );
  printTable(
    "Childsnack, agent gs, the paper's language",
    ["problems", "q", "r", "maxsat, s", "enumerate, s", "slides, h:mm:ss"],
    PROBLEM_COUNTS.flatMap((problems) => {
      const task = firstProblems("childsnack", problems);
      return [1, 2].flatMap((quantifiers) => [2, 3, 4].map((size) => timingRow(task, problems, quantifiers, size)));
    }),
  );
  printTable(
    "Test accuracy from few problems, default options",
    ["domain", "agent", "1 problem", "2", "3", "formula from 3"],
    DOMAINS.flatMap((domain) => {
      const runs = PROBLEM_COUNTS.map(
        (count) => JSON.parse(timeTracelaw("learn", firstProblems(domain, count), "--json").stdout).classes,
      );
      return Object.keys(runs[0]).map((agent) => [
        domain,
        agent,
        ...runs.map((classes) => classes[agent].best.test.accuracy.toFixed(2)),
        `\`${runs[2][agent].best.formula}\``,
      ]);
    }),
  );
}
