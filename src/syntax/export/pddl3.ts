import type { Vocabulary } from "../../logic/dataset.ts";
import type { Argument, Formula } from "../../logic/formula.ts";
import { isConstant, isGoalAtom, operandsOf, subformulas, withoutWeights } from "../../logic/structure.ts";
import { ground, refuseTooLargeToGround, type World } from "../ground.ts";
import { type Constraint, constraintOf } from "./constraints.ts";
import { cannotSay, checkDoubling, noTerms } from "./refusal.ts";
import { NO_TYPE, withGuardsForTypes } from "./untyped.ts";
import { withDistinctVariables } from "./variables.ts";
import { withoutWildcards } from "./wildcards.ts";

const PDDL_NAME = /^[^\s();?"]+$/;

function objection(node: Formula, world?: World): string | undefined {
  if (node.kind === "threshold") return node.args ? "numeric fluents are not exported" : "it has no signals";
  if (node.kind === "comparison") return noTerms(node);
  if ("window" in node && node.window && !"FG".includes(node.operator)) return `it has no window on ${node.operator}`;
  if (node.kind === "quantified" && !PDDL_NAME.test(node.variable + node.type)) return "a name in it is no PDDL name";
  if (node.kind !== "atom") return undefined;
  if (node.source === "action") return "constraints speak of states, not of actions";
  if (node.source === "goal" && !world) return "constraints cannot refer to the goal; give the problem with --problem";
  const names = [node.name, ...node.args.flatMap((term) => ("name" in term ? term.name : []))];
  return names.every((name) => PDDL_NAME.test(name)) ? undefined : "a name in it is no PDDL name";
}

const list = (...items: readonly (string | number)[]): string => `(${items.join(" ")})`;
const term = (each: Argument): string => (each.kind === "variable" ? `?${each.name}` : "name" in each ? each.name : "");
const declaration = ({ variable, type }: { variable: string; type: string }): string =>
  type === NO_TYPE ? `(?${variable})` : `(?${variable} - ${type})`;

function condition(formula: Formula): string {
  switch (formula.kind) {
    case "atom":
      return list(formula.name, ...formula.args.map(term));
    case "equality":
      return list("=", term(formula.left), term(formula.right));
    case "unary":
      return list("not", condition(formula.operand));
    case "quantified":
      return list(formula.quantifier, declaration(formula), condition(formula.body));
    case "binary": {
      const { operator, left, right } = formula;
      if (operator === "->") return list("imply", condition(left), condition(right));
      if (operator === "<->") {
        const [a, b] = [condition(left), condition(right)];
        return list("and", list("imply", a, b), list("imply", b, a));
      }
      const operands = operandsOf(operator === "&" ? "&" : "|", formula).map(condition);
      return list(operator === "&" ? "and" : "or", operands.join(" "));
    }
    default:
      return isConstant(formula, true) ? "(and)" : "(or)";
  }
}

function print(constraint: Constraint): string {
  if (constraint.kind === "and") return list(["and", ...constraint.parts.map(print)].join(" "));
  if (constraint.kind === "forall") return list("forall", declaration(constraint), print(constraint.body));
  return list(constraint.kind, ...(constraint.times ?? []), ...constraint.conditions.map(condition));
}

/** A `:constraints` section. A formula that mentions the goal is written out for the world's objects. */
export function toPddl3(formula: Formula, world?: World, vocabulary?: Vocabulary, isUntyped = false): string {
  for (const node of subformulas(formula)) {
    const why = objection(node, world);
    if (why) throw cannotSay("PDDL3", node, why);
  }
  const plain = withoutWeights(formula);
  const needsWorld = world && subformulas(plain).some(isGoalAtom);
  if (needsWorld) refuseTooLargeToGround(plain, world);
  const whole = needsWorld ? ground(plain, world) : plain;
  checkDoubling("PDDL3", whole);
  const constraint = constraintOf(withDistinctVariables(withoutWildcards(whole, vocabulary)));
  return list(":constraints", print(isUntyped ? withGuardsForTypes(constraint) : constraint));
}
