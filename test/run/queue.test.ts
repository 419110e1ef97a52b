import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/load.ts";
import type { Result } from "../../src/result/result.ts";
import { runWorker, type WorkerOptions } from "../../src/run/index.ts";
import { LocalRunner } from "../../src/run/local-runner.ts";
import { BundleRunner, MOST_UNITS, type Transport } from "../../src/run/queue/bundle-runner.ts";
import { KEYS, PREFIX, queueName } from "../../src/run/queue/protocol.ts";
import { openQueueRunner } from "../../src/run/queue/queue-runner.ts";
import { packTask, unpackTask } from "../../src/run/queue/task-codec.ts";
import type { Job } from "../../src/search/unit.ts";
import { isInstalled, toyTask, unitsOf } from "../maxsat/support.ts";
import { CLI, scratch, tracelaw } from "../support/cli.ts";
import { startRedis } from "../support/redis.ts";
import { stuckSolver, untilGone } from "../support/solvers.ts";
import { answerOf, background, childsnack, kill, SEARCH, TINY, TLNET } from "./support.ts";

const PASSWORD = "s3cret/word";
const WAIT = { timeout: 60_000 };

async function redisServer(settings: Parameters<typeof startRedis>[0] = {}) {
  const server = await startRedis(settings);
  const client = new Redis(server.url, { maxRetriesPerRequest: null }).on("error", () => {});
  onTestFinished(() => {
    client.disconnect();
    return server.stop();
  });
  return { ...server, client };
}

function startWorker(options: WorkerOptions) {
  const controller = new AbortController();
  const done = runWorker({ jobs: 1, ...options, signal: controller.signal });
  const stop = () => {
    controller.abort();
    return done;
  };
  onTestFinished(async () => void (await stop()));
  return stop;
}

async function queueRunner(url: string, patience?: Parameters<typeof openQueueRunner>[2]) {
  const runner = await openQueueRunner(url, new LocalRunner({}), patience);
  onTestFinished(() => runner.close());
  return runner;
}

function toyJob(changes: Partial<Job> = {}): Job {
  const task = toyTask(1);
  const { signal } = new AbortController();
  return { task, unit: unitsOf(task, ["box"], 1)[0], bound: Infinity, inline: false, signal, onFind() {}, ...changes };
}

/** A worker whose outside solver never answers, so it is sure to be in the middle of a unit. */
async function stuckWorker(url: string, start: () => void) {
  const { solver, started } = stuckSolver();
  const worker = background(process.execPath, [CLI, "worker", "--queue", url, "--jobs", "1", "--solver", solver]);
  start();
  return { worker, solverPid: (await started()).pid };
}

test("a task survives the trip, and a damaged one is refused", () => {
  const task = toyTask(2);
  expect(unpackTask(packTask(task))).toEqual(task);
  expect(() => unpackTask({ ...packTask(task), digest: packTask(toyTask(3)).digest })).toThrow("not the one");
  expect(() => unpackTask(packTask({ ...task, examples: [{}] } as never))).toThrow("examples");
});

test.each([`redis://:${PASSWORD}@127.0.0.1`, `redis://me:123/${PASSWORD}@127.0.0.1`, `:${PASSWORD}@127.0.0.1`])(
  "the malformed URL %s is refused without being shown",
  async (queue) => {
    const error = await runWorker({ queue }).catch((thrown) => thrown);
    expect(error.message).toMatch(/^--queue takes redis:/);
    expect(error.stack).not.toContain("s3cret");
  },
);

test("rediss:// sends the server's name", async () => {
  const names = new Set<string>();
  const server = createServer({
    SNICallback(name, refuse) {
      names.add(name);
      refuse(new Error("no certificate"));
    },
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const queue = `rediss://localhost:${(server.address() as AddressInfo).port}`;
  await expect(runWorker({ queue })).rejects.toThrow("cannot reach");
  expect([...names]).toEqual(["localhost"]);
});

test("short units share a bundle, and those that a worker hands back are sent again", async () => {
  const sizes: number[] = [];
  const transport: Transport = {
    threads: () => 1,
    close: async () => {},
    deliver: async ({ units }) => {
      sizes.push(units.length);
      return units.slice(0, 3).map(({ bound }) => ({ finds: [], stop: "exhausted", work: 1, details: bound }));
    },
  };
  const runner = new BundleRunner(transport, new LocalRunner({}));
  const { task } = toyJob();
  const bounds = [...Array(40).keys()];
  for (let round = 0; round < 2; round++) {
    const results = await Promise.all(bounds.map((bound) => runner.run(toyJob({ task, bound }))));
    expect(results.map(({ details }) => details)).toEqual(bounds);
  }
  expect([sizes[0], Math.max(...sizes)]).toEqual([1, MOST_UNITS]);
});

describe.skipIf(!isInstalled("redis-server"))("with Redis", () => {
  let local: Result;
  beforeAll(async () => {
    local = await learn(await childsnack(), SEARCH);
  }, 120_000);

  test("a worker that is stopped in the middle of a beat does not stay listed", async () => {
    const { url, client } = await redisServer();
    const controller = new AbortController();
    // The first beat starts right after this notice.
    const onNotice = () => queueMicrotask(() => controller.abort());
    await runWorker({ queue: url, jobs: 1, signal: controller.signal, onNotice });
    expect(await client.keys("*:workers")).toEqual([]);
  });

  test("two workers give the local result, and leave no keys and no password behind", async () => {
    const { url, client } = await redisServer({ password: PASSWORD });
    const workers = [startWorker({ queue: url }), startWorker({ queue: url })];
    const out = join(scratch(), "run.json");
    expect(answerOf(await learn(await childsnack(), { ...SEARCH, queue: url, out }))).toEqual(answerOf(local));
    expect(readFileSync(out, "utf8")).not.toContain("s3cret");

    const tiny = await loadData(TINY);
    expect(await learn(tiny, { ...TLNET, queue: url })).toEqual(await learn(tiny, TLNET));

    const options = { ...SEARCH, engine: "enumerate" } as const;
    const runner = await queueRunner(url);
    const calls = vi.spyOn(LocalRunner.prototype, "run");
    await learn(await childsnack(), options);
    const job = { ...calls.mock.calls[calls.mock.calls.length - 1][0], bound: 99, signal: toyJob().signal };
    calls.mockRestore();
    const [here, there] = [await runner.run({ ...job, inline: true }), await runner.run({ ...job, inline: false })];
    expect(there).toEqual(here);
    await runner.close();

    for (const stop of workers) expect((await stop()).finishedUnits).toBeGreaterThan(0);
    const ofTheQueue = /:(meta|id|events|marker|stalled-check|stalled)$/;
    for (const key of (await client.keys("*")).filter((each) => !ofTheQueue.test(each))) {
      // The answer to a cancelled unit may come after the search has ended.
      expect([key, (await client.ttl(key)) > 0]).toEqual([expect.stringMatching(/:replies$/), true]);
    }
  });

  test("the unit of a killed worker is run again", async () => {
    const { url } = await redisServer();
    const dataset = await childsnack();
    let search: Promise<Result> | undefined;
    const { worker } = await stuckWorker(url, () => {
      search = learn(dataset, { ...SEARCH, queue: url });
    });
    await kill(worker);
    startWorker({ queue: url });
    expect(answerOf(await (search as Promise<Result>))).toEqual(answerOf(local));
  });

  test.each(["kept", "lost"])("Redis restarts with its data %s", async (data) => {
    const server = await redisServer({ folder: data === "kept" ? scratch() : undefined });
    for (let i = 0; i < 2; i++) startWorker({ queue: server.url });
    let steps = 0;
    let restart: Promise<void> | undefined;
    const onProgress = () => {
      if (++steps === 60) restart = server.stop().then(server.start);
    };
    const result = await learn(await childsnack(), { ...SEARCH, queue: server.url, onProgress });
    await expect(restart).resolves.toBeUndefined();
    expect(answerOf(result)).toEqual(answerOf(local));
  });

  test("a cancelled unit frees its worker", async () => {
    const { url } = await redisServer();
    const runner = await queueRunner(url);
    const controller = new AbortController();
    let outcome: Promise<unknown> | undefined;
    const { solverPid, worker } = await stuckWorker(url, () => {
      outcome = runner.run(toyJob({ signal: controller.signal })).catch((error) => error.name);
    });
    controller.abort();
    expect(await outcome).toBe("AbortError");
    await untilGone(solverPid);
    await kill(worker, "SIGTERM");
    expect([worker.exitCode, worker.output]).toEqual([0, expect.stringContaining("units finished: 0, failed: 0")]);
  });

  test("a worker refuses jobs that are not plain units, and goes on", async () => {
    const { url, client } = await redisServer();
    const stop = startWorker({ queue: url });
    await new Queue(queueName(), { connection: client, prefix: PREFIX }).add("unit", { run: randomUUID() });
    const runner = await queueRunner(url);
    const job = toyJob();
    for (const change of [{ kind: "../other" }, { solver: "clasp" }, { dumpWcnf: "out" }, { chain: "1x" }]) {
      await expect(runner.run({ ...job, unit: { ...job.unit, ...change } })).rejects.toThrow("the job is not valid");
    }
    expect((await runner.run(job)).stop).toBe("exhausted");
    expect(await stop()).toEqual({ finishedUnits: 1, failedUnits: 5 });
  });

  test("a malformed answer, no worker and a server that stays down are errors", async () => {
    const { url, client, stop } = await redisServer();
    const patient = await queueRunner(url);
    const answered = patient.run(toyJob()).catch(({ message }) => message);
    const [taskKey] = await vi.waitUntil(async () => {
      const keys = await client.keys("*:task:*");
      return keys.length > 0 && keys;
    }, WAIT);
    await client.rpush(KEYS.replies(taskKey.split(":")[2]), '{"kind": "results", "number": 1, "results": [{}]}');
    expect(await answered).toContain("malformed answer");

    const runner = await queueRunner(url, { firstSeconds: 0.5, laterSeconds: 0.5 });
    await expect(runner.run(toyJob())).rejects.toThrow("no worker of tracelaw");
    await stop();
    await expect(runner.run(toyJob())).rejects.toThrow("has not answered");
  });

  async function restricted(...rules: string[]) {
    const { url, client } = await redisServer();
    await client.acl("SETUSER", "me", "on", `>${PASSWORD}`, "~*", "&*", "+@all", ...rules);
    return { url, mine: url.replace("//", `//me:${encodeURIComponent(PASSWORD)}@`), client };
  }

  test.each(["-@scripting", "-evalsha"])("a user with %s is refused before any work is promised", async (rule) => {
    const { mine, client } = await restricted(rule);
    const onNotice = vi.fn();
    await expect(runWorker({ queue: mine, jobs: 1, onNotice })).rejects.toThrow("may run scripts");
    await expect(queueRunner(mine)).rejects.toThrow("may run scripts");
    expect([onNotice.mock.calls, await client.keys("*")]).toEqual([[], []]);
  });

  test.each(["-zadd", "-bzpopmin", "-rpoplpush", "-rpush", "-get", "resetkeys"])(
    "a worker with %s fails",
    async (rule) => {
      const { url, mine } = await restricted(rule);
      const searching = new AbortController();
      (await queueRunner(url)).run(toyJob({ signal: searching.signal })).catch(() => {});
      await expect(runWorker({ queue: mine, jobs: 1 })).rejects.toThrow(/refused the worker: .*(NOPERM|ACL|script)/);
      searching.abort();
    },
  );

  test.each(["-xadd", "-blpop", "-time", "resetkeys"])("a search with %s fails", async (rule) => {
    const runner = await queueRunner((await restricted(rule)).mine);
    await expect(runner.run(toyJob())).rejects.toThrow("refused the search");
  });

  test("a wrong password or a stopped server gets one message, without the password", async () => {
    const { url, stop } = await redisServer({ password: PASSWORD });
    const wrong = tracelaw("worker", "--queue", url.replace("word", "wrong"));
    await stop();
    const down = tracelaw("learn", "domains/childsnack", "--queue", url);
    expect([wrong.status, down.status]).toEqual([2, 2]);
    expect(wrong.stderr).toMatch(/^error: cannot reach Redis at 127\.0\.0\.1:\d+: WRONGPASS [^\n]*\n$/);
    expect(down.stderr).toMatch(/^error: cannot reach Redis at 127\.0\.0\.1:\d+: connect ECONNREFUSED [\d.:]*\n$/);
    expect(wrong.stderr).not.toContain("s3cret");
  });
});
