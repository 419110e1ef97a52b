// `--top`: explanations about other things than the pick, from brief searches without what earlier answers mention.
import type { LearnOptions } from "../../engines/options.ts";
import { TRUE } from "../../logic/formula.ts";
import type { Candidate } from "../../select/candidates.ts";
import { budgetOf } from "../../task/bounds.ts";
import { mentionsOf, NothingLeftError, namesIn } from "../../task/mentions.ts";
import { BUDGET, TOP } from "../../tuning.ts";
import { splitOf } from "../../validation/split.ts";
import type { Extras } from "./extras.ts";
import { type Question, questionsOf, type Run, searchAll, shareOfTime } from "./questions.ts";
import { learnTerms } from "./terms.ts";

/** The pick without these names, unless it does no better than a guess. */
async function pickWithout(
  names: readonly string[],
  { selection }: Question,
  extras: Extras,
  run: Run,
): Promise<Candidate | undefined> {
  const { dataset, built } = selection;
  const { signals, fluents } = dataset.vocabulary;
  // Once the named predicates are used up, the signals would otherwise take their place.
  const unused = built.task.language.atoms.includes("threshold") ? [] : [...signals.keys(), ...(fluents?.keys() ?? [])];
  const options: LearnOptions = { ...run.options, exclude: [...(run.options.exclude ?? []), ...unused, ...names] };
  try {
    const [question] = questionsOf(dataset, options);
    const wanted = { ...extras, maxTerms: 0 };
    const split = splitOf(dataset, 0, options.seed);
    const terms = await learnTerms(
      dataset,
      wanted,
      split,
      { ...run, options, deadline: shareOfTime(run, 2) },
      run.runner,
    );
    question.selection.offerComparisons(terms.comparisons[0]?.[0] ?? []);
    await searchAll([question], { ...run, options });
    const pick = question.selection.pick(question.outcome);
    return pick && pick.metrics.balancedAccuracy > 0.5 ? pick : undefined;
  } catch (error) {
    if (error instanceof NothingLeftError) return undefined;
    throw error;
  }
}

/** Two answers are one if they mention the same names, or share a name and all their verdicts. The `given` names do not count. */
function repeats(a: Candidate, b: Candidate, given: ReadonlySet<string>): boolean {
  const [own, others] = [a, b].map(
    ({ formula }) => new Set([...mentionsOf(formula)].filter((name) => !given.has(name))),
  );
  const shared = [...own].filter((name) => others.has(name)).length;
  if (shared === own.size && shared === others.size) return true;
  return shared > 0 && a.verdicts.every((verdict, i) => verdict === b.verdicts[i]);
}

async function explain(question: Question, count: number, extras: Extras, run: Run): Promise<void> {
  const { selection, outcome } = question;
  const pick = selection.pick(outcome);
  if (!pick) return;
  const listed = [pick];
  const known = namesIn(selection.dataset.vocabulary);
  const given = mentionsOf(selection.kind.given ?? TRUE);
  const tried = new Set<string>();
  const isOver = (): boolean => run.signal?.aborted === true || performance.now() >= run.deadline;
  while (listed.length < count && tried.size < TOP.searchesEach * (count - 1) && !isOver()) {
    const mentioned = new Set(listed.flatMap(({ formula }) => [...mentionsOf(formula)]));
    const all = known.filter((name) => mentioned.has(name));
    // When nothing is found without all of them, an answer may share some.
    const names = [all, ...all.map((name) => [name])].find((each) => each.length > 0 && !tried.has(`${each}`));
    if (!names) return;
    tried.add(`${names}`);
    const deadline = shareOfTime(run, count - listed.length);
    const found = await pickWithout(names, question, extras, { ...run, deadline });
    if (!found || listed.some((earlier) => repeats(earlier, found, given))) continue;
    listed.push(found);
    question.others = listed.slice(1);
    run.improved();
  }
}

/** Gives each question its `others`. All their searches together keep to the default budget. */
export async function explainOtherwise(questions: readonly Question[], extras: Extras, run: Run): Promise<void> {
  const { top = 1 } = run.options;
  const searches = Math.max(TOP.fewestShares, TOP.searchesEach * (top - 1) * questions.length);
  for (const [i, question] of questions.entries()) {
    const { label, selection } = question;
    await explain(question, top, extras, {
      ...run,
      budget: budgetOf(selection.built.task) * Math.max(BUDGET.leastShare, 1 / searches),
      keepsToBudget: true,
      deadline: shareOfTime(run, questions.length - i),
      sideBySide: () => false,
      onProgress:
        run.onProgress && (({ fraction }) => run.onProgress?.({ phase: "other explanations", fraction, label })),
    });
  }
}
