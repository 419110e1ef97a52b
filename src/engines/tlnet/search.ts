import { InputError } from "../../errors.ts";
import type { Operator } from "../../logic/operators.ts";
import { pickOptions } from "../../option-table.ts";
import type { Outcome, Search } from "../../search/engine.ts";
import { runBatch } from "../../search/schedule.ts";
import type { UnitResult } from "../../search/unit.ts";
import type { SearchOptions } from "../../task/options.ts";
import { stepCount } from "../../task/sample.ts";
import { withProposals } from "../../thresholds/proposals.ts";
import { lowest } from "./objective.ts";
import { type NeuralOptions, RUN_OPTIONS, type RunOptions } from "./options.ts";
import type { RunDetails } from "./unit.ts";
import { runnable } from "./verdicts.ts";

const NEEDED_OPERATORS: readonly Operator[] = ["!", "&", "|", "F", "G"];

function refuseMissingOperators({ operators = NEEDED_OPERATORS }: SearchOptions): void {
  const missing = NEEDED_OPERATORS.filter((operator) => !operators.includes(operator));
  if (missing.length > 0)
    throw new InputError(`TLNet's formulas need ${missing.join(" ")}, which --operators leaves out`);
}

const BRIEF_STEPS = 100_000;
const BRIEF_PREDICATES = 40;

/** A thread has to compile the code afresh, which takes longer than a default run on small data. */
function isBrief({ task, options }: Search<NeuralOptions>): boolean {
  const { baseline, without, restarts, backend, trainSteps, width, pruneWeights, timeout, queue } = options;
  const isPlain = [baseline, without, restarts, backend, trainSteps, width, pruneWeights, timeout, queue].every(
    (value) => value === undefined,
  );
  const predicates = task.vocabulary.predicates.size + task.vocabulary.signals.size;
  return (
    isPlain &&
    task.vocabulary.kind !== "plans" &&
    predicates <= BRIEF_PREDICATES &&
    stepCount(task.examples) <= BRIEF_STEPS
  );
}

export async function trainNetworks(search: Search<NeuralOptions>): Promise<Outcome> {
  const { options } = search;
  const task = withProposals(search.task);
  refuseMissingOperators(options);
  const { restarts = 1, seed = 0, ...shared } = pickOptions<RunOptions>(RUN_OPTIONS, options);
  const units = Array.from({ length: restarts }, (_, restart) => ({
    unit: { kind: "network", ...shared, seed: (seed * restarts + restart) % 2 ** 31 },
    expectedWork: 1,
    inline: isBrief(search),
  }));
  const results = (await runBatch(search, { task, units, phase: "training", bound: Infinity })) as UnitResult[];
  const { finds, details } = lowest(results, (result) => (result.details as RunDetails).value);
  const [answer, ...smaller] = finds;
  search.offer(answer.formula, runnable((details as RunDetails).network, task.vocabulary));
  for (const { formula } of smaller) search.offer(formula);
  return { stop: answer.cost === 0 ? "floor" : "exhausted" };
}
