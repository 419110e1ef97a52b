import { sum } from "../../../arithmetic.ts";
import { countOf } from "../../../count.ts";
import type { Vocabulary } from "../../../logic/dataset.ts";
import type { Trace } from "../../../logic/trace.ts";
import { WorkLimitReached } from "../../../pddl/replay/state.ts";
import { CONTROL } from "../../../tuning.ts";
import { analoguesFor } from "./analogues.ts";
import { type Choices, choicesIn } from "./choices.ts";
import { Conditions } from "./conditions.ts";
import { type ControlRule, obeys } from "./control-rule.ts";
import type { AnyRule } from "./course.ts";
import { withRepairable } from "./repair.ts";
import { type Limits, type Selected, selectRules, withoutRedundant } from "./select.ts";
import { tryRules } from "./trials.ts";
import { findTurns } from "./turns.ts";

export interface Control {
  /** `strength` is the share that a rule forbids of the applicable actions that the plans passed over. */
  readonly rules: readonly { readonly rule: AnyRule; readonly strength: number }[];
  readonly detours: readonly Trace[];
  readonly warnings: readonly string[];
}

export const NO_CONTROL: Control = { rules: [], detours: [], warnings: [] };

const FEW_TRIALS = 10;

/** Much evidence for few atoms. */
function trustIn({ rule, bits }: Selected): number {
  return bits / sum(rule.tests.map(({ condition }) => condition.parts.length));
}

function candidatesFrom(byAction: ReadonlyMap<string, Choices>, conditions: Conditions, limits: Limits): Selected[] {
  const contested = [...byAction].filter(([, { taken, passed }]) => taken.length > 0 && passed.length > 0);
  const rows = sum(contested.map(([, { taken, passed }]) => taken.length + passed.length));
  const mostConditions = Math.ceil(CONTROL.tableCells / rows);
  const selected = contested
    .flatMap(([action, own]) => selectRules(action, own, conditions.of(action).slice(0, mostConditions), limits))
    .sort((a, b) => trustIn(b) - trustIn(a));
  return [...selected, ...contested.flatMap(([action, own]) => analoguesFor(action, own, selected, conditions))];
}

/** Those that all the plans obey come first. The choices may have come from only some of the plans. */
function supported(
  rules: readonly ControlRule[],
  traces: readonly Trace[],
  vocabulary: Vocabulary,
  limits: Limits,
): ControlRule[] {
  const broken = rules
    .map((rule) => [rule, traces.filter((trace) => !obeys(rule, trace, vocabulary))] as const)
    .filter(([, breakers]) => breakers.length <= limits.exceptions);
  const obeyed = broken.flatMap(([rule, breakers]) => (breakers.length === 0 ? rule : []));
  const doubtful = new Map(broken.filter(([, breakers]) => breakers.length > 0));
  const all = limits.needsRepair ? withRepairable(obeyed, doubtful) : [...obeyed, ...doubtful.keys()];
  return all.slice(0, CONTROL.mostRules);
}

/** What the plans never do although the domain allows it. They must have been read from PDDL. */
export function findControl(
  vocabulary: Vocabulary,
  traces: readonly Trace[],
  atoms: readonly string[],
  limits: Limits,
): Control {
  try {
    const byAction = choicesIn(atoms.includes("action") ? traces : []);
    for (const action of byAction.keys()) if (!vocabulary.actions.has(action)) byAction.delete(action);
    const candidates = candidatesFrom(byAction, new Conditions(vocabulary, traces, atoms), limits);
    const turns = findTurns(vocabulary, traces, byAction, limits);
    const memoryless = supported(
      candidates.map(({ rule }) => rule),
      traces,
      vocabulary,
      limits,
    );
    const trials = tryRules(turns ? [...memoryless, turns.rule] : memoryless, traces);
    const isKept = ({ rule }: { readonly rule: AnyRule }): boolean => trials.rules.includes(rule);
    const passedCount = sum([...byAction.values()].map((each) => each.passedCount));
    const rules = [...withoutRedundant(candidates.filter(isKept)), ...(turns && isKept(turns) ? [turns] : [])].map(
      ({ rule, forbidden }) => ({ rule, strength: forbidden / passedCount }),
    );
    const doubt = `the control rules were tried on only ${countOf(trials.solved, "new problem")}; add plans of smaller problems`;
    return { rules, detours: trials.detours, warnings: rules.length > 0 && trials.solved < FEW_TRIALS ? [doubt] : [] };
  } catch (error) {
    if (!(error instanceof WorkLimitReached)) throw error;
    return { ...NO_CONTROL, warnings: ["found no control rules: listing the applicable actions is too much work"] };
  }
}
