import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDomain } from "../../src/pddl/read/domain.ts";
import { parseProblem } from "../../src/pddl/read/problem.ts";
import { replay } from "../../src/pddl/replay/replay.ts";
import { holds } from "../../src/pddl/replay/table.ts";

const OBJECTS = { object: ["a", "b", "c"], some: ["a", "b"], none: [] as string[] };
const PAIRS = OBJECTS.object.flatMap((x) => OBJECTS.object.map((y) => `${x} ${y}`));

/** A condition as PDDL, with its meaning straight from the definitions. */
interface Meaning {
  text: string;
  isTrue(facts: Set<string>, binding: Record<string, string>): boolean;
}

const variable = fc.constantFrom("?x", "?y", "?z");
const term = fc.oneof(variable, variable, fc.constant("a"));
const leaf = fc.tuple(fc.constantFrom("p", "p", "q", "="), term, term).map(
  ([name, s, t]): Meaning => ({
    text: `(${name} ${s} ${t})`,
    isTrue: (facts, b) => (name === "=" ? (b[s] ?? s) === (b[t] ?? t) : facts.has(`${name} ${b[s] ?? s} ${b[t] ?? t}`)),
  }),
);

function condition(depth: number): fc.Arbitrary<Meaning> {
  if (depth === 0) return leaf;
  const part = condition(depth - 1);
  const type = fc.constantFrom("object", "object", "some", "none");
  return fc.oneof(
    leaf,
    part.map((f): Meaning => ({ text: `(not ${f.text})`, isTrue: (facts, b) => !f.isTrue(facts, b) })),
    fc.tuple(fc.boolean(), fc.array(part, { maxLength: 3 })).map(
      ([all, parts]): Meaning => ({
        text: `(${all ? "and" : "or"} ${parts.map(({ text }) => text).join(" ")})`,
        isTrue: (facts, b) => parts[all ? "every" : "some"]((f) => f.isTrue(facts, b)),
      }),
    ),
    fc.tuple(fc.boolean(), variable, type, part).map(
      ([all, name, range, f]): Meaning => ({
        text: `(${all ? "forall" : "exists"} (${name} - ${range}) ${f.text})`,
        isTrue: (facts, b) => OBJECTS[range][all ? "every" : "some"]((o) => f.isTrue(facts, { ...b, [name]: o })),
      }),
    ),
  );
}

test("effects and rules find exactly the assignments that satisfy their condition, and count each once", () => {
  const states = fc.subarray(["p", "q"].flatMap((name) => PAIRS.map((pair) => `${name} ${pair}`)));
  const property = fc.property(condition(4), states, ({ text, isTrue }, facts) => {
    const all = "?x ?y - object ?z - some";
    const domain = parseDomain(`(define (domain d) (:types some none) (:constants a b - some c) (:functions (n))
      (:predicates (set ?x ?y ?z) (rule ?x ?y ?z) (p ?x ?y) (q ?x ?y))
      (:derived (rule ${all}) ${text})
      (:action go :effect (and (forall (${all}) (when ${text} (set ?x ?y ?z)))
                               (forall (${all}) (when ${text} (increase (n) 1))))))`);
    const init = facts.map((fact) => `(${fact})`).join(" ");
    const problem = parseProblem(`(define (problem p) (:init (= (n) 0) ${init}) (:goal (and)))`, domain);
    const { state } = replay(problem, [{ action: "go", args: [] }], undefined, false);
    const expected = PAIRS.flatMap((pair) => OBJECTS.some.map((z) => `${pair} ${z}`)).filter((triple) => {
      const [x, y, z] = triple.split(" ");
      return isTrue(new Set(facts), { "?x": x, "?y": y, "?z": z });
    });
    for (const { rows } of state.tables.slice(0, 2)) {
      const found = rows.filter(holds).map(({ args }) => args.map((object) => OBJECTS.object[object]).join(" "));
      expect(found.sort()).toEqual(expected);
    }
    expect(state.values[0].get(0)).toBe(expected.length);
  });
  fc.assert(property, { numRuns: 300 });
});
