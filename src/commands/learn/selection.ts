import { cached } from "../../cached.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { type Formula, TRUE } from "../../logic/formula.ts";
import { isScored, weighsEvenly } from "../../logic/scoring.ts";
import type { Proposal } from "../../measures/nested/nested-rules.ts";
import { entryOf } from "../../result/entry.ts";
import { withoutFirings } from "../../result/lead.ts";
import type { Classifier, Entry } from "../../result/result.ts";
import { rulesOf } from "../../result/rules.ts";
import type { Engine, Outcome } from "../../search/engine.ts";
import type { RunnableNetwork } from "../../search/network.ts";
import { type Size, sizeOf } from "../../search/price.ts";
import { isPartial } from "../../search/proof.ts";
import { type Candidate, candidateOf, frontOf, tidied } from "../../select/candidates.ts";
import { lossToBeat } from "../../select/comparison-or-formula.ts";
import { lengthBaseline } from "../../select/length-baseline.ts";
import { loosened } from "../../select/loosen.ts";
import { contenderOf, generalLoss, rankByGenerality, rankByScore, rankByTolerance } from "../../select/rank.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { parseTemplate } from "../../syntax/template.ts";
import { type BuiltTask, buildTask, requireTwoClasses } from "../../task/build-task.ts";
import { repeatsTraining } from "../../task/identity.ts";
import { type SearchOptions, wantsSeparator } from "../../task/options.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import { costOfWarning } from "../../task/warning.ts";

const MOST_PREVIEWS = 32;

type Rules = SearchOptions & Pick<Engine, "mustSeparate"> & { readonly early?: boolean };

/** The selection for one two-class question: it gathers what the engine offers and makes the answer. */
export class Selection {
  readonly dataset: Dataset;
  readonly built: BuiltTask;
  readonly #options: Rules;
  readonly #repeats: readonly boolean[];
  readonly #offered = new Map<string, Candidate>();
  readonly #previewed = new Map<Formula, Candidate | undefined>();
  readonly #tidied = new Map<Candidate, Candidate>();
  readonly #entries = new Map<Candidate, Entry>();
  readonly #pickEntries = new Map<Candidate, Entry>();
  /** The template with the least in its holes. */
  readonly #blank?: Formula;
  #comparisons: readonly Candidate[] = [];
  #nested?: { readonly plain: Candidate; readonly favoured: Candidate };

  constructor(dataset: Dataset, options: Rules) {
    requireTwoClasses(dataset);
    this.dataset = dataset;
    this.built = buildTask(dataset, options);
    this.#options = options;
    this.#repeats = repeatsTraining(dataset.train, dataset.test ?? []);
    const template = options.template === undefined ? undefined : parseTemplate(options.template, dataset.vocabulary);
    this.#blank = template?.fill(template.blank);
  }

  /** Previews something to show however early the search ends. */
  previewSimplest(): void {
    const blank = this.#blank;
    this.preview(blank && this.#isAllowed(this.#candidateOf(blank)) ? blank : TRUE);
  }

  offer(formula: Formula, network?: RunnableNetwork): void {
    const key = JSON.stringify(formula);
    if (!this.#offered.has(key)) this.#offered.set(key, this.#candidateOf(formula, network));
  }

  offerNested({ formula, pricedAs, favouredAs }: Proposal): void {
    const candidate = this.#candidateOf(formula);
    if (!this.#isAllowed(candidate)) return;
    this.#nested = { plain: { ...candidate, pricedAs }, favoured: { ...candidate, pricedAs: favouredAs } };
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
      ...(this.#nested?.plain.metrics.cost === 0 ? [generalLoss(this.#nested.plain, train)] : []),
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

  /** The answer, and the formula of its pick. */
  answer(outcome: Outcome, others: readonly Candidate[] = []): { classifier: Classifier; pick?: Candidate } {
    const { floor, conflicts } = this.built;
    const { mustSeparate, top, atoms } = this.#options;
    const eligible = this.#eligible(outcome);
    const pick = this.pick(outcome);
    const front = frontOf([...(pick ? [pick] : []), ...frontOf(eligible).map((candidate) => this.#tidy(candidate))]);
    const { proven } = outcome;
    // No search goes through all terms or all nested rules, so nothing is proven of them.
    const hasTerms =
      atoms?.includes("measure") || (!this.#blank && front.some(({ formula }) => formula.kind === "comparison"));
    const hasNested = atoms?.includes("quantified") || front.some(({ pricedAs }) => pricedAs);
    const settled =
      proven &&
      !isPartial(proven) &&
      !hasTerms &&
      !hasNested &&
      (outcome.stop === "exhausted" || outcome.stop === "floor");
    const { train, test } = this.dataset;
    const classifier: Classifier = {
      stop: outcome.stop,
      optimal: Boolean(settled && pick && front[front.length - 1].operators <= proven.maxOps),
      ...(proven && { proven }),
      ...(mustSeparate && (settled || pick || floor > 0) && { separable: pick !== undefined }),
      ...(this.#options.keepPositives && { keepsPositives: true }),
      floor,
      conflicts,
      best: pick ? this.#pickEntry(pick) : null,
      front: front.map((candidate) => withoutFirings(this.#entry(candidate))),
      ...(top && { top: (pick ? [pick, ...others] : []).map((candidate) => this.#entry(candidate)) }),
      balanced: weighsEvenly(train),
      lengthBaseline: lengthBaseline(train, test && isScored(test) ? test : undefined),
    };
    return { classifier, pick };
  }

  #eligible(outcome: Outcome): Candidate[] {
    return this.#ranked(outcome).filter(({ metrics }) => !this.#options.mustSeparate || metrics.cost === 0);
  }

  #ranked({ stop }: Outcome): Candidate[] {
    const cutShort = stop === "interrupted" || stop === "timeout" || this.#offers().every(({ pricedAs }) => pricedAs);
    const candidates = [...this.#offers(), ...(cutShort ? this.#previews() : [])];
    const { select, tolerance } = this.#options;
    const { train } = this.dataset;
    const all = [...candidates, ...this.#comparisons];
    if (tolerance !== undefined) return rankByTolerance(all, train, tolerance);
    if (select === "score") return rankByScore(all);
    const ranked = rankByGenerality(candidates, train, this.#comparisons);
    // Who writes a template expects that some filling is exactly right, so a separator may have one more operator.
    const isDue = ({ metrics, operators }: Candidate): boolean =>
      metrics.cost === 0 && operators <= ranked[0].operators + 1;
    const separator = this.#blank && ranked.find(isDue);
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
    const lossOf = (candidate: Candidate): number => generalLoss(candidate, this.dataset.train);
    const isMatched = offers.some((each) => each.metrics.cost <= plain.metrics.cost && lossOf(each) <= lossOf(plain));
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

  /** The operators and quantifiers that a template fixes have no price. A warning also pays for being late. */
  #candidateOf(formula: Formula, network?: RunnableNetwork): Candidate {
    const candidate = candidateOf(formula, this.dataset.train, network);
    if (this.#options.early) {
      return { ...candidate, metrics: { ...candidate.metrics, cost: costOfWarning(formula, this.dataset.train) } };
    }
    if (!this.#blank) return candidate;
    const fixed = sizeOf(this.#blank);
    const added = (part: keyof Size): number => Math.max(0, candidate[part] - fixed[part]);
    return { ...candidate, operators: added("operators"), quantifiers: added("quantifiers") };
  }

  #tidy(candidate: Candidate): Candidate {
    // What the user wrote stays as it is, and a warning's form decides when it fires.
    const keepsForm = this.#blank || this.#options.early;
    return cached(this.#tidied, candidate, () =>
      keepsForm
        ? { ...candidate, formula: withTypedNames(candidate.formula, this.dataset.vocabulary, this.#blank) }
        : tidied(candidate, this.dataset, this.built.task.language.operators),
    );
  }

  #pickEntry(pick: Candidate): Entry {
    return cached(this.#pickEntries, pick, () => ({
      ...this.#entry(pick),
      ...rulesOf(pick.formula, this.dataset, pick.verdicts),
    }));
  }

  #entry(candidate: Candidate): Entry {
    const entry =
      this.#entries.get(candidate) ??
      entryOf(candidate.formula, this.dataset, {
        train: candidate.verdicts,
        repeats: this.#repeats,
        network: candidate.network,
        isWarning: this.#options.early,
      });
    this.#entries.set(candidate, entry);
    return entry;
  }
}
