import type { Condition, Expression, Requirement } from "../model.ts";
import { isNumber, parsePiece } from "../syntax/parse.ts";
import type { ConditionNode, ExpressionNode } from "../syntax/tree.ts";
import { refuseKnownFeature } from "../syntax/unsupported.ts";
import type { Scope } from "./scope.ts";
import { conjunctsAt } from "./sections.ts";

export function readExpression(node: ExpressionNode, scope: Scope): Expression {
  if (node.kind === "atom") {
    const { source, declarations } = scope.context;
    if (!declarations.functions.has(scope.text(node.name))) refuseKnownFeature(source, scope.start + node.name - 1);
    return { kind: "fluent", ...scope.call("function", node) };
  }
  if (node.kind === "word") {
    const text = scope.text(node.word);
    if (isNumber(text)) return { kind: "number", value: Number(text) };
    if (text[0] === "?") throw scope.error(`${text} is an object, but a number is needed here`, node.word);
    return { kind: "fluent", signature: scope.signature("function", node.word, 0), args: [] };
  }
  const operator = scope.text(node.operator);
  if (node.operands.length === 1 && operator !== "-") {
    throw scope.error(`"${operator}" needs two operands`, node.operator);
  }
  return { kind: "arithmetic", operator, operands: node.operands.map((operand) => readExpression(operand, scope)) };
}

/** `=` compares objects if both sides are bare words, no function is among them, and not both are numbers. */
function readComparison(node: ConditionNode & { kind: "comparison" }, scope: Scope, holds: boolean): Condition {
  const comparator = scope.text(node.name);
  const words = [node.left, node.right].flatMap((side) => (side.kind === "word" ? side.word : []));
  const texts = words.map((word) => scope.text(word));
  const hasVariable = texts.some((text) => text[0] === "?");
  const isNumeric = texts.every(isNumber) || texts.some((text) => scope.context.declarations.functions.has(text));
  if (comparator === "=" && words.length === 2 && (hasVariable || !isNumeric)) {
    return { kind: "equality", holds, args: words.map((word) => scope.term(word)) };
  }
  const [left, right] = [node.left, node.right].map((side) => readExpression(side, scope));
  return { kind: "comparison", holds, comparator, left, right };
}

/** The condition or, if not `holds`, its negation. */
export function readCondition(node: ConditionNode, scope: Scope, holds = true): Condition {
  switch (node.kind) {
    case "atom":
      return { kind: "atom", holds, ...scope.call("predicate", node) };
    case "comparison":
      return readComparison(node, scope, holds);
    case "not":
      return readCondition(node.parts[0], scope, !holds);
    case "forall":
    case "exists": {
      const { variables, inner } = scope.declare(node.variables);
      const isExists = node.kind === "exists";
      const condition = readCondition(node.body, inner, isExists);
      return { kind: "exists", holds: holds === isExists, variables, condition };
    }
    default: {
      const parts = node.parts.map((part, i) =>
        readCondition(part, scope, node.kind === "imply" && i === 0 ? !holds : holds),
      );
      return { kind: (node.kind === "and") === holds ? "and" : "or", parts };
    }
  }
}

export function readRequirements(starts: readonly number[], scope: Scope): Requirement[] {
  const { source } = scope.context;
  return conjunctsAt(source, starts).map((at) => ({
    condition: readCondition(parsePiece("Condition", source, at), scope.at(at)),
    at,
  }));
}
