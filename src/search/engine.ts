// The contract between `learn` and its engines. An engine gets a task without test traces, and offers formulas. It
// neither scores them for the result nor picks among them, and it never hears what became of them.
import type { Formula } from "../logic/formula.ts";
import type { OptionSpec } from "../option-table.ts";
import type { SearchOptions } from "../task/options.ts";
import type { Task } from "../task/task.ts";
import type { RunnableNetwork } from "./network.ts";
import type { Proof } from "./proof.ts";
import type { Runner, UnitKind } from "./unit.ts";

export type StopReason = "exhausted" | "floor" | "settled" | "budget" | "timeout" | "memory" | "interrupted";

/** One two-class search, as an engine sees it. */
export interface Search<Own = object> {
  readonly task: Task;
  readonly options: SearchOptions & Own;
  /** The work that may be spent: Infinity if a timeout replaces the default budget. */
  readonly budget: number;
  /** Bounds then only limit the formulas, and do not ask for all of them to be searched. */
  readonly keepsToBudget?: boolean;
  /** The mistakes plus the price of size of an answer that is known beforehand. */
  readonly rival?: number;
  readonly runner: Runner;
  /** Aborts at Ctrl-C or the timeout. An engine may then simply throw: what it offered is kept. */
  readonly signal: AbortSignal;
  /** Hands in a candidate, which is scored afresh. Of equals, the earlier is picked. */
  offer(formula: Formula, network?: RunnableNetwork): void;
  /** Shows a formula as the best so far. It becomes a candidate only if the search is cut short. */
  preview(formula: Formula): void;
  progress(phase: string, fraction: number): void;
}

export interface Outcome {
  readonly stop: StopReason;
  /** The formulas among which none is cheaper than those offered. */
  readonly proven?: Proof;
}

/** What an engine declares. Its file loads at every start, so it imports the code that searches only when that runs. */
export interface Engine<Own = object> {
  /** Its own options. Those of `machineOptions` stay where units run: they never travel, and a resumed run may change them. */
  readonly options?: Readonly<Record<string, OptionSpec>>;
  readonly machineOptions?: Readonly<Record<string, OptionSpec>>;
  /** The options that have no effect beside these, each with the end of its refusal: "with --baseline greedy". */
  idleOptions?(options: SearchOptions & Own): Readonly<Record<string, string>>;
  /** Whether this search has no use for `rival`, and so need not wait until that is known. */
  ignoresRival?(task: Task, options: SearchOptions & Own): boolean;
  /** Settings that `compare` offers as learners of their own. */
  readonly variants?: Readonly<Record<string, Own>>;
  /** It answers only with formulas that get every trace right, and its proof is that there is none. */
  readonly mustSeparate?: true;
  /** Its formulas have a fixed form, so comparisons of terms, a scorecard and an estimate come only on request. */
  readonly fixedForm?: true;
  /** It has no meaning on lassos. */
  readonly finiteOnly?: true;
  /** The kinds of unit that it defines. It may also run those of other engines. */
  readonly units?: Readonly<Record<string, UnitKind>>;
  search(search: Search<Own>): Promise<Outcome>;
}
