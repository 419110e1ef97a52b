// Grows a warning clause by clause: each is the one that best mends the misses and the lateness of those before it.
import { satisfies } from "../../logic/evaluate.ts";
import { FALSE, type Formula, type TimeWindow, TRUE } from "../../logic/formula.ts";
import type { Find, RunUnit } from "../../search/unit.ts";
import { hasHardPositives } from "../../task/hard-positives.ts";
import { sampleOf, stepCount } from "../../task/sample.ts";
import { type Example, type Task, traceCount } from "../../task/task.ts";
import { tidyNumber } from "../../thresholds/round-numbers.ts";
import { timeScaleOf } from "../../thresholds/time-scale.ts";
import { EARLY } from "../../tuning.ts";
import { WorkMeter } from "../../work-meter.ts";
import { type Clause, warningOf } from "./clause.ts";
import { Growth, lower, refitted } from "./growth.ts";
import { costsOf, Judge, type Setup } from "./judge.ts";
import { type Scope, scopesOf } from "./scope.ts";

interface Settings {
  readonly maxOps?: number;
  readonly maxQuantifiers?: number;
  readonly usesTerms: boolean;
  readonly seed?: number;
}

function windowsFor(examples: readonly Example[]): TimeWindow[] {
  const { tick, usual, strides } = timeScaleOf(examples);
  const short = strides.filter((stride) => stride <= 2 || stride * tick <= EARLY.longestWindow * usual);
  return short.slice(0, EARLY.mostWindows).map((stride) => [0, tidyNumber(stride * tick)]);
}

async function growWarning(setup: Setup, scopes: readonly Scope[], offer: (clauses: Clause[]) => void): Promise<void> {
  const windows = windowsFor(setup.examples);
  let clauses: Clause[] = [];
  let loss = Infinity;
  while (clauses.length < EARLY.mostClauses) {
    const judge = new Judge(setup, clauses);
    const leaders = await new Growth(judge, windows).run(scopes, loss);
    if (leaders.length === 0) return;
    let best = leaders.reduce(lower);
    if (clauses.length === 0) for (const { clause } of leaders.slice(0, leaders.indexOf(best))) offer([clause]);
    const grown = [...clauses, best.clause];
    // The earlier clauses may have settled for false alarms to catch what the new one now does.
    for (let i = 0; i < clauses.length; i++) {
      const beside = new Judge(setup, grown.toSpliced(i, 1));
      best = refitted(beside, beside.rate(grown[i]));
      grown[i] = best.clause;
    }
    if (best.loss >= loss) return;
    [clauses, loss] = [grown, best.loss];
    offer(clauses);
  }
}

function firstSample({ examples }: Task, seed?: number): readonly Example[] {
  const { fewest, most, steps } = EARLY.sample;
  const affordable = (steps / stepCount(examples)) * examples.length;
  return sampleOf(examples, Math.floor(Math.max(fewest, Math.min(most, affordable))), seed);
}

/** The positives that had to be kept and that the sample did not speak for. */
function missedBy(warning: Formula, { examples }: Task): Example[] {
  return hasHardPositives(examples)
    ? examples.filter(({ weight, trace }) => weight > 0 && !satisfies(warning, trace))
    : [];
}

const runEarly: RunUnit = async (task, unit, { report, signal }) => {
  const { maxOps = Infinity, maxQuantifiers, usesTerms, seed } = unit as unknown as Settings;
  const meter = new WorkMeter(Infinity, signal);
  // Whoever asked scores each formula afresh, lateness included, so these need no cost.
  const finds: Find[] = [TRUE, FALSE].map((formula) => ({ formula, cost: 0 }));
  let examples = firstSample(task, seed);
  for (let round = 1; ; round++) {
    const { scopes, isAll } = scopesOf({ ...task, examples }, maxQuantifiers ?? EARLY.variables, usesTerms);
    const count = traceCount(examples);
    const setup = {
      examples,
      count,
      costs: costsOf(examples, count),
      maxOps,
      maxQuantifiers: maxQuantifiers ?? Infinity,
      meter,
    };
    await growWarning(setup, scopes, (clauses) => {
      finds.push({ formula: warningOf(clauses), cost: 0 });
      report(finds[finds.length - 1], clauses.length / EARLY.mostClauses);
    });
    const missed = missedBy(finds[finds.length - 1].formula, task);
    if (missed.length === 0 || examples === task.examples || round === EARLY.sample.rounds) {
      return { finds, stop: isAll ? "exhausted" : "budget", work: meter.spent };
    }
    examples = [...examples, ...missed.slice(0, EARLY.sample.most)];
  }
};

export default runEarly;
