import type { Vocabulary } from "../logic/dataset.ts";
import { type BinaryOperator, binary, type Formula, quantified, unary } from "../logic/formula.ts";
import { resolveLeaf, resolveVariable, type Variable } from "./resolve.ts";
import { Fault, type Token } from "./tokens.ts";

/** The most operators on one path from the root of a formula to an atom. Evaluation recurses that deep. */
const MAX_FORMULA_DEPTH = 1200;

const STRENGTHS: Readonly<Record<BinaryOperator, number>> = { U: 5, R: 5, S: 5, "&": 4, "|": 3, "->": 2, "<->": 1 };
const RIGHT_ASSOCIATIVE = new Set<BinaryOperator>(["U", "R", "S", "->"]);
const STRENGTH = { prefix: 6, quantifier: 0, bracket: -1 };

/** An operator or bracket that still waits for the end of its last operand. */
interface Pending {
  readonly strength: number;
  readonly at: number;
  /** The depth of the left operand, if there is one. */
  readonly depth?: number;
  apply(operand: Formula): Formula;
}

/** Builds the tree from left to right on a stack of its own, and resolves names as their scopes open and close. */
class TreeBuilder {
  private readonly pending: Pending[] = [];
  private readonly scope: Variable[] = [];
  private readonly vocabulary?: Vocabulary;
  private formula!: Formula;
  private depth = 0;

  constructor(vocabulary?: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  add(token: Token, previous?: Token): void {
    const { at } = token;
    const wait = (strength: number, apply: Pending["apply"], depth?: number): void => {
      this.pending.push({ strength, at, apply, depth });
    };
    if (token.kind === "(") wait(STRENGTH.bracket, (inside) => inside);
    else if (token.kind === ")") this.closeBracket(at);
    else if (token.kind === "unary") wait(STRENGTH.prefix, (operand) => unary(token.operator, operand, token.window));
    else if (token.kind === "weighted") {
      wait(STRENGTH.prefix, (operand) => ({ kind: "weighted", weight: token.weight, operand }));
    } else if (token.kind === "binary") {
      this.applyDownTo(STRENGTHS[token.operator] + (RIGHT_ASSOCIATIVE.has(token.operator) ? 1 : 0));
      const left = this.formula;
      wait(STRENGTHS[token.operator], (right) => binary(token.operator, left, right), this.depth);
    } else if (token.kind === "quantified") {
      const variable = resolveVariable(token.variable, token.type, this.vocabulary);
      if (this.scope.push(variable) > MAX_FORMULA_DEPTH) throw tooDeep(at);
      wait(STRENGTH.quantifier, (body) => {
        this.scope.pop();
        return quantified(token.quantifier, variable.name, variable.type, body);
      });
    } else {
      // `0.3*x > 60` looks like arithmetic, which it is not.
      if (token.kind === "threshold" && previous?.kind === "weighted") {
        throw new Fault("a weighted comparison needs brackets, as in 0.3*(x > 60)", at);
      }
      this.formula = resolveLeaf(token, { vocabulary: this.vocabulary, scope: this.scope });
      this.depth = 0;
    }
  }

  finish(): Formula {
    this.applyDownTo(STRENGTH.quantifier);
    const open = this.pending.pop();
    if (open) throw new Fault("this bracket is never closed", open.at);
    return this.formula;
  }

  private closeBracket(at: number): void {
    this.applyDownTo(STRENGTH.quantifier);
    if (!this.pending.pop()) throw new Fault("this bracket closes nothing", at);
  }

  private applyDownTo(strength: number): void {
    for (let last = this.pending.at(-1); last && last.strength >= strength; last = this.pending.at(-1)) {
      this.pending.pop();
      this.formula = last.apply(this.formula);
      this.depth = 1 + Math.max(this.depth, last.depth ?? 0);
      if (this.depth > MAX_FORMULA_DEPTH) throw tooDeep(last.at);
    }
  }
}

function tooDeep(at: number): Fault {
  return new Fault(`the formula nests more than ${MAX_FORMULA_DEPTH.toLocaleString("en")} operators deep`, at);
}

export function treeOf(tokens: readonly Token[], vocabulary?: Vocabulary): Formula {
  const builder = new TreeBuilder(vocabulary);
  for (const [i, token] of tokens.entries()) builder.add(token, tokens[i - 1]);
  return builder.finish();
}
