import { mean } from "../../arithmetic.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { metricsOfVerdicts } from "../../logic/metrics.ts";
import type { Trace } from "../../logic/trace.ts";
import { lengthBaseline } from "../../select/length-baseline.ts";
import { startBaseline } from "../../select/start-baseline.ts";
import type { Answer } from "./answers.ts";
import type { ComparisonTable, Disagreement, LearnerRun, LearnerSummary } from "./comparison.ts";
import { consistency, groupsBy, structureKey } from "./consistency.ts";

/** The answers that have the commonest structure. */
function usualOf(answers: readonly Answer[]): Answer[] {
  return groupsBy(answers, ({ formula }) => structureKey(formula))[0];
}

function summaryOf(learner: string, answers: readonly Answer[], test: readonly Trace[]): LearnerSummary {
  const usual = usualOf(answers);
  const { best, scorecard } = usual[0].run;
  const runs = answers.map(({ run }) => run);
  const average = (figure: (run: LearnerRun) => number): number => mean(runs.map(figure));
  const networks = runs.flatMap(({ best }) => best.network?.testAccuracy ?? []);
  return {
    learner,
    usual: best,
    ...(scorecard && { scorecard }),
    usualRuns: usual.length,
    accuracy: mean(answers.map(({ verdicts }) => metricsOfVerdicts(test, verdicts).accuracy)),
    ...(networks.length > 0 && { networkAccuracy: mean(networks) }),
    atoms: average(({ best }) => best.atoms),
    conciseness: average(({ best }) => best.conciseness),
    consistency: consistency(answers.map(({ formula }) => formula)),
    strictness: average(({ best }) => best.strictness),
    seconds: average(({ seconds }) => seconds),
    runs,
  };
}

function disagreementsOf(usual: readonly Answer[], test: readonly Trace[]): Disagreement[] {
  return test.flatMap(({ name, label, score }, i) => {
    const verdicts = usual.map((answer) => answer.verdicts[i]);
    if (!score || !verdicts.includes(!verdicts[0])) return [];
    return { name, ...(label !== undefined && { label }), expected: score > 0, verdicts };
  });
}

/** Sums up one two-class question. Every learner has an answer for each seed, in the same order. */
export function tabulate(dataset: Dataset, answers: ReadonlyMap<string, readonly Answer[]>): ComparisonTable {
  const { train, test = [] } = dataset;
  const verdicts = [...answers.values()].map((own) =>
    own.flatMap((answer) => answer.verdicts.filter((_, i) => test[i].score)),
  );
  const usual = [...answers.values()].map((own) => usualOf(own)[0]);
  const start = startBaseline(dataset);
  return {
    learners: [...answers].map(([learner, own]) => summaryOf(learner, own, test)),
    agreement: verdicts.map((a) => verdicts.map((b) => mean(a.map((verdict, i) => Number(verdict === b[i]))))),
    disagreements: disagreementsOf(usual, test),
    lengthBaseline: lengthBaseline(train, test),
    ...(start && { startBaseline: start }),
  };
}
