import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { withPositive } from "../../logic/scoring.ts";
import { validateOptions } from "../../option-table.ts";
import { READ_OPTIONS, type ReadOptions } from "../options.ts";
import type { SignalTrace } from "../signals/records.ts";
import type { DataInput, StateTrace } from "./input.ts";

export type MakeOptions = Pick<ReadOptions, "positive" | "predicate" | "predicates" | "signals" | "skipSignals">;

function allHave<Input>(traces: readonly unknown[], field: keyof Input): traces is readonly Input[] {
  return traces.every((trace) => typeof trace === "object" && trace !== null && field in trace);
}

async function build(
  train: readonly unknown[],
  test: readonly unknown[] | undefined,
  options: MakeOptions,
): Promise<Dataset> {
  if (allHave<StateTrace>(train, "states") && (!test || allHave<StateTrace>(test, "states"))) {
    return (await import("./states.ts")).stateDataset(train, test);
  }
  if (allHave<SignalTrace>(train, "signals") && (!test || allHave<SignalTrace>(test, "signals"))) {
    return (await import("../signals/memory.ts")).signalDataset(train, test, options);
  }
  throw new InputError('either every trace must have "states", or every trace must have "signals"');
}

/** A dataset of propositional, relational or signal traces that are given as values. */
export async function makeDataset(data: DataInput, options: MakeOptions = {}): Promise<Dataset> {
  validateOptions(READ_OPTIONS, options);
  if (!Array.isArray(data?.train) || data.train.length === 0 || !Array.isArray(data.test ?? [])) {
    throw new InputError("expected { train, test }: a list of one or more traces, and optionally another");
  }
  const dataset = await build(data.train, data.test?.length ? data.test : undefined, options);
  return options.positive === undefined ? dataset : withPositive(dataset, options.positive);
}
