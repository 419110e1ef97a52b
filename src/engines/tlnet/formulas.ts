import { sum } from "../../arithmetic.ts";
import { type Formula, junction, unary } from "../../logic/formula.ts";
import { negationOf } from "../../logic/negation.ts";
import { type Literal, literalsOf, type Network, type Structure } from "./clauses.ts";

export function literalFormula({ predicate: { formula }, negated }: Literal): Formula {
  return negated ? negationOf(formula) : formula;
}

export function plainFormula(structure: Structure): Formula {
  const halves = structure.flatMap((clauses, half) => {
    const disjunctions = clauses.map((clause) => junction("|", clause.map(literalFormula)));
    return clauses.length > 0 ? unary(half ? "G" : "F", junction("&", disjunctions)) : [];
  });
  return junction("&", halves);
}

/** The weights within each operator sum to 1, up to rounding. A lone operand needs none. */
function weightedJunction(operator: "&" | "|", operands: readonly Formula[], weights: readonly number[]): Formula {
  const shown = operands.flatMap((operand, i) =>
    weights[i] > 0
      ? { kind: "weighted" as const, weight: Number((weights[i] / sum(weights)).toPrecision(2)), operand }
      : [],
  );
  return shown.length === 1 ? shown[0].operand : junction(operator, shown);
}

export function weightedFormula({ predicates, weights }: Network): Formula {
  const literals = literalsOf(predicates).map(literalFormula);
  const halves = weights.map((matrix, half) => {
    const clauses = matrix.map((row) => weightedJunction("|", literals, row));
    return unary(half ? "G" : "F", weightedJunction("&", clauses, matrix.map(sum)));
  });
  return weightedJunction(
    "&",
    halves,
    weights.map((matrix) => Math.sign(matrix.length)),
  );
}
