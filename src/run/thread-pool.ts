import { pathToFileURL } from "node:url";
import type { Worker } from "node:worker_threads";
import { assetPath } from "../assets.ts";
import type { FindMessage, ThreadAnswer, ThreadJob } from "./thread.ts";

export interface ThreadPool {
  run(job: ThreadJob, signal: AbortSignal): Promise<ThreadAnswer>;
  /** Settles when every thread that the pool ever started has ended. */
  close(): Promise<void>;
}

export async function openThreadPool(threads: number, onFind: (message: FindMessage) => void): Promise<ThreadPool> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<ThreadJob, ThreadAnswer>({
    filename: pathToFileURL(assetPath("dist/thread.cjs")).href,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: Infinity,
    recordTiming: false,
    // The default reserves more address space than a cluster's ulimit may leave.
    resourceLimits: { codeRangeSizeMb: 32 },
    // The host's flags, such as --input-type, need not suit a worker.
    execArgv: [],
  });
  // A job's failure rejects its promise. This event is for the rest, such as the late answer of a cancelled job.
  pool.on("error", () => {});
  const running = new Set<Worker>();
  pool.on("message", onFind).on("workerCreate", () => {
    for (const thread of pool.threads) {
      if (!running.has(thread)) running.add(thread.once("exit", () => running.delete(thread)));
    }
  });
  return {
    run: (job, signal) => pool.run(job, { signal }),
    close: async () => {
      // The pool forgets a thread when it cancels its job. If that one ended after `destroy`, new ones would replace it.
      const cancelled = [...running].filter((thread) => !pool.threads.includes(thread));
      await Promise.all(cancelled.map((thread) => thread.terminate()));
      await pool.destroy();
    },
  };
}
