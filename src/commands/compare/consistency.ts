import { sum } from "../../arithmetic.ts";
import { groupBy } from "../../lists.ts";
import type { Formula } from "../../logic/formula.ts";
import { operatorAt } from "../../logic/operators.ts";
import { clausesOf } from "../../logic/readability.ts";
import { childrenOf, freeVariables, operandsOf, subformulas, withoutWeights } from "../../logic/structure.ts";
import { directionOf } from "../../logic/threshold.ts";
import { printFormula } from "../../syntax/print.ts";

function keyOf(formula: Formula): string {
  switch (formula.kind) {
    case "threshold":
      return JSON.stringify([formula.signal, directionOf(formula)]);
    case "comparison": {
      const shape = (key: string, value: unknown): unknown =>
        ["window", "lag", "value"].includes(key) && typeof value !== "boolean" ? 0 : value;
      return JSON.stringify({ ...formula, comparator: formula.comparator[0] }, shape);
    }
    case "unary":
      return `${operatorAt(formula)}(${keyOf(formula.operand)})`;
    case "quantified":
      return `${formula.quantifier} ${formula.variable}:${formula.type}(${keyOf(formula.body)})`;
    case "binary": {
      const { operator } = formula;
      const commutes = operator === "&" || operator === "|";
      return `${operatorAt(formula)}(${commutes ? operandsOf(operator, formula).map(keyOf).sort() : childrenOf(formula).map(keyOf)})`;
    }
    default:
      return printFormula(formula);
  }
}

/** Equal for formulas that differ only in weights, thresholds, window bounds and the order within `&` and `|`. */
export function structureKey(formula: Formula): string {
  return keyOf(withoutWeights(formula));
}

/** The items in groups of equal key, the largest first. */
export function groupsBy<Item>(items: readonly Item[], key: (item: Item) => string): Item[][] {
  return [...groupBy(items, key).values()].sort((a, b) => b.length - a.length);
}

const PLACES = ["F", "G", "other"] as const;
const FEWEST_PLACES = 2;

function placeOf(clause: Formula): (typeof PLACES)[number] {
  return clause.kind === "unary" && (clause.operator === "F" || clause.operator === "G") ? clause.operator : "other";
}

/** The structure of a formula's clauses in one place, with the quantifiers that bind them. Empty if there are none. */
function keyOfPlace(formula: Formula, place: string): string {
  const clauses = clausesOf(formula).filter((clause) => clause.kind !== "constant" && placeOf(clause) === place);
  const variables = new Set(clauses.flatMap((clause) => [...freeVariables(clause)]));
  const binders = subformulas(formula).flatMap((node) =>
    node.kind === "quantified" && variables.has(node.variable) ? `${node.quantifier} ${node.type}` : [],
  );
  return [...binders, ...clauses.map(keyOf).sort()].join(";");
}

/**
 * How alike the answers of several runs are, from 0 to 1. For the F clauses, the G clauses and any others: the share of
 * runs with the commonest structure, divided by the number of structures. The mean counts at least two places.
 */
export function consistency(formulas: readonly Formula[]): number {
  const scores = PLACES.flatMap((place) => {
    const groups = groupsBy(formulas.map((formula) => keyOfPlace(formula, place)).filter(Boolean), String);
    return groups.length > 0 ? groups[0].length / (formulas.length * groups.length) : [];
  });
  return sum(scores) / Math.max(FEWEST_PLACES, scores.length);
}
