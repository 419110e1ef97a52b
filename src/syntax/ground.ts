import { InputError } from "../errors.ts";
import {
  type Argument,
  type Atom,
  binary,
  FALSE,
  type Formula,
  type Term,
  TRUE,
  type Unary,
  unary,
} from "../logic/formula.ts";
import { negate } from "../logic/negation.ts";
import { PROPERTIES } from "../logic/operators.ts";
import {
  bindersOf,
  childrenOf,
  isConstant,
  mapArguments,
  mapChildren,
  mapFormulas,
  mapOperands,
} from "../logic/structure.ts";
import { arithmetic, call, holds, numeral } from "../logic/term.ts";

/** The most atoms that a formula may have once its quantifiers are written out. */
export const MAX_GROUND_ATOMS = 1_000_000;

/** What a problem fixes for all its traces. */
export interface World {
  objectsOf(type: string): readonly string[];
  /** The goal's positive conjuncts, each a predicate and its arguments. */
  readonly goal: readonly (readonly string[])[];
}

/** The object that each variable stands for, by name. */
export type Assignment = ReadonlyMap<string, string>;

const truth = (value: boolean): Formula => (value ? TRUE : FALSE);

/** Thousands of objects would be too deep as a chain. */
function balanced<Node>(leaves: readonly Node[], join: (left: Node, right: Node) => Node): Node {
  const tree = (from: number, to: number): Node => {
    const middle = (from + to + 1) >> 1;
    return to - from === 1 ? leaves[from] : join(tree(from, middle), tree(middle, to));
  };
  return tree(0, leaves.length);
}

/** Constants fold. */
function joinAll(operator: "&" | "|", operands: readonly Formula[]): Formula {
  const decisive = operator === "|";
  if (operands.some((operand) => isConstant(operand, decisive))) return truth(decisive);
  const open = operands.filter(({ kind }) => kind !== "constant");
  return open.length === 0 ? truth(!decisive) : balanced(open, (left, right) => binary(operator, left, right));
}

function foldUnary(formula: Unary): Formula {
  const { operator, operand, window } = formula;
  if (operator === "!") return negate(operand);
  const needsState = window?.[0] || PROPERTIES[operator].oneStep;
  const absorbs = isConstant(operand, PROPERTIES[operator].universal === true);
  return operand.kind === "constant" && (!needsState || absorbs) ? operand : formula;
}

/** Drops the constant operands of one node, where that is exact on every finite trace. */
function fold(formula: Formula): Formula {
  if (formula.kind === "unary") return foldUnary(formula);
  if (formula.kind !== "binary" || (formula.left.kind !== "constant" && formula.right.kind !== "constant")) {
    return formula;
  }
  const { operator, left, right } = formula;
  if (operator === "&" || operator === "|") return joinAll(operator, [left, right]);
  if (operator === "->") return joinAll("|", [negate(left), right]);
  if (operator === "<->") {
    const [constant, other] = left.kind === "constant" ? [left, right] : [right, left];
    return isConstant(constant, true) ? other : negate(other);
  }
  if (formula.window) return isConstant(right, false) ? right : formula;
  if (operator === "W") return isConstant(right, false) ? foldUnary(unary("G", left)) : joinAll("|", [left, right]);
  if (right.kind === "constant" || isConstant(left, operator === "R")) return right;
  return unary(({ U: "F", R: "G", S: "O" } as const)[operator], right);
}

/** The formula with objects in place of the assigned variables. */
export function substitute(formula: Formula, assignment: Assignment): Formula {
  const argument = (each: Argument): Argument => {
    const name = each.kind === "variable" ? assignment.get(each.name) : undefined;
    return name === undefined ? each : { kind: "object", name };
  };
  const binders = bindersOf(formula);
  return mapChildren(mapArguments(formula, argument), (child, i) => {
    const bound = binders[i]?.variable;
    const hidden = bound !== undefined && assignment.has(bound);
    return substitute(child, hidden ? new Map([...assignment].filter(([name]) => name !== bound)) : assignment);
  });
}

function isGoal({ name, args }: Atom, { goal }: World): boolean {
  return goal.some(
    (fact) =>
      fact[0] === name && args.every((argument, i) => argument.kind === "wildcard" || argument.name === fact[i + 1]),
  );
}

function groundAtoms(formula: Formula, world: World): number {
  const copies = bindersOf(formula).map((binder) => (binder ? world.objectsOf(binder.type).length : 1));
  const atoms = childrenOf(formula).reduce((sum, child, i) => sum + groundAtoms(child, world) * (copies[i] ?? 1), 0);
  return Math.max(1, atoms);
}

export function refuseTooLargeToGround(formula: Formula, world: World): void {
  const count = groundAtoms(formula, world);
  if (count <= MAX_GROUND_ATOMS) return;
  const [needed, limit] = [count, MAX_GROUND_ATOMS].map((number) => number.toLocaleString("en"));
  throw new InputError(`written out for these objects, the formula has ${needed} atoms; the limit is ${limit}`);
}

function sumOfTruths(formulas: readonly Formula[]): Term {
  const certain = numeral(formulas.filter((formula) => isConstant(formula, true)).length);
  const open = formulas.filter(({ kind }) => kind !== "constant").map(holds);
  return balanced<Term>([certain, ...open], (left, right) => arithmetic("+", left, right));
}

/** A count over objects becomes a sum, with one `holds` for each. */
function groundTerm(term: Term, world: World, assignment: Assignment): Term {
  if (term.kind !== "tally" && term.kind !== "holds")
    return mapOperands(term, (each) => groundTerm(each, world, assignment));
  if (term.kind === "holds" || !term.over) return mapFormulas(term, (formula) => ground(formula, world, assignment));
  const { formula, given = TRUE, over } = term;
  const count = (body: Formula): Term =>
    sumOfTruths(
      world.objectsOf(over.type).map((object) => ground(body, world, new Map(assignment).set(over.variable, object))),
    );
  if (term.operator === "count") return count(formula);
  return arithmetic("/", count(binary("&", given, formula)), call("max", count(given), numeral(1)));
}

/** The same Boolean meaning in one world, without quantifiers, weights, goals or equalities. Wildcards stay. */
export function ground(formula: Formula, world: World, assignment: Assignment = new Map()): Formula {
  switch (formula.kind) {
    case "weighted":
      return ground(formula.operand, world, assignment);
    case "quantified": {
      const inner = new Map(assignment);
      const instances = world
        .objectsOf(formula.type)
        .map((object) => ground(formula.body, world, inner.set(formula.variable, object)));
      return joinAll(formula.quantifier === "forall" ? "&" : "|", instances);
    }
    case "atom":
    case "equality": {
      const leaf = substitute(formula, assignment) as typeof formula;
      if (leaf.kind === "atom") return leaf.source === "goal" ? truth(isGoal(leaf, world)) : leaf;
      return truth("name" in leaf.left && "name" in leaf.right && leaf.left.name === leaf.right.name);
    }
    case "threshold":
      return substitute(formula, assignment);
    case "comparison": {
      const { left, right } = substitute(formula, assignment) as typeof formula;
      return { ...formula, left: groundTerm(left, world, assignment), right: groundTerm(right, world, assignment) };
    }
    default:
      return fold(mapChildren(formula, (child) => ground(child, world, assignment)));
  }
}
