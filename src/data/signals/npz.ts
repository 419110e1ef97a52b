import { unzipSync } from "fflate";
import { InputError } from "../../errors.ts";
import { readBytes } from "../text.ts";
import { covers, otherColumns, type Roles, rolesOf, signalColumns } from "./columns.ts";
import { type Arrays, LAYOUT_ARRAYS, type Layout, layoutOf } from "./episodes.ts";
import { type NumpyArray, parseNpy, sizeOf } from "./npy.ts";
import type { SignalOptions } from "./options.ts";
import {
  badValue,
  canonicalName,
  labelOf,
  MAX_SIGNALS,
  quoted,
  type Recording,
  refuseTooManyTraces,
} from "./recording.ts";
import { checkedScore, refuseSetbacks } from "./records.ts";

const MAX_ARCHIVE_MEGABYTES = 800;
const MAX_VALUES = 200_000_000;
const OBSERVATIONS = ["obs", "observations", "observation", "states"];
const NAME_ARRAYS = ["signal_names", "obs_names", "names", "columns"];

function unzip(file: string): Arrays {
  const bytes = readBytes(file, MAX_ARCHIVE_MEGABYTES);
  let members: Record<string, Uint8Array>;
  try {
    let total = 0;
    // A first pass unpacks nothing, and only adds up the sizes.
    unzipSync(bytes, {
      filter: ({ originalSize, size }) => {
        total += Math.max(originalSize, size) + 4096;
        if (total <= MAX_ARCHIVE_MEGABYTES * 2 ** 20) return false;
        throw new InputError(`the arrays unpack to more than the limit of ${MAX_ARCHIVE_MEGABYTES} MB`, { file });
      },
    });
    members = unzipSync(bytes, { filter: ({ name }) => name.endsWith(".npy") && !name.startsWith("__MACOSX") });
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`not an .npz archive: ${(error as Error).message}`, { file });
  }
  return new Map(
    Object.entries(members).map(([name, npy]) => [name.slice(0, -4), parseNpy(npy, name.slice(0, -4), file)]),
  );
}

/** Rewards and actions often give the label away, so observations alone are read unless others are asked for. */
function signalArrays(arrays: Arrays, roles: Roles, { signals }: SignalOptions): string[] {
  const names = otherColumns([...arrays.keys()], roles).filter(
    (name) => !LAYOUT_ARRAYS.includes(name) && !NAME_ARRAYS.includes(name) && sizeOf(arrays.get(name)?.shape ?? []) > 0,
  );
  const observations = OBSERVATIONS.filter((name) => names.includes(name)).slice(0, 1);
  const asked = names.filter((name) => signals?.some((wanted) => covers(name, wanted)));
  const rowsOf = (name: string): number => arrays.get(name)?.shape[0] ?? 0;
  const rows = names.reduce((most, name) => Math.max(most, rowsOf(name)), 1);
  const chosen = [...new Set([...observations, ...asked])];
  return observations.length > 0 ? chosen : names.filter((name) => rowsOf(name) === rows);
}

/** For each column, its value in a given row. */
function columnsOf(
  arrays: Arrays,
  names: readonly string[],
  { lead }: Layout,
  file: string,
): Map<string, (row: number) => unknown> {
  const given = NAME_ARRAYS.map((name) => arrays.get(name)).find((array) => array !== undefined);
  const columns = new Map<string, (row: number) => unknown>();
  for (const name of names) {
    const array = arrays.get(name) as NumpyArray;
    if (lead.some((extent, axis) => array.shape[axis] !== extent)) {
      throw new InputError(`array ${quoted(name)} does not have a value for each of the ${sizeOf(lead)} steps`, {
        file,
      });
    }
    const width = sizeOf(array.shape.slice(lead.length));
    if (width > MAX_SIGNALS) throw new InputError(`more signals than the limit of ${MAX_SIGNALS}`, { file });
    const isNamed = name === names[0] && given && sizeOf(given.shape) === width;
    for (let i = 0; i < width; i++) {
      const column = isNamed ? String(given.at(i)) : array.shape.length > lead.length ? `${name}[${i}]` : name;
      columns.set(column, (row) => array.at(row * width + i));
    }
  }
  return columns;
}

/** The one value that an array gives an episode; it may hold one for all, one for each episode, or one for each row. */
function episodeValues(
  arrays: Arrays,
  name: string | undefined,
  rowsByEpisode: readonly number[][],
  layout: Layout,
  file: string,
): unknown[] {
  if (name === undefined) return [];
  const values = (arrays.get(name) as NumpyArray).elements();
  if (values.length === 1 || values.length === layout.count)
    return rowsByEpisode.map((_, i) => values[i % values.length]);
  if (values.length !== layout.episodeOf.length) {
    const counts = `${layout.count} episodes and ${layout.episodeOf.length} steps`;
    throw new InputError(`array ${quoted(name)} has ${values.length} values, but there are ${counts}`, { file });
  }
  return rowsByEpisode.map((rows, episode) => {
    const odd = rows.find((row) => !Object.is(values[row], values[rows[0]]));
    if (odd === undefined) return values[rows[0]];
    const both = `${quoted(values[rows[0]])} and, in row ${odd}, ${quoted(values[odd])}`;
    throw new InputError(`episode ${episode} has two values of ${quoted(name)}, ${both}`, { file });
  });
}

/** Single precision turns 0.3 into 0.30000001, which a window that ends at 0.3 would miss. */
function asWritten(time: number): number {
  const short = Number.isInteger(time) ? time : Number(time.toPrecision(7));
  return Math.fround(short) === time ? short : time;
}

/** NumPy's archive of rollouts: observations for all steps, and a way to tell the episodes apart. */
export function readNpz(file: string, options: SignalOptions): Recording[] {
  const place = { file };
  const arrays = unzip(file);
  const roles = rolesOf([...arrays.keys()], options, place);
  const names = signalArrays(arrays, roles, options);
  const { shape = [] } = arrays.get(names[0]) ?? {};
  if (shape.length === 0) throw new InputError('no array holds observations; name it "obs"', place);
  arrays.get(names[0])?.at(0);
  if (names.reduce((sum, name) => sum + sizeOf(arrays.get(name)?.shape ?? []), 0) > MAX_VALUES) {
    throw new InputError(`the signals have more values than the limit of ${MAX_VALUES.toLocaleString("en")}`, place);
  }
  const layout = layoutOf(arrays, shape, roles.trace === undefined ? undefined : arrays.get(roles.trace), file);
  refuseTooManyTraces(layout.count, place);
  const columns = columnsOf(arrays, names, layout, file);
  const wanted = [...signalColumns([...columns.keys()], options, place)];
  const [clock] = roles.time === undefined ? [] : columnsOf(arrays, [roles.time], layout, file).values();
  const rowsByEpisode = Array.from({ length: layout.count }, (): number[] => []);
  for (let row = 0; row < layout.episodeOf.length; row++) rowsByEpisode[layout.episodeOf[row]]?.push(row);
  const [ids, labels, scores] = [roles.trace, roles.label, roles.score].map((name) =>
    episodeValues(arrays, name, rowsByEpisode, layout, file),
  );
  return rowsByEpisode.map((rows, i) => {
    const valuesOf = (name: string, read = columns.get(name)): Float64Array => {
      const values = new Float64Array(rows.length);
      for (let step = 0; step < rows.length; step++) {
        const value = read?.(rows[step]);
        if (!Number.isFinite(value)) throw badValue(name, value, place, ` in row ${rows[step]}`);
        values[step] = value as number;
      }
      return values;
    };
    const name = canonicalName(ids[i] ?? i, place);
    const times = clock && valuesOf("t", clock).map(asWritten);
    refuseSetbacks(name, times, place);
    const signals = new Map(wanted.map(([column, signal]) => [signal, valuesOf(column)]));
    return {
      name,
      label: labelOf(labels[i], place),
      score: checkedScore(scores[i], place),
      length: rows.length,
      times,
      signals,
      place,
    };
  });
}
