import { mean } from "../../arithmetic.ts";
import { Beam, grow } from "../../beam.ts";
import { binary, type Formula } from "../../logic/formula.ts";
import { softened } from "../../task/hard-positives.ts";
import { costOfConstant } from "../../task/sample.ts";
import { type Task, totalWeight } from "../../task/task.ts";
import { COMBINE } from "../../tuning.ts";
import { priceOfSize } from "../price.ts";
import {
  allExamples,
  countIn,
  type ExampleSet,
  type ExampleSets,
  hasExample,
  setsWhere,
  where,
} from "./example-sets.ts";
import type { Literal, Pool } from "./pool.ts";
import type { Connective } from "./survey.ts";

/** A few literals joined from left to right. It may be wrong on some examples. */
export interface Draft {
  readonly literals: readonly Literal[];
  readonly formula: Formula;
  readonly verdicts: ExampleSet;
  /** The weight of its mistakes plus the price of its size. */
  readonly loss: number;
}

/** The general pick's price on size, for one node and in the task's weights. */
export function nodePrice({ examples }: Task): number {
  const meanWeight = totalWeight(softened(examples)) / examples.length;
  return meanWeight * priceOfSize(examples.length, { operators: COMBINE.operatorsANode });
}

function mistakesOf({ examples }: Task, verdicts: ExampleSet): number {
  return examples.reduce(
    (sum, { weight }, i) => sum + (hasExample(verdicts, i) === weight > 0 ? 0 : Math.abs(weight)),
    0,
  );
}

/** Whether a draft makes fewer mistakes than both `true` and `false`. */
export function beatsConstants(task: Task, { verdicts }: Draft): boolean {
  return mistakesOf(task, verdicts) < costOfConstant(task.examples);
}

/** The literals that do best on some examples, if all examples of a class weighed the same. */
function bestLiterals(task: Task, pool: Pool, sets: ExampleSets): Literal[] {
  const [positiveWeight, negativeWeight] = [1, -1].map((sign) =>
    mean(task.examples.map(({ weight }) => sign * weight).filter((weight) => weight > 0)),
  );
  const price = nodePrice(task);
  const whole = positiveWeight * countIn(sets.positives) - negativeWeight * countIn(sets.negatives);
  const counts = pool.count(sets);
  const leaders = new Beam<Literal>(COMBINE.draftWidth);
  for (let literal = 0; literal < 2 * pool.size; literal += pool.canNegate ? 1 : 2) {
    const score = positiveWeight * counts[literal & ~1] - negativeWeight * counts[literal | 1];
    const gain = literal & 1 ? whole - score : score;
    // Few come near enough for their size to matter.
    if (price - gain < leaders.bar()) leaders.consider(literal, price * pool.nodesOf(literal) - gain);
  }
  return leaders.items;
}

/** The best drafts of one literal, of two, and so on, each built on those before. */
export function draftGreedily(task: Task, pool: Pool, connectives: readonly Connective[]): (readonly Draft[])[] {
  const sets = allExamples(task);
  const price = nodePrice(task);
  const draftOf = (literals: Literal[], formula: Formula, verdicts: ExampleSet): Draft => {
    const nodes = literals.reduce((sum, literal) => sum + pool.nodesOf(literal) + 1, 0);
    return { literals, formula, verdicts, loss: mistakesOf(task, verdicts) + price * nodes };
  };
  const extend = (draft: Draft, connective: Connective): Draft[] =>
    bestLiterals(task, pool, setsWhere(sets, draft.verdicts, connective === "&")).map((literal) => {
      const own = pool.verdictsOf(literal);
      const verdicts =
        connective === "&" ? where(own, draft.verdicts, true) : own.map((word, i) => word | draft.verdicts[i]);
      return draftOf(
        [...draft.literals, literal],
        binary(connective, draft.formula, pool.formulaOf(literal)),
        verdicts,
      );
    });
  const first = bestLiterals(task, pool, sets).map((each) =>
    draftOf([each], pool.formulaOf(each), pool.verdictsOf(each)),
  );
  return grow(first, {
    edits: [(draft) => connectives.flatMap((connective) => extend(draft, connective))],
    rounds: COMBINE.draftLiterals - 1,
    width: COMBINE.draftWidth,
    keyOf: ({ verdicts }) => verdicts.join(),
  });
}
