import fc from "fast-check";
import { expect, test } from "vitest";
import { chosenIn } from "../../src/engines/maxsat/blank.ts";
import { parseChain } from "../../src/engines/maxsat/chain.ts";
import { Encoding } from "../../src/engines/maxsat/encoding.ts";
import type { ChainUnit } from "../../src/engines/maxsat/method.ts";
import { placesOf } from "../../src/engines/maxsat/overlay.ts";
import { listConnectives } from "../../src/engines/maxsat/syntax.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { atom, type Formula, TRUE } from "../../src/logic/formula.ts";
import { OPERATORS, type Operator } from "../../src/logic/operators.ts";
import { spansWhere } from "../../src/logic/spans.ts";
import { seededRandom } from "../../src/random.ts";
import { BoundedSolver } from "../../src/sat/bounded-solver.ts";
import { withMiniSat } from "../../src/sat/minisat.ts";
import type { Task } from "../../src/task/task.ts";
import { WorkMeter } from "../../src/work-meter.ts";
import { toyTrace } from "../support/arbitraries.ts";
import { bodies } from "./brute-force.ts";
import { toyTask, unitsOf } from "./support.ts";

const ATOMS = [TRUE, atom("p"), atom("q")];
const random = seededRandom(1);
const TRACES = Array.from({ length: 40 }, (_, i) => {
  const plain = toyTrace(1, 1 + (i % 5));
  const facts = () => [{ args: [], spans: spansWhere(plain.length, () => random() < 0.5) }];
  return { ...plain, relations: { ...plain.relations, state: new Map(["p", "q"].map((name) => [name, facts()])) } };
});

const MIXED = [...TRACES, ...TRACES.map((trace, i) => ({ ...trace, loop: (i >> 1) % trace.length }))];

function allowedBodies(task: Task, size: number, hasLoops: boolean) {
  const choices = { atoms: ATOMS, mentions: [], connectives: listConnectives(task.language), prefixes: [[]], hasLoops };
  return unitsOf(task, [], size).flatMap((unit) =>
    withMiniSat(2 ** 26, new WorkMeter(), (sat) => {
      const { chain = "", others = [] } = unit as ChainUnit;
      const chains = [chain, ...others].map((each) => parseChain(each));
      const { syntax } = new Encoding(new BoundedSolver(sat), chains, choices);
      const blanks = placesOf(syntax.root).map((place) => syntax.blankAt(place));
      const found: Formula[] = [];
      for (let model = sat.solve(); model; model = sat.solve()) {
        found.push(syntax.body(model));
        sat.add(blanks.map((blank) => -blank.is[chosenIn(model, blank)]));
      }
      return found;
    }),
  );
}

/** Returns the share of the formulas that the rules let through. */
function expectEveryMeaningKept(operators: Operator[], hasLoops = false) {
  const task = toyTask(1, { operators, windows: [[1, 2]] });
  const meaningOf = (formula: Formula) =>
    (hasLoops ? MIXED : TRACES).map((trace) => Number(satisfies(formula, trace))).join("");
  const kept = new Set<string>();
  let share = 1;
  for (const size of [0, 1, 2, 3]) {
    const [allowed, all] = [allowedBodies(task, size, hasLoops), bodies(task, ATOMS, size)];
    for (const body of allowed) kept.add(meaningOf(body));
    expect(all.find((body) => !kept.has(meaningOf(body)))).toBeUndefined();
    share = allowed.length / all.length;
  }
  return share;
}

test.each<Operator[]>([
  ["!", "F", "G", "O", "H", "X", "Y", "WX"],
  ["!", "&", "|", "->"],
  ["!", "X", "F", "U"],
  ["X", "Y", "O", "S"],
  ["X", "Y", "H", "&"],
])("of the formulas over %s %s %s %s most are ruled out, and each keeps an equivalent as small", (...operators) => {
  expect(expectEveryMeaningKept(operators)).toBeLessThan(0.5);
});

test("so does each formula over any few operators", () => {
  const few = fc.shuffledSubarray([...OPERATORS], { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(few, (operators) => void expectEveryMeaningKept(operators)),
    { numRuns: 15 * Number(process.env.TRACELAW_TEST_RUNS ?? 1) },
  );
});

test.each(["! X WX F G Y O H", "! X F G U & ->", "G F O H S R |"])(
  "on lassos, every meaning is kept among %s",
  (names) => {
    expect(expectEveryMeaningKept(names.split(" ") as Operator[], true)).toBeLessThan(1);
  },
);
