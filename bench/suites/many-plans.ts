// A default `learn` on 10, 100 and 1,000 plans of about 200 steps.
import { generate } from "tracelaw";
import { printTable, scratchFolder, timeTracelaw } from "../measure.ts";

const TASKS = [
  { domain: "rovers", label: "geologist", size: 40 },
  { domain: "childsnack", label: "ngf", size: 50 },
];

export default async function manyPlans(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const { domain, label, size } of TASKS) {
    for (const trainProblems of [4, 34, 334]) {
      const { folder } = await generate(domain, {
        out: scratchFolder(),
        seed: 21,
        size,
        trainProblems,
        testProblems: 10,
      });
      const [two, one] = ["2", "1"].map((jobs) =>
        timeTracelaw("learn", folder, "--positive", label, "--jobs", jobs, "--json"),
      );
      const { best } = JSON.parse(two.stdout);
      rows.push([
        `${domain} ${label}`,
        3 * trainProblems,
        two.seconds.toFixed(1),
        one.seconds.toFixed(1),
        two.peakMb.toFixed(0),
        best.test.accuracy.toFixed(2),
      ]);
    }
  }
  printTable("Default options", ["task", "plans", "2 threads, s", "1 thread, s", "MB", "test accuracy"], rows);
}
