import { cleanSum } from "../../arithmetic.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { confusionOf } from "../../result/confusion.ts";
import { type Assessment, type Classifier, FORMAT_VERSION, type Result } from "../../result/result.ts";
import { summarise } from "../../result/summary.ts";
import type { StopReason } from "../../search/engine.ts";
import { picksOf, type Question } from "./questions.ts";

/** Of the classes' reasons to stop, the one that says least about the result comes first. */
const WEAKEST_FIRST: readonly StopReason[] = [
  "interrupted",
  "timeout",
  "memory",
  "budget",
  "settled",
  "exhausted",
  "floor",
];

function severalLabels(
  dataset: Dataset,
  questions: readonly Question[],
  classifiers: readonly Classifier[],
): Classifier & Pick<Result, "classes" | "confusion"> {
  const picks = picksOf(questions);
  const { train, test, vocabulary } = dataset;
  return {
    stop: WEAKEST_FIRST.find((reason) => classifiers.some(({ stop }) => stop === reason)) as StopReason,
    optimal: classifiers.every(({ optimal }) => optimal),
    floor: cleanSum(classifiers.map(({ floor }) => floor)),
    conflicts: [
      ...new Map(classifiers.flatMap(({ conflicts }) => conflicts).map((names) => [names[0], names])).values(),
    ],
    best: null,
    front: [],
    classes: Object.fromEntries(questions.map(({ label }, i) => [label, classifiers[i]])),
    ...(picks.size > 0 && {
      confusion: {
        train: confusionOf(picks, train, vocabulary),
        ...(test && { test: confusionOf(picks, test, vocabulary) }),
      },
    }),
  };
}

export function resultOf(
  dataset: Dataset,
  engine: string,
  questions: readonly Question[],
  assessment: Assessment,
): Result {
  const classifiers = questions.map(({ selection, outcome, startBaseline, others }) => ({
    ...selection.answer(outcome, others),
    ...(startBaseline && { startBaseline }),
  }));
  const classifier = questions[0].label === undefined ? classifiers[0] : severalLabels(dataset, questions, classifiers);
  return {
    version: FORMAT_VERSION,
    engine,
    ...classifier,
    ...assessment,
    data: summarise(dataset),
    warnings: dataset.warnings,
  };
}
