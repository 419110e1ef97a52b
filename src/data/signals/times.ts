import { median } from "../../arithmetic.ts";
import { cached } from "../../cached.ts";
import type { Timing } from "../../logic/dataset.ts";
import { roundPeriod } from "../../logic/sampling.ts";
import type { Trace } from "../../logic/trace.ts";

/** The gap between neighbouring numbers of single precision, at most, as a share of their size. */
const SINGLE = 2 ** -23;
/** How many steps of each trace say what its period is. */
const SAMPLED_STEPS = 100;
const SAMPLED_TRACES = 2000;
const REMEMBERED_TIMES = 20_000;

/** The number of fewest digits within `slack` of a value. */
function shortest(value: number, slack: number, maxDigits: number): number | undefined {
  for (let digits = 1; digits <= maxDigits; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.abs(short - value) <= slack) return short;
  }
  return undefined;
}

/** Traces repeat the same times, and rounding to digits is slow. */
function remembering(round: (time: number) => number): (time: number) => number {
  const known = new Map<number, number>();
  return (time) => {
    if (known.size > REMEMBERED_TIMES) known.clear();
    return cached(known, time, () => round(time));
  };
}

const plain = remembering((time) => shortest(time, 2 * SINGLE * Math.abs(time), 7) ?? time);
const tidy = remembering((time) => Number(time.toPrecision(15)));

/** Single precision turns 9 times 0.1 into 0.90000004, which a window that ends at 0.9 would miss. */
export function asMeant(times: Float64Array): Float64Array {
  const steps = times.length - 1;
  const mean = (times[steps] - times[0]) / steps;
  const error = 2 * SINGLE * Math.max(Math.abs(times[0]), Math.abs(times[steps]));
  const isEven = (slack: number): boolean =>
    times.every((time, i) => i === 0 || Math.abs(time - times[i - 1] - mean) <= slack);
  const isSingle = times.every((time) => Math.fround(time) === time);
  if (steps === 0 || 10 * error > mean || times.every((time) => Number.isInteger(time * 1024))) return times;
  if (!isSingle && isEven(error * 1e-6)) return times;
  // A clock that adds up its steps drifts, so a very round period is believed from further away.
  const period = isEven(error) ? (roundPeriod(mean, error / steps, 4) ?? roundPeriod(mean, error / 2, 2)) : undefined;
  const start = plain(times[0]);
  if (period !== undefined) return times.map((_, i) => tidy(start + i * period));
  if (!isSingle) return times;
  const short = times.map(plain);
  return short.every((time, i) => i === 0 || time > short[i - 1]) ? short : times;
}

function roundedMedian(values: readonly number[]): number {
  return values.length === 0 ? 0 : Number(median(values).toPrecision(6));
}

/** The period is 0 where no trace has a second step. */
export function timingOf(traces: readonly Pick<Trace, "times" | "length">[], column?: string): Timing {
  const periods: number[] = [];
  const durations: number[] = [];
  const stride = Math.ceil(traces.length / SAMPLED_TRACES);
  for (const [index, { times, length }] of traces.entries()) {
    durations.push(times ? times[length - 1] - times[0] : length - 1);
    if (index % stride !== 0) continue;
    for (let i = 1; i < Math.min(length, SAMPLED_STEPS); i++) periods.push(times ? times[i] - times[i - 1] : 1);
  }
  return {
    ...(column !== undefined && { column }),
    period: roundedMedian(periods),
    duration: roundedMedian(durations),
  };
}
