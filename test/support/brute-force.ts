import {
  type Argument,
  atom,
  binary,
  type Formula,
  quantified,
  TRUE,
  unary,
  WILDCARD,
} from "../../src/logic/formula.ts";
import type { Operator } from "../../src/logic/operators.ts";
import { referenceHolds } from "../../src/logic/reference.ts";
import type { Trace } from "../../src/logic/trace.ts";
import type { Language } from "../../src/task/task.ts";
import { type Scope, TOY_VOCABULARY } from "./arbitraries.ts";

// Written apart from the engines' own listing of atoms and prefixes, so that it can catch their mistakes.
function leaves({ atoms, thresholds }: Language, scope: Scope): Formula[] {
  const variable = ({ name }: Scope[number]): Argument => ({ kind: "variable", name });
  const terms = (type: string): Argument[] => [
    ...scope.filter((each) => each.type === type).map(variable),
    ...(type === "room" ? [{ kind: "object", name: "hall" } as const] : []),
    ...(atoms.includes("wildcard") ? [WILDCARD] : []),
  ];
  const sources = (["state", "goal", "action"] as const).filter((source) => atoms.includes(source));
  const facts = sources.flatMap((source) =>
    [...TOY_VOCABULARY[source === "action" ? "actions" : "predicates"]].flatMap(([name, parameters]) =>
      parameters
        .reduce<Argument[][]>(
          (lists, [type]) => lists.flatMap((list) => terms(type).map((term) => [...list, term])),
          [[]],
        )
        .map((args) => atom(name, args, source)),
    ),
  );
  const equalities = scope.flatMap((a, i) =>
    scope
      .slice(0, i)
      .flatMap((b): Formula[] =>
        a.type === b.type ? [{ kind: "equality", left: variable(a), right: variable(b) }] : [],
      ),
  );
  const bare = atoms.includes("action") ? [atom("kick", [], "action")] : [];
  return [TRUE, ...facts, ...bare, ...(atoms.includes("equality") ? equalities : []), ...thresholds];
}

export function bodies(language: Language, scope: Scope, size: number): Formula[] {
  if (size === 0) return leaves(language, scope);
  const withOperator = (operator: Operator): Formula[] => {
    switch (operator) {
      case "&":
      case "|":
      case "->":
      case "<->":
      case "U":
      case "R":
      case "S":
        return Array.from({ length: size }, (_, left) => left).flatMap((left) => {
          const rights = bodies(language, scope, size - 1 - left);
          return bodies(language, scope, left).flatMap((f) => rights.map((g) => binary(operator, f, g)));
        });
      case "F[]":
      case "G[]":
        return bodies(language, scope, size - 1).flatMap((f) =>
          language.windows.map((w) => unary(operator === "F[]" ? "F" : "G", f, w)),
        );
      default:
        return bodies(language, scope, size - 1).map((f) => unary(operator, f));
    }
  };
  return language.operators.flatMap(withOperator);
}

function formulas(language: Language, scope: Scope, size: number, quantifiers: number): Formula[] {
  const name = `v${scope.length}`;
  const deeper = (quantifiers > 0 ? language.types : []).flatMap((type) =>
    formulas(language, [...scope, { name, type }], size, quantifiers - 1).flatMap((body) => [
      quantified("forall", name, type, body),
      quantified("exists", name, type, body),
    ]),
  );
  return [...bodies(language, scope, size), ...deeper];
}

/** The lowest cost with at most 0, 1, ... `maxOps` operators over the toy vocabulary, by trying every formula. */
export function bruteForceOptima(traces: readonly Trace[], language: Language, maxOps: number, maxQuantifiers: number) {
  const order = [...traces];
  let best = Infinity;
  return Array.from({ length: maxOps + 1 }, (_, size) => {
    for (const formula of formulas(language, [], size, maxQuantifiers)) {
      let cost = 0;
      for (let i = 0; i < order.length && cost < best; i++) {
        const trace = order[i];
        if (referenceHolds(formula, trace) === (trace.score ?? 0) > 0) continue;
        cost += Math.abs(trace.score ?? 0);
        // A trace that refutes one formula is likely to refute the next.
        order.copyWithin(1, 0, i)[0] = trace;
      }
      best = Math.min(best, cost);
    }
    return Number(best.toPrecision(12));
  });
}

/** The lowest cost within each size, read off a result's front. */
export function optimaOf(front: readonly { operators: number; train: { cost: number } }[], maxOps: number) {
  return Array.from({ length: maxOps + 1 }, (_, size) =>
    Number(
      Math.min(...front.filter(({ operators }) => operators <= size).map(({ train }) => train.cost)).toPrecision(12),
    ),
  );
}
