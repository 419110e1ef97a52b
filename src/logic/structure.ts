import type { Argument, Binary, Binder, Formula, Leaf, Term, TermComparison } from "./formula.ts";
import { numeral } from "./term.ts";

/** The terms directly inside a term, without those in its formulas. */
export function operandsOfTerm(term: Term): readonly Term[] {
  if (term.kind === "arithmetic") return [term.left, term.right];
  if (term.kind === "call") return term.operands;
  return term.kind === "aggregate" || term.kind === "delta" ? [term.operand] : [];
}

function formulasOfTerm(term: Term): readonly Formula[] {
  if (term.kind === "tally" && term.given) return [term.formula, term.given];
  return term.kind === "tally" || term.kind === "holds" ? [term.formula] : [];
}

/** The terms of a comparison and all their parts, from left to right, without those inside its children. */
export function termsOf(formula: Formula): Term[] {
  const found: Term[] = [];
  const visit = (term: Term): void => {
    found.push(term);
    for (const operand of operandsOfTerm(term)) visit(operand);
  };
  if (formula.kind === "comparison") for (const side of [formula.left, formula.right]) visit(side);
  return found;
}

/** Numbers and signals, joined by arithmetic and functions: a term that looks at one state and holds no formula. */
export function isArithmetic(term: Term): boolean {
  return ["number", "signal", "arithmetic", "call"].includes(term.kind) && operandsOfTerm(term).every(isArithmetic);
}

export function mapOperands(term: Term, change: (operand: Term) => Term): Term {
  if (term.kind === "arithmetic") return { ...term, left: change(term.left), right: change(term.right) };
  if (term.kind === "call") return { ...term, operands: term.operands.map(change) };
  return term.kind === "aggregate" || term.kind === "delta" ? { ...term, operand: change(term.operand) } : term;
}

/** Changes the outermost formulas inside a term. */
export function mapFormulas(term: Term, change: (formula: Formula) => Formula): Term {
  if (term.kind === "holds") return { ...term, formula: change(term.formula) };
  if (term.kind !== "tally") return mapOperands(term, (operand) => mapFormulas(operand, change));
  return { ...term, formula: change(term.formula), ...(term.given && { given: change(term.given) }) };
}

/** `term > 0`, through which all that is asked of formulas can be asked of a term. */
export function inComparison(term: Term): TermComparison {
  return { kind: "comparison", comparator: ">", left: term, right: numeral(0) };
}

/** The children of a comparison are the outermost formulas inside its terms. */
export function childrenOf(formula: Formula): readonly Formula[] {
  switch (formula.kind) {
    case "unary":
    case "weighted":
      return [formula.operand];
    case "binary":
      return [formula.left, formula.right];
    case "quantified":
      return [formula.body];
    case "comparison":
      return termsOf(formula).flatMap(formulasOfTerm);
    default:
      return [];
  }
}

/** For each child, the variable that the node binds in it, if any. */
export function bindersOf(formula: Formula): readonly (Binder | undefined)[] {
  if (formula.kind === "quantified") return [formula];
  if (formula.kind !== "comparison") return [];
  return termsOf(formula).flatMap((term) =>
    formulasOfTerm(term).map(() => (term.kind === "tally" ? term.over : undefined)),
  );
}

export function mapChildren(formula: Formula, change: (child: Formula, index: number) => Formula): Formula {
  switch (formula.kind) {
    case "unary":
    case "weighted":
      return { ...formula, operand: change(formula.operand, 0) };
    case "binary":
      return { ...formula, left: change(formula.left, 0), right: change(formula.right, 1) };
    case "quantified":
      return { ...formula, body: change(formula.body, 0) };
    case "comparison": {
      let index = 0;
      const [left, right] = [formula.left, formula.right].map((side) =>
        mapFormulas(side, (child) => change(child, index++)),
      );
      return { ...formula, left, right };
    }
    default:
      return formula;
  }
}

/** Every node, parents before their children. */
export function subformulas(formula: Formula, found: Formula[] = []): Formula[] {
  found.push(formula);
  for (const child of childrenOf(formula)) subformulas(child, found);
  return found;
}

export function isLeaf(formula: Formula): formula is Leaf {
  return formula.kind !== "comparison" && childrenOf(formula).length === 0;
}

export function isConstant(formula: Formula, value: boolean): boolean {
  return formula.kind === "constant" && formula.value === value;
}

export function isGoalAtom(formula: Formula): boolean {
  return formula.kind === "atom" && formula.source === "goal";
}

function countOver(formula: Formula, ofNode: (node: Formula) => boolean, ofTerm: (term: Term) => boolean): number {
  let count = 0;
  for (const node of subformulas(formula)) {
    if (node.kind === "comparison") count += termsOf(node).filter(ofTerm).length;
    else if (ofNode(node)) count++;
  }
  return count;
}

/** The size of a formula. In a term all but numbers and signals count; quantifiers, weights and comparators do not. */
export function operatorCount(formula: Formula): number {
  return countOver(
    formula,
    ({ kind }) => kind === "unary" || kind === "binary",
    ({ kind }) => kind !== "number" && kind !== "signal",
  );
}

/** A `count` or `share` over objects binds a variable too. */
export function quantifierCount(formula: Formula): number {
  return countOver(
    formula,
    ({ kind }) => kind === "quantified",
    (term) => term.kind === "tally" && term.over !== undefined,
  );
}

/** A comparison counts as the atoms and signals in it. */
export function atomCount(formula: Formula): number {
  return countOver(
    formula,
    (node) => isLeaf(node) && node.kind !== "constant",
    ({ kind }) => kind === "signal",
  );
}

/** The signals that a formula mentions, in order. */
export function signalsOf(formula: Formula): Set<string> {
  const own = (node: Formula): string[] =>
    node.kind === "threshold"
      ? [node.signal]
      : termsOf(node).flatMap((term) => (term.kind === "signal" ? term.name : []));
  return new Set(subformulas(formula).flatMap(own));
}

/** The predicates and actions that a formula mentions, in order. */
export function atomNamesOf(formula: Formula): Set<string> {
  return new Set(subformulas(formula).flatMap((node) => (node.kind === "atom" ? node.name : [])));
}

/** The objects that a formula names, in order and with repeats. */
export function objectNamesOf(formula: Formula): string[] {
  return subformulas(formula)
    .flatMap(argumentsOf)
    .flatMap((each) => (each.kind === "object" ? each.name : []));
}

export function isJunction(formula: Formula): formula is Binary & { readonly operator: "&" | "|" } {
  return formula.kind === "binary" && (formula.operator === "&" || formula.operator === "|");
}

/** The operands of an n-ary `&` or `|`; any other formula is its own only operand. */
export function operandsOf(operator: "&" | "|", formula: Formula): Formula[] {
  if (formula.kind !== "binary" || formula.operator !== operator) return [formula];
  return [...operandsOf(operator, formula.left), ...operandsOf(operator, formula.right)];
}

/** The children of a formula, where a run of `&` or of `|` counts as one node. */
export function flatChildrenOf(formula: Formula): readonly Formula[] {
  return isJunction(formula) ? operandsOf(formula.operator, formula) : childrenOf(formula);
}

export function argumentsOf(formula: Formula): readonly Argument[] {
  if (formula.kind === "atom") return formula.args;
  if (formula.kind === "threshold") return formula.args ?? [];
  if (formula.kind === "comparison")
    return termsOf(formula).flatMap((term) => (term.kind === "signal" && term.args) || []);
  return formula.kind === "equality" ? [formula.left, formula.right] : [];
}

/** Changes the node's own arguments, not those of its children. */
export function mapArguments<Node extends Formula>(node: Node, change: (argument: Argument) => Argument): Node {
  if (node.kind === "atom" || node.kind === "threshold")
    return node.args ? { ...node, args: node.args.map(change) } : node;
  if (node.kind === "comparison") {
    const inTerm = (term: Term): Term =>
      term.kind === "signal" && term.args ? { ...term, args: term.args.map(change) } : mapOperands(term, inTerm);
    return { ...node, left: inTerm(node.left), right: inTerm(node.right) };
  }
  return node.kind === "equality" ? { ...node, left: change(node.left), right: change(node.right) } : node;
}

/** Puts arguments in place of variables in the node itself, not in its children. */
export function withArguments<Node extends Formula>(node: Node, values: ReadonlyMap<string, Argument>): Node {
  return mapArguments(node, (each) => (each.kind === "variable" && values.get(each.name)) || each);
}

/** Changes the variables that the node itself binds, and not their uses. */
export function mapBinders(node: Formula, change: (binder: Binder) => Binder): Formula {
  if (node.kind === "quantified") return { ...node, variable: change(node).variable };
  if (node.kind !== "comparison") return node;
  const inTerm = (term: Term): Term =>
    term.kind === "tally" && term.over ? { ...term, over: change(term.over) } : mapOperands(term, inTerm);
  return { ...node, left: inTerm(node.left), right: inTerm(node.right) };
}

export function freeVariables(formula: Formula): Set<string> {
  const binders = bindersOf(formula);
  const names = new Set(
    childrenOf(formula).flatMap((child, i) =>
      [...freeVariables(child)].filter((name) => name !== binders[i]?.variable),
    ),
  );
  for (const argument of argumentsOf(formula)) if (argument.kind === "variable") names.add(argument.name);
  return names;
}

export function withoutWeights(formula: Formula): Formula {
  return formula.kind === "weighted" ? withoutWeights(formula.operand) : mapChildren(formula, withoutWeights);
}
