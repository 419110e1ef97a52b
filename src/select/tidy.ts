import { cached } from "../cached.ts";
import type { Formula } from "../logic/formula.ts";
import { childrenOf, freeVariables, mapChildren } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { verdictOf } from "../task/verdicts.ts";
import { refutation } from "./refutation.ts";

/** Verdicts of closed formulas that differ in a few places: the clauses that they share are evaluated once. */
class ClauseVerdicts {
  readonly #known = new WeakMap<Formula, Int8Array>();

  constructor(private readonly traces: readonly Trace[]) {}

  of(formula: Formula, trace: number): boolean {
    const known = cached(this.#known, formula, () => new Int8Array(this.traces.length));
    known[trace] ||= this.#compute(formula, trace) ? 1 : -1;
    return known[trace] > 0;
  }

  #compute(formula: Formula, trace: number): boolean {
    if (formula.kind === "binary" && formula.operator === "&")
      return this.of(formula.left, trace) && this.of(formula.right, trace);
    if (formula.kind === "binary" && formula.operator === "|")
      return this.of(formula.left, trace) || this.of(formula.right, trace);
    return verdictOf(formula, this.traces[trace]);
  }
}

/** What could stand in a node's place: an operand, or what lies under two unary operators, as in `!!f`. */
function shortcuts(node: Formula): readonly Formula[] {
  if (node.kind === "quantified") return freeVariables(node.body).has(node.variable) ? [] : [node.body];
  // What a term counts may have a variable that only the term binds.
  if (node.kind === "comparison") return [];
  if (node.kind === "unary" && node.operand.kind === "unary") return [node.operand.operand, node.operand];
  return childrenOf(node);
}

/** Drops every operator, operand and quantifier that can go without changing a verdict on these traces. */
export function tidy(formula: Formula, traces: readonly Trace[], verdicts: readonly boolean[]): Formula {
  const clauses = new ClauseVerdicts(traces);
  const order = [...traces.keys()];
  const isFaithful = (whole: Formula): boolean => refutation(order, (i) => clauses.of(whole, i) !== verdicts[i]) < 0;
  const shrink = (node: Formula, inPlace: (replacement: Formula) => Formula): Formula => {
    const shortcut = shortcuts(node).find((smaller) => isFaithful(inPlace(smaller)));
    if (shortcut) return shrink(shortcut, inPlace);
    return childrenOf(node).reduce((parent: Formula, child, index) => {
      const withChild = (other: Formula): Formula => mapChildren(parent, (old, i) => (i === index ? other : old));
      const shrunk = shrink(child, (other) => inPlace(withChild(other)));
      return shrunk === child ? parent : withChild(shrunk);
    }, node);
  };
  const shrunk = shrink(formula, (whole) => whole);
  return shrunk === formula ? formula : tidy(shrunk, traces, verdicts);
}
