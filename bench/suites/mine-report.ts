// How the time of mine and report, and the size of the page, grow with the data.

import { join } from "node:path";
import { seededRandom } from "../../src/random.ts";
import { generate } from "../../src/worlds/generate.ts";
import { longPlans, repeated, writeFiles } from "../large-inputs.ts";
import { costText, printTable, type Run, scratchFolder, timeSuccess } from "../measure.ts";

const SCALES = [1, 10, 100];
const EVENTS = 30;

/** One event a step. Each is most often followed by the next in a ring, or in negative traces by the one after. */
function eventLog(traces: number): string {
  const random = seededRandom(1);
  const side = (stride: number): string =>
    repeated(traces / 2, () => {
      let event = 0;
      const step = (): string => {
        event = (event + (random() < 0.8 ? stride : 3 - stride)) % EVENTS;
        return repeated(EVENTS, (each) => String(Number(each === event)), ",");
      };
      return repeated(100, step, ";");
    });
  return `${side(1)}\n---\n${side(2)}\n`;
}

interface Case {
  readonly positive: string;
  write(out: string, scale: number): Promise<string> | string;
}

const CASES: Record<string, Case> = {
  "10 plans of about 200 steps": {
    positive: "courier",
    write: longPlans,
  },
  "100 traces of 100 steps, 30 propositions": {
    positive: "positive",
    write: (out, scale) => writeFiles(out, { "log.trace": eventLog(100 * scale) })[0],
  },
  "100 signal traces of 51 steps, 8 predicates": {
    positive: "1",
    write: async (out, scale) => (await generate("planar-push", { out, traces: 50 * scale })).folder,
  },
};

const succeeded = (...args: string[]): Run => timeSuccess(...args, "--json");

export default async function mineReport(): Promise<void> {
  const root = scratchFolder();
  const rows: string[][] = [];
  for (const [name, { positive, write }] of Object.entries(CASES)) {
    const model = join(root, `${positive}.json`);
    for (const scale of SCALES) {
      const data = await write(join(root, `${positive}-${scale}`), scale);
      if (scale === SCALES[0]) {
        succeeded("learn", data, "--positive", positive, "--max-ops", "2", "--max-quantifiers", "1", "--out", model);
      }
      const reading = succeeded("check", data, "--formula", "true", "--traces", "none");
      const [mining, reporting] = [succeeded("mine", data), succeeded("report", model, "--data", data)];
      const page = `${(JSON.parse(reporting.stdout).bytes / 1e6).toFixed(2)} MB`;
      rows.push([name, `${scale}x`, costText(reading), costText(mining), costText(reporting), page]);
    }
  }
  printTable(
    "mine and report, whole process",
    ["data at 1x", "scale", "reading alone", "mine", "report", "page"],
    rows,
  );
}
