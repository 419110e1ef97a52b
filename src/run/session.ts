import type { LearnOptions } from "../learn/options.ts";
import type { Result } from "../learn/result.ts";
import type { Task } from "../learn/task.ts";
import type { Runner } from "../learn/unit.ts";
import { LocalRunner } from "./local-runner.ts";

/** Where one call of `learn` runs its units and saves its result. */
export interface Session {
  readonly runner: Runner;
  /** Says that the best formula may have changed. */
  improved(): void;
  /** Saves the final result. */
  finish(result: Result): Promise<void>;
  /** Frees threads and connections, also after an error. */
  close(): Promise<void>;
}

/**
 * `tasks` has one task for each label; jobs may also carry samples of them. `snapshot` gives the result so far, as
 * if the run were interrupted now. It scores formulas, so it is not cheap.
 */
export async function openSession(
  options: LearnOptions,
  _tasks: readonly Task[],
  _snapshot: () => Result,
): Promise<Session> {
  const runner = new LocalRunner(options);
  return {
    runner,
    improved: () => {},
    finish: async (result) => {
      if (options.out)
        await (await import("write-file-atomic")).default(options.out, `${JSON.stringify(result, null, 2)}\n`);
    },
    close: () => runner.close(),
  };
}
