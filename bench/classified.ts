// What a user gets by default: `learn` on the training part, then `classify` on the test part.
import { mean } from "../src/arithmetic.ts";
import type { Confusion, Result } from "../src/result/result.ts";
import { writeFiles } from "./large-inputs.ts";
import { medianRun, ofReleased, type Run, scratchFolder, type Timer, timeSuccess } from "./measure.ts";

interface Tested {
  /** Of `learn`. */
  readonly run: Run;
  readonly result: Result;
  readonly test: Confusion;
}

export interface Classified extends Tested {
  readonly released?: Tested;
}

/** `copy` is the same data in a format that the released build reads. */
export function learnAndClassify(
  given: string,
  { reading = [] as readonly string[], runs = 1, copy = given } = {},
): Classified {
  const testedWith = (time: Timer, data: string): Tested => {
    const run = medianRun(runs, () => time("learn", data, ...reading, "--json"));
    const [model] = writeFiles(scratchFolder(), { "model.json": run.stdout });
    const { confusion } = JSON.parse(time("classify", model, data, ...reading, "--json").stdout);
    return { run, result: JSON.parse(run.stdout), test: confusion.test };
  };
  return { ...testedWith(timeSuccess, given), released: ofReleased((time) => [testedWith(time, copy)])[0] };
}

/** The mean of a figure, or a dash if any of the items lacks it. */
export function meanText<Item>(items: readonly Item[], figure: (item: Item) => number | undefined, digits = 3): string {
  const figures = items.flatMap((item) => figure(item) ?? []);
  return figures.length > 0 && figures.length === items.length ? mean(figures).toFixed(digits) : "-";
}

export const CHOICE_COLUMNS = ["chosen", "formulas", "scorecard"];

/** What `classify` uses, and the test accuracy of both classifiers. */
export function choiceCells(results: readonly Result[]): string[] {
  const cards = results.filter(({ classifier }) => classifier === "scorecard").length;
  return [
    results.length === 1 ? results[0].classifier : `scorecard in ${cards} of ${results.length}`,
    meanText(results, ({ best, confusion }) => (best ?? confusion)?.test?.accuracy),
    meanText(results, ({ scorecard }) => scorecard?.test?.accuracy),
  ];
}

export const CLASSIFIED_COLUMNS = [
  ...["classify", ...CHOICE_COLUMNS, "s", "MB"],
  ...ofReleased(() => ["released", "its s", "its MB"]),
];

/** The cells of one data set, or the means over several. */
export function classifiedCells(...sets: readonly Classified[]): string[] {
  const cellsOf = (tested: readonly Tested[]): string[] => [
    meanText(tested, ({ test }) => test.accuracy),
    meanText(tested, ({ run }) => run.seconds, 2),
    meanText(tested, ({ run }) => run.peakMb, 0),
  ];
  const [accuracy, ...cost] = cellsOf(sets);
  return [
    ...[accuracy, ...choiceCells(sets.map(({ result }) => result)), ...cost],
    ...ofReleased(() => cellsOf(sets.flatMap(({ released }) => released ?? []))),
  ];
}

export const ESTIMATED_COLUMNS = [...CLASSIFIED_COLUMNS, "estimate", "interval", "gap"];

/**
 * The `classifiedCells`, and then the estimate. That is a balanced accuracy, so its gap is to the balanced test accuracy. Over
 * several sets the gaps do not cancel.
 */
export function estimatedCells(...sets: readonly Classified[]): string[] {
  const intervals = sets.map(({ result }) => result.estimatedInterval ?? []);
  const inside = sets.filter(({ test: { balancedAccuracy } }, i) => {
    const [low = 1, high = 0] = intervals[i];
    return low <= balancedAccuracy && balancedAccuracy <= high;
  });
  return [
    ...classifiedCells(...sets),
    meanText(sets, ({ result }) => result.estimatedAccuracy),
    sets.length === 1
      ? intervals[0].map((end) => end.toFixed(2)).join(" to ")
      : `holds the test in ${inside.length} of ${sets.length}`,
    meanText(sets, ({ result: { estimatedAccuracy }, test }) =>
      estimatedAccuracy === undefined ? undefined : Math.abs(estimatedAccuracy - test.balancedAccuracy),
    ),
  ];
}
