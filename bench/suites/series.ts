// Sets of the UCR and UEA time-series archives, with their given splits, beside published accuracies.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadData, type SignalTrace } from "../../src/data/index.ts";
import { type Classified, ESTIMATED_COLUMNS, estimatedCells, learnAndClassify, meanText } from "../classified.ts";
import { isWanted, printTable, referenceData, scratchFolder } from "../measure.ts";
import { writeSignals } from "../signal-sets.ts";

const PUBLISHED = ["1NN-DTW", "Catch22", "MiniROCKET", "HC2"];
/** HIVE-COTE 2's published accuracy on the sets that baselines.csv lacks. */
const UEA_HC2: Record<string, string> = { Epilepsy: "1.000", RacketSports: "0.908" };

async function classified(folder: string): Promise<Classified> {
  if (!process.env.RELEASED) return learnAndClassify(folder);
  const { train, test = [] } = await loadData(folder);
  const plain = (traces: typeof train): SignalTrace[] =>
    traces.map(({ label, signals = new Map() }) => ({ label, signals: Object.fromEntries(signals) }));
  return learnAndClassify(folder, { copy: writeSignals(scratchFolder(), { train: plain(train), test: plain(test) }) });
}

async function ucr(root: string): Promise<void> {
  const [header, ...lines] = readFileSync(join(root, "baselines.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const sets: { line: string[]; set: Classified }[] = [];
  for (const line of lines.filter(([name]) => isWanted(name)))
    sets.push({ line, set: await classified(join(root, line[0])) });
  const rowOf = (name: string, some: typeof sets): string[] => [
    name,
    ...estimatedCells(...some.map(({ set }) => set)),
    ...PUBLISHED.map((method) => meanText(some, ({ line }) => Number(line[header.indexOf(method)]))),
  ];
  printTable(
    "UCR sets, one signal: test accuracy",
    ["set", ...ESTIMATED_COLUMNS, ...PUBLISHED],
    [...sets.map((each) => rowOf(each.line[0], [each])), rowOf("mean", sets)],
  );
}

async function uea(root: string): Promise<void> {
  const rows: string[][] = [];
  for (const name of Object.keys(UEA_HC2).filter(isWanted))
    rows.push([name, ...estimatedCells(await classified(join(root, name))), UEA_HC2[name]]);
  const motions = isWanted("BasicMotions") && referenceData("signals", "basicmotions");
  if (motions) rows.push(["BasicMotions", ...estimatedCells(learnAndClassify(motions)), "-"]);
  printTable("UEA sets, several signals: test accuracy", ["set", ...ESTIMATED_COLUMNS, "HC2"], rows);
}

export default async function series(): Promise<void> {
  const root = referenceData("series");
  if (!root) return;
  await ucr(root);
  await uea(root);
}
