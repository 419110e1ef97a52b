// When the searches of labels and folds run side by side. That changes how long they take, and never what they find.
import { ENGINES } from "../../engines/list.ts";
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { searchAsUnit } from "../../run/search-unit.ts";
import type { Outcome, Search } from "../../search/engine.ts";
import type { Runner } from "../../search/unit.ts";
import { exactBounds } from "../../task/bounds.ts";
import { taskOf } from "../../task/language.ts";
import { stepCount } from "../../task/sample.ts";
import type { Task } from "../../task/task.ts";
import { pause } from "../../work-meter.ts";
import { Lanes } from "./lanes.ts";

/** Threads take a while to start and to warm up, so a run turns to them only once it has done this much work. */
const WORK_BEFORE_THREADS = 250_000;
/** With so many steps, the terms alone take longer than starting a thread. Propositions give few terms. */
const STEPS_FOR_A_THREAD = { plans: 250, signals: 250, propositions: 20_000 };
/** Larger data takes longer to copy to a thread than a sample of it takes to search. */
const MOST_SHARED = { traces: 5000, values: 4_000_000 };
/** As a kernel's memory grows, V8 goes through its thread's whole heap. Beside so many traces, even brief units go elsewhere. */
const CROWD = 50_000;

export interface Threads {
  readonly runner: Runner;
  /** Runs its units on another thread while this one goes on. Absent where that would not pay. */
  readonly aside?: Pick<Runner, "run">;
  /** Gives what `engine.search` would, on whichever thread is free first. */
  searchBeside(search: Search<LearnOptions>, shared: Task): Promise<Outcome>;
  /** The task that searches share, if they should now run side by side. */
  sharedTask(): Task | undefined;
}

export function threadsOf(dataset: Dataset, options: LearnOptions, runner: Runner): Threads {
  const { train, vocabulary } = dataset;
  const examples = train.length > MOST_SHARED.traces ? [] : train.map((trace) => ({ trace, weight: 1, count: 1 }));
  const task = taskOf(dataset, examples, options);
  const steps = train.reduce((sum, { length }) => sum + length, 0);
  const fits = ({ examples: own }: Task): boolean =>
    own.length <= MOST_SHARED.traces && stepCount(own) * Math.max(1, vocabulary.signals.size) <= MOST_SHARED.values;
  const engine = ENGINES[options.engine ?? "auto"];
  // Only the default budget keeps a search short, and a network cannot leave the thread that made it.
  const isShort = options.timeout === undefined && !exactBounds(task, options);
  const isPossible = examples.length > 0 && fits(task) && isShort && !engine.fixedForm;
  const isLocal = options.queue === undefined;
  const isCrowded = isLocal && !engine.fixedForm && runner.capacity() > 1 && train.length >= CROWD;
  const lanes = new Lanes(runner);
  let [work, hasThread] = [0, false];
  const run: Runner["run"] = async (job) => {
    const result = await runner.run(job.inline && isCrowded && fits(job.task) ? { ...job, inline: false } : job);
    work += result.work;
    return result;
  };
  const runAside: Runner["run"] = (job) => {
    hasThread = true;
    return lanes.run(() => runner.run({ ...job, inline: false }));
  };
  const hasAside = isLocal && isShort && runner.capacity() > 1 && steps >= STEPS_FOR_A_THREAD[vocabulary.kind];
  const close = (): Promise<void> => runner.close();
  return {
    runner: { run, capacity: () => runner.capacity(), close },
    aside: hasAside ? { run: runAside } : undefined,
    searchBeside: (search, shared) => {
      const away = (): Promise<Outcome> => searchAsUnit(search, shared);
      const here = async (): Promise<Outcome> => {
        search.signal.throwIfAborted();
        return engine.search({ ...search, runner: { run, capacity: () => 1, close } });
      };
      return isLocal ? lanes.run(away, here) : away();
    },
    sharedTask: () =>
      isPossible && (hasThread || work > WORK_BEFORE_THREADS) && runner.capacity() > 1 ? task : undefined,
  };
}

/** The jobs' results in their order. They run one at a time until `threads` has a shared task, and then all at once. */
export async function* inOrder<Value>(
  threads: Threads,
  count: number,
  start: (job: number, shared?: Task) => Promise<Value>,
  given?: Task,
): AsyncGenerator<Value> {
  const started: Promise<Value>[] = [];
  for (let job = 0; job < count; job++) {
    // A last job alone does better with the threads for its own units.
    const shared = given ?? (job + 1 < count ? threads.sharedTask() : undefined);
    while (started.length < (shared ? count : job + 1)) {
      const running = start(started.length, shared);
      // Its failure is raised in its turn.
      running.catch(() => {});
      started.push(running);
      // Setting a job up takes time, so each is handed over before the next is begun.
      if (shared) await pause();
    }
    yield await started[job];
  }
}
