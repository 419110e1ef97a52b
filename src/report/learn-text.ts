import { countOf } from "../count.ts";
import type { Classifier, Entry, Result } from "../result/result.ts";
import { choiceSentence, doubtSentence, estimateOf, methodSentence } from "./assessment.ts";
import { accuracyOf, commonSmallPrint, conflictSentence, giveawayLines, proofLines } from "./claims.ts";
import { formatConfusion } from "./confusion.ts";
import { type Detail, FULL, mostThatFits, omissionText } from "./detail.ts";
import { onBothParts, percent, scoreText } from "./figures.ts";
import { hanging, WIDTH, wrap } from "./lines.ts";
import { pickLines } from "./pick-text.ts";
import { scorecardSummary, scorecardText } from "./scorecard-text.ts";
import { formatTable } from "./table.ts";
import { warningText } from "./warning-text.ts";

const SHOWN_CONFLICTS = 10;
/** The lines of a screen, less the one that says what was read, and those that each label past the third adds. */
const SCREEN = { lines: 69, labels: 3, linesPerLabel: 8 };

function entryTable(entries: readonly Entry[], classifier: Classifier): string {
  const { best } = classifier;
  const accuracy = accuracyOf(classifier);
  const tested = entries.some(({ test }) => test);
  const figures = entries.map(({ formula, operators, train, test }) => [
    formula === best?.formula ? "*" : "",
    `${operators}`,
    scoreText(train),
    percent(accuracy.of(train)),
    ...(tested ? [test ? percent(accuracy.of(test)) : ""] : []),
    // Marks where the last column starts.
    "|",
  ]);
  const names = ["", "size", "score", "train", ...(tested ? ["test"] : []), "formula"];
  const [header, ...openings] = formatTable([names, ...figures]).split("\n");
  const rows = entries.flatMap(({ formula, english }, i) => {
    const opening = openings[i].slice(0, -1);
    const isListed = best?.rules && formula === best.formula;
    return [...hanging(opening, formula), ...(isListed ? [] : hanging(" ".repeat(opening.length), english))];
  });
  return [header, ...rows].join("\n");
}

function accuracyLines(classifier: Classifier, { train, test, unseen, network }: Entry): string[] {
  const { name, of } = accuracyOf(classifier);
  const onNew = unseen ? ` (${percent(of(unseen))} on those that are new)` : "";
  return [
    `${name[0].toUpperCase()}${name.slice(1)}: ${onBothParts(of(train), test && of(test))}${onNew}.`,
    ...(network
      ? [`Plain accuracy of the network behind it: ${onBothParts(network.trainAccuracy, network.testAccuracy)}.`]
      : []),
  ];
}

function conflictLines(classifier: Classifier, { smallPrint }: Detail): string[] {
  const { conflicts } = classifier;
  if (conflicts.length === 0) return [];
  const opening = conflictSentence(classifier);
  if (!smallPrint) return [`${opening}.`];
  const shown = conflicts.slice(0, SHOWN_CONFLICTS).flatMap((names) => hanging("  ", names.join(" = "), 2));
  const more = conflicts.length - SHOWN_CONFLICTS;
  return [`${opening}:`, ...shown, ...(more > 0 ? [`  and ${countOf(more, "more group")}`] : [])];
}

function classifierText(classifier: Classifier, detail: Detail, hasCommonPrint = false): string {
  const { best, front, top } = classifier;
  const offFront = best && !front.some(({ formula }) => formula === best.formula) ? [best] : [];
  const entries = [...front, ...offFront].sort((a, b) => a.operators - b.operators);
  return [
    ...(detail.front && entries.length > 0 ? [entryTable(entries, classifier)] : []),
    ...(top ? [`Explanations about different things:\n${entryTable(top, classifier)}`] : []),
    ...warningText(best),
    [
      ...(best ? [...pickLines(best, detail), ...accuracyLines(classifier, best)] : []),
      ...conflictLines(classifier, detail),
      ...giveawayLines(classifier),
      ...proofLines(classifier, detail.smallPrint && !hasCommonPrint),
    ].join("\n"),
  ].join("\n\n");
}

function togetherText({ train, test }: NonNullable<Result["confusion"]>, { matrices }: Detail): string[] {
  if (!matrices)
    return [
      `Balanced accuracy of the formulas together: ${onBothParts(train.balancedAccuracy, test?.balancedAccuracy)}.`,
    ];
  return [
    `The formulas together, on training traces:\n${formatConfusion(train)}`,
    ...(test ? [`The formulas together, on test traces:\n${formatConfusion(test)}`] : []),
  ];
}

function assessmentText(result: Result): string {
  const estimate = estimateOf(result);
  return [
    choiceSentence(result),
    estimate && `Estimated balanced accuracy on unseen traces: ${estimate.value} (95% interval: ${estimate.interval}).`,
    estimate && result.validation && methodSentence(result.validation),
    doubtSentence(result),
  ]
    .filter(Boolean)
    .join("\n");
}

function linesOf(result: Result, detail: Detail): string[] {
  const { classes, confusion, scorecard, data } = result;
  const common = detail.smallPrint ? commonSmallPrint(Object.values(classes ?? {})).join("\n") : "";
  const labelText = ([label, each]: [string, Classifier]): string =>
    `== ${label} ==\n${classifierText(each, detail, common !== "")}`;
  const sections = classes ? [...Object.entries(classes).map(labelText), common] : [classifierText(result, detail)];
  if (confusion) sections.push(...togetherText(confusion, detail));
  if (scorecard) sections.push(detail.scorecard ? scorecardText(scorecard, detail) : scorecardSummary(scorecard));
  if (data.repeatedTestTraces > 0)
    sections.push(`${data.repeatedTestTraces} of the ${data.testTraces} test traces repeat a training trace.`);
  sections.push(omissionText(detail));
  const lines = [...sections, assessmentText(result)].filter(Boolean).join("\n\n").split("\n");
  return lines.flatMap((line) => (line.length > WIDTH ? wrap(line) : line));
}

/**
 * Unless `full`, as much as fits a screen. Several labels are too many for their fronts, and a scorecard that `classify`
 * does not use would only bury the answer.
 */
export function learnText(result: Result, full = false): string {
  const labels = Object.keys(result.classes ?? {}).length;
  const room = SCREEN.lines + SCREEN.linesPerLabel * Math.max(0, labels - SCREEN.labels);
  const fits = (detail: Detail): boolean => linesOf(result, detail).length <= room;
  const start = { ...FULL, front: labels === 0, scorecard: !result.scorecard || result.classifier === "scorecard" };
  return linesOf(result, full ? FULL : mostThatFits(start, fits)).join("\n");
}
