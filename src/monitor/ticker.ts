import { InputError } from "../errors.ts";
import type { Timing } from "../logic/dataset.ts";
import type { Formula } from "../logic/formula.ts";
import { windowsIn } from "../result/windows-in.ts";
import type { Clock } from "./clock.ts";
import type { MonitorState } from "./sensors.ts";

/** Minutes and seconds are the nearest units in common use. A smaller factor may be a pause or another rate. */
const OTHER_UNIT = 50;

/** The clock at the next state, from the clock before it and the time that the state gives. */
export type Ticker = (before: Clock | undefined, state: MonitorState) => Clock;

function tick(before: Clock | undefined, { time }: MonitorState): Clock {
  const leastStep = time === undefined ? 1 : 0;
  if (before && before.leastStep !== leastStep) throw new InputError("give a time for every state or for none");
  const now = time ?? (before ? before.now + 1 : 0);
  if (!Number.isFinite(now)) throw new InputError(`the time of a state is ${now}, not a number`);
  if (before && now <= before.now) throw new InputError(`time must increase, but ${now} follows ${before.now}`);
  return { now, leastStep };
}

/** Keeps a stream in the unit of the formula's windows, as far as `timing` or the windows themselves show that unit. */
export function tickerFor(formula: Formula, timing?: Timing): Ticker {
  if (timing && timing.column === undefined) return (before) => tick(before, {});
  const windows = windowsIn(formula);
  if (windows.length === 0) return tick;
  const fraction = windows.find((window) => window.some((bound) => Number.isFinite(bound) && bound % 1 !== 0));
  const unit = timing && `the model's windows are in the unit of "${timing.column}", with steps of ${timing.period}`;
  // Later gaps may be pauses, so only a stream's first step is held against the model's.
  const starts = new WeakSet<Clock>();
  return (before, state) => {
    const needsTimes = timing ? timing.period !== 1 : fraction && state.signals;
    if (state.time === undefined && needsTimes) {
      throw new InputError(`${unit ?? `the window [${fraction}] does not count steps`}; give each state a \`time\``);
    }
    const clock = tick(before, state);
    if (!timing?.period) return clock;
    if (!before) starts.add(clock);
    const step = before && starts.has(before) ? clock.now - before.now : timing.period;
    if (Math.max(step / timing.period, timing.period / step) < OTHER_UNIT) return clock;
    throw new InputError(`${unit}, but this step takes ${step}; give \`time\` in the model's unit`);
  };
}
