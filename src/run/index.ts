import type { WorkerControl, WorkerOptions, WorkerSummary } from "./queue/options.ts";

export { UnsavedResultError } from "./unsaved.ts";
export type { WorkerControl, WorkerOptions, WorkerSummary };

/** Works on the searches of a Redis server until the signal aborts, or `idleTimeout` passes without a unit. */
export async function runWorker(options: WorkerOptions & WorkerControl): Promise<WorkerSummary> {
  return (await import("./queue/worker.ts")).work(options);
}
