// Whether a default run ends early, gets no worse with more data, and keeps its limits on inputs that strain them.
import {
  costText,
  isWanted,
  ofReleased,
  printTable,
  type Run,
  scratchFolder,
  timeProcess,
  timeSuccess,
} from "../measure.ts";
import {
  EVENTUALLY,
  type Planting,
  RESPONSE,
  randomPlans,
  type Switchboard,
  TWO_CLAUSES,
  writePlantedTraces,
} from "../planted-inputs.ts";

const RELEASED_SECONDS = 15;

const PLANTED: Readonly<Record<string, Planting>> = {
  "54 traces, 5% wrong labels": { rule: EVENTUALLY, traces: 54, steps: [4, 10], wrongLabels: 0.05 },
  "2,000 traces": { rule: TWO_CLAUSES, traces: 2000 },
  "20,000 traces": { rule: TWO_CLAUSES, traces: 20_000 },
  "200,000 traces": { rule: TWO_CLAUSES, traces: 200_000 },
  "400 traces, 50 propositions": { rule: TWO_CLAUSES, traces: 400, propositions: 50 },
  "10,000 traces, 5% wrong labels": { rule: TWO_CLAUSES, traces: 10_000, wrongLabels: 0.05 },
  "16 traces of a million steps": { rule: RESPONSE, traces: 16, steps: [1_000_000, 1_000_000] },
};

const SMALL_DOMAIN = { types: 2, predicates: 4, objectsAType: 5 };
const SHAPES: Readonly<Record<string, Switchboard>> = {
  "16 plans of 20,000 steps": { ...SMALL_DOMAIN, problems: 8, labels: 2, steps: 20_000 },
  "30 labels": { ...SMALL_DOMAIN, problems: 10, labels: 30, steps: 40 },
  "40 types, 200 predicates": { types: 40, predicates: 200, objectsAType: 3, problems: 10, labels: 2, steps: 60 },
};
const LIMITS = ["--max-quantifiers", "3", "--timeout", "3", "--memory", "200"];
const READING = ["--max-ops", "0", "--max-quantifiers", "0"];

/** The other build can take minutes here, so it is killed after a while. */
function releasedCell(describe: (run: Run) => string, ...args: string[]): string[] {
  return ofReleased(() => {
    const command = [process.execPath, process.env.RELEASED as string, "learn", ...args, "--json"];
    const run = timeProcess("timeout", ["--signal=KILL", `${RELEASED_SECONDS}`, ...command]);
    return [run.status === 0 ? describe(run) : `unfinished at ${run.seconds.toFixed(0)} s`];
  });
}

function pickText(run: Run): string {
  const { operators, train } = JSON.parse(run.stdout).best;
  return `size ${operators}, accuracy ${train.accuracy.toFixed(3)}, ${costText(run)}`;
}

function wanted<Case>(cases: Readonly<Record<string, Case>>): [string, Case][] {
  return Object.entries(cases).filter(([name]) => isWanted(name));
}

export default function scale(): void {
  printTable(
    "Planted rules in random traces, default options",
    ["data", "rule", "pick", "run", ...ofReleased(() => ["released"])],
    wanted(PLANTED).map(([name, planting]) => {
      const file = writePlantedTraces(scratchFolder(), planting);
      const run = timeSuccess("learn", file, "--json");
      const formulas = [planting.rule.formula, JSON.parse(run.stdout).best.formula].map((text) => `\`${text}\``);
      return [name, ...formulas, pickText(run), ...releasedCell(pickText, file)];
    }),
  );
  printTable(
    `Random plans. The limits are ${LIMITS.join(" ")}; reading is a run with ${READING.join(" ")}`,
    ["data", "reading", "default", "with limits", ...ofReleased(() => ["released, default", "released, with limits"])],
    wanted(SHAPES).map(([name, shape]) => {
      const folder = randomPlans(scratchFolder(), shape);
      return [
        name,
        ...[READING, [], LIMITS].map((options) => costText(timeSuccess("learn", folder, ...options, "--json"))),
        ...[[], LIMITS].flatMap((options) => releasedCell(costText, folder, ...options)),
      ];
    }),
  );
}
