import { atom, type Formula, type Leaf, type Quantifier, quantified, unary } from "../../logic/formula.ts";
import { isConstant, mapArguments, mapChildren } from "../../logic/structure.ts";
import { listAtoms } from "../../space/atoms.ts";
import type { Variable } from "../../syntax/resolve.ts";
import type { Filling, Template } from "../../syntax/template.ts";
import type { Task } from "../../task/task.ts";
import { VARIABLES, variableNames } from "../../task/variables.ts";

export interface Hole {
  /** Stands for the hole in the sketch's formula, where it is known by its identity. */
  readonly marker: Formula;
  readonly scope: readonly string[];
  readonly atoms: readonly Leaf[];
}

/** A template in which all is settled but a body without quantifiers for each hole. */
export interface Sketch {
  readonly formula: Formula;
  readonly holes: readonly Hole[];
  filling(bodies: readonly Formula[]): Filling;
  fill(bodies: readonly Formula[]): Formula;
}

type Binder = { readonly quantifier: Quantifier; readonly type: string };
/** For each hole, the quantifiers in front of its body. */
export type Prefixes = readonly (readonly Binder[])[];

/** Every way to put at most `most` quantifiers in front of the holes, the fewest first. */
export function prefixesOf(holes: number, types: readonly string[], most: number): Prefixes[] {
  const binders = types.flatMap((type) => (["exists", "forall"] as const).map((quantifier) => ({ quantifier, type })));
  const longer = (prefixes: Prefixes): Prefixes[] =>
    prefixes.flatMap((prefix, hole) =>
      prefixes.slice(hole + 1).flat().length > 0
        ? []
        : binders.map((binder) => prefixes.with(hole, [...prefix, binder])),
    );
  const byCount: Prefixes[][] = [[Array.from({ length: holes }, () => [])]];
  while (byCount.length <= most) byCount.push(byCount[byCount.length - 1].flatMap(longer));
  return byCount.flat();
}

function subsets<Item>(items: readonly Item[], size: number): Item[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, i) => subsets(items.slice(i + 1), size - 1).map((rest) => [item, ...rest]));
}

/** The atoms of the ordinary search, over any few of the variables. */
function atomsOver(task: Task, scope: readonly Variable[]): Leaf[] {
  const usual = variableNames(task.vocabulary);
  const leaves = subsets(scope, Math.min(scope.length, VARIABLES.length)).flatMap((some) =>
    listAtoms(
      task,
      some.map(({ type }) => type),
    ).map((leaf) =>
      mapArguments(leaf, (term) =>
        term.kind === "variable" ? { ...term, name: some[usual.indexOf(term.name)].name } : term,
      ),
    ),
  );
  return [...new Map(leaves.map((leaf) => [JSON.stringify(leaf), leaf])).values()];
}

/** `f -> false` is as small as `!f`, and harder to read. */
function withPlainNegations(body: Formula): Formula {
  const node = mapChildren(body, withPlainNegations);
  const isNegation = node.kind === "binary" && node.operator === "->" && isConstant(node.right, false);
  return isNegation ? unary("!", node.left) : node;
}

export function sketchOf(task: Task, template: Template, prefixes: Prefixes, numbers: readonly number[]): Sketch {
  const scopes = template.formulas.map(({ scope }, hole) => {
    const visible = scope.filter(({ name }, i) => scope.findLastIndex((other) => other.name === name) === i);
    for (const { type } of prefixes[hole]) {
      const isTaken = (name: string): boolean =>
        task.vocabulary.constants.has(name) || visible.some((other) => other.name === name);
      let name: string = VARIABLES.find((letter) => !isTaken(letter)) ?? VARIABLES[0];
      for (let suffix = 1; isTaken(name); suffix++) name = `${VARIABLES[0]}${suffix}`;
      visible.push({ name, type });
    }
    return visible;
  });
  const closed = (body: Formula, hole: number): Formula =>
    prefixes[hole].reduceRight(
      (inner, { quantifier, type }, i, all) =>
        quantified(quantifier, (scopes[hole].at(i - all.length) as Variable).name, type, inner),
      task.language.operators.includes("!") ? withPlainNegations(body) : body,
    );
  const filling = (bodies: readonly Formula[]): Filling => ({ formulas: bodies.map(closed), numbers });
  const holes = scopes.map((scope) => ({
    marker: atom("?"),
    scope: scope.map(({ name }) => name),
    atoms: atomsOver(task, scope),
  }));
  const fill = (bodies: readonly Formula[]): Formula => template.fill(filling(bodies));
  return { formula: fill(holes.map(({ marker }) => marker)), holes, filling, fill };
}
