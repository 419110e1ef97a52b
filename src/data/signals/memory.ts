import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { datasetOf } from "./dataset.ts";
import type { SignalOptions } from "./options.ts";
import type { Recording } from "./recording.ts";
import { recordingOf, type SignalTrace } from "./records.ts";

/** Signal traces given as values, checked as those in files are. The values are copied. */
export function signalDataset(
  train: readonly SignalTrace[],
  test?: readonly SignalTrace[],
  options: SignalOptions = {},
): Dataset {
  if (train.length === 0) throw new InputError("there are no training traces");
  const recordingsOf = (traces: readonly SignalTrace[]): Recording[] =>
    traces.map((trace, i) => recordingOf(trace, i, options, {}));
  return datasetOf(recordingsOf(train), test && recordingsOf(test), options);
}
