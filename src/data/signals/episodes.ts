import { InputError } from "../../errors.ts";
import { type NumpyArray, refuseTooManySteps, sizeOf } from "./npy.ts";
import { MAX_TRACES, quoted } from "./recording.ts";

export type Arrays = ReadonlyMap<string, NumpyArray>;

/** How the rows of an archive's arrays fall into episodes. */
export interface Layout {
  /** The leading dimensions that an array with a value for each step has. */
  readonly lead: readonly number[];
  /** The episode of each row, from 0; -1 for padding. */
  readonly episodeOf: Int32Array;
  readonly count: number;
}

export const LAYOUT_ARRAYS = ["episode_starts", "episode_start", "episode_lengths", "lengths"];

/** `episode_starts` holds a flag for each row, or the row at which each episode starts. */
function startsFrom(marks: readonly (number | string)[], rows: number): number[] {
  const areFlags = marks.length === rows && marks.every((mark) => mark === 0 || mark === 1);
  if (!areFlags) return marks.map(Number);
  const starts = [0];
  for (let row = 1; row < rows && starts.length <= MAX_TRACES; row++) if (marks[row] === 1) starts.push(row);
  return starts;
}

function layoutFrom(lead: number[], starts: readonly number[], ends: readonly number[], fault: InputError): Layout {
  const episodeOf = new Int32Array(sizeOf(lead)).fill(-1);
  for (const [i, start] of starts.entries()) {
    if (!(Number.isInteger(ends[i]) && start < ends[i] && ends[i] <= (starts[i + 1] ?? episodeOf.length))) throw fault;
    episodeOf.fill(i, start, ends[i]);
  }
  if (starts[0] !== 0) throw fault;
  return { lead, episodeOf, count: starts.length };
}

/** `shape` is that of the observations. `ids` names each row's episode, if the archive has such an array. */
export function layoutOf(arrays: Arrays, shape: readonly number[], ids: NumpyArray | undefined, file: string): Layout {
  const name = LAYOUT_ARRAYS.find((each) => arrays.has(each));
  const [rows, padded] = shape;
  refuseTooManySteps(shape.length === 3 && !name?.includes("start") ? rows * padded : rows, file);
  if (name === undefined && ids && shape.length < 3 && sizeOf(ids.shape) === rows) {
    const numbers = new Map<number | string, number>();
    const episodeOf = Int32Array.from(
      ids.elements(),
      (id) => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1,
    );
    return { lead: [rows], episodeOf, count: numbers.size };
  }
  if (name === undefined && shape.length !== 3) {
    throw new InputError(`no array is named "episode_starts", so the episodes cannot be told apart`, { file });
  }
  const fault = new InputError(`${quoted(name)} does not fit observations of shape (${shape.join(", ")})`, { file });
  const marks = name === undefined ? new Array(rows).fill(padded) : (arrays.get(name) as NumpyArray).elements();
  if (name?.includes("start")) {
    const starts = startsFrom(marks, rows);
    return layoutFrom([rows], starts, [...starts.slice(1), rows], fault);
  }
  const lengths = marks.map(Number);
  const isPadded = shape.length === 3 && lengths.length === rows;
  let total = 0;
  const ends = lengths.map((length, i) => {
    total += length;
    return isPadded ? i * padded + length : total;
  });
  if (!isPadded && total !== rows) throw fault;
  const starts = ends.map((end, i) => end - lengths[i]);
  return layoutFrom(isPadded ? [rows, padded] : [rows], starts, ends, fault);
}
