import { cutShort } from "../errors.ts";
import { truthSpans } from "../logic/evaluate.ts";
import type { Formula, Quantified, Term } from "../logic/formula.ts";
import { type Frame, stateAt } from "../logic/lasso.ts";
import type { Binding } from "../logic/reference.ts";
import { rankOf } from "../logic/spans.ts";
import { isGoalAtom, termsOf } from "../logic/structure.ts";
import { asComparison } from "../logic/term.ts";
import { objectsOf, type Trace } from "../logic/trace.ts";
import { substitute } from "../syntax/ground.ts";
import { printFormula } from "../syntax/print.ts";
import type { NearestObject } from "./nearness.ts";
import { stepsOf } from "./steps.ts";
import { closestCall, rounded, valuesIn } from "./term-values.ts";

/** A subformula, and the value that it is known to have at one position for some objects. */
export interface Spot {
  readonly formula: Formula;
  readonly value: boolean;
  readonly at: number;
  readonly binding: Binding;
  /** The value holds over all these positions, the end excluded, and is not looked into. */
  readonly span?: readonly [from: number, to: number];
  /** Part of a nearest miss: what follows illustrates, and does not decide. */
  readonly isExample?: boolean;
  /** Stated, and not looked into. */
  readonly isBrief?: boolean;
}

export interface Finding {
  readonly text: string;
  readonly step?: number;
  /** A step that came close to deciding, or that only illustrates. */
  readonly nearStep?: number;
  /** For a finding that introduces the next one, the punctuation in between. */
  readonly leadsIn?: string;
}

const LONGEST_QUOTE = 160;

/** Whether a term sums up the states from here on, so that no single one decides. */
const sumsUp = (term: Term): boolean => term.kind === "aggregate" || (term.kind === "tally" && !term.over);

/** Puts the findings about one trace into words. */
export class Wording {
  /** Steps past the end of a `given` lasso are named with the state that they repeat. */
  constructor(
    private readonly trace: Trace,
    private readonly given: Frame,
  ) {}

  leaf(spot: Spot): Finding {
    const { formula, at } = spot;
    if (formula.kind === "constant" && at === 0) return { text: `the constant ${formula.value} decides` };
    if (formula.kind === "constant") return this.finding(`the trace reaches ${this.step(at)}`, spot, at);
    if (formula.kind === "equality" || isGoalAtom(formula)) {
      return { text: this.claim(spot) };
    }
    if (at === 0 && termsOf(formula).some(sumsUp)) return { text: `${this.claim(spot)}${this.aside(spot)}` };
    return this.finding(`${this.claim(spot)} at ${this.step(at)}${this.aside(spot)}`, spot, at);
  }

  throughout(spot: Spot, from: number, to: number): Finding {
    const { formula, at } = spot;
    if (formula.kind === "unary" && formula.operator === "!") {
      return this.throughout({ ...spot, formula: formula.operand, value: !spot.value }, from, to);
    }
    const last = this.trace.length - 1;
    if (from >= to) return this.finding(`the window opened at ${this.step(at)} holds no state`, spot, at);
    const end = to <= last ? `to ${to - 1}` : this.trace.loop === undefined ? "to the end" : "on";
    const stretch = from === to - 1 && end !== "on" ? this.step(from) : `every step from ${from} ${end}`;
    const where = from === 0 && to > last ? "every step" : stretch;
    return this.withClosestCall(this.finding(`${this.claim(spot)} at ${where}`, spot, at || undefined), spot, from, to);
  }

  edge(spot: Spot, atStart: boolean): Finding {
    return this.finding(
      atStart ? "nothing comes before step 0" : `the trace ends at ${this.step(spot.at)}`,
      spot,
      spot.at,
    );
  }

  /** Of quantifiers of one kind that follow each other, the objects make one list. */
  chosenObject({ quantifier, variable, body }: Quantified, object: number, { value }: Spot, last?: Finding): Finding {
    const role = last?.leadsIn === ", " ? "" : value ? "witness " : "counterexample ";
    const goesOn = body.kind === "quantified" && body.quantifier === quantifier;
    return { text: `${role}${variable} = ${this.nameOf(object)}`, leadsIn: goesOn ? ", " : ": " };
  }

  noObjects({ type }: Quantified, spot: Spot): Finding {
    return this.finding(`there is no object of type ${type}`, spot, spot.at || undefined);
  }

  allObjects({ variable, type }: Quantified, spot: Spot, { object, standsOut }: NearestObject): Finding {
    const choice = standsOut ? `and closest ${spot.value ? "to failing " : ""}is` : "such as";
    const lead =
      objectsOf(this.trace, type).length === 1 ? `for the only ${type},` : `${spot.value} for every ${type}, ${choice}`;
    return {
      ...this.finding(`${lead} ${variable} = ${this.nameOf(object)}`, spot, spot.at || undefined),
      leadsIn: ": ",
    };
  }

  closestStep(at: number): Finding {
    return { text: `closest at ${this.step(at)}`, nearStep: at, leadsIn: ": " };
  }

  private finding(text: string, { isExample }: Spot, step?: number): Finding {
    return isExample ? { text, nearStep: step } : { text, step };
  }

  private nameOf(object: number): string {
    return this.trace.universe.names[object];
  }

  private claim({ formula, value, binding }: Spot): string {
    const names = new Map([...binding].map(([variable, object]) => [variable, this.nameOf(object)]));
    return `${cutShort(printFormula(substitute(formula, names)), LONGEST_QUOTE)} is ${value}`;
  }

  private step(position: number): string {
    if (position >= this.given.length) return `step ${position} (step ${stateAt(this.given, position)} again)`;
    return this.trace.times ? `step ${position}, t = ${rounded(this.trace.times[position])}` : `step ${position}`;
  }

  /** The finding, with the step at which the sides of a comparison come closest. */
  private withClosestCall(finding: Finding, { formula, binding }: Spot, from: number, to: number): Finding {
    if (formula.kind !== "threshold" && formula.kind !== "comparison") return finding;
    const closest = closestCall(asComparison(formula), { trace: this.trace, binding }, from, to);
    const note = closest ? `closest: ${closest.values} at ${this.step(closest.at)}` : "a value does not exist";
    return { ...finding, text: `${finding.text} (${note})`, nearStep: closest?.at };
  }

  /** For an atom that is false here, the nearest step at which it is true. */
  private elsewhere({ formula, at, binding }: Spot): string {
    const spans = truthSpans(formula, this.trace, binding);
    if (spans.length === 0) return "it is never true";
    const rank = rankOf(spans, at);
    const [before, after] = [(spans[rank - 1] ?? -Infinity) - 1, spans[rank] ?? Infinity];
    return `it is true ${after - at <= at - before ? `later, at ${this.step(after)}` : `earlier, at ${this.step(before)}`}`;
  }

  private aside(spot: Spot): string {
    const { formula, value, at, binding, isExample } = spot;
    if (formula.kind === "threshold" || formula.kind === "comparison") {
      return ` (${valuesIn(asComparison(formula), { trace: this.trace, binding, at })})`;
    }
    if (formula.kind !== "atom") return "";
    const taken = formula.source === "action" && stepsOf(this.trace)[at];
    // Beside the number of another step, that of the action would confuse.
    if (!value && isExample)
      return ` (${this.elsewhere(spot)}${taken ? `, and the action at step ${at} is ${taken}` : ""})`;
    if (!taken) return "";
    const isSpelledOut = value && formula.args.length > 0 && formula.args.every(({ kind }) => kind !== "wildcard");
    return ` (action ${at + 1} of the plan${isSpelledOut ? "" : ` is ${taken}`})`;
  }
}
