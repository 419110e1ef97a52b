import { runWorker } from "../../run/index.ts";
import { WORKER_OPTIONS, type WorkerOptions } from "../../run/queue/options.ts";
import type { CommandSpec } from "../command.ts";
import { interruptibly } from "../interrupts.ts";
import { printable, write } from "../streams.ts";

export default {
  arguments: "",
  summary: "work on the searches that other machines hand to a Redis queue",
  options: WORKER_OPTIONS,
  async run(_, options) {
    const onNotice = (notice: string): void => write("stderr", `${printable(notice)}\n`);
    const summary = await interruptibly((signal) => runWorker({ ...options, signal, onNotice }));
    return { json: summary, text: () => `units finished: ${summary.finishedUnits}, failed: ${summary.failedUnits}` };
  },
} satisfies CommandSpec<WorkerOptions>;
