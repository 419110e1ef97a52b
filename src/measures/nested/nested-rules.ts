// Rules with a quantifier under a temporal operator, which no engine's space has.

import { sum } from "../../arithmetic.ts";
import { bestOf } from "../../beam.ts";
import { cached } from "../../cached.ts";
import type { Formula } from "../../logic/formula.ts";
import { holds } from "../../logic/term.ts";
import type { Trace } from "../../logic/trace.ts";
import { seededRandom, shuffled } from "../../random.ts";
import { priceOfSize, type Size, sizeOf } from "../../search/price.ts";
import { alternate } from "../../task/build-task.ts";
import { softened } from "../../task/hard-positives.ts";
import { traceDigest } from "../../task/identity.ts";
import { MAX_QUANTIFIERS, type SearchOptions, wantsSeparator } from "../../task/options.ts";
import { costOfConstant, sampleOf } from "../../task/sample.ts";
import { type Example, type Task, totalWeight, traceCount } from "../../task/task.ts";
import { NESTED_RULES } from "../../tuning.ts";
import { termFilter } from "../plans/allowed.ts";
import { Budget } from "../plans/budget.ts";
import { surveyOf } from "../plans/survey.ts";
import { conditionsOf } from "./conditions.ts";
import { mainEvents, otherEvents } from "./events.ts";
import { furtherLiterals } from "./further.ts";
import type { Literal } from "./literals.ts";
import { formulaOf, type Rule, sizeWithAtoms } from "./rule.ts";
import { type Question, type Rated, Screen } from "./screen.ts";
import { EventTable, type Stock } from "./table.ts";

/** The part of its price that size keeps where it only breaks ties. */
const TIE_BREAK = 1e-4;

export interface Proposal {
  readonly formula: Formula;
  /** The size that the pick should charge for. */
  readonly pricedAs: Required<Size>;
  /** Less than that if the rule makes no mistake on many traces, which chance seldom brings about. */
  readonly favouredAs: Required<Size>;
}

/** Distinct traces in a random order, as far as there is room for them. */
function screenedOf(traces: readonly Trace[], seed: number): Trace[] {
  const sample = new Map<string, Trace>();
  let room = NESTED_RULES.mostSteps;
  for (const trace of shuffled(seededRandom(seed), traces)) {
    if (sample.size === NESTED_RULES.mostTraces) break;
    // At the start, each object is a step.
    const steps = trace.length + trace.universe.names.length;
    if (steps > room || sample.has(traceDigest(trace))) continue;
    sample.set(traceDigest(trace), trace);
    room -= steps;
  }
  return [...sample.values()];
}

function stockOf(
  traces: readonly Trace[],
  { vocabulary, language }: Omit<Task, "examples">,
  options: SearchOptions,
): Stock {
  const survey = surveyOf(screenedOf(traces, options.seed ?? 0), vocabulary, language);
  const allows = termFilter(survey, language, options.maxQuantifiers ?? MAX_QUANTIFIERS);
  const isAllowed = (formula: Formula): boolean => allows(holds(formula));
  const all = conditionsOf(survey, new Budget(NESTED_RULES.conditionWork));
  const conditions = all.filter(({ formula }) => isAllowed(formula(survey.variables)));
  return { survey, conditions, hasEquality: language.atoms.includes("equality"), isAllowed };
}

function favoured(size: Required<Size>, cost: number): Required<Size> {
  return cost > 0 ? size : { ...size, operators: Math.max(0, size.operators - NESTED_RULES.flawless) };
}

/** The best rules of the screens that have one, the best first. */
function leaders(screens: readonly Screen[], count: number): (Rated & { screen: Screen })[] {
  return bestOf(
    screens.flatMap((screen) => (screen.best ? { ...screen.best, screen } : [])),
    count,
  );
}

/** Its tables are made without the labels, so all labels and folds can share them. */
export class NestedRules {
  readonly tables: EventTable[] = [];
  readonly #options: SearchOptions;
  readonly #isBrief: boolean;
  readonly #rows: ReadonlyMap<string, number>;
  readonly #further = new Map<EventTable, Literal[]>();

  /** A brief screen keeps to single actions and the start, and to the literals that every event has. */
  constructor(traces: readonly Trace[], task: Omit<Task, "examples">, options: SearchOptions, isBrief = false) {
    const stock = stockOf(traces, task, options);
    this.#options = options;
    this.#isBrief = isBrief;
    this.#rows = new Map(stock.survey.traces.map((trace, row) => [traceDigest(trace), row]));
    const budget = new Budget(NESTED_RULES.tableWork);
    for (const eventsOf of isBrief ? [mainEvents] : [mainEvents, otherEvents]) {
      const tables = eventsOf(stock.survey).map((event) => new EventTable(stock, event));
      for (const each of stock.conditions) for (const table of tables) if (!budget.isSpent) table.add(each, budget);
      this.tables.push(...tables);
    }
  }

  /** The most promising rule for some of the traces, if any comes near to separating them. It looks at `most` of them. */
  best(all: readonly Example[], most = Infinity): Proposal | undefined {
    const rowOf = ({ trace }: Example): number => this.#rows.get(traceDigest(trace)) ?? -1;
    const known = all.filter((example) => rowOf(example) >= 0).sort((a, b) => rowOf(a) - rowOf(b));
    const examples = alternate(sampleOf(known, most, this.#options.seed));
    const soft = softened(examples);
    const count = traceCount(examples);
    const mistake = totalWeight(soft) / count;
    const blindCost = costOfConstant(examples) / mistake;
    if (!(blindCost > 0)) return undefined;
    const [operator, quantifier] = [{ operators: 1 }, { operators: 0, quantifiers: 1 }].map((size) =>
      this.#priceOf(size, count),
    );
    const found = this.#search(
      {
        rows: Int32Array.from(examples, rowOf),
        weights: Float64Array.from(examples, ({ weight }) => weight / mistake),
        mostCost: NESTED_RULES.promisingCost * blindCost,
        prices: { operator, quantifier, flawless: NESTED_RULES.flawless * operator },
        lossOf: (rule, cost, bar) => this.#lossOf(rule, cost, bar, count),
      },
      blindCost,
    );
    if (!found || found.cost > NESTED_RULES.mostCost * blindCost) return undefined;
    const formula = formulaOf(found.rule);
    const [written, withAtoms] = [sizeOf(formula), sizeWithAtoms(found.rule)];
    if (!this.#countsAtoms(count)) return { formula, pricedAs: written, favouredAs: written };
    const pricedAs = written.quantifiers > withAtoms.quantifiers ? withAtoms : written;
    return { formula, pricedAs, favouredAs: favoured(pricedAs, found.cost) };
  }

  #search(question: Question, blindCost: number): Rated | undefined {
    const screens = this.tables.flatMap((table) => {
      const literals = table.literals.list();
      return [false, true].map((occurs) => {
        const screen = new Screen(table, occurs, question);
        screen.run(literals);
        return screen;
      });
    });
    let [best] = leaders(screens, 1);
    if (this.#isBrief || !best) return best;
    const { promisingEvents, nearCost } = NESTED_RULES;
    const unrated = screens.filter((screen) => !screen.best && !screen.occurs);
    const promising = [...leaders(screens, promisingEvents).map(({ screen }) => screen), ...unrated];
    for (const [i, screen] of promising.slice(0, promisingEvents).entries()) {
      // A flawless rule with several quantifiers or tenses may be a roundabout way to say a further literal.
      if (best.cost === 0 && (i > 0 || sum(best.rule.literals.map(({ weight }) => weight)) < 1)) break;
      screen.run(
        cached(this.#further, screen.table, () => furtherLiterals(screen.table)),
        true,
      );
      [best] = leaders(screens, 1);
      // A near miss suggests that a crisp rule is behind the labels, and is worth more work.
      if (best.cost > nearCost * blindCost) break;
    }
    return best;
  }

  /** Among few traces, one of so many conditions fits by chance. */
  #countsAtoms(traces: number): boolean {
    return traces >= NESTED_RULES.fewestForAtoms && !wantsSeparator(this.#options);
  }

  #priceOf(size: Size, traces: number): number {
    return (wantsSeparator(this.#options) ? TIE_BREAK : 1) * priceOfSize(traces, size);
  }

  #lossOf(rule: Rule, cost: number, bar: number, traces: number): number {
    const least = cost + this.#priceOf(favoured(sizeWithAtoms(rule), cost), traces);
    if (least >= bar) return Infinity;
    const formula = formulaOf(rule);
    const size = sizeOf(formula);
    const loss = this.#countsAtoms(traces)
      ? least + TIE_BREAK * priceOfSize(traces, size)
      : cost + this.#priceOf(size, traces);
    const fits = loss < bar && size.operators <= (this.#options.maxOps ?? Infinity);
    return fits && rule.table.stock.isAllowed(formula) ? loss : Infinity;
  }
}
