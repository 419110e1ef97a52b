// The two-class questions of a data set, and the engine's search for each.
import { ENGINES } from "../../engines/list.ts";
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { labelsToLearn, withPositive } from "../../logic/scoring.ts";
import type { Classes } from "../../result/decide.ts";
import type { Execution } from "../../run/execution.ts";
import type { Outcome, Search } from "../../search/engine.ts";
import { proofOf } from "../../search/proof.ts";
import type { Candidate } from "../../select/candidates.ts";
import type { StartBaseline } from "../../select/start-baseline.ts";
import { printFormula } from "../../syntax/print.ts";
import type { RunControl } from "../../task/run-control.ts";
import { BUDGET } from "../../tuning.ts";
import type { Proposer } from "./nested.ts";
import { Selection } from "./selection.ts";
import { inOrder, type Threads } from "./threads.ts";

export interface Question {
  /** The label that stands against the others. Absent if the data has just two sides. */
  readonly label?: string;
  readonly selection: Selection;
  outcome: Outcome;
  /** Settles once the selection has been offered its comparisons. */
  compared?: Promise<void>;
  /** No nested rule is sought for it. */
  skipsNested?: boolean;
  startBaseline?: StartBaseline;
  /** With `--top`: the explanations that follow the pick. */
  others?: readonly Candidate[];
}

/** What the searches of one run share. */
export interface Run extends RunControl, Threads, Pick<Execution, "improved">, Pick<Search, "keepsToBudget"> {
  readonly options: LearnOptions;
  readonly propose?: Proposer;
  /** The work for all questions together, and the time at which they have to end. Either may be infinite. */
  readonly budget: number;
  readonly deadline: number;
}

export function questionsOf(dataset: Dataset, options: LearnOptions): Question[] {
  const labels = labelsToLearn(dataset);
  const outcome: Outcome = { stop: "interrupted" };
  if (labels.length === 0) return [{ selection: new Selection(dataset, options), outcome }];
  return labels.map((label) => ({ label, selection: new Selection(withPositive(dataset, label), options), outcome }));
}

/** By label. A question without a pick is left out. */
export function picksOf(questions: readonly Question[]): Classes {
  return new Map(
    questions.flatMap(({ label = "", selection, outcome }) => {
      const pick = selection.pick(outcome);
      return pick ? [[label, { formula: pick.formula, train: pick.metrics }]] : [];
    }),
  );
}

/** Runs a job with a signal that aborts with the user's, or at the deadline. It gives undefined if that ends the job. */
export async function until<Value>(
  deadline: number,
  given: AbortSignal | undefined,
  job: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | undefined> {
  const controller = new AbortController();
  const left = Math.max(0, deadline - performance.now());
  const timer = left < Infinity ? setTimeout(() => controller.abort(), left) : undefined;
  const signal = AbortSignal.any([controller.signal, given ?? controller.signal]);
  try {
    return signal.aborted || left === 0 ? undefined : await job(signal);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function searchOne(
  { selection, label, compared, skipsNested }: Question,
  run: Run,
  signal: AbortSignal,
  isBeside: boolean,
): Promise<Outcome> {
  const { options, budget, runner, onProgress } = run;
  const { task, floor } = selection.built;
  const engine = ENGINES[options.engine ?? "auto"];
  if (engine.mustSeparate && floor > 0) return { stop: "floor" };
  // Every trace has an identical one that cancels it, so all formulas cost the same.
  if (task.examples.length === 0) {
    return { stop: "floor", proven: proofOf({ maxOps: 0, maxQuantifiers: 0 }, task.language) };
  }
  if (options.atoms?.every((kind) => kind === "measure")) return { stop: "exhausted" };
  const proposal = skipsNested ? undefined : run.propose?.(task);
  if (proposal) selection.offerNested(proposal);
  const heedsRival = !engine.ignoresRival?.(task, options);
  if (heedsRival) await compared;
  const search: Search<LearnOptions> = {
    task,
    options,
    budget,
    keepsToBudget: run.keepsToBudget,
    rival: heedsRival ? selection.rival() : undefined,
    signal,
    runner,
    offer: (formula, network) => {
      selection.offer(formula, network);
      run.improved();
    },
    preview: (formula) => {
      selection.preview(formula);
      run.improved();
    },
    progress: (phase, fraction) => {
      const leader = onProgress && selection.leader();
      const best = leader && { formula: printFormula(leader.formula), accuracy: leader.metrics.accuracy };
      onProgress?.({ phase, fraction, label, best });
    },
  };
  return run.search(search, isBeside);
}

/** The questions share the budget and the time evenly. `isBeside` says that other searches are under way. */
export async function searchAll(questions: readonly Question[], run: Run, isBeside = false): Promise<void> {
  const budget = run.budget * Math.max(BUDGET.leastShare, 1 / questions.length);
  for (const { selection } of questions) selection.previewSimplest();
  const start = (done: number, beside: boolean): Promise<Outcome | undefined> =>
    until(shareOfTime(run, questions.length - done), run.signal, (signal) =>
      searchOne(questions[done], { ...run, budget }, signal, beside),
    );
  const outcomeOf = inOrder(run, questions.length, start, { isBeside });
  for (const [i, question] of questions.entries()) {
    const outcome = await outcomeOf(i);
    const isCutShort = !outcome || outcome.stop === "interrupted";
    question.outcome = isCutShort ? { ...outcome, stop: run.signal?.aborted ? "interrupted" : "timeout" } : outcome;
  }
  for (const { compared } of questions) await compared;
}

/** The deadline for the next of so many jobs. */
export function shareOfTime({ deadline }: Run, jobs: number): number {
  const now = performance.now();
  return now + (deadline - now) / jobs;
}
