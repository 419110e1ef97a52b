import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { seededRandom } from "../../src/random.ts";
import { startRedis } from "../../test/support/redis.ts";
import { PAPER_FLAGS } from "../known-optima.ts";
import { printTable, referenceData, scratchFolder, timeTracelaw } from "../measure.ts";

const KILLS = 20;

function start(args: readonly string[]): ChildProcess {
  return spawn(process.execPath, [resolve("dist/cli.cjs"), ...args], { stdio: "ignore" });
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<boolean> {
  const wasRunning = child.kill(signal);
  if (wasRunning) await once(child, "exit");
  return wasRunning;
}

async function killAndResume(name: string, search: readonly string[]): Promise<(string | number)[]> {
  const whole = timeTracelaw(...search);
  const random = seededRandom(1);
  const folder = scratchFolder();
  const tally = { killed: 0, saved: 0, same: 0, seconds: 0 };
  for (let trial = 0; tally.killed < KILLS; trial++) {
    const out = join(folder, `${trial}.json`);
    const child = start([...search, "--out", out]);
    await setTimeout(1000 * whole.seconds * random());
    if (!(await end(child, "SIGKILL"))) continue;
    tally.killed++;
    tally.saved += Number(existsSync(out));
    const resumed = timeTracelaw(...search, "--out", out, "--resume");
    tally.same += Number(resumed.status === 0 && resumed.stdout === whole.stdout);
    tally.seconds += resumed.seconds / KILLS;
  }
  return [name, tally.killed, tally.saved, tally.same, whole.seconds.toFixed(2), tally.seconds.toFixed(2)];
}

/** Two local threads against two workers of one thread each, with Redis on the same cores. */
async function queueOverhead(search: readonly string[]): Promise<void> {
  const local = timeTracelaw(...search, "--jobs", "2");
  const { url, stop } = await startRedis();
  const workers = [1, 2].map(() => start(["worker", "--queue", url, "--jobs", "1"]));
  try {
    const queued = timeTracelaw(...search, "--queue", url);
    const overhead = `${(100 * (queued.seconds / local.seconds - 1)).toFixed(1)}%`;
    const same = queued.status === 0 && queued.stdout === local.stdout;
    printTable(
      "The queue, on MaxSAT over spanner_SME with 7 operators and 1 quantifier",
      ["local seconds", "queue seconds", "overhead", "same result"],
      [[local.seconds.toFixed(1), queued.seconds.toFixed(1), overhead, same ? "yes" : "NO"]],
    );
  } finally {
    await Promise.all(workers.map((worker) => end(worker, "SIGTERM")));
    await stop();
  }
}

export default async function longRuns(): Promise<void> {
  const root = referenceData("lequen");
  if (!root) return;
  const search = (task: string, engine: string, size: number, quantifiers = 2): string[] => [
    ...["learn", join(root, task), "--engine", engine, "--max-ops", `${size}`, "--max-quantifiers", `${quantifiers}`],
    ...[...PAPER_FLAGS, "--json"],
  ];
  printTable(
    `kill -9 at ${KILLS} random moments, then --resume`,
    ["search", "kills", "had saved", "same result", "seconds unbroken", "mean seconds resumed"],
    [
      await killAndResume("maxsat, spanner_SME, 3 operators", search("spanner_SME", "maxsat", 3)),
      await killAndResume("enumerate, rover_BFWS, 4 operators", search("rover_BFWS", "enumerate", 4)),
    ],
  );
  if (spawnSync("redis-server", ["--version"]).error) console.log("\nskipped: the queue needs redis-server");
  else await queueOverhead(search("spanner_SME", "maxsat", 7, 1));
}
