import type { Outcome, Search } from "../../learn/engine.ts";
import type { Task } from "../../learn/task.ts";
import type { Formula } from "../../logic/formula.ts";
import { isOutOfMemory } from "../enumerate/machine.ts";
import type { Route } from "./cells.ts";
import { Deepening } from "./deepening.ts";
import { sampleOf, withCounterexamples } from "./sampling.ts";

/** When any separator will do, combining is tried after this much search, and again after each longer round. */
const FIRST_ROUND = { propositional: 25_000, quantified: 1_500_000 };
const GENERAL_ROUND = 10_000_000;
const WORK_IN_HALF_A_SECOND = 500_000;
const ROUND_GROWTH = 8;
/** The part of a budget that is kept for combining, and the most that one attempt may take: it cannot be interrupted. */
const COMBINING_SHARE = 0.15;
const MOST_COMBINING = 3_000_000;
const LEAST_COMBINING = 60_000;
/** What may still go into smaller formulas, and ties, once one of cost 0 is known. */
const AFTER_FLOOR = 1_500_000;

interface Attempt extends Outcome {
  readonly work: number;
  readonly separator?: Formula;
}

function stopOf(deepening: Deepening): Outcome["stop"] {
  if (deepening.isExhausted()) return "exhausted";
  return deepening.outOfMemory && !deepening.hasOpenTrack() ? "memory" : "budget";
}

/** The total work by the end of each round. With a timeout there is no last one. */
function* roundsOf(first: number, budget: number): Generator<number> {
  for (let round = first; 2 * round < budget; round *= ROUND_GROWTH) yield round;
  yield budget;
}

function firstRound({ options }: Search, task: Task): number {
  const { engine = "auto", select, timeout = Infinity } = options;
  const eager = FIRST_ROUND[task.language.types.length === 0 ? "propositional" : "quantified"];
  return Math.min(engine === "auto" && select === "score" ? eager : GENERAL_ROUND, timeout * WORK_IN_HALF_A_SECOND);
}

/** Offers combinations of small formulas, and says how the search ends if one of them separates the examples. */
async function offerCombinations(search: Search, task: Task, work: number): Promise<Omit<Attempt, "work"> | undefined> {
  const { combine } = await import("../combine/combine.ts");
  const { formulas, separates } = await combine(search, task, work).catch((error: unknown) => {
    if (isOutOfMemory(error)) return { formulas: [], separates: false };
    throw error;
  });
  for (const formula of formulas) search.offer(formula);
  if (!separates) return undefined;
  return search.options.tolerance ? { stop: "budget" } : { stop: "floor", separator: formulas.at(-1) };
}

/** Rounds of exact search and, with `auto`, of combining small formulas. */
async function attempt(search: Search, route: Route, task: Task, budget: number): Promise<Attempt> {
  const { engine = "auto" } = search.options;
  const share = engine === "auto" ? COMBINING_SHARE : 0;
  const deepening = new Deepening(search, task, route);
  let combining = 0;
  const ended = (outcome: Omit<Attempt, "work">): Attempt => ({ ...outcome, work: deepening.work + combining });
  for (const round of roundsOf(firstRound(search, task), budget * (1 - share))) {
    await deepening.advance(round, AFTER_FLOOR);
    const separator = deepening.separator();
    if (separator) return ended({ stop: "floor", proven: deepening.proven(), separator });
    if (share > 0 && !deepening.isExhausted()) {
      const work = Math.min(MOST_COMBINING, Math.max(LEAST_COMBINING, share * round));
      const combined = await offerCombinations(search, task, work);
      combining += work;
      if (combined) return ended(combined);
    }
    if (!deepening.hasOpenTrack()) break;
  }
  return ended({ stop: stopOf(deepening), proven: deepening.proven() });
}

/** The search without bounds. Large data is searched on a sample, which grows while its separators fail on the rest. */
export async function searchOnBudget(search: Search, route: Route): Promise<Outcome> {
  const { task, options } = search;
  let sample = sampleOf(task, options.seed ?? 0);
  if (sample === task) return attempt(search, route, task, search.budget);
  for (let left = search.budget; ; ) {
    const { stop, separator, work } = await attempt(search, route, sample, left);
    left -= work;
    const larger = separator && withCounterexamples(task, sample, separator);
    if (!larger) return { stop: stop === "exhausted" ? "budget" : stop };
    if (left < work) return { stop: "budget" };
    sample = larger;
  }
}
