// Counterexample-guided search of data that is too large to search well. Each stage searches a small stand-in, and its
// best formulas are then tried on all the data. The examples that the leader gets wrong join the next stand-in, beside
// three times as many others, so that wrong labels among them never outvote a rule.
import type { Formula } from "../../logic/formula.ts";
import { operatorCount } from "../../logic/structure.ts";
import { seededRandom } from "../../random.ts";
import { picksByPrice } from "../../task/options.ts";
import { stepCount } from "../../task/sample.ts";
import { type Example, type Task, totalWeight } from "../../task/task.ts";
import { mistakenBy } from "../../task/verdicts.ts";
import { BUDGET, PATIENCE, SCOUTING } from "../../tuning.ts";
import { pause, WorkMeter } from "../../work-meter.ts";
import type { Outcome, Search } from "../engine.ts";
import type { Strategy } from "./cells.ts";
import { attempt } from "./rounds.ts";
import { drawn, hasManyAtoms, isLarge, Sample, searchableSize } from "./sampling.ts";
import { screened, screeningWork } from "./screening.ts";
import { Standings } from "./standings.ts";

/** Of evaluating one node of a formula. */
const WORK = { anExample: 0.1, aStep: 0.001 };

class Scout {
  readonly meter: WorkMeter;
  readonly #judged = new Set<string>();
  /** The examples on which finalists are tried: all, or so many that they stand for all. */
  readonly #panel: readonly Example[];
  /** The examples that the leader gets wrong. */
  #wrong: readonly Example[] = [];
  /** The positives that must be kept, and those of them that a finalist of this stage rejects. */
  readonly #hard: readonly Example[];
  #rejected: Example[] = [];

  constructor(
    private readonly search: Search,
    private readonly strategy: Strategy,
    private readonly whole: Standings,
  ) {
    const { task, options } = search;
    this.meter = new WorkMeter(search.budget, search.signal);
    this.#panel = drawn(seededRandom(options.seed ?? 0), task.examples, SCOUTING.panel);
    this.#hard = task.examples.filter(({ excess }) => excess !== undefined);
  }

  async run(): Promise<Outcome["stop"]> {
    const { whole, meter } = this;
    const { task, options } = this.search;
    const size = isLarge(task) ? Math.min(SCOUTING.firstExamples, searchableSize(task)) : task.examples.length;
    const sample = new Sample(task, size, options.seed);
    for (let stage = 0; meter.left >= SCOUTING.leastWork || stage === 0; stage++) {
      const before = whole.loss;
      const hasGained = (): boolean => whole.hasGainedSince(before, PATIENCE.realGain);
      const standIn = sample.evenlyWeighed();
      if (hasManyAtoms(task)) {
        meter.spend(screeningWork(standIn));
        await this.#search(screened(standIn, whole.leader?.formula));
      }
      // Small data is searched with all its atoms afterwards.
      if (isLarge(task) && !(hasManyAtoms(task) && hasGained())) await this.#search(standIn);
      if (whole.leader?.cost === 0) return "floor";
      const known = sample.members.size;
      const isRefuted = sample.add([...new Set(this.#rejected.splice(0))], Math.ceil(known / 2)) > 0;
      sample.add(this.#wrong, Math.ceil(known / 2));
      sample.fillTo(2 * known);
      const hasMoreToSee = sample.members.size > known || hasManyAtoms(task);
      if (!hasMoreToSee || (stage > 0 && !hasGained() && !isRefuted)) return "settled";
    }
    return "budget";
  }

  async #search(task: Task): Promise<void> {
    const { search, meter } = this;
    const standings = new Standings(task);
    const quiet: Search = {
      ...search,
      options: { ...search.options, select: "general", tolerance: undefined },
      offer: () => {},
      preview: () => {},
    };
    const scope = { task, budget: SCOUTING.stageShare * meter.left, standings };
    const { work } = await attempt(quiet, this.strategy, scope).finally(() => {
      if (search.signal.aborted && standings.leader) search.preview(standings.leader.formula);
    });
    meter.spend(work);
    for (const { formula } of standings.finalists()) {
      this.#judge(formula);
      await meter.pause();
    }
  }

  #mistakesOf(formula: Formula, examples: readonly Example[], bound?: number): Example[] {
    const workANode = WORK.anExample * examples.length + WORK.aStep * stepCount(examples);
    this.meter.spend((operatorCount(formula) + 1) * workANode);
    return mistakenBy(formula, examples, bound);
  }

  /** Enters a formula in the standings if it joins their front. */
  #judge(formula: Formula): void {
    const { whole } = this;
    const key = JSON.stringify(formula);
    if (this.#judged.has(key)) return;
    this.#judged.add(key);
    const rejected = this.#mistakesOf(formula, this.#hard);
    this.#rejected = this.#rejected.concat(rejected.slice(0, SCOUTING.fewMistakes));
    if (rejected.length > 0) return;
    const bound = whole.costToBeat(operatorCount(formula));
    const { examples } = this.search.task;
    const scale = totalWeight(examples) / totalWeight(this.#panel);
    let wrong = this.#mistakesOf(formula, this.#panel, bound / scale);
    let cost = scale * totalWeight(wrong);
    // Rare exceptions show only in all the data.
    if (this.#panel.length < examples.length && cost < bound && wrong.length < SCOUTING.fewMistakes) {
      wrong = this.#mistakesOf(formula, examples, bound);
      cost = totalWeight(wrong);
    }
    if (cost >= bound) return;
    const find = { formula, cost };
    whole.consider(find);
    if (whole.leader !== find) return;
    this.#wrong = wrong;
    this.search.preview(formula);
  }
}

/** Offers what it finds, and enters it in the standings of the whole. It proves nothing. */
export async function scout(search: Search, strategy: Strategy, whole: Standings): Promise<Outcome & { work: number }> {
  const { timeout = Infinity } = search.options;
  // A search for the best score still has the data itself before it.
  const share = picksByPrice(search.options) ? 1 : SCOUTING.shareBeforeScore;
  const budget = share * Math.min(search.budget, BUDGET.default, timeout * BUDGET.firstRoundASecond);
  const own = new Scout({ ...search, budget }, strategy, whole);
  const stop = await own.run();
  // Each offer is scored on all the data, so only those are made that can be shown.
  for (const { formula } of whole.finalists(Infinity)) {
    search.offer(formula);
    await pause(search.signal);
  }
  return { stop, work: own.meter.spent };
}
