import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { InputError } from "../../errors.ts";
import { validateOptions } from "../../option-table.ts";
import { LocalRunner } from "../local-runner.ts";
import { loadLibraries, Server } from "./connection.ts";
import { JobHandler } from "./job-handler.ts";
import { WORKER_OPTIONS, type WorkerControl, type WorkerOptions, type WorkerSummary } from "./options.ts";
import { announceWorker, BEAT_MS, KEYS, PREFIX, queueName } from "./protocol.ts";

/** Units run in threads, so a live worker renews its locks in time, and a dead one's jobs soon go to the others. */
const LOCK_MS = 4000;

async function waitUntilDone(
  handler: JobHandler,
  beat: () => Promise<void>,
  options: WorkerOptions & WorkerControl,
): Promise<void> {
  const { signal, idleTimeout = Infinity } = options;
  let beating = false;
  const endBeat = (): void => {
    beating = false;
  };
  let [lastBusy, lastCount] = [performance.now(), 0];
  while (!signal?.aborted && performance.now() - lastBusy < 1000 * idleTimeout) {
    // While Redis is down a beat waits for it; the signal must not.
    if (!beating) beat().then(endBeat);
    beating = true;
    await setTimeout(BEAT_MS, undefined, { signal }).catch(() => {});
    if (handler.running.size > 0 || handler.finishedUnits > lastCount) lastBusy = performance.now();
    lastCount = handler.finishedUnits;
  }
}

export async function work(options: WorkerOptions & WorkerControl): Promise<WorkerSummary> {
  validateOptions<WorkerOptions>(WORKER_OPTIONS, options, ["signal", "onNotice"]);
  const { queue, onNotice } = options;
  if (queue === undefined) throw new InputError("a worker needs --queue redis://HOST");
  const server = new Server(queue, await loadLibraries());
  const redis = await server.connect();
  const runner = new LocalRunner(options);
  const threads = runner.capacity();
  const denied = new AbortController();
  const onError = (error: unknown): void => {
    if (!server.denies(error)) return;
    denied.abort(new InputError(`${server.name} refused the worker: ${server.describe(error)}`));
  };
  const handler = new JobHandler(redis, runner, (reason) => onNotice?.(`a unit failed: ${reason}`));
  const worker = new server.libraries.Worker(queueName(), ({ data }) => handler.handle(data), {
    connection: redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: 2 * BEAT_MS,
    runRetryDelay: BEAT_MS,
    drainDelay: 1,
  })
    .on("error", onError)
    .on("failed", (_job, error) => onError(error));
  const name = `${threads} ${randomUUID()}`;
  onNotice?.(`working for ${server.name} with ${threads} ${threads === 1 ? "thread" : "threads"}`);
  let announcing = Promise.resolve();
  const beat = (): Promise<void> => {
    announcing = announceWorker(redis, name);
    return announcing.then(() => handler.dropUnwanted()).catch(onError);
  };
  const signal = AbortSignal.any(options.signal ? [options.signal, denied.signal] : [denied.signal]);
  await waitUntilDone(handler, beat, { ...options, signal });

  const closing = worker.close();
  for (const { controller } of handler.running) controller.abort();
  // An announcement that is still under way would list the worker again.
  const leaving = announcing.catch(() => {}).then(() => redis.zrem(KEYS.workers(), name));
  await server.close(Promise.all([closing, leaving]));
  await runner.close();
  denied.signal.throwIfAborted();
  return { finishedUnits: handler.finishedUnits, failedUnits: handler.failedUnits };
}
