import fc from "fast-check";
import {
  binary,
  type Formula,
  quantified,
  type Term,
  type TimeWindow,
  UNBOUNDED,
  unary,
} from "../../src/logic/formula.ts";
import { aggregate, arithmetic, call, comparison, delta, holds, numeral, signal, tally } from "../../src/logic/term.ts";
import { type Scope, toyFormulas } from "./arbitraries.ts";

/** Builds an arbitrary when it is first drawn from, since the two below call each other. */
const lazy = <Value>(make: () => fc.Arbitrary<Value>) => fc.constant(0).chain(make);

const windows = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.nat(3), fc.nat(4)).map(([a, n]): TimeWindow => [a, a + n]) },
  fc.constantFrom<TimeWindow>([0.5, 1.5], [1, UNBOUNDED], [2.5, UNBOUNDED], [0, 40]),
);
const someWindows = fc.oneof(fc.constant(undefined), windows);
const numbers = fc.constantFrom(0, 1, 2, 3, 0.5, 0.1, -1).map(numeral);

/** Terms of every kind over the toy vocabulary. */
export function toyTerms(depth = 2, scope: Scope = []): fc.Arbitrary<Term> {
  const speed = fc.constantFrom<Term>(signal("speed"), arithmetic("*", numeral(0.1), signal("speed")));
  if (depth === 0) return fc.oneof(numbers, speed, speed);
  const inner = lazy(() => toyTerms(depth - 1, scope));
  const tallies = (within: Scope, rest: object) => {
    const body = formulasWithTerms(depth - 1, within);
    return fc.oneof(
      fc.tuple(fc.constantFrom("count", "share"), body).map(([op, f]) => tally(op, f, rest)),
      fc.tuple(body, body).map(([f, given]) => tally("share", f, { ...rest, given })),
    );
  };
  const variable = `v${scope.length}`;
  return fc.oneof(
    inner,
    fc.tuple(fc.constantFrom("+", "-", "*", "/", "^"), inner, inner).map((parts) => arithmetic(...parts)),
    fc.oneof(
      fc.tuple(fc.constantFrom("abs", "sqrt", "norm"), inner).map((parts) => call(...parts)),
      fc.tuple(fc.constantFrom("max", "min", "dist"), inner, inner).map((parts) => call(...parts)),
      lazy(() => formulasWithTerms(depth - 1, scope)).map(holds),
    ),
    fc.tuple(fc.constantFrom("max", "min", "mean"), inner, someWindows).map((parts) => aggregate(...parts)),
    fc.tuple(inner, fc.constantFrom(undefined, undefined, 1, 1.5, 1.7, 2, 2.8)).map((parts) => delta(...parts)),
    someWindows.chain((window) => tallies(scope, { window })),
    fc
      .constantFrom("box", "room")
      .chain((type) => tallies([...scope, { name: variable, type }], { over: { variable, type } })),
  );
}

/** The toy formulas with comparisons of terms, `W`, and every window. */
export function formulasWithTerms(depth = 2, scope: Scope = []): fc.Arbitrary<Formula> {
  if (depth === 0)
    return fc.oneof(
      toyFormulas(0, scope),
      lazy(() => toyFormulas(1, scope)),
    );
  const inner = lazy(() => formulasWithTerms(depth - 1, scope));
  const comparators = fc.constantFrom("<", "<=", ">", ">=", "=", "!=");
  const terms = lazy(() => toyTerms(depth, scope));
  const name = `v${scope.length}`;
  return fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(terms, comparators, fc.oneof(numbers, numbers, terms)).map((parts) => comparison(...parts)),
    },
    fc.tuple(fc.constantFrom("!", "X", "WX", "Y"), inner).map(([op, f]) => unary(op, f)),
    fc.tuple(fc.constantFrom("F", "G", "O", "H"), inner, someWindows).map((parts) => unary(...parts)),
    fc.tuple(fc.constantFrom("&", "|", "<->", "W", "W"), inner, inner).map(([op, f, g]) => binary(op, f, g)),
    fc.tuple(fc.constantFrom("U", "S"), inner, inner, windows).map((parts) => binary(...parts)),
    fc
      .tuple(fc.constantFrom("forall", "exists"), fc.constantFrom("box", "room"))
      .chain(([q, type]) =>
        formulasWithTerms(depth - 1, [...scope, { name, type }]).map((f) => quantified(q, name, type, f)),
      ),
  );
}
