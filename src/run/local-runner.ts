import { availableParallelism, totalmem } from "node:os";
import { serialize } from "node:v8";
import { cached } from "../cached.ts";
import { declared } from "../engines/list.ts";
import { InputError } from "../errors.ts";
import { pickOptions } from "../option-table.ts";
import type { Job, Runner, UnitResult, Workplace } from "../search/unit.ts";
import type { MachineOptions } from "../task/options.ts";
import type { Task } from "../task/task.ts";
import { pause } from "../work-meter.ts";
import type { ThreadJob } from "./thread.ts";
import { openThreadPool, type ThreadPool } from "./thread-pool.ts";
import { runUnit } from "./units.ts";

const MEGABYTE = 2 ** 20;
const MOST_BYTES_A_THREAD = 2000 * MEGABYTE;

/** What a thread needs beside its tables: its own heap, the layouts of cells, and garbage. Under a tight limit it has less. */
const SPARE_BYTES = 150 * MEGABYTE;
const FEWEST_BYTES_A_THREAD = 128 * MEGABYTE;

function memoryOf({ memory }: MachineOptions): number {
  return memory === undefined ? 0.4 * Math.min(totalmem(), process.constrainedMemory() || Infinity) : memory * MEGABYTE;
}

function workplaceOf(options: MachineOptions, share: number): Workplace {
  const memoryBytes = Math.floor(Math.min(Math.max(share / 2, share - SPARE_BYTES), MOST_BYTES_A_THREAD));
  return { memoryBytes, machineOptions: pickOptions<object>(declared("machineOptions"), options) };
}

/** Runs inline units on this thread and the others in a pool, which starts only when it is needed. */
export class LocalRunner implements Runner {
  readonly #threads: number;
  readonly #workplace: Workplace;
  readonly #packed = new WeakMap<Task, Pick<ThreadJob, "taskId" | "taskBytes">>();
  readonly #jobs = new Map<number, Job>();
  #pool?: Promise<ThreadPool>;
  #lastId = 0;

  constructor(options: MachineOptions) {
    const memory = memoryOf(options);
    const fitting = Math.max(1, Math.floor(memory / FEWEST_BYTES_A_THREAD));
    this.#threads = Math.min(options.jobs ?? availableParallelism(), fitting);
    this.#workplace = workplaceOf(options, memory / this.#threads);
  }

  capacity(): number {
    return this.#threads;
  }

  async run(job: Job): Promise<UnitResult> {
    const { task, unit, bound, signal } = job;
    // Copying a task to the threads takes longer than a brief unit does.
    if (job.inline && !this.#packed.has(task)) {
      await pause(signal);
      return runUnit(task, unit, { ...this.#workplace, bound, signal, report: job.onFind });
    }
    signal.throwIfAborted();
    this.#pool ??= openThreadPool(this.#threads, ({ jobId, find }) => this.#jobs.get(jobId)?.onFind(find));
    const jobId = ++this.#lastId;
    this.#jobs.set(jobId, job);
    try {
      const pool = await this.#pool;
      const answer = await pool.run({ jobId, ...this.#pack(task), unit, bound, workplace: this.#workplace }, signal);
      if ("refusal" in answer) throw new InputError(answer.refusal);
      return answer;
    } finally {
      this.#jobs.delete(jobId);
    }
  }

  async close(): Promise<void> {
    await (await this.#pool)?.close();
  }

  #pack(task: Task): Pick<ThreadJob, "taskId" | "taskBytes"> {
    return cached(this.#packed, task, () => {
      const bytes = serialize(task);
      const taskBytes = new Uint8Array(new SharedArrayBuffer(bytes.length));
      taskBytes.set(bytes);
      return { taskId: ++this.#lastId, taskBytes };
    });
  }
}
