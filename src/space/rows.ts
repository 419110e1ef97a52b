import { cached } from "../cached.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Leaf } from "../logic/formula.ts";
import { leafTimeline } from "../logic/leaves.ts";
import { NEVER, type Spans } from "../logic/spans.ts";
import { freeVariables } from "../logic/structure.ts";
import { assignmentsIn, objectsOf, type Trace } from "../logic/trace.ts";
import { SequenceNumbers } from "../sequence-numbers.ts";
import type { Task } from "../task/task.ts";
import { variableNames } from "../task/variables.ts";
import { listAtoms } from "./atoms.ts";
import { SizedCache } from "./sized-cache.ts";

/** One trace under one assignment of objects, standing for all such pairs on which every atom runs alike. */
export interface Row {
  /** Gives the row its length, loop and times. */
  readonly trace: Trace;
  /** For each atom, an index into `timelines`. */
  readonly timelineIds: Int32Array;
}

/** How many objects each variable has in a trace, and the row of each assignment, the last variable fastest. */
export interface Assignments {
  readonly extents: readonly number[];
  readonly rows: Int32Array;
}

/** The data of a search over variables of given types, with symmetric assignments merged. */
export interface RowTable {
  readonly atoms: readonly Leaf[];
  /** For each atom, one bit for each variable that it uses. */
  readonly variableMasks: readonly number[];
  /** The first is `NEVER`. The others are in no fixed order, and need not all be used. */
  readonly timelines: readonly Spans[];
  readonly rows: readonly Row[];
  /** For each example. `lasting` is the same object in all tasks that have the trace, and numbers the rows its own way. */
  readonly assignments: readonly (Assignments & { readonly lasting: Assignments })[];
}

/** The variables that a body may not leave out. Over a type that is empty in some trace, even an unused one matters. */
export function requiredVariables(task: Task, types: readonly string[]): number {
  const isAlwaysThere = (type: string): boolean =>
    task.examples.every(({ trace }) => objectsOf(trace, type).length > 0);
  return types.reduce((mask, type, i) => (isAlwaysThere(type) ? mask | (1 << i) : mask), 0);
}

/** Each assignment's objects, and for each set of variables the first assignment that agrees with it on them. */
function listAssignments(trace: Trace, types: readonly string[]): { tuples: number[][]; firstAlike: Int32Array[] } {
  const count = assignmentsIn(trace, types);
  const tuples = Array.from({ length: count }, (): number[] => []);
  const firstAlike = Array.from({ length: 1 << types.length }, () => new Int32Array(count));
  let stride = count;
  types.forEach((type, variable) => {
    const objects = objectsOf(trace, type);
    stride /= objects.length;
    for (let assignment = 0; assignment < count; assignment++) {
      const place = Math.floor(assignment / stride) % objects.length;
      tuples[assignment].push(objects[place]);
      for (let mask = 0; mask < firstAlike.length; mask++) {
        if (mask & (1 << variable)) firstAlike[mask][assignment] += place * stride;
      }
    }
  });
  return { tuples, firstAlike };
}

/** Gives the same number to traces of equal length and loop and, where windows can tell them apart, equal times. */
export function clockNumbers(task: Task): (trace: Trace) => number {
  const hasWindows = task.language.windows.length > 0;
  const clocks = new SequenceNumbers<ArrayLike<number>>();
  return ({ length, loop, times }) =>
    clocks.numberOf(loop === undefined ? (hasWindows && times) || NEVER : [loop], length);
}

/** Reads each trace once, however many labels, folds and samples it is in. */
class RowReader {
  readonly variableMasks: number[];
  readonly timelines = new SequenceNumbers<Spans>();
  readonly rows: Row[] = [];
  /** About the memory that it holds. */
  bytes = 0;
  readonly #scope: string[];
  readonly #distinct = new SequenceNumbers<Int32Array>();
  readonly #clockOf: (trace: Trace) => number;
  readonly #known = new WeakMap<Trace, Assignments>();

  constructor(
    task: Task,
    private readonly types: readonly string[],
    private readonly atoms: readonly Leaf[],
  ) {
    this.#scope = variableNames(task.vocabulary).slice(0, types.length);
    this.variableMasks = atoms.map((leaf) =>
      [...freeVariables(leaf)].reduce((mask, name) => mask | (1 << this.#scope.indexOf(name)), 0),
    );
    this.#clockOf = clockNumbers(task);
    this.timelines.numberOf(NEVER);
  }

  assignmentsOf(trace: Trace): Assignments {
    return cached(this.#known, trace, () => this.#read(trace));
  }

  #read(trace: Trace): Assignments {
    const { tuples, firstAlike } = listAssignments(trace, this.types);
    const width = this.atoms.length;
    const timelineIds = new Int32Array(tuples.length * width);
    for (let column = 0; column < width && tuples.length > 0; column++) {
      const timeline = leafTimeline(this.atoms[column], trace, this.#scope);
      const first = firstAlike[this.variableMasks[column]];
      for (let i = 0; i < tuples.length; i++) {
        const spans = first[i] === i ? timeline(tuples[i]) : undefined;
        if (!spans) timelineIds[i * width + column] = timelineIds[first[i] * width + column];
        else if (spans.length > 0) timelineIds[i * width + column] = this.timelines.numberOf(spans);
      }
    }
    const clock = this.#clockOf(trace);
    const rows = new Int32Array(tuples.length);
    for (let i = 0; i < rows.length; i++) {
      const own = timelineIds.subarray(i * width, (i + 1) * width);
      rows[i] = this.#distinct.numberOf(own, clock);
      this.rows[rows[i]] ??= { trace, timelineIds: own };
    }
    this.bytes += rowBytes(rows.length, width);
    return { extents: this.types.map((type) => objectsOf(trace, type).length), rows };
  }
}

/** About the memory that the rows of so many assignments take. */
export function rowBytes(assignments: number, atoms: number): number {
  return assignments * (4 * atoms + 300);
}

const readers = new WeakMap<Vocabulary, SizedCache<RowReader>>();

export function buildRows(task: Task, types: readonly string[]): RowTable {
  const atoms = listAtoms(task, types);
  const cache = cached(readers, task.vocabulary, () => new SizedCache<RowReader>());
  const key = JSON.stringify([types, task.language.windows.length > 0, atoms]);
  const reader = cache.get(
    key,
    () => new RowReader(task, types, atoms),
    () => 2 * key.length,
  );
  const bytesBefore = reader.bytes;
  const read = task.examples.map(({ trace }) => reader.assignmentsOf(trace));
  cache.grew(key, reader.bytes - bytesBefore);
  // In the order of their first appearance, so that nothing depends on which tasks came before.
  const numbers = new Int32Array(reader.rows.length).fill(-1);
  const rows: Row[] = [];
  const renumber = (row: number): number => {
    if (numbers[row] < 0) numbers[row] = rows.push(reader.rows[row]) - 1;
    return numbers[row];
  };
  const assignments = read.map((lasting) => ({ extents: lasting.extents, rows: lasting.rows.map(renumber), lasting }));
  return { atoms, variableMasks: reader.variableMasks, timelines: reader.timelines.sequences, rows, assignments };
}
