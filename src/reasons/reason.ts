import { satisfies, truthSpans } from "../logic/evaluate.ts";
import type { Binary, Formula, Quantified, Unary } from "../logic/formula.ts";
import { periodOf, stateAt } from "../logic/lasso.ts";
import { PROPERTIES } from "../logic/operators.ts";
import { complement, contains, intersection, type Spans } from "../logic/spans.ts";
import { flatChildrenOf, isLeaf } from "../logic/structure.ts";
import { objectsOf, type Trace } from "../logic/trace.ts";
import { unrolledFor, unrolledToDecide } from "../logic/unrolling.ts";
import { reachOf } from "../logic/windows.ts";
import { AT_ANOTHER_STEP, type NearestObject, nearestObject, nearnessToTrue } from "./nearness.ts";
import { type Finding, type Spot, Wording } from "./wording.ts";

/** Why a formula holds on a trace, or fails. */
export interface Reason {
  /** The witnesses or counterexamples, by variable. */
  readonly objects: Readonly<Record<string, string>>;
  /** The state that decides, counted from 0; null if no single one does. */
  readonly step: number | null;
  readonly reason: string;
  /** Where no object or no step decides: the objects and the step that came closest to changing that. */
  readonly nearest?: Pick<Reason, "objects" | "step">;
}

/** The object that a reason shows for a quantifier, and the step at which it reads the quantifier. */
export interface Followed {
  readonly object: number;
  readonly at: number;
  /** It came closer to deciding than others did. */
  readonly standsOut?: boolean;
}

const MOST_FINDINGS = 4;
/** Of a conjunction that nearly holds, so many true parts are told before the false one. */
const MOST_TRUE_PARTS = 2;

/** Its wording already says all that there is to say about it. */
function isLiteral(formula: Formula): boolean {
  if (formula.kind === "unary" && formula.operator === "!") return isLiteral(formula.operand);
  return formula.kind === "comparison" || isLeaf(formula);
}

/** Follows a formula down to the objects, steps and atoms that give it its value. */
class Inquiry {
  readonly followed = new Map<Quantified, Followed>();
  private readonly objects = new Map<string, string>();
  private readonly nearObjects = new Map<string, string>();
  private readonly findings: Finding[] = [];
  private readonly say: Wording;
  /** What is left to explain, the next one last. */
  private readonly agenda: Spot[] = [];

  /** Of a lasso, `trace` is `given` unrolled. */
  constructor(
    private readonly trace: Trace,
    private readonly given: Trace,
  ) {
    this.say = new Wording(trace, given);
  }

  visit(spot: Spot): void {
    const { formula } = spot;
    if (formula.kind === "weighted") this.agenda.push({ ...spot, formula: formula.operand });
    else if (formula.kind === "quantified") this.quantified(formula, spot);
    else if (formula.kind === "unary") this.unary(formula, spot);
    else if (formula.kind !== "binary") this.findings.push(this.say.leaf(spot));
    else if (PROPERTIES[formula.operator].looks) this.until(formula, spot);
    else this.connective(formula, spot);
  }

  private holds(formula: Formula, { at, binding }: Pick<Spot, "at" | "binding">): boolean {
    if (at === 0) return satisfies(formula, this.trace, binding);
    return contains(truthSpans(formula, this.trace, binding), at);
  }

  /** The positions from `from` up to `to` at which a formula has the given value. */
  private where(formula: Formula, value: boolean, { binding }: Spot, from: number, to: number): Spans {
    const spans = truthSpans(formula, this.trace, binding);
    return intersection(value ? spans : complement(spans, this.trace.length), [from, to]);
  }

  private quantified(formula: Quantified, spot: Spot): void {
    const { quantifier, variable, type, body } = formula;
    const bound = (object: number): Spot => ({
      ...spot,
      formula: body,
      binding: new Map(spot.binding).set(variable, object),
    });
    const candidates = objectsOf(this.trace, type);
    const follow = (object: number, finding: Finding, nearest?: NearestObject): void => {
      const isExample = nearest !== undefined || spot.isExample;
      const named = isExample ? this.nearObjects : this.objects;
      if (!named.has(variable)) named.set(variable, this.trace.universe.names[object]);
      this.followed.set(formula, { object, at: stateAt(this.given, spot.at), standsOut: nearest?.standsOut });
      this.findings.push(finding);
      this.agenda.push({ ...bound(object), isExample });
    };
    if (candidates.length === 0) this.findings.push(this.say.noObjects(formula, spot));
    else if (spot.value === (quantifier === "exists")) {
      const object = candidates.find((each) => this.holds(body, bound(each)) === spot.value) as number;
      follow(object, this.say.chosenObject(formula, object, spot, this.findings.at(-1)));
    } else {
      const nearest = nearestObject(formula, this.trace, spot.binding, spot.at);
      follow(nearest.object, this.say.allObjects(formula, spot, nearest), nearest);
    }
  }

  /** A value that lasts over all these steps. Of a compound that is never true, also the step where most of it is. */
  private lasting(spot: Spot, from: number, to: number): void {
    const { formula } = spot;
    // A rule that never applies is kept for that reason alone.
    const premise = spot.value && formula.kind === "binary" && formula.operator === "->" && formula.left;
    const isIdle = premise && this.where(premise, true, spot, from, to).length === 0;
    this.findings.push(this.say.throughout(isIdle ? { ...spot, formula: premise, value: false } : spot, from, to));
    if (spot.value || from >= to || isLiteral(formula)) return;
    const degrees = nearnessToTrue(formula, this.trace, spot.binding);
    // A lasso is unrolled far enough to look ahead from one round of the loop, and no further.
    const end = Math.min(to, Math.max(from + periodOf(this.given), unrolledFor(formula, this.given).length));
    let at = from;
    for (let step = from; step < end; step++) if (degrees[step] > degrees[at]) at = step;
    if (degrees[at] <= AT_ANOTHER_STEP) return;
    this.findings.push(this.say.closestStep(at));
    this.agenda.push({ ...spot, at, isExample: true });
  }

  private unary({ operator, operand, window }: Unary, spot: Spot): void {
    const { at, value } = spot;
    const inner = { ...spot, formula: operand };
    const { looks, oneStep, universal = false } = PROPERTIES[operator];
    if (!looks) this.agenda.push({ ...inner, value: !value });
    else if (oneStep) {
      const target = looks === "behind" ? at - 1 : at + 1;
      if (target >= 0 && target < this.trace.length) this.agenda.push({ ...inner, at: target });
      else this.findings.push(this.say.edge(spot, looks === "behind"));
    } else {
      const [from, to] = reachOf(this.trace, at, looks, window);
      if (value === universal) this.lasting(inner, from, to);
      else this.agenda.push({ ...inner, at: this.where(operand, value, spot, from, to)[0] });
    }
  }

  /** Release is until with the values swapped, and since is until backwards. */
  private until({ operator, left, right, window }: Binary, spot: Spot): void {
    const sought = operator !== "R";
    const direction = operator === "S" ? "behind" : "ahead";
    const [from, to] = reachOf(this.trace, spot.at, direction, window);
    const nearest = (spans: Spans): number => (operator === "S" ? spans[spans.length - 1] - 1 : spans[0]);
    const goals = this.where(right, sought, spot, from, to);
    const reached = spot.value === sought;
    if (goals.length === 0 && (operator !== "W" || reached)) {
      this.lasting({ ...spot, formula: operator === "W" ? left : right }, from, to);
      return;
    }
    const turn = nearest(reached ? goals : this.where(left, !sought, spot, ...reachOf(this.trace, spot.at, direction)));
    const [early, late] = [Math.min(turn, spot.at), Math.max(turn, spot.at)];
    const passed = operator === "S" ? ([early + 1, late + 1] as const) : ([early, late] as const);
    const between: Spot["span"] = reached ? passed : [Math.max(early, from), Math.min(late + 1, to)];
    if (between[0] < between[1]) this.agenda.push({ ...spot, formula: reached ? left : right, span: between });
    this.agenda.push({ ...spot, formula: reached ? right : left, at: turn });
  }

  private connective(formula: Binary, spot: Spot): void {
    const { operator } = formula;
    const operands = flatChildrenOf(formula);
    const part = (operand: Formula): Spot => ({ ...spot, formula: operand, value: this.holds(operand, spot) });
    if (operator === "<->" || spot.value === (operator === "&")) {
      this.agenda.push(
        ...operands
          .slice(0, MOST_FINDINGS + 1)
          .map(part)
          .reverse(),
      );
    } else if (operator === "->") {
      const premise = part(formula.left);
      if (premise.value) this.agenda.push({ ...spot, formula: formula.right });
      if (!premise.value || spot.isExample) this.agenda.push(premise);
    } else {
      this.agenda.push(part(operands.find((operand) => this.holds(operand, spot) === spot.value) as Formula));
      if (operator !== "&" || !spot.isExample) return;
      const met = operands.filter((operand) => this.holds(operand, spot)).slice(0, MOST_TRUE_PARTS);
      this.agenda.push(...met.reverse().map((operand) => ({ ...spot, formula: operand, value: true, isBrief: true })));
    }
  }

  run(first: Spot): Reason {
    this.agenda.push(first);
    let told = 0;
    for (let spot = this.agenda.pop(); spot; spot = told < MOST_FINDINGS ? this.agenda.pop() : undefined) {
      if (spot.span) this.findings.push(this.say.throughout(spot, ...spot.span));
      else if (spot.isBrief && !isLiteral(spot.formula)) this.findings.push(this.say.leaf(spot));
      else this.visit(spot);
      told = this.findings.filter(({ leadsIn }) => !leadsIn).length;
    }
    const text = this.findings.map(({ text, leadsIn }) => `${text}${leadsIn ?? "; "}`).join("");
    const [step, nearStep] = (["step", "nearStep"] as const).map((kind) => {
      const position = this.findings.find((finding) => finding[kind] !== undefined)?.[kind];
      return position === undefined ? null : stateAt(this.given, position);
    });
    const nearest = { objects: Object.fromEntries(this.nearObjects), step: nearStep };
    return {
      objects: Object.fromEntries(this.objects),
      step,
      reason: this.agenda.length > 0 ? `${text}and more` : text.slice(0, -2),
      ...((this.nearObjects.size > 0 || nearStep !== null) && { nearest }),
    };
  }
}

/** The reason, and the objects that it follows. */
export function inquire(
  formula: Formula,
  trace: Trace,
  verdict: boolean,
): { reason: Reason; followed: ReadonlyMap<Quantified, Followed> } {
  const inquiry = new Inquiry(unrolledToDecide(formula, trace), trace);
  return { reason: inquiry.run({ formula, value: verdict, at: 0, binding: new Map() }), followed: inquiry.followed };
}

export function reasonFor(formula: Formula, trace: Trace, verdict = satisfies(formula, trace)): Reason {
  return inquire(formula, trace, verdict).reason;
}
