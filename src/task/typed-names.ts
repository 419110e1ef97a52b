import type { Vocabulary } from "../logic/dataset.ts";
import type { Binder, Formula } from "../logic/formula.ts";
import { bindersOf, childrenOf, mapArguments, mapBinders, mapChildren, objectNamesOf } from "../logic/structure.ts";
import { VARIABLES } from "./variables.ts";

/** The variables that are bound in a formula, outer ones first, each with those around it. */
function scopesIn(formula: Formula, around: readonly Binder[] = []): (readonly Binder[])[] {
  const binders = bindersOf(formula);
  return childrenOf(formula).flatMap((child, i) => {
    const binder = binders[i];
    return binder ? [[...around, binder], ...scopesIn(child, [...around, binder])] : scopesIn(child, around);
  });
}

/** The binders of a filled template that its blank has too. */
function bindersFrom(blank: Formula, filled: Formula): Binder[] {
  const [binders, written] = [bindersOf(filled), childrenOf(blank)];
  return childrenOf(filled)
    .slice(0, written.length)
    .flatMap((child, i) => [binders[i] ?? [], bindersFrom(written[i], child)].flat());
}

/** Nothing for a type whose name says nothing. */
function initialOf({ type }: Binder): string | undefined {
  return type === "object" ? undefined : /^[a-z]/.exec(type.toLowerCase())?.[0];
}

/**
 * The same formula with each variable named after its type: `c` for a car, and `c1` and `c2` where two meet. If it fills a
 * template, the variables of that template's `blank` keep their names.
 */
export function withTypedNames(
  formula: Formula,
  { constants, signals, fluents }: Vocabulary,
  blank?: Formula,
): Formula {
  const kept = blank ? bindersFrom(blank, formula) : [];
  const scopes = scopesIn(formula).map((scope) => scope.filter((binder) => !kept.includes(binder)));
  const named = objectNamesOf(formula);
  if (scopes.length === 0) return formula;
  const nameOf = (binder: Binder, taken: readonly string[]): string => {
    if (kept.includes(binder)) return binder.variable;
    const isFree = (name: string): boolean =>
      !taken.includes(name) && ![constants, signals, fluents].some((known) => known?.has(name));
    const initial = initialOf(binder);
    const isShared = (scope: readonly Binder[]): boolean =>
      scope.includes(binder) && scope.some((other) => other !== binder && initialOf(other) === initial);
    const bare = initial === undefined ? VARIABLES : scopes.some(isShared) ? [] : [initial];
    let name = bare.find(isFree);
    for (let suffix = 1; name === undefined; suffix++) name = [`${initial ?? VARIABLES[0]}${suffix}`].find(isFree);
    return name;
  };
  const renamed = (node: Formula, names: ReadonlyMap<string, string>, taken: readonly string[]): Formula => {
    const binders = bindersOf(node);
    const fresh = new Map(binders.flatMap((binder) => (binder ? [[binder, nameOf(binder, taken)]] : [])));
    const inside = mapChildren(node, (child, i) => {
      const binder = binders[i];
      const name = binder && fresh.get(binder);
      return name
        ? renamed(child, new Map(names).set(binder.variable, name), [...taken, name])
        : renamed(child, names, taken);
    });
    const own = mapArguments(inside, (each) =>
      each.kind === "variable" ? { ...each, name: names.get(each.name) ?? each.name } : each,
    );
    // A quantifier is its own binder, and `own` is a copy of it.
    const nameFor = (binder: Binder): string => fresh.get(binder === own ? (node as Binder) : binder) as string;
    return mapBinders(own, (binder) => ({ ...binder, variable: nameFor(binder) }));
  };
  return renamed(formula, new Map(), named);
}
