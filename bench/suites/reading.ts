// How the time to read each format grows with its size.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { randomBelow, seededRandom } from "../../src/random.ts";
import { generate } from "../../src/worlds/generate.ts";
import { npy } from "../../test/fuzz/npy.ts";
import { groundedTask, repeated, roadTrip, timeLoading, writeFiles } from "../large-inputs.ts";
import { costText, printTable, type Run, scratchFolder, timeTracelaw } from "../measure.ts";

const SCALES = [1, 10, 100];
const STEPS = 100;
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
const measurement = (): number => randomBelow(random, 100_000) / 1000;
const series = (draw: () => number): object =>
  Object.fromEntries(COLUMNS.map((name) => [name, Array.from({ length: STEPS }, draw)]));
const words = (count: number): string => repeated(count, () => repeated(STEPS, () => COLUMNS.map(bit).join(), ";"));

const CASES: Record<string, Case> = {
  "validate: problem of 6,000 objects": validating((scale) => roadTrip(6000 * scale, 10)),
  "validate: plan of 1,000 steps": validating((scale) => roadTrip(1000, 1000 * scale)),
  "validate: 100 steps, recursive rule on 100 objects": validating((scale) => roadTrip(100, 100 * scale, true)),
  "validate: grounded domain of 200 actions": validating((scale) => groundedTask(200 * scale)),
  "task folder: 10 plans of about 200 steps": async (folder, scale) => {
    await generate("rovers", { out: folder, trainProblems: Math.round((10 * scale) / 3), testProblems: 0, size: 40 });
    return timeLoading(folder);
  },
  ".trace: 100 traces of 100 steps": loading("a.trace", (count) => `${words(count / 2)}\n---\n${words(count / 2)}`),
  "LTLf JSON: the same": loading("a.json", (count) => {
    const side = (): object[] => Array.from({ length: count / 2 }, () => series(bit));
    return JSON.stringify({ positive_traces: side(), negative_traces: side() });
  }),
  "CSV: 100 traces of 100 steps": loading("a.csv", (count) => {
    const row = (trace: number, t: number): string => [trace, trace % 2, t, ...COLUMNS.map(measurement)].join();
    return `trace,label,t,${COLUMNS}\n${repeated(count, (trace) => repeated(STEPS, (t) => row(trace, t)))}`;
  }),
  "JSON Lines: the same": loading("a.jsonl", (count) =>
    repeated(count, (trace) => JSON.stringify({ trace, label: trace % 2, ...series(measurement) })),
  ),
  "npz: the same": loading("a.npz", (count) =>
    zipSync({
      "obs.npy": npy([count, STEPS, COLUMNS.length], measurement),
      "label.npy": npy([count], (i) => i % 2),
    }),
  ),
};

function megabytesIn(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)));
  return stats.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0) / 1e6;
}

export default async function reading(): Promise<void> {
  const root = scratchFolder();
  const rows: string[][] = [];
  for (const [name, run] of Object.entries(CASES)) {
    const row = [name];
    for (const scale of SCALES) {
      const folder = join(root, `${rows.length}-${scale}`);
      const timed = await run(folder, scale);
      const cost = timed.status === 0 ? costText(timed) : `failed with status ${timed.status}`;
      row.push(`${megabytesIn(folder).toFixed(1)} MB file: ${cost}`);
    }
    rows.push(row);
  }
  printTable("Reading, whole process", ["input at 1x", ...SCALES.map((scale) => `${scale}x`)], rows);
}
