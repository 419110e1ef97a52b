import { isSubtype, typesOfObject, type Vocabulary } from "../../logic/dataset.ts";
import { type Argument, WILDCARD } from "../../logic/formula.ts";
import { argumentsOf, withArguments } from "../../logic/structure.ts";
import { isAsTight } from "../../logic/threshold.ts";
import type { Variable } from "../../syntax/resolve.ts";
import type { Literal, Rule } from "./rule.ts";

/** A variable or a constant, with its declared types. */
export interface TypedTerm {
  readonly term: Argument;
  readonly types: readonly string[];
}

/** The objects that a rule names, by variable or as constants. */
export function termsIn(vocabulary: Vocabulary, { variables, trigger, effect }: Rule): TypedTerm[] {
  const constants = [trigger, effect]
    .flatMap((literal) => (literal ? argumentsOf(literal.leaf) : []))
    .flatMap((term) => (term.kind === "object" ? [{ term, types: typesOfObject(vocabulary, term.name) ?? [] }] : []));
  return [
    ...variables.map(({ name, type }): TypedTerm => ({ term: { kind: "variable", name }, types: [type] })),
    ...constants,
  ];
}

/** "For every x, p(x) leads to q(x)" gives "p(_) leads to q(_)" if x stands for all that can fill its place in p. */
function canForget(vocabulary: Vocabulary, { trigger, effect }: Rule, variable: Variable): boolean {
  if (!trigger) return effect.positive;
  if (!trigger.positive || !effect.positive || trigger.leaf.kind !== "atom") return false;
  const { source, name, args } = trigger.leaf;
  const parameters = (source === "action" ? vocabulary.actions : vocabulary.predicates).get(name) ?? [];
  const own = parameters.filter((_, place) => args[place].kind === "variable" && args[place].name === variable.name);
  return own.length === 1 && own[0].every((type) => isSubtype(vocabulary, type, variable.type));
}

function substituted({ leaf, positive }: Literal, by: ReadonlyMap<string, Argument>): Literal {
  return { leaf: withArguments(leaf, by), positive };
}

/** What a rule says of the given terms. */
export function instancesOf(vocabulary: Vocabulary, rule: Rule, terms: readonly TypedTerm[]): Rule[] {
  let assignments = [new Map<string, Argument>()];
  for (const variable of rule.variables) {
    const fitting = terms.filter(({ types }) => types.some((type) => isSubtype(vocabulary, type, variable.type)));
    const choices = [...fitting.map(({ term }) => term), ...(canForget(vocabulary, rule, variable) ? [WILDCARD] : [])];
    assignments = assignments.flatMap((each) => choices.map((choice) => new Map(each).set(variable.name, choice)));
  }
  const { trigger, effect } = rule;
  return assignments.map((by) => ({
    ...rule,
    trigger: trigger && substituted(trigger, by),
    effect: substituted(effect, by),
  }));
}

/** Whether b holds whenever a does, by their form alone. */
export function isSpecialCase(a: Literal["leaf"], b: Literal["leaf"]): boolean {
  if (a.kind === "threshold" && b.kind === "threshold") return isAsTight(a, b);
  if (a.kind !== "atom" || b.kind !== "atom" || a.source !== b.source || a.name !== b.name) return false;
  return b.args.every(
    (term, place) => term.kind === "wildcard" || JSON.stringify(term) === JSON.stringify(a.args[place]),
  );
}
