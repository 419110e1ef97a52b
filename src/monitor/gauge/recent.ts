// The last few states of a trace, on which the usual evaluator works out the formulas that look only nearby.
import { cached } from "../../cached.ts";
import type { Range, Vocabulary } from "../../logic/dataset.ts";
import type { Formula, Signal } from "../../logic/formula.ts";
import { type FormulaOrTerm, innerNodesOf, type Reach, reachOfNode } from "../../logic/reach.ts";
import { robustnessSeries } from "../../logic/robustness.ts";
import { comparison, signal } from "../../logic/term.ts";
import { NO_OBJECTS, NO_RELATIONS, type Trace } from "../../logic/trace.ts";
import { sideOfWindow } from "../../logic/windows.ts";

const NONE = new Map<string, never>();
const RELATIONS = { state: NO_RELATIONS, goal: NO_RELATIONS, action: NO_RELATIONS };
const UNIT: Range = { min: -1, max: 1 };

/** The temporal operators of a formula alone. */
interface Outline {
  readonly reach?: Reach;
  readonly inner: readonly Outline[];
}

function outlinesOf(node: FormulaOrTerm): Outline[] {
  const [reach, inner] = [reachOfNode(node), innerNodesOf(node).flatMap(outlinesOf)];
  return reach ? [{ reach, inner }] : inner;
}

/** The robustness of each formula, by position. It is final before `settled`; later states may change the rest. */
export interface Stretch {
  readonly series: readonly Float64Array[];
  /** The first position that no earlier stretch has settled. */
  readonly from: number;
  readonly settled: number;
  readonly length: number;
}

/** Formulas over columns of numbers, each of which is read from a `State`. */
export class RecentStates<State> {
  private readonly ranges = new Map<string, Range>();
  private readonly vocabulary: Vocabulary = {
    ...{ kind: "signals", signals: this.ranges },
    ...{ types: NONE, constants: NONE, predicates: NONE, actions: NONE, namedPredicates: NONE },
  };
  private readonly columns = new Map<string, { read: (state: State) => number; values: Float64Array }>();
  private readonly formulas: Formula[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly outline = { inner: [] as Outline[] };
  private times: Float64Array = new Float64Array(1);
  private start = 0;
  private from = 0;
  private end = 0;

  /** A signal for formulas to use. Without a range, comparisons of it are scaled as those of other terms are. */
  column(name: string, read: (state: State) => number, range?: Range): Signal {
    cached(this.columns, name, () => ({ read, values: new Float64Array(1) }));
    if (range) this.ranges.set(name, range);
    return signal(name);
  }

  /** A formula whose robustness is this number from -1 to 1. */
  margin(name: string, read: (state: State) => number): Formula {
    return comparison(this.column(name, read, UNIT), ">", 0);
  }

  /** Gives the number of the formula's series. */
  add(formula: Formula): number {
    return cached(this.numbers, JSON.stringify(formula), () => {
      this.outline.inner.push(...outlinesOf(formula));
      return this.formulas.push(formula) - 1;
    });
  }

  clear(): void {
    this.start = this.from = this.end = 0;
  }

  push(state: State, now: number, countsSteps: boolean): Stretch {
    if (this.end === this.times.length) this.makeRoom();
    const { start, from } = this;
    const end = ++this.end;
    const signals = new Map<string, Float64Array>();
    for (const [name, { read, values }] of this.columns) {
      values[end - 1] = read(state);
      signals.set(name, values.subarray(start, end));
    }
    this.times[end - 1] = now;
    const [length, times] = [end - start, countsSteps ? undefined : this.times.subarray(start, end)];
    const trace: Trace = { name: "", length, universe: NO_OBJECTS, relations: RELATIONS, signals, times };
    const series = this.formulas.map((formula) => robustnessSeries(formula, trace, this.vocabulary));
    this.from = Math.max(from, this.firstOpen(this.outline));
    this.start = this.firstNeeded(this.outline, this.from);
    return { series, from: from - start, settled: this.from - start, length };
  }

  /** The first position whose value may change with the states to come. */
  private firstOpen({ reach, inner }: Outline): number {
    const open = inner.reduce((first, each) => Math.min(first, this.firstOpen(each)), this.end);
    return reach?.direction === "ahead" ? this.earliestWithin(reach, open) : open;
  }

  /** The first position that the values from `position` on depend on. */
  private firstNeeded({ reach, inner }: Outline, position: number): number {
    const own = reach?.direction === "behind" ? this.earliestWithin(reach, position) : position;
    return inner.reduce((first, each) => Math.min(first, this.firstNeeded(each, own)), own);
  }

  /** A state that is still to come may follow the last one at once. */
  private earliestWithin({ extent }: Reach, position: number): number {
    if (typeof extent === "string") return Math.max(this.start, position - 1);
    const time = this.times[Math.min(position, this.end - 1)];
    let first = this.start;
    while (first < position && sideOfWindow(this.times[first], time, extent) > 0) first++;
    return first;
  }

  private makeRoom(): void {
    const { start, end } = this;
    const moved = (old: Float64Array): Float64Array => {
      const values = 2 * (end - start) < old.length ? old : new Float64Array(2 * old.length);
      values.set(old.subarray(start, end));
      return values;
    };
    for (const column of this.columns.values()) column.values = moved(column.values);
    this.times = moved(this.times);
    [this.start, this.from, this.end] = [0, this.from - start, end - start];
  }
}
