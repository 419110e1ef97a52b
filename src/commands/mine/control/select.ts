// Chooses the control rules of one action, greedily, by the bits that they save in describing the plans' choices.
import type { Trace } from "../../../logic/trace.ts";
import { countIn, countInBoth, type ExampleSet, where } from "../../../search/combine/example-sets.ts";
import { VARIABLES } from "../../../task/variables.ts";
import { CONTROL } from "../../../tuning.ts";
import type { Choices } from "./choices.ts";
import { type Column, columnsOf, type Rows, rowsWhere, within } from "./columns.ts";
import { type ControlRule, parametersIn } from "./control-rule.ts";
import type { Condition } from "./situation.ts";

export interface Limits {
  /** How many plans may break a rule. */
  readonly exceptions: number;
  /** Whether those plans must be repairable. */
  readonly needsRepair: boolean;
  readonly maxQuantifiers: number;
}

export interface Selected {
  readonly rule: ControlRule;
  /** What it saves, less its price, after the rules before it. */
  readonly bits: number;
  /** The passed choices of the sample that it forbids, and how many of all they stand for. */
  readonly passed: ExampleSet;
  readonly forbidden: number;
  readonly hasExceptions: boolean;
}

const isQuantified = ({ condition }: Column): boolean => condition.type !== undefined;

interface Counts {
  readonly taken: number;
  readonly passed: number;
}

/** In bits: how much likelier it makes the choices taken that some of them are avoided, and not drawn like the rest. */
function surpriseOf(all: Counts, avoided: Counts): number {
  const expected = (avoided.taken + avoided.passed) / (all.taken + all.passed);
  const seen = avoided.taken / all.taken;
  if (!(seen < expected)) return 0;
  const kept = (all.taken - avoided.taken) * Math.log2((1 - seen) / (1 - expected));
  return kept + (seen > 0 ? avoided.taken * Math.log2(seen / expected) : 0);
}

class Selection {
  readonly selected: Selected[] = [];
  private readonly all: Rows;
  /** The choices that no rule forbids yet. */
  private open: Rows;
  private readonly withoutEachProblem: readonly Rows[];
  /** How many passed choices one of the sample stands for. */
  private readonly scale: number;
  /** The bits that name one of the plain columns, and one of the others. */
  private readonly prices: readonly number[];

  constructor(
    private readonly action: string,
    private readonly choices: Choices,
    columns: readonly Column[],
    private readonly limits: Limits,
  ) {
    this.all = rowsWhere(choices, () => true);
    this.open = this.all;
    this.scale = choices.passedCount / choices.passed.length;
    const problems = [...new Set(choices.taken.map(({ trace }) => trace.universe))];
    const [fewest, most] = CONTROL.leftOutProblems;
    this.withoutEachProblem = (problems.length >= fewest && problems.length <= most ? problems : []).map((problem) =>
      rowsWhere(choices, ({ trace }) => trace.universe !== problem),
    );
    const plain = columns.filter((column) => !isQuantified(column)).length;
    this.prices = [Math.log2(plain) + CONTROL.margin, Math.log2(columns.length) + 2 * CONTROL.margin];
  }

  /** How surprising it is that the plans took so few of the choices that meet the column, among some rows. */
  private surprise(rows: Rows, column: Rows): number {
    return surpriseOf(this.countsIn(rows, this.all), this.countsIn(rows, column));
  }

  private countsIn(a: Rows, b: Rows): Counts {
    return { taken: countInBoth(a.taken, b.taken), passed: this.scale * countInBoth(a.passed, b.passed) };
  }

  private priceOf(column: Column): number {
    return this.prices[+isQuantified(column)] + (isQuantified(column) && column.holds ? CONTROL.crowding : 0);
  }

  /** Each test must earn its price given the other, so that none serves only to dodge a few exceptions. */
  private isEarned(tests: readonly Column[], rows: Rows): boolean {
    return tests.every((test, i) => {
      const given = tests.length > 1 ? within(rows, tests[1 - i]) : rows;
      return this.surprise(given, test) > this.priceOf(test);
    });
  }

  private isSupported(a: Column, b: Column): boolean {
    let breakers: Set<Trace> | undefined;
    for (let word = 0; word < a.taken.length; word++) {
      for (let bits = a.taken[word] & b.taken[word]; bits !== 0; bits &= bits - 1) {
        if (this.limits.exceptions === 0) return false;
        breakers ??= new Set();
        breakers.add(this.choices.taken[32 * word + 31 - Math.clz32(bits & -bits)].trace);
        if (breakers.size > this.limits.exceptions) return false;
      }
    }
    return true;
  }

  private isShort(tests: readonly Column[]): boolean {
    const [universal, existential] = [parametersIn(tests).length, tests.filter(isQuantified).length];
    return (
      universal + Math.min(1, existential) <= VARIABLES.length && universal + existential <= this.limits.maxQuantifiers
    );
  }

  /** Takes the best of the candidates for as long as one earns its price, also with any one problem left out. */
  private takeFrom(candidates: readonly (readonly Column[])[]): void {
    let rest = candidates
      .filter((tests) => this.isShort(tests))
      .map((tests) => ({ tests, rows: tests.reduce<Rows>((rows, test) => within(rows, test), this.all), bits: 0 }));
    while (rest.length > 0 && this.selected.length < CONTROL.rulesForAction) {
      for (const each of rest) {
        each.bits = each.tests.reduce((bits, test) => bits - this.priceOf(test), this.surprise(this.open, each.rows));
      }
      rest = rest.filter(({ bits }) => bits > 0).sort((a, b) => b.bits - a.bits);
      const views = [this.open, ...this.withoutEachProblem.map((rows) => within(this.open, rows))];
      const best = rest.find(({ tests }) => views.every((rows) => this.isEarned(tests, rows)));
      if (!best) return;
      const tests = best.tests.map(({ condition, holds }) => ({ condition, holds }));
      const forbidden = this.scale * countIn(best.rows.passed);
      this.selected.push({
        hasExceptions: countIn(best.rows.taken) > 0,
        rule: { action: this.action, tests },
        bits: best.bits,
        passed: best.rows.passed,
        forbidden,
      });
      this.open = within(this.open, best.rows, false);
    }
  }

  /** Those that forbid enough, and whose counts alone do not rule out that they earn their price. */
  private pairsAmong(columns: readonly Column[]): Column[][] {
    const least = CONTROL.leastShare * this.choices.passedCount;
    const parts = columns
      .map((column) => ({ column, open: within(this.open, column), counts: this.countsIn(this.open, column) }))
      .filter(({ counts }) => counts.passed > least && surpriseOf(counts, { ...counts, taken: 0 }) > this.prices[0])
      .slice(0, CONTROL.mostPaired);
    const mostBreaches = this.limits.exceptions > 0 ? CONTROL.mostBreaches : 0;
    const pairs: Column[][] = [];
    for (const [i, a] of parts.entries()) {
      for (let j = i + 1; j < parts.length; j++) {
        const b = parts[j];
        const breaches = countInBoth(a.open.taken, b.open.taken);
        if (breaches > mostBreaches * Math.min(a.counts.taken, b.counts.taken)) continue;
        const both = this.countsIn(a.open, b.column);
        if (both.passed <= least || surpriseOf(a.counts, both) <= this.priceOf(b.column)) continue;
        if (surpriseOf(b.counts, both) > this.priceOf(a.column)) pairs.push([a.column, b.column]);
      }
    }
    return pairs.filter(([a, b]) => this.isSupported(a, b));
  }

  /** Rules of one atom come first, so that a longer one is credited only with what it adds. */
  run(columns: readonly Column[]): void {
    const singles = columns.filter((column) => this.isSupported(column, column));
    this.takeFrom(singles.filter((column) => !isQuantified(column)).map((column) => [column]));
    const pairs = this.pairsAmong(columns.filter((column) => !this.isSupported(column, column)));
    this.takeFrom([...singles.filter(isQuantified).map((column) => [column]), ...pairs]);
  }
}

/**
 * The rules that all choices obey, and those with exceptions. They are chosen apart, since one with exceptions may yet be
 * refused, and must not have displaced another.
 */
export function selectRules(
  action: string,
  choices: Choices,
  conditions: readonly Condition[],
  limits: Limits,
): Selected[] {
  const columns = columnsOf(conditions, choices);
  const selectedWith = (exceptions: number): Selected[] => {
    const selection = new Selection(action, choices, columns, { ...limits, exceptions });
    selection.run(columns);
    return selection.selected;
  };
  const loose = limits.exceptions > 0 ? selectedWith(limits.exceptions) : [];
  return [...selectedWith(0), ...loose.filter(({ hasExceptions }) => hasExceptions)];
}

/** Without the rules that forbid nothing beyond what the others do. Where either of two could go, the later one does. */
export function withoutRedundant(selected: readonly Selected[]): Selected[] {
  return selected.reduceRight(
    (kept, each) => {
      const others = kept.filter((other) => other !== each);
      const own = others
        .filter(({ rule }) => rule.action === each.rule.action)
        .reduce((rest, { passed }) => where(rest, passed, false), each.passed);
      return countIn(own) > 0 ? kept : others;
    },
    [...selected],
  );
}
