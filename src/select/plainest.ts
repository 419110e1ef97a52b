// Of the formulas that have a pick's verdicts in training and are no larger, one that reads more easily.
import { clearestForm, type Statics } from "../logic/clearer.ts";
import { binary, type Formula, unary } from "../logic/formula.ts";
import { type Operator, operatorsIn } from "../logic/operators.ts";
import { childrenOf, mapChildren, operatorCount, quantifierCount, subformulas } from "../logic/structure.ts";
import type { Trace } from "../logic/trace.ts";
import { verdictOf } from "../task/verdicts.ts";
import { PLAINNESS } from "../tuning.ts";
import { refutation } from "./refutation.ts";

/** The operators that take a second reading. */
const AWKWARD: readonly string[] = ["U", "W", "R", "S", "Y", "O", "H", "<->"];
const PLAIN_UNARY = ["G", "F", "X", "!"] as const;

const isAwkward = (node: Formula): boolean =>
  (node.kind === "unary" || node.kind === "binary") && AWKWARD.includes(node.operator);

export function awkwardness(formula: Formula): number {
  return subformulas(formula).filter(isAwkward).length;
}

/** Whether a formula may stand for another: it is no larger, and brings in no operator that the search could not use. */
function mayReplace(formula: Formula, other: Formula, operators: readonly Operator[]): boolean {
  const allowed = new Set([...operators, ...operatorsIn(other)]);
  return operatorCount(formula) <= operatorCount(other) && operatorsIn(formula).every((each) => allowed.has(each));
}

/** An equivalent formula, in which each part has its clearest form if that may replace it. */
export function clearestWithin(formula: Formula, operators: readonly Operator[], statics?: Statics): Formula {
  const clearest = clearestForm(formula, statics);
  if (mayReplace(clearest, formula, operators)) return clearest;
  return mapChildren(formula, (child) => clearestWithin(child, operators, statics));
}

const wrapped = (formula: Formula): Formula[] => PLAIN_UNARY.map((operator) => unary(operator, formula));

function joined(a: Formula, b: Formula): Formula[] {
  return [binary("->", a, b), binary("->", b, a), binary("&", a, b), binary("|", a, b)];
}

/** The plain formulas over one or two operands: with one operator, and with one more if there is one to spare. */
function plainOver([a, b]: readonly Formula[], hasSpare: boolean): Formula[] {
  const least = b ? joined(a, b) : wrapped(a);
  if (!hasSpare) return least;
  const inside = b
    ? [...wrapped(b).flatMap((each) => joined(a, each)), ...wrapped(a).flatMap((each) => joined(each, b))]
    : [];
  return [...least, ...least.flatMap(wrapped), ...inside];
}

/** What might stand for an awkward operator, alone or together with a unary one right above or below it. */
function standInsFor(node: Formula): Formula[] {
  if (node.kind === "unary" && isAwkward(node.operand)) return plainOver(childrenOf(node.operand), true);
  if (!isAwkward(node)) return [];
  const operands = childrenOf(node);
  const unwrapped = operands.flatMap((each, i) => (each.kind === "unary" ? [operands.with(i, each.operand)] : []));
  return [...plainOver(operands, false), ...unwrapped.flatMap((each) => plainOver(each, true))];
}

function* variantsOf(node: Formula): Generator<Formula> {
  yield* standInsFor(node);
  for (const [index, child] of childrenOf(node).entries())
    for (const variant of variantsOf(child)) yield mapChildren(node, (old, i) => (i === index ? variant : old));
}

/** Replaces awkward operators by plain ones wherever no verdict on these traces changes, as far as a fixed amount of work goes. */
export function plainest(
  formula: Formula,
  traces: readonly Trace[],
  verdicts: readonly boolean[],
  operators: readonly Operator[],
): Formula {
  if (awkwardness(formula) === 0) return formula;
  const [size, depth] = [subformulas(formula).length, Math.min(3, quantifierCount(formula))];
  const works = traces.map(({ length, universe }) => size * (length + universe.names.length ** depth));
  const order = [...traces.keys()].sort((a, b) => works[a] - works[b]);
  let work = 0;
  const isFaithful = (variant: Formula): boolean => {
    const place = refutation(order, (i) => verdictOf(variant, traces[i]) !== verdicts[i]);
    for (let at = 0; at <= place; at++) work += works[order[at]];
    return place < 0;
  };
  const improved = (current: Formula): Formula => {
    for (const variant of variantsOf(current)) {
      if (work > PLAINNESS.work) break;
      if (mayReplace(variant, current, operators) && isFaithful(variant)) return improved(variant);
    }
    return current;
  };
  return improved(formula);
}
