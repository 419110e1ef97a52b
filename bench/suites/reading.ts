// How the time to read each format grows with its size.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { randomBelow, seededRandom } from "../../src/random.ts";
import { groundedTask, longPlans, repeated, roadTrip, timeLoading, writeFiles } from "../large-inputs.ts";
import { LAYOUTS, type Layout } from "../large-recordings.ts";
import { costText, isWanted, printTable, type Run, scratchFolder, timeTracelaw } from "../measure.ts";

const SCALES = [1, 10, 100];
const STEPS = 100;
const TRACES = 10_000;
const COLUMNS = ["a", "b", "c", "d"];
const random = seededRandom(1);

type Case = (folder: string, scale: number) => Run | Promise<Run>;

function validating(files: (scale: number) => Record<string, string>): Case {
  return (folder, scale) => timeTracelaw("validate", ...writeFiles(folder, files(scale)));
}

function loading(name: string, content: (traces: number) => string | Uint8Array): Case {
  return (folder, scale) => timeLoading(writeFiles(folder, { [name]: content(100 * scale) })[0]);
}

const bit = (): number => randomBelow(random, 2);
const series = (draw: () => number): object =>
  Object.fromEntries(COLUMNS.map((name) => [name, Array.from({ length: STEPS }, draw)]));
const words = (count: number): string => repeated(count, () => repeated(STEPS, () => COLUMNS.map(bit).join(), ";"));

const CASES: Record<string, Case> = {
  "validate: problem of 6,000 objects": validating((scale) => roadTrip(6000 * scale, 10)),
  "validate: plan of 1,000 steps": validating((scale) => roadTrip(1000, 1000 * scale)),
  "validate: 100 steps, recursive rule on 100 objects": validating((scale) => roadTrip(100, 100 * scale, true)),
  "validate: grounded domain of 200 actions": validating((scale) => groundedTask(200 * scale)),
  "task folder: 10 plans of about 200 steps": async (folder, scale) => timeLoading(await longPlans(folder, scale)),
  ".trace: 100 traces of 100 steps": loading("a.trace", (count) => `${words(count / 2)}\n---\n${words(count / 2)}`),
  "LTLf JSON: the same": loading("a.json", (count) => {
    const side = (): object[] => Array.from({ length: count / 2 }, () => series(bit));
    return JSON.stringify({ positive_traces: side(), negative_traces: side() });
  }),
};

function megabytesIn(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)));
  return stats.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0) / 1e6;
}

async function measure(title: string, cases: Record<string, Case>, scales: readonly number[]): Promise<void> {
  const root = scratchFolder();
  const rows: string[][] = [];
  for (const [name, run] of Object.entries(cases).filter(([each]) => isWanted(each))) {
    const row = [name];
    for (const scale of scales) {
      const folder = join(root, `${rows.length}-${scale}`);
      const timed = await run(folder, scale);
      const cost = timed.status === 0 ? costText(timed) : `failed with status ${timed.status}`;
      row.push(`${megabytesIn(folder).toFixed(1)} MB file: ${cost}`);
      rmSync(folder, { recursive: true });
    }
    rows.push(row);
  }
  printTable(title, ["input at 1x", ...scales.map((scale) => `${scale}x`)], rows);
}

const recording =
  ({ write, options }: Layout): Case =>
  (folder, scale) =>
    timeLoading(write(folder, scale * TRACES), options);

export default async function reading(): Promise<void> {
  await measure("Reading, whole process", CASES, SCALES);
  const recordings = Object.entries(LAYOUTS).map(([name, layout]) => [name, recording(layout)]);
  // Writing ten million rows in each format takes minutes.
  await measure(
    "Reading a million rows, whole process",
    Object.fromEntries(recordings),
    process.env.LARGE ? [1, 10] : [1],
  );
}
