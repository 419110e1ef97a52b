// TLNet: the paper's three tables, the naval data, the training step, and how the time grows with the data.

import { join } from "node:path";
import { longPlans, writeFiles } from "../large-inputs.ts";
import { printTable, type Run, referenceData, scratchFolder, timeTracelaw } from "../measure.ts";
import { csvChunks, plantedTraces } from "../signal-sets.ts";
import { ablationTable, baselineTables } from "../tlnet/scenarios.ts";
import { stepTiming } from "../tlnet/step.ts";

const RUN_HEADER = ["seconds", "MB", "test accuracy", "atoms", "formula"];

const learnWithTlnet = (...args: string[]): Run => timeTracelaw("learn", ...args, "--engine", "tlnet", "--json");

function cellsOf({ seconds, peakMb, stdout }: Run): string[] {
  const { test, atoms, formula } = JSON.parse(stdout).best;
  return [seconds.toFixed(2), peakMb.toFixed(0), test.accuracy.toFixed(4), atoms, `\`${formula}\``];
}

function naval(): void {
  const data = referenceData("signals", "naval");
  if (!data) return;
  const rows = Array.from({ length: 10 }, (_, seed) => [
    "simd",
    seed,
    ...cellsOf(learnWithTlnet(data, "--seed", `${seed}`)),
  ]);
  const native = learnWithTlnet(data, "--backend", "tfjs-node");
  if (native.status === 0) rows.push(["tfjs-node", 0, ...cellsOf(native)]);
  printTable("Naval, no predicates given, whole process", ["backend", "seed", ...RUN_HEADER], rows);
  if (native.status !== 0) console.log("\nskipped: @tensorflow/tfjs-node does not load");
}

const RULE = "F (x > 0.8 & y < 0) & G (z > -1.6)";

const SCALED: Record<string, (folder: string, scale: number) => Promise<string[]>> = {
  [`100 signal traces of 500 steps, labelled by \`${RULE}\``]: async (folder, scale) => {
    const csv = (traces: number, seed: number): string =>
      [...csvChunks(plantedTraces({ formula: RULE, traces, steps: 500, seed }))].join("");
    writeFiles(folder, { "train.csv": csv(100 * scale, 0), "test.csv": csv(200, 1) });
    return [folder];
  },
  "10 plans of about 200 steps": async (out, scale) => [await longPlans(out, scale, 10), "--positive", "courier"],
};

async function scaling(): Promise<void> {
  for (const [title, write] of Object.entries(SCALED)) {
    const rows: string[][] = [];
    const folder = scratchFolder();
    for (const scale of [1, 10, 100]) {
      const args = await write(join(folder, `${scale}x`), scale);
      const comparison = timeTracelaw("compare", ...args, "--seeds", "1");
      rows.push([`${scale}x`, comparison.seconds.toFixed(2), ...cellsOf(learnWithTlnet(...args))]);
    }
    printTable(`compare (one seed), then TLNet alone: ${title}`, ["scale", "compare, seconds", ...RUN_HEADER], rows);
  }
}

export default async function tlnet(): Promise<void> {
  stepTiming();
  naval();
  await baselineTables();
  await ablationTable();
  await scaling();
}
