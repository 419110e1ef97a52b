import { type Range, rangeOfNumber } from "../logic/dataset.ts";
import { peakOf } from "../logic/extremes.ts";
import { type Threshold, type TimeWindow, TRUE, unary } from "../logic/formula.ts";
import { takesWindow } from "../logic/operators.ts";
import { comparison, signal } from "../logic/term.ts";
import { DIRECTIONS } from "../logic/threshold.ts";
import type { Fluent } from "../logic/trace.ts";
import { positionsWithin } from "../logic/windows.ts";
import { fluentScopes, fluentsOver, hasFluentsToSearch, searchedSignals } from "../task/numbers.ts";
import { balanced, sampleOf, stepCount } from "../task/sample.ts";
import type { Example, Task } from "../task/task.ts";
import { THRESHOLDS } from "../tuning.ts";
import { EmptyWindows } from "./empty-windows.ts";
import { FluentProbes } from "./fluent-probes.ts";
import { bothWays, type Probe, type Split, splitsOf, thresholdOf, usefulSplits } from "./probes.ts";
import { roundestBetween } from "./round-numbers.ts";
import { timeGrid, timeScaleOf } from "./time-scale.ts";

function probesOf(examples: readonly Example[], signal: string, window?: TimeWindow): Probe[] {
  return DIRECTIONS.flatMap((direction) => {
    const peaks = Float64Array.from(examples, ({ trace }) =>
      peakOf(trace.signals?.get(signal) as Float64Array, direction, ...positionsWithin(trace, window)),
    );
    return bothWays({ signal, window, direction }, peaks);
  });
}

function surveyOf(all: readonly Example[], most: number): { examples: readonly Example[]; weights: Float64Array } {
  const { signals, fluents = new Map<string, Fluent>() } = all[0]?.trace ?? {};
  const width = [...fluents.values()].reduce((sum, { length }) => sum + length, signals?.size ?? 0);
  const valuesEach = (stepCount(all) / all.length) * width;
  const examples = sampleOf(
    all,
    Math.max(THRESHOLDS.sample.fewest, Math.min(most, THRESHOLDS.sample.values / valuesEach)),
  );
  // Unless the sides weigh the same, no single threshold may beat a constant.
  const weights = Float64Array.from(balanced(examples), ({ weight }) => weight * examples.length);
  return { examples, weights };
}

/** The signals whose extremes tell the most, which are the ones worth trying in windows. */
function leadingSignals(splits: readonly Split[]): string[] {
  return [...new Set(splits.map(({ probe }) => probe.signal))].slice(0, THRESHOLDS.timedSignals);
}

interface Splits {
  readonly plain: readonly Split[];
  readonly timed: readonly Split[];
  /** Thresholds on fluents that tell something only while another condition holds of the same objects. */
  readonly paired: readonly Threshold[];
}

function splitsFor(task: Task): Splits {
  const { examples: all, vocabulary, language } = task;
  const { examples, weights } = surveyOf(all, THRESHOLDS.sample.most);
  const few = surveyOf(all, THRESHOLDS.sample.mostInWindows);
  // Without thresholds in the language, the signals still suggest windows for the predicates.
  const names = language.atoms.includes("threshold") ? new Map(searchedSignals(task)) : vocabulary.signals;
  const [ofAll, ofFew] = [examples, few.examples].map((some) => new FluentProbes(task, some));
  const probes = [...(all[0]?.trace.signals?.keys() ?? [])]
    .filter((signal) => names.has(signal))
    .flatMap((signal) => probesOf(examples, signal))
    .concat(ofAll.plain());
  const grid = timeGrid(timeScaleOf(examples), THRESHOLDS.timeParts);
  const emptyWindows = new EmptyWindows(all);
  const windows = grid
    .flatMap((from, i) => grid.slice(i + 1).map((to): TimeWindow => [from, to]))
    .filter((window) => vocabulary.kind === "signals" && emptyWindows.shareOfAll(unary("F", TRUE, window)) === 0);
  const timedProbes = leadingSignals(splitsOf(probes, weights)).flatMap((signal) =>
    windows
      .filter(([from, to]) => from > 0 || to !== grid.at(-1))
      .flatMap((window) => (names.has(signal) ? probesOf(few.examples, signal, window) : ofFew.plain(signal, window))),
  );
  const [plain, timed] = [usefulSplits(probes, weights), usefulSplits(timedProbes, few.weights)];
  return { plain, timed, paired: ofFew.paired(few.weights) };
}

/** A missing value satisfies neither `a > c` nor `a < c`, so neither is the other's negation. */
function withOpposite(threshold: Threshold): Threshold[] {
  const opposite: Threshold = { ...threshold, comparison: threshold.comparison === ">" ? "<" : ">" };
  return threshold.args ? [threshold, opposite] : [threshold];
}

/** What no extreme shows, such as the order of events, may still show at a middling level. */
function middling(task: Task): Threshold[] {
  const fluents = [[], ...fluentScopes(task)].flatMap((binders) => fluentsOver(task, binders));
  return [...searchedSignals(task).map(([name]) => signal(name)), ...fluents].flatMap(({ name, args }) => {
    const { min, max } = rangeOfNumber(task.vocabulary, name) as Range;
    return min < max ? (comparison(signal(name, args), ">", roundestBetween(min, max)) as Threshold) : [];
  });
}

/** A few round thresholds with wide margins, the most useful first. Some serve only beside another, or in a window. */
function thresholdsOf({ plain, timed, paired }: Splits, task: Task): Threshold[] {
  const thresholds: Threshold[] = [];
  const add = (threshold: Threshold, reach: number): void => {
    const { signal, comparison, value } = threshold;
    const { min, max } = rangeOfNumber(task.vocabulary, signal) ?? { min: value, max: value };
    const isNear = (other: Threshold): boolean =>
      other.signal === signal && other.comparison === comparison && Math.abs(other.value - value) <= reach;
    if (value > min && value < max && !thresholds.some(isNear)) thresholds.push(threshold);
  };
  const { first, most } = THRESHOLDS;
  const ranked = [
    ...plain.slice(0, first),
    ...timed.slice(0, first),
    ...plain.slice(first),
    ...timed.slice(first, most),
  ];
  for (const threshold of paired.flatMap(withOpposite)) add(threshold, 0);
  for (const split of ranked) {
    const isLeading = split === plain[0] || split === timed[0];
    const reach = isLeading && split.probe.args ? 0 : split.probe.statistic.spread / THRESHOLDS.levelsASpread;
    for (const threshold of withOpposite(thresholdOf(split))) add(threshold, reach);
  }
  for (const threshold of middling(task)) {
    if (!thresholds.some(({ signal }) => signal === threshold.signal)) thresholds.push(threshold);
  }
  return thresholds.slice(0, most);
}

/** For engines that need a finite language: the task with the few thresholds and windows that tell the most. */
export function withProposals(task: Task): Task {
  const { vocabulary, language } = task;
  if (vocabulary.signals.size === 0 && !hasFluentsToSearch(task)) return task;
  const splits = splitsFor(task);
  const found = new Set(splits.timed.map(({ probe }) => probe.window as TimeWindow));
  const windows = language.operators.some(takesWindow) ? [...found].slice(0, THRESHOLDS.mostWindows) : [];
  const thresholds = language.atoms.includes("threshold") ? thresholdsOf(splits, task) : [];
  return { ...task, language: { ...language, thresholds, windows } };
}
