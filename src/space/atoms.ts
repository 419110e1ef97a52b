import { cached } from "../cached.ts";
import { assert } from "../errors.ts";
import { fitsParameter, isSubtype, type Parameter } from "../logic/dataset.ts";
import {
  type Argument,
  type AtomSource,
  atom,
  FALSE,
  type Leaf,
  type Threshold,
  TRUE,
  WILDCARD,
} from "../logic/formula.ts";
import { objectsOf } from "../logic/trace.ts";
import { mayMention } from "../task/mentions.ts";
import { argumentLists, bindersFor } from "../task/numbers.ts";
import type { Task } from "../task/task.ts";
import { variableNames } from "../task/variables.ts";
import { type Shape, shapesOf } from "./shapes.ts";
import { SizedCache } from "./sized-cache.ts";

interface Family {
  readonly source: AtomSource;
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly shapes: Shape[];
  /** For each type asked about, whether some parameter takes it. */
  readonly takes: Map<string, boolean>;
  /** The atoms over some variables, by the types of those that it takes. */
  readonly leaves: Map<string, Set<Leaf>>;
}

const familiesByTask = new WeakMap<Task, Family[]>();

function familiesOf(task: Task): Family[] {
  const { predicates, actions, kind } = task.vocabulary;
  const sources = (kind === "plans" ? (["state", "goal", "action"] as const) : (["state"] as const)).filter((source) =>
    task.language.atoms.includes(source),
  );
  return cached(familiesByTask, task, () =>
    sources.flatMap((source) =>
      [...(source === "action" ? actions : predicates)]
        .filter(([name]) => mayMention(task.language, source, name))
        .map(([name, parameters]) => ({
          source,
          name,
          parameters,
          shapes: shapesOf(task, source, name),
          takes: new Map(),
          leaves: new Map(),
        })),
    ),
  );
}

/** A term that fits a parameter, with the type of its objects if it is a variable. */
type Choice = { readonly term: Argument; readonly type?: string };

function choicesFor(task: Task, types: readonly string[], parameter: Parameter): Choice[] {
  const { vocabulary, language } = task;
  const names = variableNames(vocabulary);
  const fits = (type: string): boolean => fitsParameter(vocabulary, type, parameter);
  return [
    ...(language.atoms.includes("wildcard") ? [{ term: WILDCARD }] : []),
    ...types.flatMap((type, i): Choice[] => (fits(type) ? [{ term: { kind: "variable", name: names[i] }, type }] : [])),
    ...[...vocabulary.constants].flatMap(([name, own]): Choice[] =>
      own.some(fits) ? [{ term: { kind: "object", name } }] : [],
    ),
  ];
}

function canMatch(shape: Shape, chosen: readonly Choice[], { term, type }: Choice): boolean {
  const role = shape.roles[chosen.length];
  if (term.kind !== "variable") return term.kind === "wildcard" || role.constant === term.name;
  const earlier = chosen.findIndex((other) => other.term.kind === "variable" && other.term.name === term.name);
  return (
    role.types.includes(type as string) &&
    (earlier < 0 || shape.firstEqual[earlier] === shape.firstEqual[chosen.length])
  );
}

/** Follows only argument lists that some fact can match: wide predicates have far too many others. */
function addAtoms(family: Family, choices: Choice[][], chosen: Choice[], shapes: Shape[], found: Set<Leaf>): void {
  if (shapes.length === 0) {
    found.add(FALSE);
  } else if (chosen.length < choices.length) {
    for (const choice of choices[chosen.length]) {
      const matching = shapes.filter((shape) => canMatch(shape, chosen, choice));
      addAtoms(family, choices, [...chosen, choice], matching, found);
    }
  } else {
    const terms = chosen.map(({ term }) => term);
    found.add(atom(family.name, terms, family.source));
  }
}

function canShareObject(task: Task, a: string, b: string): boolean {
  const { vocabulary, examples } = task;
  const isBelowBoth = (type: string): boolean => isSubtype(vocabulary, type, a) && isSubtype(vocabulary, type, b);
  if ([...vocabulary.types.keys()].some(isBelowBoth)) return true;
  return examples.some(({ trace }) => {
    const others = new Set(objectsOf(trace, b));
    return objectsOf(trace, a).some((object) => others.has(object));
  });
}

const atomsByTask = new WeakMap<Task, SizedCache<readonly Leaf[]>>();

/**
 * The leaves of the search over variables of the given types, the simplest first. One `false` stands for all the atoms
 * that no fact can match.
 */
export function listAtoms(task: Task, types: readonly string[]): readonly Leaf[] {
  const lists = cached(atomsByTask, task, () => new SizedCache());
  return lists.get(
    JSON.stringify(types),
    () => findAtoms(task, types),
    ({ length }) => 8 * length,
  );
}

function leavesOf(task: Task, family: Family, types: readonly string[]): Set<Leaf> {
  const takes = (type: string): boolean =>
    cached(family.takes, type, () =>
      family.parameters.some((parameter) => fitsParameter(task.vocabulary, type, parameter)),
    );
  const key = types.reduce((taken, type, i) => (takes(type) ? `${taken}${i}:${type} ` : taken), "");
  return cached(family.leaves, key, () => {
    const found = new Set<Leaf>();
    if (family.source === "action") found.add(family.shapes.length > 0 ? atom(family.name, [], "action") : FALSE);
    const choices = family.parameters.map((parameter) => choicesFor(task, types, parameter));
    if (choices.every((fitting) => fitting.length > 0)) addAtoms(family, choices, [], family.shapes, found);
    return found;
  });
}

/** A threshold on a fluent stands for all the ways in which it takes these variables. */
function overVariables(task: Task, threshold: Threshold, types: readonly string[]): Threshold[] {
  const parameters = threshold.args && task.vocabulary.fluents?.get(threshold.signal)?.parameters;
  if (!parameters) return [threshold];
  return argumentLists(task, parameters, bindersFor(task, types)).map((args) => ({ ...threshold, args }));
}

function findAtoms(task: Task, types: readonly string[]): Leaf[] {
  const found = new Set<Leaf>([TRUE]);
  for (const family of familiesOf(task)) for (const leaf of leavesOf(task, family, types)) found.add(leaf);
  const terms = variableNames(task.vocabulary).map((name): Argument => ({ kind: "variable", name }));
  for (let j = 1; j < types.length && task.language.atoms.includes("equality"); j++) {
    for (let i = 0; i < j; i++) {
      if (canShareObject(task, types[i], types[j])) found.add({ kind: "equality", left: terms[i], right: terms[j] });
    }
  }
  const boundTerms = (leaf: Leaf): number =>
    leaf.kind === "atom"
      ? 1 + leaf.args.filter(({ kind }) => kind !== "wildcard").length
      : leaf.kind === "equality"
        ? 3
        : 0;
  const atoms = [...found].sort((a, b) => boundTerms(a) - boundTerms(b));
  assert(atoms[0] === TRUE, "`true` is atom 0");
  return [...atoms, ...task.language.thresholds.flatMap((threshold) => overVariables(task, threshold, types))];
}
