import type { Formula } from "../logic/formula.ts";
import type { Task } from "./task.ts";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/**
 * An independent piece of a search, as plain JSON, so that a thread, another machine or a resumed run can do it.
 * `src/engines/ENGINE/unit.ts` exports its `UnitModule` as the default.
 */
export interface Unit {
  readonly engine: string;
  readonly [field: string]: Json | undefined;
}

export interface Find {
  readonly formula: Formula;
  /** In the task's weights. */
  readonly cost: number;
}

export interface UnitResult {
  /** The unit's cheapest formulas, if they cost less than the bound. Which ones must not depend on the bound. */
  readonly finds: readonly Find[];
  /** Only `exhausted` proves that the unit holds nothing cheaper. */
  readonly stop: "exhausted" | "budget" | "memory";
  /** Counted, never timed, so that it repeats. One unit of work is roughly a microsecond on one core. */
  readonly work: number;
  readonly details?: Json;
}

/** Settings of the machine that does the work. They never travel with a unit: a job must not name a command. */
export interface Workplace {
  readonly memoryBytes: number;
  readonly solver?: string;
  readonly dumpWcnf?: string;
}

export interface UnitContext extends Workplace {
  /** Only formulas that cost less are wanted. */
  readonly bound: number;
  /** Passes on a find at once, so that it survives if the unit is stopped. */
  report(find: Find): void;
}

export interface UnitModule {
  run(task: Task, unit: Unit, context: UnitContext): UnitResult | Promise<UnitResult>;
}

export interface Job {
  readonly task: Task;
  readonly unit: Unit;
  readonly bound: number;
  /** Sure to end within a fraction of a second, so not worth sending anywhere. */
  readonly brief: boolean;
  readonly signal: AbortSignal;
  onFind(find: Find): void;
}

/** Somewhere to run units: local threads, a queue, or a checkpoint in front of either. */
export interface Runner {
  /** How many jobs to keep under way. It may change during a run. */
  capacity(): number;
  /** Rejects once the job's signal aborts. */
  run(job: Job): Promise<UnitResult>;
  close(): Promise<void>;
}
