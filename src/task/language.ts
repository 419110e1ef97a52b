import { InputError, unknownName } from "../errors.ts";
import type { Dataset, Vocabulary } from "../logic/dataset.ts";
import type { AtomSource } from "../logic/formula.ts";
import { type Operator, PAPER_OPERATORS, takesWindow } from "../logic/operators.ts";
import { flagOf } from "../option-table.ts";
import { withoutCosts } from "./costs.ts";
import { excludedNames, mayMention, NothingLeftError, narrowed } from "./mentions.ts";
import { withNamedObjects } from "./named-objects.ts";
import type { LanguageOptions, SearchOptions } from "./options.ts";
import type { AtomKind, Example, Language, Task } from "./task.ts";

function atomKinds(
  { kind, predicates, fluents, namedPredicates }: Vocabulary,
  wanted?: readonly AtomKind[],
): readonly AtomKind[] {
  const signalKinds: AtomKind[] = predicates.size > 0 ? ["state", "threshold"] : ["threshold"];
  const planKinds: AtomKind[] = ["state", "goal", "equality", "action", "wildcard"];
  if (fluents) planKinds.push("threshold");
  const available = kind === "plans" ? planKinds : kind === "signals" ? signalKinds : ["state" as const];
  // Users who name predicates want the answer in those terms.
  if (!wanted) return kind === "signals" && namedPredicates.size > 0 ? ["state"] : available;
  const objects = kind === "plans" && wanted.includes("object") ? ["object" as const] : [];
  const usable = wanted.filter((atoms) => available.includes(atoms));
  // Objects are only arguments. Named alone, they come with all the usual atoms.
  if (usable.length + objects.length > 0) return [...(usable.length > 0 ? usable : available), ...objects];
  throw new InputError(`--atoms names no kind of atom that this data has (it has ${available.join(", ")})`);
}

function quantifiedTypes(vocabulary: Vocabulary, { types, skipTypes }: LanguageOptions): string[] {
  const known = [...vocabulary.types.keys()];
  const resolve = (name: string): string => {
    const type = known.find((each) => each === name) ?? known.find((each) => each === name.toLowerCase());
    if (type === undefined) throw unknownName("type", name, known);
    return type;
  };
  const numeric = [...(vocabulary.fluents?.values() ?? [])].flatMap(({ parameters, isCost }) =>
    isCost ? [] : parameters,
  );
  const takesObject = [...vocabulary.predicates.values(), numeric].flat(2).includes("object") || known.length === 1;
  const chosen = types?.map(resolve) ?? known.filter((type) => type !== "object" || takesObject);
  const skipped = skipTypes?.map(resolve) ?? [];
  return known.filter((type) => chosen.includes(type) && !skipped.includes(type));
}

/** The kinds of atom that have a name left to mention. Who includes a signal wants it beside any named predicates. */
function atomsLeft(vocabulary: Vocabulary, excluded: readonly string[], options: LanguageOptions): readonly AtomKind[] {
  // Comparisons and quantified conditions are no atoms of an engine's. Named alone, they are about all that the data has.
  const kinds = options.atoms?.filter((kind) => kind !== "measure" && kind !== "quantified");
  const left = narrowed(vocabulary, excluded.length > 0 ? { excluded } : {});
  const usual = options.include ? { ...left, namedPredicates: new Map() } : left;
  const atoms = kinds?.length ? atomKinds(vocabulary, kinds) : atomKinds(usual);
  if (excluded.length === 0) return atoms;
  const hasAny = (source: AtomSource, names: ReadonlyMap<string, unknown>): boolean =>
    [...names.keys()].some((name) => mayMention({ excluded }, source, name));
  const isLeft: Partial<Record<AtomKind, boolean>> = {
    state: hasAny("state", left.predicates),
    goal: hasAny("goal", left.predicates),
    action: hasAny("action", left.actions),
    threshold: hasAny("state", left.signals) || hasAny("state", left.fluents ?? new Map()),
  };
  if (!atoms.some((kind) => isLeft[kind])) {
    const flags = (["include", "exclude", "atoms"] as const).filter((name) => options[name]).map(flagOf);
    if (vocabulary.withheld) flags.push("--label-formula");
    throw new NothingLeftError(`with ${flags.join(" and ")}, nothing is left that a formula could mention`);
  }
  return atoms.filter((kind) => isLeft[kind] ?? true);
}

function languageOf(dataset: Dataset, options: SearchOptions): Language {
  const { vocabulary } = dataset;
  const excluded = excludedNames(vocabulary, options);
  const atoms = atomsLeft(withoutCosts(vocabulary, options), excluded, options);
  const usual: readonly Operator[] =
    vocabulary.kind === "signals" ? [...PAPER_OPERATORS, "F[]", "G[]"] : PAPER_OPERATORS;
  const operators = options.operators ?? (dataset.operators as readonly Operator[] | undefined) ?? usual;
  if (operators.some(takesWindow) && vocabulary.kind !== "signals" && vocabulary.signals.size === 0) {
    throw new InputError("--operators F[] and G[] have no effect on this data: windows are searched on signals only");
  }
  return {
    atoms,
    operators,
    types: quantifiedTypes(vocabulary, options),
    thresholds: [],
    windows: [],
    ...(excluded.length > 0 && { excluded }),
    ...(options.template !== undefined && { template: { text: options.template, vocabulary } }),
  };
}

export function taskOf(dataset: Dataset, examples: readonly Example[], options: SearchOptions): Task {
  const language = languageOf(dataset, options);
  return {
    vocabulary: narrowed(withNamedObjects(withoutCosts(dataset.vocabulary, options), language.atoms), language),
    examples,
    language,
  };
}
