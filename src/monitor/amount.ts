import { ARITHMETIC, FUNCTIONS, shareOf } from "../logic/arithmetic.ts";
import type { ExactMean } from "../logic/exact-mean.ts";
import type { Aggregate, ArithmeticOperator, FunctionName, TimeWindow } from "../logic/formula.ts";
import { type Decision, type Obligation, valueAtEnd } from "./diagram.ts";

/** The value of a term in some state so far, or what is known of it while it depends on states to come. */
export type Amount = number | Operation | RunningTally | RunningAggregate;

export interface Operation {
  readonly kind: "operation";
  readonly name: ArithmeticOperator | FunctionName;
  readonly operands: readonly Amount[];
}

/** The states that are still to be taken in: those in a window that was asked at `since`, or all, or none. */
export type Intake = { readonly window: TimeWindow; readonly since: number } | "all" | "none";

/** So many states count towards the part, and towards the whole, on these conditions. */
export interface OpenCase {
  readonly inPart: Decision;
  readonly inWhole: Decision;
  readonly times: number;
}

export interface RunningTally {
  readonly kind: "count" | "share";
  /** The instructions that say whether a state is in the part and in the whole. */
  readonly a: number;
  readonly b: number;
  readonly intake: Intake;
  readonly part: number;
  readonly whole: number;
  readonly open: readonly OpenCase[];
}

/** The operand in so many states. */
export interface Sample<Value = Amount> {
  readonly value: Value;
  readonly times: number;
}

export interface RunningAggregate {
  readonly kind: Aggregate["operator"];
  /** The instruction of the operand. */
  readonly a: number;
  readonly intake: Intake;
  /** Of the values that are known: their mean, or else their extreme, which is NaN until there is one. */
  readonly known: ExactMean | number;
  readonly open: readonly Sample[];
}

/** A comparison of terms waits as a window does, and carries what is known of its two sides. */
export interface ObligationWithSides extends Obligation {
  readonly sides?: readonly Amount[];
  /** Whether the comparison holds if the trace ends here. */
  readonly holdsAtEnd?: boolean;
}

export function operate(name: Operation["name"], values: readonly number[]): number {
  if (name in ARITHMETIC) return ARITHMETIC[name as ArithmeticOperator](values[0], values[1]);
  return FUNCTIONS[name as FunctionName].apply(values);
}

export function including({ kind, known }: RunningAggregate, samples: readonly Sample<number>[]): ExactMean | number {
  if (samples.length === 0) return known;
  if (typeof known !== "number")
    return samples.reduce((mean, { value, times }) => mean.add(value, times), known.copy());
  let extreme = known;
  for (const { value } of samples) {
    const isBeyond = Number.isNaN(extreme) || (kind === "max" ? value > extreme : value < extreme);
    if (isBeyond && Number.isFinite(value)) extreme = value + 0;
  }
  return extreme;
}

/** The value if the trace ends here. */
export function amountAtEnd(amount: Amount): number {
  if (typeof amount === "number") return amount;
  if (amount.kind === "operation") return operate(amount.name, amount.operands.map(amountAtEnd));
  if ("known" in amount) {
    const known = including(
      amount,
      amount.open.map(({ value, times }) => ({ value: amountAtEnd(value), times })),
    );
    return typeof known === "number" ? known : known.value();
  }
  let { part, whole } = amount;
  for (const { inPart, inWhole, times } of amount.open) {
    if (valueAtEnd(inPart)) part += times;
    if (valueAtEnd(inWhole)) whole += times;
  }
  return amount.kind === "count" ? part : shareOf(part, whole);
}

/** Whether a window is still to close. Until then, amounts that were asked in different states never stand alike. */
export function isInWindow(amount: Amount): boolean {
  if (typeof amount === "number") return false;
  return amount.kind === "operation" ? amount.operands.some(isInWindow) : typeof amount.intake !== "string";
}

/** Equal for amounts of one term that all futures change alike, provided that `nameOf` tells conditions apart. */
export function describeAmount(amount: Amount, now: number, nameOf: (condition: Decision) => string | number): string {
  const inner = (each: Amount): string => describeAmount(each, now, nameOf);
  if (typeof amount === "number") return Object.is(amount, -0) ? "-0" : String(amount);
  if (amount.kind === "operation") return `${amount.name}(${amount.operands.map(inner)})`;
  const intake = typeof amount.intake === "string" ? amount.intake : `@${now - amount.intake.since}`;
  if ("known" in amount)
    return `${amount.kind}${amount.a} ${intake} ${amount.known}(${amount.open.map(({ value, times }) => `${times} ${inner(value)}`)})`;
  const open = amount.open.map(({ inPart, inWhole, times }) => `${times}(${nameOf(inPart)})(${nameOf(inWhole)})`);
  return `${amount.kind}${amount.a} ${intake} ${amount.part}/${amount.whole}(${open})`;
}
