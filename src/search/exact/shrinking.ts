// A combined separator often has the right parts in the wrong frame: F (a & b) -> X X G c for G (a & b -> G c). With one
// part as an atom, the exact search reaches formulas that are far too large for it otherwise.
import { withFactsOf, writtenOut } from "../../logic/definitions.ts";
import { type Formula, junction } from "../../logic/formula.ts";
import { isTemporal } from "../../logic/operators.ts";
import { flatChildrenOf, isJunction, operatorCount, subformulas } from "../../logic/structure.ts";
import type { Task } from "../../task/task.ts";
import { SHRINKING } from "../../tuning.ts";
import type { WorkMeter } from "../../work-meter.ts";
import type { Search } from "../engine.ts";
import type { Strategy } from "./cells.ts";
import { Deepening } from "./deepening.ts";

/** No proposition has this name. */
const PART = "";

const isTimeless = (formula: Formula): boolean => !subformulas(formula).some(isTemporal);

/** The subformulas, and of each run of `&` or `|` the operands that speak of one state. The largest first. */
function partsOf(whole: Formula): Formula[] {
  return subformulas(whole)
    .flatMap((node) =>
      isJunction(node) ? [node, junction(node.operator, flatChildrenOf(node).filter(isTimeless))] : node,
    )
    .map((part) => ({ part, size: operatorCount(part) }))
    .filter(({ part, size }) => part !== whole && size > 0)
    .sort((a, b) => b.size - a.size)
    .map(({ part }) => part);
}

/** The smallest separator around the part, of up to so many more operators, that a brief search finds. */
async function frameFor(
  search: Search,
  strategy: Strategy,
  { vocabulary, examples, language }: Task,
  part: Formula,
  maxOps: number,
): Promise<{ formula?: Formula; work: number }> {
  const definition = { name: PART, parameters: [], body: part };
  const task: Task = {
    vocabulary: { ...vocabulary, predicates: new Map(vocabulary.predicates).set(PART, []) },
    examples: examples.map((example) => ({ ...example, trace: withFactsOf(definition, example.trace) })),
    language,
  };
  const quiet: Search = { ...search, options: { ...search.options, maxOps }, offer: () => {}, preview: () => {} };
  const deepening = new Deepening(quiet, task, { ...strategy, ties: 1, ceiling: 1 });
  while (await deepening.step(SHRINKING.workAPart));
  const frame = deepening.separator();
  const work = deepening.meter.spent + (SHRINKING.workAnExample + operatorCount(part)) * examples.length;
  return { formula: frame && writtenOut(frame, [definition]), work };
}

/** A separator that is no larger than the given one. Only formulas without quantifiers are taken apart. */
export async function shrink(
  search: Search,
  strategy: Strategy,
  task: Task,
  separator: Formula,
  meter: WorkMeter,
): Promise<Formula> {
  if (task.language.types.length > 0) return separator;
  const end = meter.spent + SHRINKING.work;
  const tried = new Set<string>();
  let best = separator;
  for (let parts = partsOf(best); parts.length > 0 && meter.spent < end; ) {
    const part = parts.shift() as Formula;
    const [key, room] = [JSON.stringify(part), operatorCount(best) - operatorCount(part) - 1];
    if (room < 0 || tried.has(key)) continue;
    tried.add(key);
    const { formula, work } = await frameFor(search, strategy, task, part, room);
    meter.spend(work);
    if (formula && operatorCount(formula) < operatorCount(best)) [best, parts] = [formula, partsOf(formula)];
  }
  return best;
}
