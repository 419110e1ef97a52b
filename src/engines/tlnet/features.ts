import { sum } from "../../arithmetic.ts";
import { binary, type Formula, type Leaf, type Threshold, unary } from "../../logic/formula.ts";
import { freeVariables } from "../../logic/structure.ts";
import { assignmentsIn } from "../../logic/trace.ts";
import { listAtoms } from "../../space/atoms.ts";
import { listPrefixes, typeMultisets, withPrefix } from "../../space/prefixes.ts";
import { searchedSignals } from "../../task/numbers.ts";
import type { Task } from "../../task/task.ts";
import { roundestBetween } from "../../thresholds/round-numbers.ts";
import { TLNET } from "../../tuning.ts";

/** Thresholds across each signal's range: starting points for those that matter only beside another. */
function spreadThresholds(task: Task): Threshold[] {
  return searchedSignals(task).flatMap(([signal, { min, max }]) => {
    const at = (share: number): number => min + share * (max - min);
    const shares = max > min ? TLNET.spreadShares : [];
    return shares.map((share): Threshold => {
      return { kind: "threshold", signal, comparison: ">", value: roundestBetween(at(share - 0.1), at(share + 0.1)) };
    });
  });
}

function* singleAtoms(task: Task, types: readonly string[], atoms: readonly Leaf[]): Generator<Formula> {
  for (const atom of atoms) {
    if (atom.kind === "equality" || freeVariables(atom).size < types.length) continue;
    for (const prefix of listPrefixes(types)) yield withPrefix(task.vocabulary, types, prefix, atom);
  }
}

/** `exists x. a & b` and `exists x. a & !b`. Their negations are the universal statements. */
function* atomPairs(task: Task, types: readonly string[], atoms: readonly Leaf[]): Generator<Formula> {
  const prefix = types.map((_, variable) => ({ quantifier: "exists" as const, variable }));
  const bound = atoms.filter((atom) => atom.kind !== "equality" && freeVariables(atom).size > 0);
  for (const [j, b] of bound.entries()) {
    for (const a of bound.slice(0, j)) {
      if (Math.max(freeVariables(a).size, freeVariables(b).size) < types.length) continue;
      for (const body of [binary("&", a, b), binary("&", a, unary("!", b)), binary("&", b, unary("!", a))]) {
        yield withPrefix(task.vocabulary, types, prefix, body);
      }
    }
  }
}

/** The simplest first. Within a tier the types take turns, so that none of them uses up the budget. */
function* inTurns(task: Task, count: number): Generator<{ formula: Formula; work: number }> {
  const typings = typeMultisets(task.language.types, count).map((types) => ({
    types,
    atoms: listAtoms(task, types),
    work: sum(task.examples.map(({ trace }) => TLNET.workATrace + assignmentsIn(trace, types))),
  }));
  for (const tier of [singleAtoms, atomPairs]) {
    const queue = typings.map(({ types, atoms, work }) => ({ formulas: tier(task, types, atoms), work }));
    for (let source = queue.shift(); source; source = queue.shift()) {
      const next = source.formulas.next();
      if (next.done) continue;
      yield { formula: next.value, work: source.work };
      queue.push(source);
    }
  }
}

function quantifiedFeatures(task: Task, maxQuantifiers: number): Formula[] {
  const features: Formula[] = [];
  let spent = 0;
  for (let count = 1; count <= maxQuantifiers; count++) {
    for (const { formula, work } of inTurns(task, count)) {
      spent += work;
      if (spent > TLNET.featureWork || features.push(formula) >= TLNET.mostFeatures) return features;
    }
  }
  return features;
}

/** Closed formulas about one state, the simplest first. None names an object of a problem. */
export function listFeatures(task: Task, maxQuantifiers = 2): Formula[] {
  const atoms = listAtoms(task, []).filter(({ kind }) => kind !== "constant");
  return [...atoms, ...spreadThresholds(task), ...quantifiedFeatures(task, maxQuantifiers)];
}
