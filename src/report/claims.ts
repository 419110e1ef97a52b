// What a result may claim, in words that the terminal and the page share.
import { countOf } from "../count.ts";
import type { Metrics } from "../logic/metrics.ts";
import type { Classifier, Entry, Rule } from "../result/result.ts";
import { isPartial, type Proof } from "../search/proof.ts";
import type { LengthBaseline } from "../select/length-baseline.ts";
import type { StartBaseline } from "../select/start-baseline.ts";
import { sixDigits } from "./figures.ts";

const STOPS: Record<Exclude<Classifier["stop"], "floor">, string> = {
  exhausted: "The search is complete",
  settled: "More search was unlikely to change the pick",
  budget: "The default budget is spent",
  timeout: "The time is up",
  memory: "The search ran out of memory",
  interrupted: "The search was interrupted",
};

const AT_THE_FLOOR = "The pick has the lowest cost possible.";

/** The accuracy that the search goes by, and its name where that is not the plain one. */
export function accuracyOf({ balanced, best }: Classifier): { name: string; of(metrics: Metrics): number } {
  const isUneven = (metrics?: Metrics): boolean =>
    !!metrics && metrics.truePositives + metrics.falseNegatives !== metrics.trueNegatives + metrics.falsePositives;
  return balanced && (isUneven(best?.train) || isUneven(best?.test))
    ? { name: "balanced accuracy", of: ({ balancedAccuracy }) => balancedAccuracy }
    : { name: "accuracy", of: ({ accuracy }) => accuracy };
}

/** The floor may be reached by another formula than the pick. */
function stopSentence({ stop, best, front }: Classifier): string {
  if (stop !== "floor") return `${STOPS[stop]}.`;
  const cheapest = front.at(-1);
  if (!cheapest || cheapest.train.cost === best?.train.cost) return AT_THE_FLOOR;
  return `The formula of size ${cheapest.operators} has the lowest cost possible, but gains too little for its size.`;
}

function boundsOf({ maxOps, maxQuantifiers, template, types }: Proof): string {
  const [operators, quantifiers] = [countOf(maxOps, "operator"), countOf(maxQuantifiers, "quantifier")];
  if (template === undefined) return `${operators} and ${quantifiers}`;
  return `${operators} in the template's holes${types?.length ? ` and ${quantifiers} in all` : ""}`;
}

const SHOWN_NAMES = 8;
const SOME_NUMBERS = "It tried only some values of the template's numbers; others may do better.";

function exclusionSentence(excluded: readonly string[]): string {
  const all = new Set(excluded);
  const names = excluded.filter((name) => !(name.startsWith("goal:") && all.has(name.slice("goal:".length))));
  const more = names.length > SHOWN_NAMES ? ` and ${names.length - SHOWN_NAMES} more` : "";
  return `It leaves out formulas that mention ${names.slice(0, SHOWN_NAMES).join(", ")}${more}.`;
}

function keepingLines({ keepsPositives, best, front }: Classifier): string[] {
  if (!keepsPositives || !best) return [];
  const isOnlyTrue = front.every(({ train }) => train.trueNegatives === 0);
  return [
    "Only formulas that hold on every positive training trace were considered.",
    ...(isOnlyTrue ? ["Only `true` is left: none that was found rejects a negative trace."] : []),
  ];
}

function coverageOf(proof: Proof, subject = "That"): string[] {
  const { excluded, maxQuantifiers, atoms, operators, types, thresholds, windows, template, someNumbers } = proof;
  if (!atoms || !operators) return [];
  const tried = [thresholds && countOf(thresholds.length, "threshold"), windows && countOf(windows.length, "window")];
  return [
    `${subject} covers the operators ${operators.join(" ")} and the atoms ${atoms.join(", ")}.`,
    ...(excluded ? [exclusionSentence(excluded)] : []),
    ...(maxQuantifiers > 0 && types?.length && !template
      ? [`Quantifiers stand at the front, over ${types.join(", ")}.`]
      : []),
    ...(thresholds || windows ? [`It tried only ${tried.filter(Boolean).join(" and ")}; others may do better.`] : []),
    ...(someNumbers ? [SOME_NUMBERS] : []),
  ];
}

/** For a template whose only holes are numbers, which has no sizes to go through. */
function fittingSentence({ stop, separable }: Classifier, { someNumbers }: Proof): string {
  if (stop === "floor") return AT_THE_FLOOR;
  if (someNumbers) return `The search has ended. ${SOME_NUMBERS}`;
  return `Proved: no ${separable === false ? "numbers in the template separate the traces" : "other numbers in the template cost less"}.`;
}

function searchLines(classifier: Classifier, subject?: string): string[] {
  const { stop, optimal, proven, separable, best, floor } = classifier;
  if (separable === false && floor > 0) return ["Proved: no formula of any size separates the traces."];
  if (best?.network && stop === "exhausted")
    return ["Training is complete. A network proves nothing about other formulas."];
  const ending = stop === "exhausted" && !proven ? "The search found nothing better." : stopSentence(classifier);
  const unproven = !best
    ? "No separator was found, and none is ruled out"
    : `The ${stop === "floor" ? "size" : "result"} is not proven optimal`;
  if (!proven) return [`${ending} ${unproven}.`];
  if (proven.template !== undefined && !proven.atoms) return [fittingSentence(classifier, proven)];
  const bounds = boundsOf(proven);
  const claim =
    separable === false
      ? `Proved: no formula with up to ${bounds} separates the traces.`
      : optimal
        ? `${ending} The front is proven optimal up to ${bounds}.`
        : `${ending} ${unproven}${isPartial(proven) ? ": the search went up to" : " beyond"} ${bounds}.`;
  return [claim, ...coverageOf(proven, subject)];
}

/** Why the search stopped and what it proved, a line each. The small print says what a proof covers. */
export function proofLines(classifier: Classifier, withSmallPrint = true): string[] {
  return [...keepingLines(classifier), ...searchLines(classifier).slice(0, withSmallPrint ? undefined : 1)];
}

/** The small print of several labels, if it is the same for all. */
export function commonSmallPrint(classifiers: readonly Classifier[]): string[] {
  const [first = [], ...rest] = classifiers.map((each) => searchLines(each, "Each label's search").slice(1));
  return rest.every((lines) => lines.join() === first.join()) ? first : [];
}

/** Without its full stop, so that the traces can follow. */
export function conflictSentence({ floor }: Classifier): string {
  return `Identical traces with opposite scores keep the cost at ${sixDigits(floor)} or more`;
}

/** What a rule of a pick does that no other one does. Without its full stop, too. */
export function decidingSentence({ decides, wrongly }: Rule, { rulesNeeded }: Entry): string {
  const traces = decides.length > 0 ? countOf(decides.length, "training trace") : "no training trace";
  return `It alone ${rulesNeeded === "all" ? "rejects" : "accepts"} ${traces}${wrongly > 0 ? ` (${wrongly} wrongly)` : ""}`;
}

export function rulesSentence({ rules = [], rulesNeeded }: Entry): string {
  return `${rulesNeeded === "all" ? "each" : "at least one"} of these ${rules.length} rules must hold.`;
}

export function lengthSentence({ rule }: LengthBaseline): string {
  return `Trace length alone gives the label away (${rule}): a formula may tell no more than how long a trace is.`;
}

export function startSentence({ part, rule }: StartBaseline): string {
  return `The ${part} alone gives the label away (positive if ${rule}): a formula may tell no more than which task was set.`;
}

/** What gives the label away without a look at the behaviour, a line each. */
export function giveawayLines({
  lengthBaseline,
  startBaseline,
}: Pick<Classifier, "lengthBaseline" | "startBaseline">): string[] {
  return [
    ...(lengthBaseline?.givesLabelAway ? [lengthSentence(lengthBaseline)] : []),
    ...(startBaseline ? [startSentence(startBaseline)] : []),
  ];
}
