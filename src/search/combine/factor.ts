import { binary, type Formula, junction, type Unary, type UnaryOperator, unary } from "../../logic/formula.ts";
import { DUALS } from "../../logic/negation.ts";
import { type Operator, operatorsWhere } from "../../logic/operators.ts";
import { isJunction, mapChildren, operandsOf } from "../../logic/structure.ts";
import type { Connective } from "./survey.ts";

/** What operands of the connective can have in common. A negation turns it into its dual. */
export function sharedUnder(connective: Connective, operators: readonly Operator[]): UnaryOperator[] {
  const distributing = operatorsWhere(({ distributes }) => distributes?.includes(connective)) as UnaryOperator[];
  return operators.includes(DUALS[connective]) ? [...distributing, "!"] : distributing;
}

function joinFactored(connective: Connective, operands: readonly Formula[], operators: readonly Operator[]): Formula {
  let rest = operands.flatMap((operand) => operandsOf(connective, operand));
  for (const operator of sharedUnder(connective, operators)) {
    const group = rest.filter(
      (each): each is Unary => each.kind === "unary" && each.operator === operator && !each.window,
    );
    if (group.length < 2) continue;
    const inner = joinFactored(
      operator === "!" ? DUALS[connective] : connective,
      group.map(({ operand }) => operand),
      operators,
    );
    rest = [...rest.filter((each) => !group.includes(each as Unary)), unary(operator, inner)];
  }
  const premise = rest.find((each): each is Unary => each.kind === "unary" && each.operator === "!");
  if (connective === "&" || !premise || rest.length < 2 || !operators.includes("->")) return junction(connective, rest);
  return binary(
    "->",
    premise.operand,
    junction(
      "|",
      rest.filter((each) => each !== premise),
    ),
  );
}

/** An equivalent formula, no larger, in which neighbours share their leading operators. */
export function factor(formula: Formula, operators: readonly Operator[]): Formula {
  if (!isJunction(formula)) return mapChildren(formula, (child) => factor(child, operators));
  const operands = operandsOf(formula.operator, formula).map((operand) => factor(operand, operators));
  return joinFactored(formula.operator, operands, operators);
}
