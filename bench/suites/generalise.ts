// How the default pick does on traces that it has not seen.
import { join } from "node:path";
import { generate, learn, loadData, withPositive } from "tracelaw";
import { mean } from "../../src/arithmetic.ts";
import { labelsOf } from "../../src/logic/scoring.ts";
import { seededRandom, shuffled } from "../../src/random.ts";
import type { Entry } from "../../src/result/result.ts";
import { lengthBaseline } from "../../src/select/length-baseline.ts";
import { CLASSIFIED_COLUMNS, classifiedCells, learnAndClassify } from "../classified.ts";
import { foldersIn, isWanted, printTable, referenceData, scratchFolder, timeTracelaw } from "../measure.ts";

/** These two wrote the same plans up to a renaming of objects, so no formula tells them apart. */
const TWINS = ["gripper lama-first", "gripper metric-ff"];

const tasksIn = (folder: string): string[] => foldersIn(folder).filter(isWanted);

function paperTasks(folder: string): void {
  const runs = tasksIn(folder).map((task) => {
    const classified = learnAndClassify(join(folder, task), { reading: ["--invalid-steps", "apply"] });
    const { formula, test, unseen = test } = classified.result.best as Entry;
    return { ...classified, task, formula, unseen: unseen?.accuracy ?? Number.NaN };
  });
  printTable(
    'The FTL paper\'s tasks. "unseen": the pick on test traces that repeat no training trace',
    ["task", ...CLASSIFIED_COLUMNS, "unseen", "pick"],
    [
      ...runs.map((run) => [run.task, ...classifiedCells(run), run.unseen.toFixed(3), `\`${run.formula}\``]),
      ["mean", ...classifiedCells(...runs), mean(runs.map(({ unseen }) => unseen)).toFixed(3), ""],
    ],
  );
}

async function planners(folder: string): Promise<void> {
  const rows: string[][] = [];
  const tellable: number[] = [];
  for (const task of tasksIn(folder)) {
    const dataset = await loadData(join(folder, task));
    for (const label of labelsOf(dataset.train)) {
      const run = timeTracelaw("learn", join(folder, task), "--positive", label, "--json");
      const { best } = JSON.parse(run.stdout);
      const { train, test } = withPositive(dataset, label);
      const figures = [best.test.balancedAccuracy, lengthBaseline(train, test).test?.balancedAccuracy];
      rows.push([
        `${task} ${label}`,
        ...figures.map((figure) => figure.toFixed(2)),
        `${best.operators}`,
        run.seconds.toFixed(1),
      ]);
      if (!TWINS.includes(`${task} ${label}`)) tellable.push(best.test.balancedAccuracy);
    }
  }
  rows.push(["mean without gripper's twins", mean(tellable).toFixed(2), "", "", ""]);
  printTable("Real planners: balanced test accuracy", ["planner", "pick", "length alone", "size", "s"], rows);
}

async function wrongLabels(): Promise<void> {
  const rows: string[][] = [];
  for (const domain of ["childsnack", "spanner", "rovers"].filter(isWanted)) {
    const { folder } = await generate(domain, { out: scratchFolder(), seed: 11, trainProblems: 67 });
    const dataset = await loadData(folder);
    const accuracies: string[] = [];
    for (const label of labelsOf(dataset.train)) {
      const flipped = new Set(shuffled(seededRandom(1), [...Array(200).keys()]).slice(0, 20));
      const train = dataset.train
        .slice(0, 200)
        .map((trace, i) => ({ ...trace, score: (trace.label === label) !== flipped.has(i) ? 1 : -1 }));
      const { best } = await learn({ ...withPositive(dataset, label), train });
      accuracies.push(`${label} ${best?.test?.accuracy.toFixed(2)}`);
    }
    rows.push([domain, accuracies.join(", ")]);
  }
  printTable("200 plans with 10% of their labels flipped", ["domain", "accuracy on clean test plans"], rows);
}

export default async function generalise(): Promise<void> {
  const [lequen, plans] = [referenceData("lequen"), referenceData("planners")];
  if (lequen) paperTasks(lequen);
  if (plans) await planners(plans);
  await wrongLabels();
}
