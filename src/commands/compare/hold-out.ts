import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { type Row, splitOf } from "../../validation/split.ts";

const ONE_IN = 5;

const labelsIn = (rows: readonly Row[]): Set<number> => new Set(rows.map(({ label }) => label));

/** Of the folds of cross-validation, the first with the most labels. A label that lies in one fold stays in training. */
function testRowsOf(dataset: Dataset, seed: number): Row[] {
  const { rows, folds } = splitOf(dataset, ONE_IN, seed, Infinity);
  const choices = Array.from({ length: ONE_IN }, (_, fold) => {
    const learned = labelsIn(rows.filter((_, i) => folds[i] !== fold));
    return rows.filter(({ label }, i) => folds[i] === fold && learned.has(label));
  });
  return choices.sort((a, b) => labelsIn(b).size - labelsIn(a).size)[0];
}

/** Data without test traces gives up about a fifth of each class for them. */
export function withTestPart(dataset: Dataset, seed: number): Dataset {
  if (dataset.test && dataset.test.length > 0) return dataset;
  const rows = testRowsOf(dataset, seed);
  if (labelsIn(rows).size < 2) {
    throw new InputError("there are too few traces to hold some out; give test traces with --test", {
      file: dataset.origin?.path,
    });
  }
  const heldOut = new Set(rows.map(({ trace }) => trace));
  const note = `the data has no test part, so ${heldOut.size} of its ${dataset.train.length} traces are held out`;
  return {
    ...dataset,
    train: dataset.train.filter((trace) => !heldOut.has(trace)),
    test: dataset.train.filter((trace) => heldOut.has(trace)),
    warnings: [...dataset.warnings, note],
  };
}
