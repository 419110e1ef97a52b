import { unzipSync } from "fflate";
import { InputError } from "../../errors.ts";
import type { LeftOut } from "../../logic/dataset.ts";
import { MAX_SIGNALS, quoted } from "../signals/recording.ts";
import { guessRoles, isAsked, isEpisodeFlag, otherColumns, type Roles, refuseRepeats } from "../signals/roles.ts";
import type { Table } from "../signals/table.ts";
import { MEGABYTE, readBytes } from "../text.ts";
import { type NumpyArray, parseNpy, sizeOf } from "./npy.ts";
import { addGroups } from "./npz-groups.ts";
import { type Arrays, LAYOUT_ARRAYS, type Layout, layoutOf } from "./npz-layout.ts";

const MAX_ARCHIVE_MEGABYTES = 800;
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
        if (total <= MAX_ARCHIVE_MEGABYTES * MEGABYTE) return false;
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
function signalArrays(arrays: Arrays, names: readonly string[]): string[] {
  const observations = OBSERVATIONS.filter((name) => names.includes(name)).slice(0, 1);
  const rowsOf = (name: string): number => arrays.get(name)?.shape[0] ?? 0;
  const rows = names.reduce((most, name) => Math.max(most, rowsOf(name)), 1);
  return observations.length > 0 ? observations : names.filter((name) => rowsOf(name) === rows);
}

/** The names that the archive gives to the columns of its observations. */
function givenNames(arrays: Arrays, width: number, { pieces }: Layout, file: string): string[] | undefined {
  const [name] = NAME_ARRAYS.filter((each) => arrays.has(each));
  const given = arrays.get(name);
  if (!given) return undefined;
  const size = sizeOf(given.shape);
  if (size === width) return given.elements().map(String);
  if (name === "names" && (size === pieces.length || pieces.length === 1) && size === arrays.get("label")?.shape[0])
    return undefined;
  throw new InputError(`array ${quoted(name)} has ${size} names, but the observations have ${width} columns`, { file });
}

/** Where an array has the values of each piece: after how many axes, from which entry on, and how many. */
interface Fit {
  readonly axes: number;
  readonly pieces: Layout["pieces"];
  readonly stride: number;
}

/** An array may have a value for each step, or one fewer in each episode, as actions do. A clock may serve all pieces. */
function fitOf(
  { shape }: NumpyArray,
  { lead, pieces, stride, areEpisodes }: Layout,
  isClock: boolean,
): Fit | undefined {
  const axes = lead.length;
  const startsWith = (extents: readonly number[]): boolean => extents.every((extent, axis) => shape[axis] === extent);
  if (startsWith(lead)) return { axes, pieces, stride };
  if (isClock && axes === 2 && `${shape}` === `${lead[stride === 1 && pieces[0].length <= lead[1] ? 1 : 0]}`) {
    return { axes: 1, pieces: pieces.map(({ length }) => ({ first: 0, length })), stride: 1 };
  }
  if (!areEpisodes || isClock || !startsWith(axes === 2 ? [lead[0], lead[1] - 1] : [lead[0] - pieces.length]))
    return undefined;
  return { axes, pieces: pieces.map(({ first, length }, i) => ({ first: first - i, length: length - 1 })), stride };
}

function copyArray(
  table: Table,
  array: NumpyArray,
  names: readonly string[],
  fit: Fit,
  starts: readonly number[],
): void {
  for (const [i, name] of names.entries()) {
    const column = table.column(name);
    if (!column) continue;
    for (const [piece, { first, length }] of fit.pieces.entries()) {
      for (let step = 0; step < length; step++) {
        column.set(starts[piece] + step, array.exactAt((first + step * fit.stride) * names.length + i));
      }
    }
  }
}

/** An archive whose layout is known. */
interface Archive {
  readonly arrays: Arrays;
  readonly roles: Roles;
  /** The arrays that are signals without being asked for, the observations first. */
  readonly signals: readonly string[];
  readonly layout: Layout;
  readonly file: string;
}

const isMark = (name: string): boolean => LAYOUT_ARRAYS.includes(name) || isEpisodeFlag(name);

function open(arrays: Arrays, table: Table, file: string): Archive {
  const offered = [...arrays.keys()].filter((name) => !NAME_ARRAYS.includes(name));
  const roles = guessRoles(offered, table.options);
  const signals = signalArrays(
    arrays,
    otherColumns(offered, roles).filter((name) => !isMark(name)),
  );
  const observations = arrays.get(signals[0]);
  if (!observations?.shape.length) throw new InputError('no array holds observations; name it "obs"', { file });
  observations.at(0);
  const marks = [roles.label, roles.score]
    .map((name) => arrays.get(name ?? ""))
    .find((array) => `${array?.shape}` === `${observations.shape[0]}`);
  const layout = layoutOf({ arrays, observations, marks, hasIds: !!roles.trace, firstAxis: table.firstAxis(), file });
  return { arrays, roles, signals, layout, file };
}

function columnNames({ arrays, signals, layout, file }: Archive, name: string, fit: Fit, isScalar: boolean): string[] {
  const { shape } = arrays.get(name) as NumpyArray;
  const width = sizeOf(shape.slice(fit.axes));
  if (width > MAX_SIGNALS)
    throw new InputError(`array ${quoted(name)} has more signals than the limit of ${MAX_SIGNALS}`, { file });
  const given = name === signals[0] ? givenNames(arrays, width, layout, file) : undefined;
  if (given) refuseRepeats([...given, ...signals.slice(1)], { file });
  return (
    given ?? (isScalar || shape.length === fit.axes ? [name] : Array.from({ length: width }, (_, i) => `${name}[${i}]`))
  );
}

/** Copies an array into columns. False if it has a role, and no value for each step. */
function addArray(table: Table, archive: Archive, name: string, starts: readonly number[]): boolean {
  const { arrays, roles, signals, layout, file } = archive;
  const array = arrays.get(name) as NumpyArray;
  const fit = fitOf(array, layout, name === roles.time);
  const isSingle = fit !== undefined && sizeOf(array.shape.slice(fit.axes)) === 1;
  const hasRole = otherColumns([name], roles).length === 0;
  if (hasRole && name !== roles.time && !(isSingle && fit.pieces === layout.pieces)) return false;
  const isAside = !hasRole && !signals.includes(name);
  if (isAside) table.setAside(name, isMark(name) ? undefined : asideReason(fit));
  // A single number for each step may tell traces apart, or show that the ids do not.
  const mayGroup = isSingle && array.isNumeric && (table.needs(name) || roles.trace !== undefined);
  if (isAside && !mayGroup && !isAsked(name, table.options)) {
    table.pass(name);
    return true;
  }
  if (!fit) throw new InputError(`array ${quoted(name)} does not have a value for each step`, { file });
  const names = columnNames(archive, name, fit, isSingle && (hasRole || isMark(name)));
  if (isAside) for (const part of names.filter((each) => each !== name)) table.setAside(part);
  copyArray(table, array, names, fit, starts);
  return true;
}

const asideReason = (fit?: Fit): LeftOut["reason"] => (fit ? "not asked for" : "not at each step");

/** NumPy's archive of rollouts: observations for all steps, and perhaps a way to tell the episodes apart. */
export function read(file: string, table: Table): void {
  const arrays = new Map([...unzip(file)].filter(([, { shape }]) => sizeOf(shape) > 0));
  if (addGroups(table, arrays, file)) return;
  const archive = open(arrays, table, file);
  const { pieces, areEpisodes } = archive.layout;
  const starts = pieces.map(({ length }) => {
    table.begin(areEpisodes ? {} : undefined);
    return table.addRows(length);
  });
  const traceValues = new Map<string, () => readonly unknown[]>();
  table.traceValues.set(table.source, traceValues);
  for (const [name, { elements }] of arrays) {
    if (!NAME_ARRAYS.includes(name) && !addArray(table, archive, name, starts)) traceValues.set(name, elements);
  }
}
