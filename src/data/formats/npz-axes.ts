// Observations with three axes may be (episodes, steps, d), or come from environments that run side by side.

import { mean } from "../../arithmetic.ts";
import { InputError } from "../../errors.ts";
import type { SignalOptions } from "../signals/options.ts";
import type { NumpyArray } from "./npy.ts";

export type Axis = NonNullable<SignalOptions["firstAxis"]>;

/** With fewer steps than this, the values are no evidence. */
const LEAST_STEPS = 8;
/** Values change so many times less from step to step than between environments, if they are to tell the axes. */
const SMOOTHER = 2;
/** Failing that, steps must outnumber environments so many times. */
const LONGER = 4;
const SAMPLE = { rows: 200, columns: 200, signals: 16 };

/** The usual change between neighbours along the second axis, over that along the first. 1 if there is no telling. */
function roughnessOfSecond({ shape: [rows, columns, width], at }: NumpyArray): number {
  const logs: number[] = [];
  for (let signal = 0; signal < Math.min(width, SAMPLE.signals); signal++) {
    const value = (row: number, column: number): number => Number(at((row * columns + column) * width + signal));
    let [down, across] = [0, 0];
    for (let row = 1; row < Math.min(rows, SAMPLE.rows); row++) {
      for (let column = 1; column < Math.min(columns, SAMPLE.columns); column++) {
        down += Math.abs(value(row, column) - value(row - 1, column)) || 0;
        across += Math.abs(value(row, column) - value(row, column - 1)) || 0;
      }
    }
    if (down > 0 && across > 0) logs.push(Math.log(across / down));
  }
  return Math.exp(mean(logs)) || 1;
}

/** Whether what follows the end of each episode is padding: not finite, zero, or a copy of the step before. */
function endsInPadding({ shape: [, columns, width], at }: NumpyArray, lengths: readonly number[]): boolean {
  return lengths.every((length, episode) => {
    const last = (episode * columns + columns - 1) * width;
    const isPadding = (index: number): boolean => !at(index) || at(index) === at(index - width);
    return length === columns || Array.from({ length: width }, (_, i) => last + i).every(isPadding);
  });
}

export interface Evidence {
  readonly observations: NumpyArray;
  /** If the first axis counted episodes: the steps of each up to its first end flag, where there are such flags. */
  readonly lengths?: readonly number[];
  /** Whether flags mark where episodes start or end within the second axis, or at the end of only some of its runs. */
  readonly hasInnerFlags: boolean;
  /** Whether there is a label or score for each entry of the first axis. */
  readonly hasMarks: boolean;
}

export function firstAxisOf({ observations, lengths, hasInnerFlags, hasMarks }: Evidence, file: string): Axis {
  const [rows, columns] = observations.shape;
  const isWhole = lengths?.every((length) => length === columns) ?? !hasInnerFlags;
  if (isWhole && (hasMarks || (!hasInnerFlags && !lengths))) return "episodes";
  const roughness = rows < LEAST_STEPS ? 1 : roughnessOfSecond(observations);
  if (!hasInnerFlags && roughness < SMOOTHER) return "episodes";
  const mayBePadded = lengths !== undefined && !isWhole && endsInPadding(observations, lengths);
  const isLong = rows >= Math.max(LEAST_STEPS, LONGER * columns) && roughness > 1 / SMOOTHER;
  if (hasInnerFlags && !hasMarks && !mayBePadded && (roughness >= SMOOTHER || isLong)) return "steps";
  throw unclearAxes(observations.shape, file);
}

export function unclearAxes(shape: readonly number[], file: string): InputError {
  const choices =
    "steps for (steps, environments, d) or (steps, d), environments for (environments, steps, d), or episodes for (episodes, steps, d) with padding after each end";
  const fault = `the axes of the observations, of shape (${shape.join(", ")}), can be read in several ways`;
  return new InputError(`${fault}; give --first-axis ${choices}`, { file });
}
