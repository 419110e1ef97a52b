import { FALSE, TRUE } from "../../logic/formula.ts";
import { operatorCount } from "../../logic/structure.ts";
import type { Find, RunUnit, UnitContext } from "../../search/unit.ts";
import { softened } from "../../task/hard-positives.ts";
import { cellCount, fluentScopes } from "../../task/numbers.ts";
import { balanced, sampleOf, weightOf } from "../../task/sample.ts";
import { type Example, type Task, totalWeight } from "../../task/task.ts";
import { STL } from "../../tuning.ts";
import { WorkMeter } from "../../work-meter.ts";
import { leastBits } from "./bits.ts";
import { type Fitted, Fitter } from "./fitter.ts";
import { Front } from "./front.ts";
import { Growth } from "./growth.ts";
import { byLoss, polish } from "./polish.ts";
import { ROUNDING, type Setup, type StlOptions, setupOf } from "./setup.ts";
import { spelled } from "./spelling.ts";
import { type Table, tableOf } from "./table.ts";

type Run = { readonly task: Task; readonly options: StlOptions } & Pick<UnitContext, "report">;

function findOf({ task }: Run, { formula, cost }: Fitted, { size, traces }: Setup): Find {
  return { formula: spelled(formula, task, traces), cost: (cost / size) * totalWeight(softened(task.examples)) };
}

function searchSample(task: Task, seed?: number): readonly Example[] {
  const { examples, vocabulary } = task;
  const numbers = vocabulary.signals.size + (vocabulary.fluents?.size ?? 0);
  const traces = examples.map(({ trace }) => trace);
  const steps = Math.max(...[[], ...fluentScopes(task, 1)].map((binders) => cellCount(traces, binders)));
  const affordable = (Math.min(STL.sample.steps, STL.sample.values / numbers) / steps) * examples.length;
  return sampleOf(examples, Math.floor(Math.max(STL.sample.fewest, Math.min(STL.sample.most, affordable))), seed);
}

function isGoodEnough({ cost }: Fitted, { size }: Setup, tolerance = 0): boolean {
  return cost <= tolerance * size + ROUNDING;
}

/** The best formula of each step, the best of all first. */
async function explore(run: Run, fitter: Fitter, table: Table): Promise<Fitted[]> {
  const { setup } = fitter;
  const found = [TRUE, FALSE].map((constant) => fitter.fit(constant)).sort(byLoss);
  const growth = new Growth(fitter, table);
  for (let step = 0, idle = 0; step < STL.mostSteps && idle < STL.patience && !setup.meter.isSpent; step++) {
    const [leader = found[0]] = await growth.step();
    idle = leader.loss < found[0].loss ? 0 : idle + 1;
    if (leader !== found[0]) found.push(leader);
    found.sort(byLoss);
    const fraction = Math.max(Math.min(1, setup.meter.spent / setup.meter.limit), 1 - 0.7 ** (step + 1));
    run.report(findOf(run, found[0], setup), fraction);
    if (isGoodEnough(found[0], setup, run.options.tolerance)) break;
    // Later formulas are larger still, so they cannot win even without an error.
    if (leastBits(leader.formula, setup) > found[0].loss) break;
  }
  return found;
}

/** Lopsided examples are searched twice: as they weigh, and with both sides weighing the same. */
async function searchShapes(run: Run, fitter: Fitter, sample: readonly Example[]): Promise<Fitted[]> {
  const even = setupOf(run.task, run.options, balanced(sample), fitter.setup.meter);
  const table = await tableOf(even);
  const [positive, negative] = [weightOf(sample, 1), weightOf(sample, -1)];
  if (Math.min(positive, negative) >= STL.lopsided * (positive + negative)) return explore(run, fitter, table);
  const [leader] = await explore(run, new Fitter(even), table);
  even.meter.reserve(STL.reserve.afterEven);
  const refitted = await polish(fitter, fitter.fit(leader.formula));
  return [refitted, ...(await explore(run, fitter, table))].sort(byLoss);
}

/** Finds thresholds and windows itself, and grows formulas from them while that shortens their description. */
const runStl: RunUnit = async (task, unit, { report, signal }) => {
  const { workLimit = Infinity, ...options } = unit as StlOptions & { workLimit?: number };
  const { examples } = task;
  const run = { task, options, report };
  const sample = searchSample(task, options.seed);
  const meter = new WorkMeter((sample === examples ? 1 : STL.sample.work) * workLimit, signal);
  let setup = setupOf(task, options, sample, meter);
  const front = new Front(setup);
  const found = await searchShapes(run, new Fitter(setup, (fitted) => front.add(fitted)), sample);
  // Growth ends where it stops shortening the description: what is cheaper beyond that has fitted noise.
  const mostOperators = setup.emphasis > 1 ? Infinity : operatorCount(found[0].formula) - 1;
  let offers = [found[0], ...front.members().filter(({ formula }) => operatorCount(formula) <= mostOperators)];
  if (sample !== examples) {
    setup = setupOf(task, options, examples, new WorkMeter((1 - STL.sample.work) * workLimit, signal));
    const whole = new Fitter(setup);
    const [leader] = found
      .slice(0, STL.finalists)
      .map(({ formula }) => whole.fit(formula))
      .sort(byLoss);
    offers = [await polish(whole, leader), ...offers.slice(1).map(({ formula }) => whole.fit(formula))];
  }
  const all = offers.map((fitted) => findOf(run, fitted, setup));
  // Spelling out what a missing value means can take another operator.
  const finds = all.filter(({ formula }) => !task.vocabulary.fluents || setup.allows(formula));
  return { finds, stop: meter.isSpent ? "budget" : "exhausted", work: meter.spent };
};

export default runStl;
