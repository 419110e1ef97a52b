import type { Formula, Leaf, Term } from "./formula.ts";

export function childrenOf(formula: Formula): readonly Formula[] {
  switch (formula.kind) {
    case "unary":
    case "weighted":
      return [formula.operand];
    case "binary":
      return [formula.left, formula.right];
    case "quantified":
      return [formula.body];
    default:
      return [];
  }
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
  return childrenOf(formula).length === 0;
}

/** The size of a formula. Quantifiers and weights do not count. */
export function operatorCount(formula: Formula): number {
  return subformulas(formula).filter(({ kind }) => kind === "unary" || kind === "binary").length;
}

export function quantifierCount(formula: Formula): number {
  return subformulas(formula).filter(({ kind }) => kind === "quantified").length;
}

export function atomCount(formula: Formula): number {
  return subformulas(formula).filter((node) => isLeaf(node) && node.kind !== "constant").length;
}

/** The operands of an n-ary `&` or `|`; any other formula is its own only operand. */
export function operandsOf(operator: "&" | "|", formula: Formula): Formula[] {
  if (formula.kind !== "binary" || formula.operator !== operator) return [formula];
  return [...operandsOf(operator, formula.left), ...operandsOf(operator, formula.right)];
}

/** The children of a formula, where a run of `&` or of `|` counts as one node. */
export function flatChildrenOf(formula: Formula): readonly Formula[] {
  if (formula.kind !== "binary" || (formula.operator !== "&" && formula.operator !== "|")) return childrenOf(formula);
  return operandsOf(formula.operator, formula);
}

export function termsOf(formula: Formula): readonly Term[] {
  if (formula.kind === "atom") return formula.args;
  return formula.kind === "equality" ? [formula.left, formula.right] : [];
}

/** Changes the node's own terms, not those of its children. */
export function mapTerms<Node extends Formula>(node: Node, change: (term: Term) => Term): Node {
  if (node.kind === "atom") return { ...node, args: node.args.map(change) };
  return node.kind === "equality" ? { ...node, left: change(node.left), right: change(node.right) } : node;
}

export function freeVariables(formula: Formula): Set<string> {
  const names = new Set(childrenOf(formula).flatMap((child) => [...freeVariables(child)]));
  for (const term of termsOf(formula)) if (term.kind === "variable") names.add(term.name);
  if (formula.kind === "quantified") names.delete(formula.variable);
  return names;
}

export function withoutWeights(formula: Formula): Formula {
  return formula.kind === "weighted" ? withoutWeights(formula.operand) : mapChildren(formula, withoutWeights);
}
