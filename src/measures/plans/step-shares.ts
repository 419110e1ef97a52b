// Terms such as `share(exists x:car. do:board(x,_) & X do:debark(x,_) given do:board)`.
import { binary, type Formula, quantified, type Term, unary } from "../../logic/formula.ts";
import { NEVER, sizeOf } from "../../logic/spans.ts";
import { holds, tally } from "../../logic/term.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import { type Budget, TERM_WORK } from "./budget.ts";
import type { Collector } from "./collector.ts";
import { type Condition, type Pattern, placings } from "./conditions.ts";
import type { Event } from "./events.ts";
import { meet, overlap } from "./sorts.ts";
import type { Survey } from "./survey.ts";
import { TENSE_COUNT, type Tense, tensesAt, tensesOf } from "./tenses.ts";
import type { Timelines } from "./timelines.ts";

/** The action that most often follows itself. It tends to be the way to get about. */
function fillerOf(actions: readonly Pattern[]): Pattern | undefined {
  const repeats = actions.map(({ timelines }) =>
    [...timelines.values()].reduce((sum, spans) => sum + sizeOf(spans) - spans.length / 2, 0),
  );
  const most = Math.max(1, ...repeats);
  return actions[repeats.indexOf(most)];
}

/** Offers the shares of an event's steps at which a condition holds of the step's own arguments. */
export class StepShares {
  readonly #survey: Survey;
  readonly #collector: Collector;
  readonly #budget: Budget;
  readonly #actions: readonly Pattern[];
  readonly #filler: Pattern | undefined;
  /** For each tense, and within it each trace, the steps that were counted last. */
  readonly #counts: Int32Array;

  /** `actions` has each action without its arguments. */
  constructor(survey: Survey, actions: readonly Pattern[], collector: Collector, budget: Budget) {
    this.#survey = survey;
    this.#collector = collector;
    this.#budget = budget;
    this.#actions = actions;
    this.#filler = fillerOf(actions);
    this.#counts = new Int32Array(TENSE_COUNT * survey.traces.length);
  }

  offer(event: Event, condition: Condition): void {
    const { traces, sorts } = this.#survey;
    const complexity = 1 + event.complexity + condition.complexity;
    this.#budget.spend(TERM_WORK);
    if (!this.#collector.wants(complexity)) return;
    const bare = this.#actions.find(({ family }) => family === condition.family);
    const tenses = tensesOf(condition, bare, this.#filler).filter((tense) =>
      this.#collector.wants(complexity + tense.complexity),
    );
    if (tenses.length === 0) return;
    for (const places of placings(event.sorts.length, condition.sorts.length)) {
      this.#budget.spend(1);
      if (!places.every((place, k) => overlap(event.sorts[place], condition.sorts[k]))) continue;
      if (!this.#budget.affords(event.steps.positions.length + (tenses.length * (traces.length + TERM_WORK)) / 4))
        return;
      const types = places.flatMap((place, k) => sorts.typeOf(meet(event.sorts[place], condition.sorts[k])) ?? []);
      if (types.length < places.length) continue;
      this.#count(event, places, condition.timelines, bare);
      for (const tense of tenses) {
        const formula = (): Formula =>
          this.#formula(event, places, types, tense.formula(condition.formula(this.#survey.variables)));
        this.#offerCounts(event, tense, complexity + tense.complexity, formula);
      }
    }
  }

  #formula(event: Event, places: readonly number[], types: readonly string[], property: Formula): Formula {
    const { variables } = this.#survey;
    if (places.length === 0) return property;
    const body: Formula = binary("&", event.formula(places, variables), property);
    return types.reduceRight((inner: Formula, type, k) => quantified("exists", variables[k], type, inner), body);
  }

  #count({ steps }: Event, places: readonly number[], timelines: Timelines, bare: Pattern | undefined): void {
    const { traces, radix } = this.#survey;
    const { starts, positions, args } = steps;
    const counts = this.#counts.fill(0);
    for (let trace = 0; trace < traces.length; trace++) {
      if (starts[trace] === starts[trace + 1]) continue;
      const fillerSpans = (bare && this.#filler?.timelines.get(trace)) ?? NEVER;
      const bareSpans = bare?.timelines.get(trace) ?? NEVER;
      for (let step = starts[trace]; step < starts[trace + 1]; step++) {
        let key = trace;
        for (let k = 0; k < places.length; k++) key = key * radix + args[step][places[k]];
        const spans = timelines.get(key);
        if (!spans) continue;
        let bits = tensesAt(spans, positions[step], traces[trace].length, fillerSpans, bareSpans);
        for (; bits !== 0; bits &= bits - 1) counts[(31 - Math.clz32(bits & -bits)) * traces.length + trace]++;
      }
    }
  }

  #offerCounts(event: Event, { bit }: Tense, complexity: number, formula: () => Formula): void {
    const { traces } = this.#survey;
    const { starts, positions } = event.steps;
    const { values } = this.#collector;
    const counts = this.#counts.subarray(bit * traces.length);
    let total = 0;
    for (let trace = 0; trace < traces.length; trace++) {
      total += counts[trace];
      values[trace] = counts[trace] / (starts[trace + 1] - starts[trace] || 1);
    }
    // What holds at every step would only tell whether there is a step.
    if (total === 0 || total === positions.length) return;
    this.#collector.offer(complexity, () => tally("share", formula(), { given: event.given }));
    if (complexity <= PLAN_TERMS.variantComplexity && event.kind !== "narrowed") {
      this.#offerVariants(event, counts, complexity, formula);
    }
  }

  /** The same steps as a share of all states, whether there is one, and whether all the event's steps are such. */
  #offerVariants({ steps, given }: Event, counts: Int32Array, complexity: number, formula: () => Formula): void {
    const { traces } = this.#survey;
    const collector = this.#collector;
    const offer = (extra: number, valueIn: (trace: number) => number, term: () => Term): void => {
      if (!collector.wants(complexity + extra)) return;
      for (let trace = 0; trace < traces.length; trace++) collector.values[trace] = valueIn(trace);
      collector.offer(complexity + extra, term);
    };
    const atStep = (): Formula => {
      const property = formula();
      return property.kind === "quantified" ? property : binary("&", given, property);
    };
    const isAlways = (trace: number): number => +(counts[trace] === steps.starts[trace + 1] - steps.starts[trace]);
    offer(
      0,
      (trace) => counts[trace] / traces[trace].length,
      () => tally("share", atStep()),
    );
    offer(
      PLAN_TERMS.crispComplexity,
      (trace) => +(counts[trace] > 0),
      () => holds(unary("F", atStep())),
    );
    offer(PLAN_TERMS.crispComplexity, isAlways, () => holds(unary("G", binary("->", given, formula()))));
  }
}
