import type { Action, Change, Condition, Effect, Signature, Variable } from "../model.ts";
import { ASSIGNERS, parsePiece } from "../syntax/parse.ts";
import type { ActionPart, EffectNode } from "../syntax/tree.ts";
import { readCondition, readExpression, readRequirements } from "./conditions.ts";
import { type Context, Scope } from "./scope.ts";

/** `(assign x 1)` reads like an atom. It is an update unless the domain has a predicate of that name. */
function disambiguate(node: EffectNode, scope: Scope): EffectNode {
  if (node.kind !== "add" || node.atom.args.length !== 2) return node;
  const { name, args } = node.atom;
  if (!ASSIGNERS.includes(scope.text(name)) || scope.context.declarations.predicates.has(scope.text(name))) return node;
  const fluent = { kind: "atom", name: args[0], args: [] } as const;
  return { kind: "update", operator: name, fluent, value: { kind: "word", word: args[1] } };
}

/** Flattens nested `forall` and `when` into effects that each have one list of variables and one condition. */
function readEffects(root: EffectNode, rootScope: Scope, derived: ReadonlySet<Signature>): Effect[] {
  const effects: Effect[] = [];
  const open = (body: EffectNode, scope: Scope, variables: Variable[], parts: Condition[]): void => {
    const changes: Change[] = [];
    const visit = (written: EffectNode): void => {
      const node = disambiguate(written, scope);
      if (node.kind === "and") {
        node.parts.forEach(visit);
      } else if (node.kind === "when") {
        open(node.body, scope, variables, [...parts, readCondition(node.condition, scope)]);
      } else if (node.kind === "forall") {
        const declared = scope.declare(node.variables);
        open(node.body, declared.inner, [...variables, ...declared.variables], parts);
      } else if (node.kind === "update") {
        const value = readExpression(node.value, scope);
        changes.push({
          kind: "update",
          operator: scope.text(node.operator),
          value,
          ...scope.call("function", node.fluent),
        });
      } else {
        const call = scope.call("predicate", node.atom);
        if (derived.has(call.signature)) {
          throw scope.error(`"${call.signature.name}" is derived, so no effect may change it`, node.atom.name);
        }
        changes.push({ kind: node.kind, ...call });
      }
    };
    visit(body);
    if (changes.length > 0) effects.push({ variables, condition: { kind: "and", parts }, changes });
  };
  open(root, rootScope, [], []);
  return effects;
}

export function readAction(context: Context, at: number, derived: ReadonlySet<Signature>): Action {
  const node = parsePiece("Action", context.source, at);
  const outer = new Scope(context, at);
  const parts = new Map<string, ActionPart>();
  for (const part of node.parts) {
    const keyword = outer.text(part.keyword);
    if (parts.has(keyword)) throw outer.error(`this action has a second ${keyword}`, part.keyword);
    parts.set(keyword, part);
  }
  const parameters = outer.declare(parts.get(":parameters")?.variables ?? []);
  const { variables: locals, inner } = parameters.inner.declare(parts.get(":vars")?.variables ?? []);
  const precondition = parts.get(":precondition")?.precondition;
  const effect = parts.get(":effect")?.effect;
  return {
    name: outer.text(node.name),
    parameters: parameters.variables,
    locals,
    precondition: precondition ? readRequirements(precondition, inner) : [],
    effects: effect ? readEffects(effect, inner, derived) : [],
  };
}
