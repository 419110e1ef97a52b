import type { Binary, BinaryOperator, Formula, TimeWindow, Unary, UnaryOperator } from "./formula.ts";
import { subformulas } from "./structure.ts";

/** As `--operators` spells them. */
export type Operator = UnaryOperator | BinaryOperator | "F[]" | "G[]";

interface Properties {
  readonly arity: 1 | 2;
  /** Which other states its value depends on. Absent for the Boolean connectives. */
  readonly looks?: "ahead" | "behind";
  /** It reads only the neighbouring state. */
  readonly oneStep?: true;
  /** It asks for no witness, and so holds where there is no state to look at. */
  readonly universal?: true;
  readonly commutative?: true;
  /** The connectives that it can be taken out of: X a & X b is X (a & b). */
  readonly distributes?: readonly ("&" | "|")[];
  /** The FTL paper searches it, and so does `learn` by default. */
  readonly inPaper?: true;
  /** Formulas may use it, but no engine searches it. */
  readonly notSearched?: true;
}

export const PROPERTIES: Readonly<Record<Operator, Properties>> = {
  "!": { arity: 1, inPaper: true },
  "&": { arity: 2, commutative: true, inPaper: true },
  "|": { arity: 2, commutative: true, inPaper: true },
  "->": { arity: 2, inPaper: true },
  X: { arity: 1, looks: "ahead", oneStep: true, distributes: ["&", "|"], inPaper: true },
  F: { arity: 1, looks: "ahead", distributes: ["|"], inPaper: true },
  G: { arity: 1, looks: "ahead", universal: true, distributes: ["&"], inPaper: true },
  U: { arity: 2, looks: "ahead", inPaper: true },
  Y: { arity: 1, looks: "behind", oneStep: true, distributes: ["&", "|"], inPaper: true },
  O: { arity: 1, looks: "behind", distributes: ["|"], inPaper: true },
  H: { arity: 1, looks: "behind", universal: true, distributes: ["&"], inPaper: true },
  WX: { arity: 1, looks: "ahead", oneStep: true, universal: true, distributes: ["&", "|"] },
  "<->": { arity: 2, commutative: true },
  W: { arity: 2, looks: "ahead", universal: true, notSearched: true },
  R: { arity: 2, looks: "ahead", universal: true },
  S: { arity: 2, looks: "behind" },
  "F[]": { arity: 1, looks: "ahead" },
  "G[]": { arity: 1, looks: "ahead", universal: true },
};

/** Among those that can be searched. */
export function operatorsWhere(test: (properties: Properties) => unknown): Operator[] {
  return (Object.keys(PROPERTIES) as Operator[]).filter(
    (operator) => !PROPERTIES[operator].notSearched && test(PROPERTIES[operator]),
  );
}

export const OPERATORS: readonly Operator[] = operatorsWhere(() => true);
export const PAPER_OPERATORS: readonly Operator[] = operatorsWhere(({ inPaper }) => inPaper);

export function takesWindow(operator: Operator): boolean {
  return operator.endsWith("[]");
}

/** The operator of a node as `--operators` spells it. */
export function operatorAt({ operator, window }: Unary | Binary): Operator {
  return window ? (`${operator}[]` as Operator) : operator;
}

export function operatorsIn(formula: Formula): Operator[] {
  return subformulas(formula).flatMap((node) =>
    node.kind === "unary" || node.kind === "binary" ? operatorAt(node) : [],
  );
}

/** Whether the node's own operator looks at other states. */
export function isTemporal(formula: Formula): boolean {
  return (formula.kind === "unary" || formula.kind === "binary") && PROPERTIES[formula.operator].looks !== undefined;
}

/** Each operator, and each that takes a window once with each of the windows. */
export function withWindows(
  operators: readonly Operator[],
  windows: readonly TimeWindow[],
): { operator: Operator; window?: TimeWindow }[] {
  return operators.flatMap((operator) =>
    takesWindow(operator) ? windows.map((window) => ({ operator, window })) : [{ operator }],
  );
}
