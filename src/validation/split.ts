// Which traces are held out together. Plans of one problem resemble each other, so a problem is never split.

import type { Dataset } from "../logic/dataset.ts";
import { classLabelsOf, classOf } from "../logic/scoring.ts";
import type { Trace } from "../logic/trace.ts";
import { seededRandom, shuffled } from "../random.ts";
import { LEARN } from "../tuning.ts";

/** A training trace with the number of its label. */
export interface Row {
  readonly trace: Trace;
  readonly label: number;
}

export interface Split {
  /** The training traces that have a label, or of many a random part. */
  readonly rows: readonly Row[];
  /** For each row, the number of its problem and of its fold. */
  readonly groups: readonly number[];
  readonly folds: readonly number[];
  readonly by: "problem" | "trace";
  /** The first so many folds are held out, each in its turn. It is 0 where the traces are too few for that. */
  readonly turns: number;
}

/** Each label gives its first trace before any gives its second, so a rare label is kept whole. */
function rowsOf(dataset: Dataset, seed: number, most: number): Row[] {
  const numbers = new Map<string | undefined, number>(classLabelsOf(dataset).map((label, number) => [label, number]));
  const labelOf = classOf(dataset);
  const rows = dataset.train.flatMap((trace) => {
    const label = numbers.get(labelOf(trace));
    return label === undefined ? [] : { trace, label };
  });
  if (rows.length <= most) return rows;
  const seen = [...numbers].map(() => 0);
  return shuffled(seededRandom(seed), rows)
    .map((row) => ({ row, turn: seen[row.label]++ }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ row }) => row);
}

/** For each row, the number of its problem. Without two problems, each trace stands alone. */
function groupsOf(rows: readonly Row[]): number[] {
  const numbers = new Map<unknown, number>();
  const groups = rows.map(({ trace }) => {
    const key = trace.problem ?? trace;
    return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  });
  return numbers.size > 1 ? groups : [...rows.keys()];
}

/** For each row, its fold. A group goes to the fold that has least of its labels, so each fold gets its share of all. */
function dealFolds(rows: readonly Row[], groups: readonly number[], count: number, seed: number): number[] {
  const members: number[][] = [];
  for (const [row, group] of groups.entries()) {
    members[group] ??= [];
    members[group].push(row);
  }
  const held = Array.from({ length: Math.min(count, members.length) }, () => ({ all: 0, byLabel: [] as number[] }));
  const folds = rows.map(() => 0);
  for (const own of shuffled(seededRandom(seed), members)) {
    const loads = held.map(({ all, byLabel }) =>
      own.reduce((load, row) => load + (byLabel[rows[row].label] ?? 0), all / (rows.length + 1)),
    );
    const fold = loads.indexOf(Math.min(...loads));
    for (const row of own) {
      folds[row] = fold;
      held[fold].all++;
      held[fold].byLabel[rows[row].label] = (held[fold].byLabel[rows[row].label] ?? 0) + 1;
    }
  }
  return folds;
}

export function splitOf(dataset: Dataset, count: number, seed = 0, mostRows = LEARN.mostRows): Split {
  const rows = rowsOf(dataset, seed, mostRows);
  const groups = groupsOf(rows);
  const folds = dealFolds(rows, groups, Math.max(1, count), seed);
  const by = new Set(groups).size < rows.length ? "problem" : "trace";
  const foldsOfLabels = classLabelsOf(dataset).map(
    (_, label) => new Set(folds.filter((_, i) => rows[i].label === label)),
  );
  // A label that lies in one fold is never both learned and held out.
  if (foldsOfLabels.filter(({ size }) => size > 1).length < 2) return { rows, groups, folds, by, turns: 0 };
  const isEnough = (turns: number): boolean => {
    const heldOut = rows.filter((_, i) => folds[i] < turns);
    const sizes = foldsOfLabels.map((_, label) => heldOut.filter((row) => row.label === label).length);
    return heldOut.length === rows.length || Math.min(...sizes) * sizes.length >= LEARN.enoughHeldOut;
  };
  let turns = 1;
  while (!isEnough(turns)) turns++;
  return { rows, groups, folds, by, turns };
}
