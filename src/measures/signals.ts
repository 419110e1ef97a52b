// The pool of terms on signals: each series, summed up in each way over each stretch of the trace.
import type { Vocabulary } from "../logic/dataset.ts";
import { termSeries } from "../logic/evaluate.ts";
import type { Trace } from "../logic/trace.ts";
import { SIGNAL_TERMS } from "../tuning.ts";
import { type Measure, type TermPool, varies } from "./pool.ts";
import { type Series, seriesOf } from "./series.ts";
import { isSummable, type Summary, sortedSample, summariesOf, summarise, summaryTerm } from "./summaries.ts";
import { type Stretch, type Timing, timingOf } from "./timing.ts";

function isWanted({ kind }: Summary, { isPlain }: Series, { level, window }: Stretch): boolean {
  if (kind === "mean") return isPlain === true;
  return level <= SIGNAL_TERMS.levels && !(window && window[0] === window[1]);
}

function measuresOf(series: Series, stretches: readonly Stretch[], traces: readonly Trace[]): Measure[] {
  const values = traces.map((trace) => termSeries(series.term, trace));
  if (!values.every(isSummable)) return [];
  const sample = sortedSample(values);
  const [low, high] = [0.05, 0.95].map((share) => sample[Math.floor(share * sample.length)]);
  const noise = SIGNAL_TERMS.noise * (high - low);
  const summed = summariesOf(sample).map((summary) => {
    const wanted = stretches.filter((stretch) => isWanted(summary, series, stretch));
    return { summary, columns: summarise(summary, values, wanted) };
  });
  return stretches.flatMap((stretch) =>
    summed.flatMap(({ summary, columns }) => {
      const column = columns.get(stretch);
      if (!column || !varies(column, "threshold" in summary ? 0 : noise)) return [];
      const complexity = 1 + series.complexity + SIGNAL_TERMS.levelComplexity * stretch.level;
      return [{ term: summaryTerm.bind(undefined, summary, series.term, stretch.window), values: column, complexity }];
    }),
  );
}

/** The stretches of each series that the limits allow, lowest ranks and widest stretches first. */
function affordable(all: readonly Series[], timing: Timing, traces: readonly Trace[]): Map<Series, Stretch[]> {
  const { mostTerms, mostValues, mostStates, leastSeries, levels, quantiles } = SIGNAL_TERMS;
  const states = traces.reduce((sum, { length }) => sum + length, 0);
  const signals = all.filter(({ rank }) => rank === 0).length;
  const seriesCount = Math.max(leastSeries * signals, Math.floor(mostStates / states));
  const offers = all
    .toSorted((a, b) => a.rank - b.rank)
    .slice(0, seriesCount)
    .flatMap((series) =>
      timing.stretches
        .filter(({ level }) => series.isPlain || level <= levels)
        .filter(({ window }) => !window || window[1] >= timing.time(series.idle))
        .map((stretch) => ({ series, stretch, rank: series.rank + SIGNAL_TERMS.levelRank * stretch.level })),
    );
  const chosen = new Map<Series, Stretch[]>();
  let room = Math.min(mostTerms, mostValues / traces.length);
  for (const { series, stretch, rank } of offers.sort((a, b) => a.rank - b.rank)) {
    if (room <= 0 && rank > 0) break;
    room -= stretch.level > levels ? 1 : 3 + quantiles.length + Number(series.isPlain === true);
    chosen.set(series, [...(chosen.get(series) ?? []), stretch]);
  }
  return chosen;
}

/** Terms over the vocabulary's signals. Labels are not looked at. */
export function signalTerms(traces: readonly Trace[], vocabulary: Vocabulary): TermPool {
  const timing = timingOf(traces);
  const varying = [...vocabulary.signals].filter(([, { min, max }]) => min < max).map(([name]) => name);
  const chosen = affordable(seriesOf(varying, timing), timing, traces);
  return [...chosen].flatMap(([series, stretches]) => measuresOf(series, stretches, traces));
}
