import { countOf } from "../count.ts";
import type { Classifier, Entry, Result } from "../learn/result.ts";
import { formatConfusion } from "./confusion.ts";
import { formatTable, percent } from "./table.ts";

const SHOWN_CONFLICTS = 10;

const STOPS: Record<Classifier["stop"], string> = {
  exhausted: "The search is complete",
  floor: "The search reached the lowest cost possible",
  budget: "The default budget is spent",
  timeout: "The time is up",
  memory: "The search ran out of memory",
  interrupted: "The search was interrupted",
};

function entryTable(entries: readonly Entry[], best: Entry | null): string {
  const tested = entries.some(({ test }) => test);
  const header = ["", "size", "score", "train", ...(tested ? ["test"] : []), "formula"];
  const rows = entries.flatMap(({ formula, english, operators, train, test }) => {
    const figures = [
      `${operators}`,
      `${Number(train.score.toPrecision(6))}`,
      percent(train.accuracy),
      ...(test ? [percent(test.accuracy)] : []),
    ];
    return [
      [formula === best?.formula ? "*" : "", ...figures, formula],
      ["", ...figures.map(() => ""), english],
    ];
  });
  return formatTable([header, ...rows]);
}

function proofLine({ stop, optimal, proven, separable, best, floor }: Classifier): string {
  const bounds = proven && `${countOf(proven.maxOps, "operator")} and ${countOf(proven.maxQuantifiers, "quantifier")}`;
  if (separable === false && floor > 0) return "Proved: no formula of any size separates the traces.";
  if (separable === false) return `Proved: no formula with up to ${bounds} separates the traces.`;
  if (optimal) return `${STOPS[stop]}. The front is proven optimal up to ${bounds}.`;
  if (best?.network && stop === "exhausted") return "Training is complete. TLNet proves nothing about other formulas.";
  if (stop === "exhausted" && !proven) return "The search found nothing better. The result is not proven optimal.";
  const unproven = stop === "floor" ? "The size is not proven optimal" : "The result is not proven optimal";
  const verdict = best ? unproven : "No separator was found, and none is ruled out";
  return `${STOPS[stop]}. ${verdict}${bounds ? ` beyond ${bounds}` : ""}.`;
}

function pickLines({ best, estimatedAccuracy }: Classifier): string[] {
  if (!best) return [];
  const { train, test, unseen } = best;
  const network = best.network as { trainAccuracy: number; testAccuracy?: number } | undefined;
  const both = (onTrain: number, onTest?: number): string =>
    `${percent(onTrain)} on training traces${onTest === undefined ? "" : `, ${percent(onTest)} on test traces`}`;
  return [
    `Pick (*): ${best.formula}`,
    `Accuracy: ${both(train.accuracy, test?.accuracy)}${unseen ? ` (${percent(unseen.accuracy)} on those that are new)` : ""}.`,
    ...(network ? [`The network behind it: ${both(network.trainAccuracy, network.testAccuracy)}.`] : []),
    ...(estimatedAccuracy
      ? [`From the training traces alone, expect a balanced accuracy near ${Math.round(100 * estimatedAccuracy)}%.`]
      : []),
  ];
}

function conflictLines({ conflicts, floor }: Classifier): string[] {
  if (conflicts.length === 0) return [];
  const shown = conflicts.slice(0, SHOWN_CONFLICTS).map((names) => `  ${names.join(" = ")}`);
  const more =
    conflicts.length > shown.length ? [`  and ${countOf(conflicts.length - shown.length, "more group")}`] : [];
  return [
    `Identical traces with opposite scores keep the cost at ${Number(floor.toPrecision(6))} or more:`,
    ...shown,
    ...more,
  ];
}

function classifierText(classifier: Classifier): string {
  const { best, front, top } = classifier;
  const offFront = best && !front.some(({ formula }) => formula === best.formula) ? [best] : [];
  const entries = [...front, ...offFront].sort((a, b) => a.operators - b.operators);
  return [
    ...(entries.length > 0 ? [entryTable(entries, best)] : []),
    ...(top ? [`The best formulas that differ in behaviour:\n${entryTable(top, best)}`] : []),
    [...pickLines(classifier), ...conflictLines(classifier), proofLine(classifier)].join("\n"),
  ].join("\n\n");
}

export function learnText(result: Result): string {
  const { classes, confusion, data } = result;
  const sections = classes
    ? Object.entries(classes).map(([label, classifier]) => `== ${label} ==\n${classifierText(classifier)}`)
    : [classifierText(result)];
  if (confusion) sections.push(`All labels, training traces:\n${formatConfusion(confusion.train)}`);
  if (confusion?.test) sections.push(`All labels, test traces:\n${formatConfusion(confusion.test)}`);
  if (data.repeatedTestTraces > 0)
    sections.push(`${data.repeatedTestTraces} of the ${data.testTraces} test traces repeat a training trace.`);
  return sections.join("\n\n");
}
