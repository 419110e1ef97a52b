import type { Formula } from "../logic/formula.ts";
import type { Bounds } from "./bounds.ts";
import type { LearnOptions } from "./options.ts";
import type { Task } from "./task.ts";
import type { Json, Runner, Unit } from "./unit.ts";

export type StopReason = "exhausted" | "floor" | "budget" | "timeout" | "memory" | "interrupted";

/** One two-class search, as an engine sees it. */
export interface Search {
  readonly task: Task;
  readonly options: LearnOptions;
  /** The work that may be spent: Infinity if bounds or a timeout replace the default budget. */
  readonly budget: number;
  readonly runner: Runner;
  /** Aborts at Ctrl-C or the timeout. An engine may then simply throw: what it offered is kept. */
  readonly signal: AbortSignal;
  /** Hands in a candidate, which is scored afresh. `details` become fields of its entry in the result. */
  offer(formula: Formula, details?: Readonly<Record<string, Json>>): void;
  /** Shows a formula as the best so far. It becomes a candidate only if the search is cut short. */
  preview(formula: Formula): void;
  progress(phase: string, fraction: number): void;
}

export interface Outcome {
  readonly stop: StopReason;
  /** The bounds within which no formula is cheaper than those offered. */
  readonly proven?: Bounds;
  /** Set by an engine whose method makes the choice itself. */
  readonly pick?: Formula;
}

export type Engine = (search: Search) => Promise<Outcome>;

/** One cell of the exact search: the formulas with exactly these variable types and this many operators. */
export interface Cell {
  readonly types: readonly string[];
  readonly size: number;
  /** How many equally cheap formulas a unit should keep, if it can. */
  readonly ties: number;
  /** Past this much work a unit stops with `budget`. Absent: no limit. */
  readonly workLimit?: number;
}

export interface PlannedUnit {
  readonly unit: Unit;
  readonly expectedWork: number;
  readonly brief: boolean;
}

/** How an exact engine cuts a cell into units. `previous` are the details of a unit of the cell one size smaller. */
export type ExactMethod = (task: Task, cell: Cell, previous: Json | undefined) => PlannedUnit[];
