import fc from "fast-check";
import { expect, test } from "vitest";
import { clearestForm } from "../../src/logic/clearer.ts";
import { atom, binary, FALSE, type Formula, quantified, TRUE, unary } from "../../src/logic/formula.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import { ALWAYS } from "../../src/logic/spans.ts";
import type { Trace } from "../../src/logic/trace.ts";
import { clearestWithin } from "../../src/select/plainest.ts";
import { parseFormula, printFormula } from "../../src/syntax/index.ts";
import { withTypedNames } from "../../src/task/typed-names.ts";
import { toyLassos } from "../lassos/support.ts";
import { formulasOver, smallTraffic } from "../objects/support.ts";
import { TOY_VOCABULARY, toyFormulas, toyTraces } from "../support/arbitraries.ts";
import { formulasWithTerms } from "../support/terms.ts";

const rewritings = (formula: Formula) => [
  clearestForm(formula, ["in"]),
  withTypedNames(clearestWithin(formula, ["!", "&", "->", "G"], ["in"]), TOY_VOCABULARY),
];

/** The toy predicate `in` becomes static: a fact that holds in the first state holds in all. */
function withStatics(trace: Trace): Trace {
  const facts = trace.relations.state.get("in") ?? [];
  const fixed = facts.flatMap(({ args, spans }) => (spans[0] === 0 ? [{ args, spans: ALWAYS }] : []));
  return { ...trace, relations: { ...trace.relations, state: new Map(trace.relations.state).set("in", fixed) } };
}

function expectSameTruth(formula: Formula, trace: Trace) {
  const truthOf = (each: Formula) => Array.from({ length: trace.length }, (_, i) => referenceHolds(each, trace, i));
  for (const rewritten of rewritings(formula))
    expect(truthOf(rewritten), printFormula(rewritten)).toEqual(truthOf(formula));
}

/** Dense in what the rewritings look for: negations, constants and static operands under every operator. */
function dense(depth: number): fc.Arbitrary<Formula> {
  const b = { kind: "variable", name: "b" } as const;
  const changing = [atom("lit"), atom("open", [b]), atom("kick", [b], "action")];
  const leaves = fc.constantFrom(
    TRUE,
    FALSE,
    atom("open", [b], "goal"),
    atom("in", [b, { kind: "object", name: "hall" }]),
    ...changing,
    ...changing,
  );
  if (depth === 0) return leaves;
  const inner = fc.oneof(leaves, { weight: 3, arbitrary: dense(depth - 1) });
  const window = fc.constantFrom(undefined, undefined, [0, 1], [1, 2], [4, 5]);
  return fc.oneof(
    fc.tuple(fc.constantFrom("!", "!", "!", "X", "WX", "Y"), inner).map((parts) => unary(...parts)),
    fc.tuple(fc.constantFrom("F", "G", "O", "H"), inner, window).map((parts) => unary(...parts)),
    fc
      .tuple(fc.constantFrom("&", "&", "|", "|", "->", "->", "<->", "W", "R"), inner, inner)
      .map((parts) => binary(...parts)),
    fc.tuple(fc.constantFrom("U", "S"), inner, inner, window).map((parts) => binary(...parts)),
  );
}
const denseFormulas = fc
  .tuple(fc.constantFrom("forall", "exists"), dense(3), fc.constantFrom("!", "G", "F"))
  .map(([quantifier, body, outer]) => unary(outer, quantified(quantifier, "b", "box", body)));
const finite = toyTraces([1, 2, 3, 5]);

// One toy trace in ten has no box.
test.each([
  ["finite traces", denseFormulas, finite, 3000],
  ["lassos", denseFormulas, toyLassos(), 1500],
  ["nested quantifiers", toyFormulas(4), finite, 1500],
  ["terms", formulasWithTerms(2), finite, 300],
])("every rewriting keeps the truth in every state: %s", (_, formulas, traces, numRuns) => {
  fc.assert(fc.property(formulas, traces.map(withStatics), expectSameTruth), { numRuns });
});

test("every rewriting keeps the truth where values are missing", async () => {
  const { train, vocabulary } = await smallTraffic();
  const property = fc.property(formulasOver(vocabulary), fc.constantFrom(...train), (formula, trace) =>
    expectSameTruth(unary("!", formula), trace),
  );
  fc.assert(property, { numRuns: 100 });
});

test.each([
  ["!F (a & !b)", "G (a -> b)"],
  ["G !(a -> b)", "G (a & !b)"],
  ["G (!a | X b)", "G (a -> X b)"],
  ["F (a & goal:b)", "goal:b & F a"],
  ["G ((a & road) -> b)", "road -> G (a -> b)"],
  ["G (a -> goal:b)", "F a -> goal:b"],
  ["a U goal:b", "goal:b"],
  ["!(exists c:car. F (gap(c) <= 2))", "forall c:car. G !(gap(c) <= 2)"],
  ["G F a", "G F a"],
  ["exists c:car. true", "exists c:car. true"],
  ["0.5*!F a", "0.5*!F a"],
])("the clearest form of %s is %s", (text, clearest) => {
  expect(printFormula(clearestForm(parseFormula(text), ["road"]))).toBe(clearest);
});
