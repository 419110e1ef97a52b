// When the searches of labels and folds run side by side. That changes how long they take, and never what they find.
import { ENGINES } from "../../engines/list.ts";
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { searchAsUnit } from "../../run/search-unit.ts";
import type { Outcome, Search } from "../../search/engine.ts";
import type { Runner } from "../../search/unit.ts";
import { exactBounds } from "../../task/bounds.ts";
import { taskOf } from "../../task/language.ts";
import { LEARN } from "../../tuning.ts";
import { pause } from "../../work-meter.ts";
import { fitsACopy, isQuickToCopy, MOST_COPIED } from "./copying.ts";
import { Lanes } from "./lanes.ts";

/** Threads take a while to start and to warm up, so a run turns to them only once it has done this much work. */
const WORK_BEFORE_THREADS = 250_000;
/** With so many steps, the terms alone take longer than starting a thread. Propositions give few terms. */
const STEPS_FOR_A_THREAD = { plans: 250, signals: 250, propositions: 20_000 };
/** As a kernel's memory grows, V8 goes through its thread's whole heap. Beside so many traces, even brief units go elsewhere. */
const CROWD = 50_000;

export interface Threads {
  readonly runner: Runner;
  /** Runs its units on another thread while this one goes on. Absent where that would not pay. */
  readonly aside?: Pick<Runner, "run">;
  /** Gives what `engine.search` would. Beside others, it runs on whichever thread is free first. */
  search(search: Search<LearnOptions>, isBeside: boolean): Promise<Outcome>;
  /** Whether searches should now run side by side. */
  sideBySide(): boolean;
}

export function threadsOf(dataset: Dataset, options: LearnOptions, runner: Runner): Threads {
  const { train, vocabulary } = dataset;
  const examples = train.length > MOST_COPIED.traces ? [] : train.map((trace) => ({ trace, weight: 1, count: 1 }));
  const task = taskOf(dataset, examples, options);
  const steps = train.reduce((sum, { length }) => sum + length, 0);
  const engine = ENGINES[options.engine ?? "auto"];
  // Only the default budget keeps a search short, and a network cannot leave the thread that made it.
  const isShort = options.timeout === undefined && !exactBounds(task, options);
  const isPossible = isShort && !engine.fixedForm && isQuickToCopy(train, MOST_COPIED.traces);
  const isLocal = options.queue === undefined;
  const isCrowded = isLocal && !engine.fixedForm && runner.capacity() > 1 && train.length >= CROWD;
  const lanes = new Lanes(runner);
  let [work, hasThread] = [0, false];
  const run: Runner["run"] = async (job) => {
    const result = await runner.run(job.inline && isCrowded && fitsACopy(job.task) ? { ...job, inline: false } : job);
    work += result.work;
    return result;
  };
  const runAside: Runner["run"] = (job) => {
    hasThread = true;
    return lanes.run(() => runner.run({ ...job, inline: false }));
  };
  const isLong = steps >= STEPS_FOR_A_THREAD[vocabulary.kind];
  const hasAside = isLocal && isShort && isLong && runner.capacity() > 1 && isQuickToCopy(train, LEARN.mostRows);
  const close = (): Promise<void> => runner.close();
  return {
    runner: { run, capacity: () => runner.capacity(), close },
    aside: hasAside ? { run: runAside } : undefined,
    search: (search, isBeside) => {
      const shared = isBeside ? [task, search.task].find(fitsACopy) : undefined;
      const here = async (on: Runner): Promise<Outcome> => {
        search.signal.throwIfAborted();
        return engine.search({ ...search, runner: on });
      };
      if (!shared) return lanes.runHere(() => here(search.runner));
      const away = (): Promise<Outcome> => searchAsUnit(search, shared);
      return isLocal ? lanes.run(away, () => here({ run, capacity: () => 1, close })) : away();
    },
    sideBySide: () => isPossible && (hasThread || work > WORK_BEFORE_THREADS) && runner.capacity() > 1,
  };
}

export interface Pace {
  /** Other searches are under way, so that even a lone job runs beside them. */
  readonly isBeside?: boolean;
  /** How many jobs may be begun before they are asked for. By default all. */
  readonly ahead?: number;
}

/** Gives a job's result. Asked for in their order, the jobs run one at a time until `threads` has them side by side. */
export function inOrder<Value>(
  threads: Threads,
  count: number,
  start: (job: number, isBeside: boolean) => Promise<Value>,
  { isBeside: isJoining = false, ahead = Infinity }: Pace,
): (job: number) => Promise<Value> {
  const started: Promise<Value>[] = [];
  return async (job) => {
    // A last job alone does better with the threads for its own units.
    const isBeside = isJoining || (job + 1 < count && threads.sideBySide());
    while (started.length < Math.min(count, job + 1 + (isBeside ? ahead : 0))) {
      const running = start(started.length, isBeside);
      // Its failure is raised in its turn.
      running.catch(() => {});
      started.push(running);
      // Setting a job up takes time, so each is handed over before the next is begun.
      if (isBeside) await pause();
    }
    return started[job];
  };
}
