import type { DataSet } from "./data-set.ts";
import { childsnack } from "./planning/childsnack.ts";
import { rovers } from "./planning/rovers.ts";
import { spanner } from "./planning/spanner.ts";
import { taskFolder } from "./planning/task-folder.ts";
import { SCENARIOS } from "./robots/scenarios.ts";
import { signalFolder } from "./robots/signal-folder.ts";

export const DATA_SETS: ReadonlyMap<string, DataSet> = new Map([
  [childsnack.name, taskFolder(childsnack)],
  [spanner.name, taskFolder(spanner)],
  [rovers.name, taskFolder(rovers)],
  ...SCENARIOS.map((scenario) => [scenario.name, signalFolder(scenario)] as const),
]);
