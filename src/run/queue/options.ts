import { LEARN_OPTIONS, MACHINE_OPTIONS, type MachineOptions } from "../../learn/options.ts";
import type { OptionTable } from "../../option-table.ts";

export interface WorkerOptions extends MachineOptions {
  readonly queue?: string;
  readonly dumpWcnf?: string;
  readonly idleTimeout?: number;
}

export const WORKER_OPTIONS: OptionTable<WorkerOptions> = {
  queue: { kind: "text", placeholder: "url", help: "the Redis server that searches hand their units to" },
  ...MACHINE_OPTIONS,
  dumpWcnf: LEARN_OPTIONS.dumpWcnf,
  idleTimeout: { kind: "number", min: 0.001, placeholder: "s", help: "leave after so many seconds without a unit" },
};

export interface WorkerControl {
  /** Ends the work. Units under way go back to their searches. */
  readonly signal?: AbortSignal;
  /** Told, as a line for a log, when the worker is ready and when it refuses or fails a job. */
  readonly onNotice?: (notice: string) => void;
}

export interface WorkerSummary {
  readonly finishedUnits: number;
  readonly failedUnits: number;
}
