import { type Formula, junction } from "../../logic/formula.ts";
import { solveMaxSat } from "../../sat/solve.ts";
import type { Task } from "../../task/task.ts";
import { COMBINE } from "../../tuning.ts";
import { hasExample } from "./example-sets.ts";
import { nodePrice } from "./greedy.ts";
import type { Literal, Pool } from "./pool.ts";
import type { Connective } from "./survey.ts";

/**
 * The combination of the shortlisted literals with the least weight of mistakes plus price of size, if it is below
 * `bound`: an `|` of up to three `&`s, or the other way round. The second form is the first with all values flipped.
 */
export function chooseByMaxSat(
  task: Task,
  pool: Pool,
  shortlist: readonly Literal[],
  outer: Connective,
  limits: { bound: number; workLimit: number },
): Formula | undefined {
  const decisive = outer === "|";
  let variables = 0;
  const fresh = (): number => ++variables;
  const groups = Array.from({ length: COMBINE.groups }, () => ({ used: fresh(), members: shortlist.map(fresh) }));
  // Weights must be whole, so they are counted in steps of a hundredth of the price of a node.
  const step = nodePrice(task) / 100;
  const hard = groups.flatMap(({ used, members }, i) => [
    [-used, ...members],
    ...members.map((member) => [-member, used]),
    i === 0 ? [used] : [-used, groups[i - 1].used],
  ]);
  const charges = groups.flatMap(({ members }) =>
    members.map((member, i) => ({ literal: member, weight: 100 * (pool.nodesOf(shortlist[i]) + 1) })),
  );
  const verdicts = shortlist.map((literal) => pool.verdictsOf(literal));
  task.examples.forEach(({ weight }, example) => {
    const right = fresh();
    charges.push({ literal: -right, weight: Math.ceil(Math.abs(weight) / step) });
    const spoilers = groups.map(({ members }) =>
      members.filter((_, i) => hasExample(verdicts[i], example) !== decisive),
    );
    if (weight > 0 !== decisive) {
      hard.push(...groups.map(({ used }, i) => [-right, -used, ...spoilers[i]]));
      return;
    }
    const deciding = groups.map(fresh);
    hard.push([-right, ...deciding]);
    for (const [i, decides] of deciding.entries())
      hard.push([-decides, groups[i].used], ...spoilers[i].map((member) => [-decides, -member]));
  });
  const { best, work } = solveMaxSat(
    { variables, hard, charges },
    { bound: Math.floor(limits.bound / step), workLimit: limits.workLimit },
  );
  pool.meter.spend(work);
  if (!best) return undefined;
  const chosen = groups
    .filter(({ used }) => best.model[used])
    .map(({ members }) => shortlist.filter((_, i) => best.model[members[i]]).map((literal) => pool.formulaOf(literal)));
  return junction(
    outer,
    chosen.map((formulas) => junction(decisive ? "&" : "|", formulas)),
  );
}
