// The exact search on the FTL paper's own tasks, in the paper's language.
import { KNOWN_OPTIMA, PAPER_ATOMS, PAPER_FLAGS } from "../known-optima.ts";
import { medianRun, printTable, type Run, referenceData, timeTracelaw } from "../measure.ts";

const SEARCHES = [
  { task: "childsnack_OST", size: 4 },
  { task: "spanner_SME", size: 6 },
  { task: "rover_BFWS", size: 4 },
];

export default function exact(): void {
  const demo = medianRun(5, () =>
    timeTracelaw("learn", "domains/childsnack", "--positive", "ngf", "--atoms", PAPER_ATOMS.join()),
  );
  printTable("The demo", ["s", "MB"], [[demo.seconds.toFixed(2), demo.peakMb.toFixed(0)]]);
  const folder = referenceData("lequen");
  if (!folder) return;
  const search = (task: string, size: number, quantifiers: number, ...more: string[]): Run =>
    timeTracelaw(
      "learn",
      `${folder}/${task}`,
      ...PAPER_FLAGS,
      "--max-ops",
      `${size}`,
      "--max-quantifiers",
      `${quantifiers}`,
      "--json",
      ...more,
    );
  printTable(
    "enumerate, q = 2 (median of 5)",
    ["task", "r", "2 threads, s", "MB", "1 thread, s"],
    SEARCHES.map(({ task, size }) => {
      const [two, one] = ["2", "1"].map((jobs) =>
        medianRun(5, () => search(task, size, 2, "--engine", "enumerate", "--jobs", jobs)),
      );
      return [task, size, two.seconds.toFixed(2), two.peakMb.toFixed(0), one.seconds.toFixed(2)];
    }),
  );
  printTable(
    "Known optima, by auto",
    ["task", "q", "r", "known cost", "found", "proven", "s"],
    KNOWN_OPTIMA.map(({ task, quantifiers, costs }) => {
      const run = search(task, costs.length - 1, quantifiers);
      const { front, optimal } = JSON.parse(run.stdout);
      return [
        task,
        quantifiers,
        costs.length - 1,
        costs[costs.length - 1],
        front.at(-1).train.cost,
        optimal,
        run.seconds.toFixed(2),
      ];
    }),
  );
}
