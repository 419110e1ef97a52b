// Rewritings that keep a formula's truth in every state of every trace: finite or a lasso, with missing values, with empty types.
import { type Binary, binary, FALSE, type Formula, junction, TRUE, type Unary, unary } from "./formula.ts";
import { DUALS, dualOf, negate } from "./negation.ts";
import { isTemporal, PROPERTIES } from "./operators.ts";
import { childrenOf, isConstant, mapChildren, operandsOf, subformulas } from "./structure.ts";

/** The predicates that no action changes. */
export type Statics = readonly string[];

/** An operand of more nodes is never written twice. */
const MOST_REPEATED = 12;

/** Whether the formula is the same in all states of a trace. */
export function isStatic(formula: Formula, statics: Statics): boolean {
  if (formula.kind === "atom")
    return formula.source === "goal" || (formula.source === "state" && statics.includes(formula.name));
  if (formula.kind === "threshold" || formula.kind === "comparison") return false;
  if (isTemporal(formula)) return false;
  return childrenOf(formula).every((child) => isStatic(child, statics));
}

const isNegation = (formula: Formula): formula is Unary & { readonly operator: "!" } =>
  formula.kind === "unary" && formula.operator === "!";
const isImplication = (formula: Formula): formula is Binary & { readonly operator: "->" } =>
  formula.kind === "binary" && formula.operator === "->";

/** Each method takes operands that are in their clearest form, and gives a formula that is. */
class Rewriter {
  constructor(private readonly statics: Statics) {}

  whole(formula: Formula): Formula {
    if (formula.kind === "weighted") return formula;
    const node = mapChildren(formula, (child) => this.whole(child));
    if (node.kind === "unary") return node.operator === "!" ? this.#not(node.operand) : this.#timed(node);
    if (node.kind === "binary") return this.#binary(node);
    // A type may be empty, so `exists x. true` and `forall x. false` say something.
    const isIdle = node.kind === "quantified" && isConstant(node.body, node.quantifier === "forall");
    return isIdle ? node.body : node;
  }

  /** A negation stops at a comparison, since that and its opposite are both false of a missing value. */
  #not(formula: Formula): Formula {
    if (formula.kind === "quantified") return dualOf(formula, this.#not(formula.body));
    if (formula.kind === "unary" && formula.operator !== "!" && formula.operator !== "Y")
      return this.#timed({ ...formula, operator: DUALS[formula.operator], operand: this.#not(formula.operand) });
    if (formula.kind !== "binary") return negate(formula);
    const { operator, left, right } = formula;
    if (operator === "&") return this.#implies(left, this.#not(right));
    if (operator === "|") return this.#and(this.#not(left), this.#not(right));
    return operator === "->" ? this.#and(left, this.#not(right)) : negate(formula);
  }

  #and(left: Formula, right: Formula): Formula {
    if (left.kind === "constant") return left.value ? right : FALSE;
    if (right.kind === "constant") return right.value ? left : FALSE;
    return junction("&", [left, ...operandsOf("&", right)]);
  }

  #or(left: Formula, right: Formula): Formula {
    if (left.kind === "constant") return left.value ? TRUE : right;
    if (right.kind === "constant") return right.value ? TRUE : left;
    if (isNegation(left)) return this.#implies(left.operand, right);
    if (isNegation(right)) return this.#implies(right.operand, left);
    return junction("|", [left, ...operandsOf("|", right)]);
  }

  #implies(left: Formula, right: Formula): Formula {
    if (left.kind === "constant") return left.value ? right : TRUE;
    if (right.kind === "constant") return right.value ? TRUE : this.#not(left);
    if (isImplication(right)) return this.#implies(this.#and(left, right.left), right.right);
    if (isNegation(left) && isNegation(right)) return this.#implies(right.operand, left.operand);
    return binary("->", left, right);
  }

  /** The static operands of a junction, and the others. */
  #split(operator: "&" | "|", formula: Formula): [fixed: Formula, changing: Formula] | undefined {
    const operands = operandsOf(operator, formula);
    const fixed = operands.filter((each) => each.kind !== "constant" && isStatic(each, this.statics));
    if (fixed.length === 0) return undefined;
    const changing = operands.filter((each) => !fixed.includes(each));
    return [junction(operator, fixed), junction(operator, changing)];
  }

  #timed(node: Unary): Formula {
    const { operator, operand, window } = node;
    const over = (other: Formula): Formula => this.#timed({ ...node, operand: other });
    // Whether it looks at this state among others, and so at one state at least.
    const looksHere = !PROPERTIES[operator].oneStep && !window?.[0];
    const needsAll = PROPERTIES[operator].universal === true;
    if (looksHere && isStatic(operand, this.statics)) return operand;
    if (operand.kind === "constant") return operand.value === needsAll ? operand : node;
    if (looksHere && !window && operand.kind === "unary" && operand.operator === operator && !operand.window)
      return operand;
    const conjuncts = (looksHere || !needsAll) && this.#split("&", operand);
    if (conjuncts) return this.#and(conjuncts[0], over(conjuncts[1]));
    if (!looksHere && !needsAll) return node;
    const disjuncts = this.#split("|", operand);
    if (disjuncts) return this.#or(disjuncts[0], over(disjuncts[1]));
    if (!isImplication(operand)) return node;
    const premises = this.#split("&", operand.left);
    if (premises) return this.#implies(premises[0], over(this.#implies(premises[1], operand.right)));
    if (!isStatic(operand.right, this.statics)) return node;
    return this.#implies(this.#not(over(this.#not(operand.left))), operand.right);
  }

  #binary(node: Binary): Formula {
    const { operator, left, right } = node;
    const isFixed = (operand: Formula): boolean => isStatic(operand, this.statics);
    switch (operator) {
      case "&":
        return this.#and(left, right);
      case "|":
        return this.#or(left, right);
      case "->":
        return this.#implies(left, right);
      case "<->":
        if (left.kind === "constant") return left.value ? right : this.#not(right);
        return right.kind === "constant" ? this.#binary(binary(operator, right, left)) : node;
      case "W":
        if (isFixed(right)) return this.#or(right, this.#timed(unary("G", left)));
        return isFixed(left) ? this.#or(left, right) : node;
      case "R":
        if (isFixed(right)) return right;
        return isFixed(left) ? this.#choice(left, right, this.#timed(unary("G", right)), node) : node;
      default:
        return this.#reaching(node);
    }
  }

  /** `U` and `S`. */
  #reaching(node: Binary): Formula {
    const { operator, left, right, window } = node;
    const sometime = (): Formula => this.#timed(unary(operator === "U" ? "F" : "O", right, window));
    if (!window?.[0] && isStatic(right, this.statics)) return right;
    if (isConstant(left, true)) return sometime();
    const conjuncts = this.#split("&", right);
    if (conjuncts) return this.#and(conjuncts[0], this.#reaching({ ...node, right: conjuncts[1] }));
    if (window?.[0] || !isStatic(left, this.statics)) return node;
    return this.#choice(this.#not(left), right, sometime(), node);
  }

  /** `now` if the condition holds, else `otherwise`; for `U` and `S`, `now` implies `otherwise`, and for `R` the converse. */
  #choice(condition: Formula, now: Formula, otherwise: Formula, node: Binary): Formula {
    if (condition.kind === "constant") return condition.value ? now : otherwise;
    if (subformulas(now).length > MOST_REPEATED) return node;
    return node.operator === "R"
      ? this.#and(now, this.#or(condition, otherwise))
      : this.#or(now, this.#and(this.#not(condition), otherwise));
  }
}

/**
 * An equivalent formula with negations pushed in, static facts and goals outside temporal operators, and `a -> b` for
 * `!a | b`. It may have more operators, and others. Nothing moves across a quantifier but a negation.
 */
export function clearestForm(formula: Formula, statics: Statics = []): Formula {
  return new Rewriter(statics).whole(formula);
}
