// What a second thread brings to the longer default runs. The suites `proofs` and `maxsat` measure it on exact searches.
import { isWanted, medianRun, printTable, referenceData, timeSuccess } from "../measure.ts";

const CASES = [
  ["agents/many/planbench", "--invalid-steps", "apply"],
  ["agents/few/elevators"],
  ["agents/few/elevators", "--positive", "lama"],
  ["agents/few/driverlog"],
  ["planners/logistics"],
  ["planners/logistics", "--positive", "gbfs-ff"],
  ["signals/fuel_control"],
  ["series/RacketSports"],
];
const RUNS = 3;

export default function threads(): void {
  const rows = CASES.flatMap(([data, ...options]) => {
    const name = [data, ...options].join(" ");
    const folder = isWanted(name) && referenceData(data);
    if (!folder) return [];
    const [one, two] = ["1", "2"].map((jobs) =>
      medianRun(RUNS, () => timeSuccess("learn", folder, ...options, "--jobs", jobs, "--json")),
    );
    const figures = [one.seconds, one.cpuSeconds / one.seconds, two.seconds, one.seconds / two.seconds];
    return [[name, ...figures.map((figure) => figure.toFixed(2)), one.stdout === two.stdout ? "yes" : "NO"]];
  });
  printTable(
    `Default runs, medians of ${RUNS} (target above 3 s: 1.7x)`,
    ["data", "1 thread, s", "cores that it keeps busy", "2 threads, s", "gain", "same result"],
    rows,
  );
}
