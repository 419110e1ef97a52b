import { cached } from "../../cached.ts";
import { InputError } from "../../errors.ts";
import type { Dataset, Vocabulary } from "../../logic/dataset.ts";
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { isLasso } from "../../logic/lasso.ts";
import type { Trace } from "../../logic/trace.ts";
import { problemOf } from "../../pddl/traces.ts";
import { withPredicatesOf } from "../../result/model-predicates.ts";
import { summarise } from "../../result/summary.ts";
import { printFormula } from "../../syntax/print.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import { MINE, REPAIR } from "../../tuning.ts";
import { listCandidates } from "./candidates.ts";
import { type Control, findControl, NO_CONTROL } from "./control/control.ts";
import { controlFormulaOf, obeys } from "./control/control-rule.ts";
import { turnFormulaOf } from "./control/turn-rule.ts";
import { essentialRules, implication } from "./essential.ts";
import { Evidence } from "./evidence.ts";
import { type Contrast, type Finding, findShared } from "./findings.ts";
import { narrowed } from "./narrow.ts";
import { exceptionsAmong, type MineOptions, planAtomsOf } from "./options.ts";
import { formulaOf, kindOf, type PropertyKind } from "./rule.ts";
import { listScopes } from "./scopes.ts";

/** A property of either form. */
export interface Listed {
  readonly formula: Formula;
  readonly kind: PropertyKind;
  readonly strength: number;
  holdsOn(trace: Trace): boolean;
}

export interface Listing extends Contrast {
  readonly listed: readonly Listed[];
  /** Whether only the traces with a positive score were chosen. */
  readonly hasPositive: boolean;
  readonly soughtControl: boolean;
  readonly complete: boolean;
  readonly warnings: readonly string[];
}

const DEFAULT_TOP = 30;

export function countBreaking({ holdsOn }: Listed, traces: readonly Trace[]): number {
  return traces.filter((trace) => !holdsOn(trace)).length;
}

/** Where there is a positive side, a trace without a score is on neither. */
export function sidesAmong(traces: readonly Trace[], hasPositive: boolean): Omit<Contrast, "detours"> {
  if (!hasPositive) return { chosen: traces, others: [] };
  return { chosen: traces.filter(({ score = 0 }) => score > 0), others: traces.filter(({ score = 0 }) => score < 0) };
}

/** The detours, with the facts of the user's named predicates. */
function completed(detours: readonly Trace[], dataset: Dataset): readonly Trace[] {
  const own = { ...dataset, train: detours, test: undefined };
  return detours.length > 0 ? withPredicatesOf(summarise(own), own, true).train : detours;
}

function controlListed({ rules }: Control, vocabulary: Vocabulary): Listed[] {
  return rules.map(({ rule, strength }) => {
    const formula = "tests" in rule ? controlFormulaOf(rule, vocabulary) : turnFormulaOf(rule, vocabulary);
    return {
      formula,
      kind: "control",
      strength: Number(strength.toPrecision(6)),
      holdsOn: (trace) => ("tests" in rule ? obeys(rule, trace, vocabulary) : satisfies(formula, trace)),
    };
  });
}

/**
 * What no other trace and no detour breaks is most likely guaranteed by the domain. That still describes a task, but
 * not an agent; and about actions it restates their preconditions and effects.
 */
function worthListing(findings: readonly Finding[], { others, detours }: Contrast, options: MineOptions): Finding[] {
  const rulesOut = (finding: Finding): boolean => detours.length === 0 || finding.excludes + finding.detours > 0;
  if (others.length > 0 && findings.some(rulesOut)) return findings.filter(rulesOut);
  const isAboutActions = ({ rule: { trigger, effect } }: Finding): boolean =>
    [trigger?.leaf, effect.leaf].some((leaf) => leaf?.kind === "atom" && leaf.source === "action");
  return findings.filter((each) => rulesOut(each) || !isAboutActions(each) || options.atoms?.includes("action"));
}

/** What the labels were made from would only restate them. */
function withoutWithheld(vocabulary: Vocabulary): Vocabulary {
  const { withheld, predicates, actions, signals } = vocabulary;
  if (!withheld) return vocabulary;
  const rest = <Value>(names: ReadonlyMap<string, Value>, ...prefixes: string[]): Map<string, Value> =>
    new Map([...names].filter(([name]) => !prefixes.some((prefix) => withheld.includes(prefix + name))));
  return {
    ...vocabulary,
    predicates: rest(predicates, "", "goal:"),
    actions: rest(actions, "do:"),
    signals: rest(signals, ""),
  };
}

function patternsListed(
  vocabulary: Vocabulary,
  contrast: Contrast,
  limit: number,
  options: MineOptions,
): Pick<Listing, "listed" | "complete" | "warnings"> {
  const { chosen, others } = contrast;
  const mostPairs = MINE.mostPairs[vocabulary.kind === "plans" ? "plans" : "flat"];
  const scopes = narrowed(listScopes(vocabulary, chosen, others, options), chosen, mostPairs);
  const all = [...chosen, ...others];
  const endings = { finite: !all.every(isLasso), looping: all.some(isLasso) };
  // On finite traces, G F f is F G f.
  const candidates = listCandidates(scopes).map((group) =>
    group.filter(({ link }) => endings.looping || link !== "often"),
  );
  const findings = worthListing(
    findShared(candidates, contrast, exceptionsAmong(chosen.length, options)),
    contrast,
    options,
  );
  const ranked = findings.map(({ rule }) => rule);
  const { rules, complete } = essentialRules(ranked, limit, implication(vocabulary, endings));
  const evidence = new WeakMap<Trace, Evidence>();
  const listed = findings
    .filter(({ rule }) => rules.has(rule))
    .map(
      ({ rule, strength }): Listed => ({
        formula: formulaOf(rule),
        kind: kindOf(rule),
        strength,
        holdsOn: (trace) => !cached(evidence, trace, () => new Evidence(trace)).breaks(rule),
      }),
    );
  const notice = "there are many atoms, so only those that change in the most traces were tried in pairs";
  return { listed, complete, warnings: scopes.some(({ paired }) => paired) ? [notice] : [] };
}

/** The properties of the training part, in the order of the list. */
export function listProperties(dataset: Dataset, options: MineOptions): Listing {
  const { train, sides } = dataset;
  const vocabulary = withoutWithheld(dataset.vocabulary);
  const hasPositive = options.positivesOnly ?? sides !== undefined;
  const { chosen, others } = sidesAmong(train, hasPositive);
  if (chosen.length === 0) throw new InputError(`there are no ${hasPositive ? "positive " : ""}traces to mine`);

  const atoms = planAtomsOf(options);
  const hasDomain = chosen.every(problemOf);
  const soughtControl = hasDomain && atoms.includes("action");
  if (options.pick === "control" && !soughtControl) {
    throw new InputError("--pick control needs plans with their PDDL domain, and action among the --atoms");
  }
  const limits = {
    exceptions: exceptionsAmong(chosen.length, { support: options.support ?? REPAIR.support }),
    needsRepair: options.support === undefined,
    maxQuantifiers: options.maxQuantifiers ?? 4,
  };
  const control = hasDomain ? findControl(vocabulary, chosen, atoms, limits) : NO_CONTROL;
  const contrast = { chosen, others, detours: completed(control.detours, dataset) };
  const rules = controlListed(control, vocabulary).sort((a, b) => b.strength - a.strength);
  const top = options.top ?? DEFAULT_TOP;
  // Control rules make the saved model, so a short list gives up other properties first.
  const patterns = patternsListed(vocabulary, contrast, Math.max(0, top - rules.length), options);
  const ruleTexts = new Set(rules.map(({ formula }) => printFormula(formula)));
  const listed = [
    ...rules.slice(0, top),
    ...patterns.listed.filter(({ formula }) => !ruleTexts.has(printFormula(formula))),
  ]
    .map((each) => ({ each, excludes: countBreaking(each, others) }))
    .sort((a, b) => b.excludes - a.excludes)
    .map(({ each }) => ({ ...each, formula: withTypedNames(each.formula, dataset.vocabulary) }));
  return {
    ...contrast,
    listed,
    hasPositive,
    soughtControl,
    complete: patterns.complete && rules.length <= top,
    warnings: [...dataset.warnings, ...control.warnings, ...patterns.warnings],
  };
}
