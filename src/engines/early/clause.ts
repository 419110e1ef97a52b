// A clause of a warning: a conjunction that fires in the first state in which it holds of some objects.
import {
  type Formula,
  junction,
  type TimeWindow,
  type UnaryOperator,
  unary,
  withBinders,
} from "../../logic/formula.ts";
import { applyUnary } from "../../logic/span-operators.ts";
import { intersection, type Spans } from "../../logic/spans.ts";
import { freeVariables } from "../../logic/structure.ts";
import { type Size, sizeOf } from "../../search/price.ts";
import type { Axis } from "./axis.ts";
import type { Case, Condition, Scope } from "./scope.ts";

/** With an axis it compares that with a threshold, which may be set anew. */
type Part = Condition & { readonly axis?: Axis };

/** Where a clause holds in one case. */
interface Match {
  readonly in: Case;
  readonly spans: Spans;
}

export interface Clause {
  readonly scope: Scope;
  readonly parts: readonly Part[];
  /** Of the conjunction. */
  readonly size: Required<Size>;
  /** Only the cases in which it ever holds. */
  readonly matches: readonly Match[];
}

export function emptyClause(scope: Scope): Clause {
  const matches = scope.cases.map((each) => ({ in: each, spans: [0, each.trace.length] }));
  return { scope, parts: [], size: { operators: 0, quantifiers: 0, numbers: 0 }, matches };
}

export function sizeWith({ parts, size }: Clause, added: Required<Size>): Required<Size> {
  const operators = size.operators + added.operators + Math.sign(parts.length);
  return { operators, quantifiers: 0, numbers: size.numbers + added.numbers };
}

export function withPart(clause: Clause, part: Part): Clause {
  const matches: Match[] = [];
  for (const match of clause.matches) {
    const own = part.spansIn(match.in);
    const spans = own.length > 0 && clause.parts.length > 0 ? intersection(match.spans, own) : own;
    if (spans.length > 0) matches.push({ in: match.in, spans });
  }
  return { scope: clause.scope, parts: [...clause.parts, part], size: sizeWith(clause, part.size), matches };
}

export function withoutPart(clause: Clause, part: Part): Clause {
  return clause.parts.filter((other) => other !== part).reduce(withPart, emptyClause(clause.scope));
}

export function conjunctionOf({ parts }: Clause): Formula {
  return junction(
    "&",
    parts.map(({ formula }) => formula),
  );
}

/** The clause of one part that is made from a whole clause, and that never holds in a case where that does not. */
export function wrapped(clause: Clause, formula: Formula, spansOf: (match: Match) => Spans): Clause {
  const matches = clause.matches
    .map((match) => ({ in: match.in, spans: spansOf(match) }))
    .filter(({ spans }) => spans.length > 0);
  let byCase: Map<Case, Spans> | undefined;
  const spansIn = (each: Case): Spans => {
    byCase ??= new Map(matches.map((match) => [match.in, match.spans]));
    return byCase.get(each) ?? [];
  };
  const size = sizeOf(formula);
  return { scope: clause.scope, parts: [{ formula, size, spansIn }], size, matches };
}

export function under(operator: UnaryOperator, clause: Clause, window?: TimeWindow): Clause {
  const formula = unary(operator, conjunctionOf(clause), window);
  return wrapped(clause, formula, (match) => applyUnary(operator, match.spans, match.in.trace, window));
}

/** The formula that holds once any of the clauses has fired. */
export function warningOf(clauses: readonly Clause[]): Formula {
  const plain = clauses.filter(({ scope }) => scope.variables.length === 0).map(conjunctionOf);
  const others = clauses
    .filter(({ scope }) => scope.variables.length > 0)
    .map((clause) => {
      const body: Formula = unary("F", conjunctionOf(clause));
      const used = clause.scope.variables.filter(({ variable }) => freeVariables(body).has(variable));
      return withBinders("exists", used, body);
    });
  return junction("|", [...(plain.length > 0 ? [unary("F", junction("|", plain))] : []), ...others]);
}
