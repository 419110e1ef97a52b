import { cached } from "../../cached.ts";
import { assert } from "../../errors.ts";
import { type Formula, type TimeWindow, withBinders } from "../../logic/formula.ts";
import { unarySeries } from "../../logic/series.ts";
import { DIRECTIONS, type Direction } from "../../logic/threshold.ts";
import type { Axis, Stretch } from "./axes.ts";
import type { ClauseColumn, Family, Rankings } from "./column.ts";
import { readSource } from "./leaves.ts";
import { overRows } from "./rows.ts";
import type { Scope, Setup } from "./setup.ts";
import { labelOf, literal, type Source } from "./shapes.ts";
import { eachTrace } from "./views.ts";

/** What a column takes beside its entries. */
export const COLUMN_OVERHEAD = 150;

/** What columns are read from, and where they are kept. */
export interface Sheet {
  readonly setup: Setup | Scope;
  readonly rankings: Rankings;
}

/** What stands around the open comparison, if anything, and the axes along which the result is read. */
export interface ColumnSpec {
  readonly inner?: { readonly operator: "F" | "G"; readonly window?: TimeWindow };
  readonly axes: readonly Axis[];
}

/** What `peakOf` gives for each bin and trace, in one pass: thousands of clauses share these. */
function binPeaks({ traces }: Setup, series: Float64Array, { bins, binCount }: Axis, floor: number): Float64Array {
  assert(binCount <= 256, "an axis has at most 256 bins");
  const count = traces.length;
  const peaks = new Float64Array(binCount * count).fill(floor);
  for (let example = 0, step = 0; example < count; example++) {
    for (const end = step + traces[example].length; step < end; step++) {
      const at = bins[step] * count + example;
      if (series[step] > peaks[at]) peaks[at] = series[step];
    }
  }
  return peaks;
}

/** How the values of a scope's rows make those of the examples, and what then stands around a clause. */
interface Reading {
  readonly name: string;
  /** Takes the peaks of each bin and row, and gives the examples' values for one stretch after another. */
  along(peaks: Float64Array): (stretch: Stretch) => Float64Array;
  around(body: Formula): Formula;
}

function raise(values: Float64Array, peaks: Float64Array, start: number): void {
  for (let i = 0; i < values.length; i++) if (peaks[start + i] > values[i]) values[i] = peaks[start + i];
}

/** Stretches with the same start come by rising length, so each goes on from the one before. */
function runningPeaks(peaks: Float64Array, count: number, floor: number): (stretch: Stretch) => Float64Array {
  const values = new Float64Array(count);
  let first = -1;
  let next = 0;
  return (stretch) => {
    if (stretch.first !== first) {
      values.fill(floor);
      first = next = stretch.first;
    }
    for (; next <= stretch.last; next++) raise(values, peaks, next * count);
    return values;
  };
}

function readingsOf(setup: Setup | Scope, floor: number): Reading[] {
  const [rows, examples] = [setup.traces.length, setup.weights.length];
  if (!("binders" in setup))
    return [{ name: "", along: (peaks) => runningPeaks(peaks, rows, floor), around: (body) => body }];
  const { binders, firstRows } = setup;
  // The best row and the best bin can be taken in either order, and there are fewer bins than stretches.
  const some: Reading["along"] = (peaks) => {
    const best = new Float64Array((peaks.length / rows) * examples || 0);
    for (let bin = 0; bin * rows < peaks.length; bin++) {
      overRows("exists", peaks.subarray(bin * rows), firstRows, best.subarray(bin * examples, (bin + 1) * examples));
    }
    return runningPeaks(best, examples, floor);
  };
  const every: Reading["along"] = (peaks) => {
    const [ofRows, out] = [runningPeaks(peaks, rows, floor), new Float64Array(examples)];
    return (stretch) => {
      overRows("forall", ofRows(stretch), firstRows, out);
      // A column has no place for a trace without objects, so the table guesses and the fitter corrects it.
      for (let i = 0; i < out.length; i++) if (out[i] === Infinity) out[i] = floor;
      return out;
    };
  };
  return [
    { name: "exists", along: some, around: (body) => withBinders("exists", binders, body) },
    { name: "forall", along: every, around: (body) => withBinders("forall", binders, body) },
  ];
}

/** The operand of some clauses, with its threshold still open. */
interface Operand {
  readonly source: Source;
  readonly name: string;
  readonly series: Float64Array;
  formula(cut: number): Formula;
}

function columnsAlong({ setup, rankings }: Sheet, axis: Axis, operand: Operand): ClauseColumn[] {
  const { source, series } = operand;
  const floor = source.isPredicate ? -1 : -Infinity;
  const peaks = binPeaks(setup, series, axis, floor);
  const readers = readingsOf(setup, floor).map(({ name, along, around }) => {
    const clause: Family["clause"] = (stretch, cut) => around(stretch.clause(operand.formula(cut)));
    return { family: { name: `${name}${axis.name} ${operand.name}`, source, clause }, valuesOf: along(peaks) };
  });
  const columns: ClauseColumn[] = [];
  for (const stretch of axis.stretches) {
    for (const { family, valuesOf } of readers) {
      const ranking = rankings.add(valuesOf(stretch));
      if (ranking !== 0) columns.push({ family, stretch, ranking });
    }
  }
  const [rows, examples] = [setup.traces.length, setup.weights.length];
  const entries = readers.length * (examples + COLUMN_OVERHEAD);
  setup.charge(setup.steps + axis.stretches.length * (12 * entries + 4 * (rows - examples)));
  return columns;
}

/** Each operand of a setup overwrites the one before. */
const buffers = new WeakMap<Setup, Float64Array>();

function operandOf(setup: Setup, source: Source, direction: Direction, { inner }: ColumnSpec): Operand {
  const series = cached(buffers, setup, () => new Float64Array(setup.steps));
  eachTrace(setup, series, (trace, part) => {
    readSource(source, direction, trace, part);
    if (inner) unarySeries(inner.operator, part, trace, inner.window);
  });
  setup.charge(setup.steps * (inner ? 6 : 1));
  const formula = (cut: number): Formula => {
    const leaf = literal(source, direction, cut);
    return inner ? setup.temporal(inner.operator, leaf, inner.window) : leaf;
  };
  return { source, name: `${inner?.operator} ${direction} ${labelOf(source)}`, series, formula };
}

export async function tabulate(
  sheet: Sheet,
  sources: readonly Source[],
  specs: readonly ColumnSpec[],
): Promise<ClauseColumn[]> {
  const parts: ClauseColumn[][] = [];
  for (const spec of specs) {
    for (const source of sources) {
      for (const direction of DIRECTIONS) {
        const operand = operandOf(sheet.setup, source, direction, spec);
        for (const axis of spec.axes) parts.push(columnsAlong(sheet, axis, operand));
      }
      await sheet.setup.meter.pause();
    }
  }
  return parts.flat();
}
