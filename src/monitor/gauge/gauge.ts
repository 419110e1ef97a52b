// The robustness of a growing trace, in constant memory. The formula is cut below its outer connectives and quantifiers.
// Each piece keeps its own value up to date, and the usual evaluator joins the values.
import { type Range, rangeOfNumber, type Vocabulary } from "../../logic/dataset.ts";
import {
  type Atom,
  binary,
  type Formula,
  junction,
  type Term,
  type TermComparison,
  TRUE,
  unary,
} from "../../logic/formula.ts";
import { rangeOfTerm } from "../../logic/margins.ts";
import { type FormulaOrTerm, reachOfNode, someNode } from "../../logic/reach.ts";
import { mapChildren, mapOperands } from "../../logic/structure.ts";
import { asComparison, comparison, holds, numeral } from "../../logic/term.ts";
import { sideOfWindow } from "../../logic/windows.ts";
import { ground, substitute } from "../../syntax/ground.ts";
import { amountAtEnd } from "../amount.ts";
import { withQuantifierOutside } from "../circuit.ts";
import type { Clock } from "../clock.ts";
import type { Subject } from "../monitor.ts";
import { compile, inputsOf, type WiredProgram } from "../program.ts";
import { progress } from "../progress.ts";
import type { Residue } from "../residue.ts";
import type { MonitorState, Readings, Sensors } from "../sensors.ts";
import { RecentStates, type Stretch } from "./recent.ts";
import { Skeleton, Ungauged } from "./skeleton.ts";

interface Sample extends Readings {
  readonly began: number;
  readonly now: number;
}

/** Terms of the first state, as far as they are known. */
interface Watch extends WiredProgram {
  residue?: Residue;
}

export class Gauge {
  private readonly sensors: Sensors;
  private readonly recent = new RecentStates<Sample>();
  /** Its one state holds the values of the pieces. */
  private readonly top = new RecentStates<Stretch>();
  private readonly skeletons: Skeleton[] = [];
  private readonly watches: Watch[] = [];
  private clock?: Clock;
  private began = 0;
  /** Without numbers, the robustness is 1 or -1 as the formula holds or not, and nothing needs to be kept. */
  private readonly isBoolean: boolean;

  /** The vocabulary has the ranges that scale margins. Throws `Ungauged` if constant memory is not enough. */
  constructor(
    private readonly subject: Subject,
    private readonly vocabulary: Vocabulary,
  ) {
    this.sensors = subject.newSensors();
    this.isBoolean = !this.hasNumbers(subject.formula);
    if (!this.isBoolean) this.top.add(this.outer(subject.formula));
  }

  /** Forgets the trace. */
  clear(): void {
    this.clock = undefined;
    this.recent.clear();
    for (const skeleton of this.skeletons) skeleton.clear();
    for (const watch of this.watches) watch.residue = undefined;
  }

  /** The robustness if the trace ends with this state, given whether the formula then holds. A bad state changes nothing. */
  step(state: MonitorState, isSatisfied: boolean): number {
    if (this.isBoolean) return isSatisfied ? 1 : -1;
    const [clock, readings] = [this.subject.tick(this.clock, state), this.sensors.read(state)];
    const residues = this.watches.map((each) => progress(each.program, each.residue, inputsOf(each, readings), clock));
    for (const [i, watch] of this.watches.entries()) watch.residue = residues[i];
    if (!this.clock) this.began = clock.now;
    this.clock = clock;
    const sample = { truths: readings.truths, numbers: readings.numbers, began: this.began, now: clock.now };
    const stretch = this.recent.push(sample, clock.now, clock.leastStep === 1);
    return this.top.push(stretch, 0, true).series[0][0] + 0;
  }

  private hasNumbers(formula: Formula): boolean {
    const isNumeric = (node: FormulaOrTerm): boolean =>
      node.kind === "atom"
        ? this.sensors.isCondition(node)
        : ["threshold", "comparison", "weighted"].includes(node.kind);
    return someNode(formula, isNumeric);
  }

  /** A formula over the values of the pieces, with the robustness that this one has in the first state. */
  private outer(given: Formula): Formula {
    const formula = withQuantifierOutside(given);
    if (!this.hasNumbers(formula)) {
      return this.watched({ kind: "comparison", comparator: ">", left: holds(formula), right: numeral(0.5) });
    }
    if (formula.kind === "comparison") return this.watched(formula);
    if (formula.kind === "quantified") {
      const { quantifier, variable, type, body } = formula;
      const instances = this.subject.world.objectsOf(type).map((name) => substitute(body, new Map([[variable, name]])));
      return junction(
        quantifier === "forall" ? "&" : "|",
        instances.map((instance) => this.outer(instance)),
      );
    }
    if (formula.kind === "atom" || formula.kind === "threshold" || reachOfNode(formula)) return this.piece(formula);
    return mapChildren(formula, (child) => this.outer(child));
  }

  private watched(formula: TermComparison): Formula {
    const grounded = ground(formula, this.subject.world) as TermComparison;
    const watch: Watch = compile(TRUE, this.sensors, [grounded.left, grounded.right]);
    const number = this.watches.push(watch);
    const [left, right] = [formula.left, formula.right].map((side, i) => {
      const read = (): number => amountAtEnd(watch.residue?.watched?.[i] ?? Number.NaN);
      return this.top.column(`side ${number} ${i}`, read, rangeOfTerm(side, this.vocabulary));
    });
    return { ...formula, left, right };
  }

  private piece(formula: Formula): Formula {
    if (someNode(formula, (node) => node.kind === "tally" && node.over !== undefined)) {
      throw new Ungauged("a count or share over objects lies under a temporal operator");
    }
    const skeleton = new Skeleton(this.withWindowAsAtom(this.overColumns(this.grounded(formula))), (local) =>
      this.recent.add(local),
    );
    return this.top.margin(`piece ${this.skeletons.push(skeleton)}`, (stretch) => skeleton.advance(stretch));
  }

  /** `ground` alone would drop the weights. */
  private grounded(formula: Formula): Formula {
    const hasWeights = someNode(formula, ({ kind }) => kind === "weighted");
    if (!hasWeights) return ground(formula, this.subject.world);
    if (formula.kind === "quantified") throw new Ungauged("a weight lies under a quantifier and a temporal operator");
    return mapChildren(formula, (child) => this.grounded(child));
  }

  /** A window of the first state is a fixed stretch of time, so no state has to wait for it to close. */
  private withWindowAsAtom(formula: Formula): Formula {
    if (!("window" in formula) || !formula.window || reachOfNode(formula)?.direction !== "ahead") return formula;
    const { window } = formula;
    const read = ({ began, now }: Sample): number => (sideOfWindow(began, now, window) === 0 ? 1 : -1);
    const inside = this.recent.margin(`within ${window}`, read);
    // "!(a -> !b)" is "a & b", without joining b's own conjuncts, whose weights are relative to each other.
    const andInside = (operand: Formula): Formula => unary("!", binary("->", inside, unary("!", operand)));
    if (formula.kind === "binary") return binary("U", formula.left, andInside(formula.right));
    const { operator, operand } = formula;
    return unary(operator, operator === "G" ? binary("->", inside, operand) : andInside(operand));
  }

  private number(source: Parameters<Sensors["addNumber"]>[0], range?: Range): Term {
    const sensor = this.sensors.addNumber(source);
    return this.recent.column(`number ${sensor}`, ({ numbers }) => numbers[sensor], range);
  }

  private atomOverColumns(atom: Atom): Formula {
    if (this.sensors.isCondition(atom)) {
      const range = this.vocabulary.namedPredicates.get(atom.name);
      return bounded({ comparator: ">", left: this.number(atom, range), right: numeral(0) }, range);
    }
    const sensor = this.sensors.add(atom);
    const fact = this.recent.margin(`truth ${sensor}`, ({ truths }) => (truths[sensor] ? 1 : -1));
    // The action that leaves a state is reported with the next one.
    return atom.source === "action" ? unary("X", fact) : fact;
  }

  /** The same ground formula, with a column for each of its signals and atoms. */
  private overColumns(formula: Formula): Formula {
    if (formula.kind === "atom") return this.atomOverColumns(formula);
    const node = mapChildren(formula, (child) => this.overColumns(child));
    if (node.kind !== "threshold" && node.kind !== "comparison") return node;
    const inTerm = (term: Term): Term =>
      term.kind === "signal" ? this.number(term, rangeOfNumber(this.vocabulary, term.name)) : mapOperands(term, inTerm);
    const { left, comparator, right } = asComparison(node);
    const range = node.kind === "threshold" ? rangeOfNumber(this.vocabulary, node.signal) : undefined;
    return bounded({ comparator, left: inTerm(left), right: inTerm(right) }, range);
  }
}

/** A threshold only where its signal has a range: without one, a threshold's margin would be cut off at 1. */
function bounded({ left, comparator, right }: Omit<TermComparison, "kind">, range?: Range): Formula {
  return range ? comparison(left, comparator, right) : { kind: "comparison", comparator, left, right };
}
