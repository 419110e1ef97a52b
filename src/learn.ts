import { engineFor } from "./engines/choose.ts";
import type { SavedNetwork } from "./engines/tlnet/saved-network.ts";
import { InputError } from "./errors.ts";
import type { Outcome, Search } from "./learn/engine.ts";
import { NEURAL_OPTIONS, type NeuralOptions } from "./learn/neural-options.ts";
import { LEARN_OPTIONS, type LearnOptions, MAX_OPERATORS, MAX_QUANTIFIERS, type RunControl } from "./learn/options.ts";
import { Question } from "./learn/question.ts";
import type { Result } from "./learn/result.ts";
import { resultOf } from "./learn/result-of.ts";
import type { Dataset } from "./logic/dataset.ts";
import { TRUE } from "./logic/formula.ts";
import { isScored, labelsOf, withPositive } from "./logic/scoring.ts";
import { flagOf, pickOptions, validateOptions } from "./option-table.ts";
import { type Execution, openExecution } from "./run/execution.ts";
import { printFormula } from "./syntax/print.ts";

/** About ten seconds on two cores, reading and scoring included. */
const DEFAULT_BUDGET = 13_000_000;
/** However many labels share the budget, each gets this part of it. */
const SMALLEST_SHARE = 1 / 8;

interface Part {
  readonly label?: string;
  readonly question: Question;
  outcome: Outcome;
}

function partsOf(dataset: Dataset, options: LearnOptions): Part[] {
  const labels = isScored(dataset.train) ? [] : labelsOf(dataset.train);
  const outcome: Outcome = { stop: "interrupted" };
  if (labels.length === 0) return [{ question: new Question(dataset, options), outcome }];
  return labels.map((label) => ({ label, question: new Question(withPositive(dataset, label), options), outcome }));
}

function refuseIdleOptions(options: LearnOptions): void {
  const { engine, solver, dumpWcnf, resume, out } = options;
  const [neural] = Object.keys(pickOptions<NeuralOptions>(NEURAL_OPTIONS, options));
  if (neural && engine !== "tlnet") throw new InputError(`${flagOf(neural)} belongs to --engine tlnet`);
  if (resume && out === undefined) throw new InputError("--resume needs the --out file of the run to go on with");
  if ((solver !== undefined || dumpWcnf !== undefined) && (engine === "enumerate" || engine === "tlnet")) {
    throw new InputError(`--solver and --dump-wcnf belong to the MaxSAT engines, not to --engine ${engine}`);
  }
}

async function searchPart(
  part: Part,
  options: LearnOptions,
  control: RunControl,
  run: Pick<Search, "budget" | "signal"> & { execution: Execution },
): Promise<Outcome> {
  const { question, label } = part;
  const { execution, budget, signal } = run;
  const { task } = question.built;
  if (options.engine === "sat" && question.built.floor > 0) {
    return {
      stop: "floor",
      proven: { maxOps: options.maxOps ?? MAX_OPERATORS, maxQuantifiers: options.maxQuantifiers ?? MAX_QUANTIFIERS },
    };
  }
  if (options.engine === "tlnet") {
    const { withAccuracies } = await import("./engines/tlnet/network-accuracy.ts");
    question.completeNetwork = (network) => withAccuracies(network as SavedNetwork, question.dataset);
  }
  // Something to show however early the search ends.
  question.preview(TRUE);
  const search: Search = {
    task,
    options,
    budget,
    signal,
    runner: execution.runner,
    offer: (formula, details) => {
      question.offer(formula, details);
      execution.improved();
    },
    preview: (formula) => {
      question.preview(formula);
      execution.improved();
    },
    progress: (phase, fraction) => {
      const leader = control.onProgress && question.leader();
      const best = leader && { formula: printFormula(leader.formula), accuracy: leader.metrics.accuracy };
      control.onProgress?.({ phase, fraction, label, best });
    },
  };
  let outcome: Outcome = { stop: "interrupted" };
  try {
    if (!signal.aborted) outcome = await (await engineFor(task, options))(search);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return outcome.stop === "interrupted" && !control.signal?.aborted ? { ...outcome, stop: "timeout" } : outcome;
}

/** Learns formulas that separate the positive training traces from the negative ones, or one classifier a label. */
export async function learn(dataset: Dataset, given: LearnOptions & RunControl = {}): Promise<Result> {
  const options = pickOptions<LearnOptions>(LEARN_OPTIONS, given);
  validateOptions(LEARN_OPTIONS, options);
  refuseIdleOptions(options);
  const deadline = performance.now() + 1000 * (options.timeout ?? Infinity);
  const parts = partsOf(dataset, options);
  const resultSoFar = (): Result =>
    resultOf(
      dataset,
      options.engine ?? "auto",
      parts.map(({ label, question, outcome }) => ({ label, ...question.answer(outcome) })),
    );
  const budget = options.timeout === undefined ? DEFAULT_BUDGET * Math.max(SMALLEST_SHARE, 1 / parts.length) : Infinity;
  const execution = await openExecution(
    options,
    parts.map(({ question }) => question.built.task),
    resultSoFar,
  );
  try {
    for (const [done, part] of parts.entries()) {
      const controller = new AbortController();
      const share = Math.max(0, deadline - performance.now()) / (parts.length - done);
      const timer = share < Infinity ? setTimeout(() => controller.abort(), share) : undefined;
      const signal = AbortSignal.any([controller.signal, given.signal ?? controller.signal]);
      part.outcome = await searchPart(part, options, given, { execution, budget, signal }).finally(() =>
        clearTimeout(timer),
      );
    }
    return await execution.finish(resultSoFar());
  } finally {
    await execution.close();
  }
}
