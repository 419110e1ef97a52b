import { KNOWN_OPTIMA, PAPER_ATOMS } from "../known-optima.ts";
import { printTable, referenceData, timeTracelaw } from "../measure.ts";

const SIZE = 3;

export default function maxsat(): void {
  const tasks = KNOWN_OPTIMA.filter(({ task }) => !task.startsWith("rover"));
  const timed = tasks.filter(({ task, quantifiers }) => task === "childsnack_OST" && quantifiers === 2);
  const runs = [...tasks.map((known) => ({ ...known, jobs: 2 })), ...timed.map((known) => ({ ...known, jobs: 1 }))];
  const root = referenceData("lequen");
  if (!root) return;
  const rows = runs.map(({ task, quantifiers, costs, jobs }) => {
    const { stdout, seconds, peakMb } = timeTracelaw(
      ...["learn", `${root}/${task}`, "--engine", "maxsat", "--invalid-steps", "apply", "--atoms", PAPER_ATOMS.join()],
      ...["--max-ops", `${SIZE}`, "--max-quantifiers", `${quantifiers}`, "--jobs", `${jobs}`, "--json"],
    );
    const { front, optimal }: { front: { operators: number; train: { cost: number } }[]; optimal: boolean } =
      JSON.parse(stdout);
    const known = costs.slice(0, SIZE + 1);
    const found = known.map((_, size) => front.findLast(({ operators }) => operators <= size)?.train.cost);
    const verdict = optimal && `${found}` === `${known}` ? "proven" : `WRONG, not ${known.join(" ")}`;
    return [task, quantifiers, jobs, found.join(" "), verdict, seconds.toFixed(2), Math.round(peakMb)];
  });
  printTable(
    `MaxSAT in the paper's language, up to ${SIZE} operators`,
    ["task", "quantifiers", "threads", "cost by size", "known optima", "seconds", "peak MB"],
    rows,
  );
}
