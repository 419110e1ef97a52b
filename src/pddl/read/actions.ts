import type { Action, Change, Condition, Effect, Signature, Variable } from "../model.ts";
import { ASSIGNERS, checkActionOutline, parsePiece } from "../syntax/parse.ts";
import type { EffectNode } from "../syntax/tree.ts";
import { readCondition, readExpression, readRequirements } from "./conditions.ts";
import { type Context, Scope } from "./scope.ts";
import { conjunctsAt } from "./sections.ts";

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

export function readAction(context: Context, action: number, derived: ReadonlySet<Signature>): Action {
  const { source } = context;
  checkActionOutline(source, action);
  const [name, ...members] = source.members(action);
  const partAt = (keyword: string): number[] => {
    const starts = members.filter((at) => source.words[at - 1] === keyword);
    if (starts.length > 1) throw source.error(`this action has a second ${keyword}`, starts[1]);
    return starts;
  };
  const declare = (keyword: string, scope: Scope): ReturnType<Scope["declare"]> => {
    const [at] = partAt(keyword);
    return at === undefined ? scope.declare([]) : scope.at(at).declare(parsePiece("Variables", source, at));
  };
  const parameters = declare(":parameters", new Scope(context, action));
  const { variables: locals, inner } = declare(":vars", parameters.inner);
  return {
    name: source.words[name],
    parameters: parameters.variables,
    locals,
    precondition: readRequirements(partAt(":precondition"), inner),
    effects: conjunctsAt(source, partAt(":effect")).flatMap((at) =>
      readEffects(parsePiece("Effect", source, at), inner.at(at), derived),
    ),
  };
}
