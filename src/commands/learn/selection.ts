import { cached } from "../../cached.ts";
import { ENGINES } from "../../engines/list.ts";
import type { LearnOptions } from "../../engines/options.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { type Formula, TRUE } from "../../logic/formula.ts";
import { isScored, weighsEvenly } from "../../logic/scoring.ts";
import type { Proposal } from "../../measures/nested/nested-rules.ts";
import { entryOf } from "../../result/entry.ts";
import { withoutFirings } from "../../result/lead.ts";
import type { Classifier, Entry } from "../../result/result.ts";
import { rulesOf } from "../../result/rules.ts";
import type { Outcome } from "../../search/engine.ts";
import type { RunnableNetwork } from "../../search/network.ts";
import { isPartial } from "../../search/proof.ts";
import { type Candidate, candidateOf, frontOf, tidied } from "../../select/candidates.ts";
import { lossToBeat } from "../../select/comparison-or-formula.ts";
import { lengthBaseline } from "../../select/length-baseline.ts";
import { loosened } from "../../select/loosen.ts";
import { contenderOf, generalLossOn, rankByGenerality, rankByScore, rankByTolerance } from "../../select/rank.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { type BuiltTask, buildTask, requireTwoClasses } from "../../task/build-task.ts";
import { repeatsTraining } from "../../task/identity.ts";
import { wantsSeparator } from "../../task/options.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import { kindOf, type QuestionKind } from "./kinds.ts";

const MOST_PREVIEWS = 32;

/** The selection for one two-class question: it gathers what the engine offers and makes the answer. */
export class Selection {
  readonly dataset: Dataset;
  readonly built: BuiltTask;
  readonly kind: QuestionKind;
  readonly #options: LearnOptions;
  readonly #mustSeparate: boolean;
  readonly #repeats: readonly boolean[];
  readonly #offered = new Map<string, Candidate>();
  readonly #previewed = new Map<Formula, Candidate | undefined>();
  readonly #tidied = new Map<Candidate, Candidate>();
  readonly #entries = new Map<Candidate, Entry>();
  readonly #pickEntries = new Map<Candidate, Entry>();
  #comparisons: readonly Candidate[] = [];
  #nested?: { readonly plain: Candidate; readonly favoured: Candidate };

  constructor(dataset: Dataset, options: LearnOptions) {
    requireTwoClasses(dataset);
    this.dataset = dataset;
    this.built = buildTask(dataset, options);
    this.#options = options;
    this.#repeats = repeatsTraining(dataset.train, dataset.test ?? []);
    this.#mustSeparate = ENGINES[options.engine ?? "auto"].mustSeparate ?? false;
    this.kind = kindOf(options, dataset.vocabulary);
  }

  /** Previews something to show however early the search ends. */
  previewSimplest(): void {
    const { given } = this.kind;
    this.preview(given && this.#isAllowed(this.#candidateOf(given)) ? given : TRUE);
  }

  offer(formula: Formula, network?: RunnableNetwork): void {
    cached(this.#offered, JSON.stringify(formula), () => this.#candidateOf(formula, network));
  }

  offerNested({ formula, pricedAs, favouredAs }: Proposal): void {
    const candidate = this.#candidateOf(formula);
    if (!this.#isAllowed(candidate)) return;
    this.#nested = { plain: { ...candidate, pricedAs }, favoured: { ...candidate, pricedAs: favouredAs } };
  }

  get hasNested(): boolean {
    return this.#nested !== undefined;
  }

  /** As text, the most promising first. They come from a pool of terms and not from the engine. */
  offerComparisons(texts: readonly string[]): void {
    const { train, vocabulary } = this.dataset;
    const { keepPositives } = this.#options;
    this.#comparisons = texts
      .map((text) => parseFormula(text, vocabulary))
      .map((formula) => candidateOf(keepPositives ? loosened(formula, train) : formula, train))
      .filter((candidate) => this.#isAllowed(candidate));
  }

  /** The mistakes plus price above which a formula loses to the best comparison, or to a flawless nested rule. */
  rival(): number | undefined {
    const [comparison] = this.#comparisons;
    const { train } = this.dataset;
    const losses = [
      ...(comparison ? [lossToBeat(contenderOf(comparison, train))] : []),
      ...(this.#nested?.plain.metrics.cost === 0 ? [generalLossOn(train)(this.#nested.plain)] : []),
    ];
    return losses.length > 0 ? Math.min(...losses) : undefined;
  }

  preview(formula: Formula): void {
    this.#previewed.set(formula, this.#previewed.get(formula));
    if (this.#previewed.size <= MOST_PREVIEWS) return;
    // Only the leader among them is worth keeping.
    const [leader] = rankByScore(this.#previews());
    this.#previewed.clear();
    if (leader) this.#previewed.set(leader.formula, leader);
  }

  leader(): Candidate | undefined {
    return rankByScore([...this.#offers(), ...this.#previews()])[0];
  }

  pick(outcome: Outcome): Candidate | undefined {
    const eligible = this.#eligible(outcome);
    // Tidying may shrink one separator more than another.
    const separators = wantsSeparator(this.#options) ? eligible.filter(({ metrics }) => metrics.cost === 0) : [];
    const contenders = separators.length > 0 ? separators : eligible.slice(0, 1);
    return rankByScore(contenders.map((candidate) => this.#tidy(candidate)))[0];
  }

  answer(outcome: Outcome, others: readonly Candidate[] = []): Classifier {
    const { floor, conflicts } = this.built;
    const { top, atoms } = this.#options;
    const eligible = this.#eligible(outcome);
    const pick = this.pick(outcome);
    const front = frontOf([...(pick ? [pick] : []), ...frontOf(eligible).map((candidate) => this.#tidy(candidate))]);
    const { proven } = outcome;
    // No search goes through all terms or all nested rules, so nothing is proven of them.
    const hasTerms =
      atoms?.includes("measure") || (!this.kind.given && front.some(({ formula }) => formula.kind === "comparison"));
    const hasNested = atoms?.includes("quantified") || front.some(({ pricedAs }) => pricedAs);
    const settled =
      proven &&
      !isPartial(proven) &&
      !hasTerms &&
      !hasNested &&
      (outcome.stop === "exhausted" || outcome.stop === "floor");
    const { train, test } = this.dataset;
    return {
      stop: outcome.stop,
      optimal: Boolean(settled && pick && front[front.length - 1].operators <= proven.maxOps),
      ...(proven && { proven }),
      ...(this.#mustSeparate && (settled || pick || floor > 0) && { separable: pick !== undefined }),
      ...(this.#options.keepPositives && { keepsPositives: true }),
      floor,
      conflicts,
      best: pick ? this.#pickEntry(pick) : null,
      front: front.map((candidate) => withoutFirings(this.#entry(candidate))),
      ...(top && { top: (pick ? [pick, ...others] : []).map((candidate) => this.#entry(candidate)) }),
      balanced: weighsEvenly(train),
      lengthBaseline: lengthBaseline(train, test && isScored(test) ? test : undefined),
    };
  }

  #eligible(outcome: Outcome): Candidate[] {
    return this.#ranked(outcome).filter(({ metrics }) => !this.#mustSeparate || metrics.cost === 0);
  }

  #ranked({ stop }: Outcome): Candidate[] {
    const offers = this.#offers();
    const cutShort = stop === "interrupted" || stop === "timeout" || offers.every(({ pricedAs }) => pricedAs);
    const candidates = [...offers, ...(cutShort ? this.#previews() : [])];
    const { select, tolerance } = this.#options;
    const { train } = this.dataset;
    const all = [...candidates, ...this.#comparisons];
    if (tolerance !== undefined) return rankByTolerance(all, train, tolerance);
    if (select === "score") return rankByScore(all);
    const ranked = rankByGenerality(candidates, train, this.#comparisons);
    const { separatorLead = -Infinity } = this.kind;
    const separator = ranked.find(
      ({ metrics, operators }) => metrics.cost === 0 && operators <= ranked[0].operators + separatorLead,
    );
    return separator ? [...new Set([separator, ...ranked])] : ranked;
  }

  /** Samples and heuristics may offer formulas that reject a positive which had to be kept. */
  #isAllowed({ metrics }: Candidate): boolean {
    return !this.#options.keepPositives || metrics.falseNegatives === 0;
  }

  #offers(): Candidate[] {
    const offers = [...this.#offered.values()].filter((candidate) => this.#isAllowed(candidate));
    if (!this.#nested) return offers;
    // It comes last, so that the engine's formulas win ties, and has no favour over one that is as good and no dearer.
    const { plain, favoured } = this.#nested;
    const lossOf = generalLossOn(this.dataset.train);
    const loss = lossOf(plain);
    const isMatched = offers.some((each) => each.metrics.cost <= plain.metrics.cost && lossOf(each) <= loss);
    return [...offers, isMatched ? plain : favoured];
  }

  #previews(): Candidate[] {
    return [...this.#previewed]
      .map(([formula, known]) => {
        const candidate = known ?? this.#candidateOf(formula);
        this.#previewed.set(formula, candidate);
        return candidate;
      })
      .filter((candidate) => this.#isAllowed(candidate));
  }

  #candidateOf(formula: Formula, network?: RunnableNetwork): Candidate {
    const { train } = this.dataset;
    const candidate = candidateOf(formula, train, network);
    return this.kind.charged?.(candidate, train) ?? candidate;
  }

  #tidy(candidate: Candidate): Candidate {
    const { dataset, kind, built } = this;
    return cached(this.#tidied, candidate, () =>
      kind.mayBeTidied
        ? tidied(candidate, dataset, built.task.language.operators)
        : { ...candidate, formula: withTypedNames(candidate.formula, dataset.vocabulary, kind.given) },
    );
  }

  #pickEntry(pick: Candidate): Entry {
    return cached(this.#pickEntries, pick, () => ({
      ...this.#entry(pick),
      ...rulesOf(pick.formula, this.dataset, pick.verdicts),
    }));
  }

  #entry(candidate: Candidate): Entry {
    const { formula, verdicts, network } = candidate;
    return cached(this.#entries, candidate, () => ({
      ...entryOf(formula, this.dataset, { train: verdicts, repeats: this.#repeats, network }),
      ...this.kind.figuresOf?.(formula, this.dataset),
    }));
  }
}
