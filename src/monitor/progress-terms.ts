import { ExactMean } from "../logic/exact-mean.ts";
import { UNBOUNDED } from "../logic/formula.ts";
import { earlierPositions, sideOfWindow, windowOfLag } from "../logic/windows.ts";
import {
  type Amount,
  amountAtEnd,
  describeAmount,
  type Intake,
  including,
  type OpenCase,
  type Operation,
  operate,
  type RunningAggregate,
  type RunningTally,
  type Sample,
} from "./amount.ts";
import { type Clock, isOver } from "./clock.ts";
import { type Decision, NO, YES } from "./diagram.ts";
import type { TermInstruction } from "./program.ts";
import type { Moment } from "./residue.ts";

/** What the progression of the formula knows of this state. */
export interface Present {
  readonly clock: Clock;
  /** By instruction. */
  readonly values: readonly Decision[];
  /** A condition of the state before, in the terms of this one. */
  rewrite(condition: Decision): Decision;
}

const isKnown = (amount: Amount): amount is number => typeof amount === "number";

function operation(name: Operation["name"], operands: readonly Amount[]): Amount {
  if (operands.every(isKnown)) return operate(name, operands);
  return operands.some(Number.isNaN) ? Number.NaN : { kind: "operation", name, operands };
}

/** Takes one more state into terms. A count or a mean keeps only its totals and the cases that are still open. */
export class TermProgression {
  /** The terms as asked in this state, by instruction. */
  readonly amounts: Amount[] = [];
  /** For each `delta`, the values of its operand that it may yet need. */
  readonly histories: Moment<Amount>[][] = [];

  constructor(private readonly present: Present) {}

  /** `before` has the histories of the state before. */
  ask(
    instruction: TermInstruction,
    numbers: readonly number[],
    before?: readonly (readonly Moment<Amount>[])[],
  ): Amount {
    switch (instruction.operator) {
      case "number":
        return instruction.value;
      case "reading":
        return numbers[instruction.a];
      case "operation":
        return operation(
          instruction.name,
          instruction.operands.map((operand) => this.amounts[operand]),
        );
      case "holds": {
        const open = [{ inPart: this.present.values[instruction.a], inWhole: NO, times: 1 }];
        return this.tally(
          { kind: "count", a: instruction.a, b: 0, intake: "none", part: 0, whole: 0, open: [] },
          "none",
          open,
        );
      }
      case "delta":
        return this.delta(this.amounts[instruction.a], instruction.lag, before?.[this.histories.length] ?? []);
      default: {
        const { operator: kind, a, b, window } = instruction;
        const intake: Intake = window ? { window, since: this.present.clock.now } : "all";
        if (kind === "count" || kind === "share")
          return this.advance({ kind, a, b, intake, part: 0, whole: 0, open: [] });
        return this.advance({ kind, a, intake, known: kind === "mean" ? new ExactMean() : Number.NaN, open: [] });
      }
    }
  }

  /** An amount of the state before, with this state taken in. */
  advance(amount: Amount): Amount {
    if (isKnown(amount)) return amount;
    if (amount.kind === "operation")
      return operation(
        amount.name,
        amount.operands.map((operand) => this.advance(operand)),
      );
    const [takesThis, intake] = this.take(amount.intake);
    if ("known" in amount) return this.aggregate(amount, intake, takesThis);
    const { values, rewrite } = this.present;
    const cases = amount.open.map(({ inPart, inWhole, times }) => ({
      inPart: rewrite(inPart),
      inWhole: rewrite(inWhole),
      times,
    }));
    if (takesThis)
      cases.push({ inPart: values[amount.a], inWhole: amount.kind === "share" ? values[amount.b] : NO, times: 1 });
    return this.tally(amount, intake, cases);
  }

  /** Equal, within this state, for amounts that stand alike. */
  keyOf(amount: Amount): string {
    return describeAmount(amount, this.present.clock.now, ({ id }) => id);
  }

  private take(intake: Intake): [takesThis: boolean, rest: Intake] {
    if (typeof intake === "string") return [intake === "all", intake];
    const { clock } = this.present;
    const { window, since } = intake;
    const isInside = sideOfWindow(since, clock.now, window) === 0;
    if (isInside && window[1] >= UNBOUNDED) return [true, "all"];
    return [isInside, isOver(window, since, clock) ? "none" : intake];
  }

  // A window holds an amount for each of its states, so these two spare every spread and map that they can.
  private tally({ kind, a, b, part, whole }: RunningTally, intake: Intake, cases: readonly OpenCase[]): Amount {
    let open: Map<string, OpenCase> | undefined;
    for (const { inPart, inWhole, times } of cases) {
      if (inPart.test || inWhole.test) {
        const key = `${inPart.id} ${inWhole.id}`;
        open ??= new Map();
        open.set(key, { inPart, inWhole, times: times + (open.get(key)?.times ?? 0) });
        continue;
      }
      if (inPart === YES) part += times;
      if (inWhole === YES) whole += times;
    }
    return settled({ kind, a, b, intake, part, whole, open: open ? [...open.values()] : [] });
  }

  private aggregate(before: RunningAggregate, intake: Intake, takesThis: boolean): Amount {
    const samples = before.open.map(({ value, times }) => ({ value: this.advance(value), times }));
    if (takesThis) samples.push({ value: this.amounts[before.a], times: 1 });
    const known: Sample<number>[] = [];
    let open: Map<string, Sample> | undefined;
    for (const { value, times } of samples) {
      if (isKnown(value)) {
        known.push({ value, times });
        continue;
      }
      const key = this.keyOf(value);
      open ??= new Map();
      open.set(key, { value, times: times + (open.get(key)?.times ?? 0) });
    }
    const { kind, a } = before;
    return settled({ kind, a, intake, known: including(before, known), open: open ? [...open.values()] : [] });
  }

  private delta(value: Amount, lag: number | undefined, history: readonly Moment<Amount>[]): Amount {
    const { now } = this.present.clock;
    const needed =
      lag === undefined ? history : history.filter(({ time }) => sideOfWindow(time, now, windowOfLag(lag)) <= 0);
    const moments = needed.map((moment) =>
      isKnown(moment.value) ? moment : { ...moment, value: this.advance(moment.value) },
    );
    const length = moments.push({ time: now, value });
    this.histories.push(lag === undefined ? moments.slice(-1) : moments);
    const times = new Float64Array(moments.map(({ time }) => time));
    const earlier = earlierPositions({ times, length }, lag, length)[length - 1];
    return earlier < 0 ? 0 : operation("-", [value, moments[earlier].value]);
  }
}

function settled(amount: RunningTally | RunningAggregate): Amount {
  return amount.intake === "none" && amount.open.length === 0 ? amountAtEnd(amount) : amount;
}
