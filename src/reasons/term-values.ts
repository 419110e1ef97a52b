// What a reason says about the values behind a comparison.
import { termSeries, termValueAt, truthSpans } from "../logic/evaluate.ts";
import { type Formula, type Tally, type Term, type TermComparison, TRUE } from "../logic/formula.ts";
import type { Binding } from "../logic/reference.ts";
import { complement, contains, intersection, type Spans, sizeOf, spansWhere } from "../logic/spans.ts";
import { objectsOf, type Trace } from "../logic/trace.ts";
import { reachOf } from "../logic/windows.ts";

const MOST_LISTED = 4;

export const rounded = (value: number): number => Number(value.toPrecision(10));

/** The value in few digits, but enough to tell it from the one that it is compared with. */
function beside(value: number, other: number): number {
  const isClose = (digits: number): boolean =>
    !(Math.abs(Number(value.toPrecision(digits)) - value) > Math.abs(value - other) / 4);
  const digits = [4, 6, 8].find(isClose);
  return digits === undefined || Number.isInteger(value) ? rounded(value) : Number(value.toPrecision(digits));
}

interface Scene {
  readonly trace: Trace;
  readonly binding: Binding;
  readonly at: number;
}

/** The steps, or the places among the objects, that a tally ranges over and at which the formula holds. */
function casesOf(formula: Formula, { window, over }: Tally, { trace, binding, at }: Scene): Spans {
  if (!over) return intersection(truthSpans(formula, trace, binding), reachOf(trace, at, "ahead", window));
  const objects = objectsOf(trace, over.type);
  return spansWhere(objects.length, (place) =>
    contains(truthSpans(formula, trace, new Map(binding).set(over.variable, objects[place])), at),
  );
}

/** The first few of them. */
function listed(cases: Spans, { over }: Tally, { trace }: Scene): string {
  const found: (string | number)[] = [];
  for (let i = 0; i < cases.length && found.length <= MOST_LISTED; i += 2) {
    for (let each = cases[i]; each < cases[i + 1] && found.length <= MOST_LISTED; each++)
      found.push(over ? trace.universe.names[objectsOf(trace, over.type)[each]] : each);
  }
  const list = `${found.slice(0, MOST_LISTED).join(", ")}${found.length > MOST_LISTED ? ", ..." : ""}`;
  return over ? list : `${found.length === 1 ? "step" : "steps"} ${list}`;
}

/** What a count is made of. Of a share, the cases that count or the exceptions, whichever are fewer. */
function sourceOf(term: Term, scene: Scene): string {
  if (term.kind !== "tally") return "";
  const holding = casesOf(term.formula, term, scene);
  if (term.operator === "count") return holding.length > 0 ? `: ${listed(holding, term, scene)}` : "";
  const whole = casesOf(term.given ?? TRUE, term, scene);
  const [counted, rest] = [holding, complement(holding, Infinity)].map((some) => intersection(whole, some));
  const [part, others] = [sizeOf(counted), sizeOf(rest)];
  const ratio = `: ${part} of ${part + others}`;
  if (part === 0 || others === 0) return ratio;
  return `${ratio}, ${part <= others ? `namely ${listed(counted, term, scene)}` : `all but ${listed(rest, term, scene)}`}`;
}

/** Such as "the value is 0.25: 1 of 4, namely step 7", or "3.2 against 4". */
export function valuesIn({ left, right }: TermComparison, scene: Scene): string {
  const sides = [left, right].filter(({ kind }) => kind !== "number");
  if (sides.length === 1) {
    const [value, bound] = [sides[0], sides[0] === left ? right : left].map((side) =>
      termValueAt(side, scene.trace, scene.at, scene.binding),
    );
    return Number.isNaN(value)
      ? "the value does not exist"
      : `the value is ${beside(value, bound)}${sourceOf(sides[0], scene)}`;
  }
  return [left, right]
    .map((side) => termValueAt(side, scene.trace, scene.at, scene.binding))
    .map((value, i, both) => (Number.isNaN(value) ? "no value" : beside(value, both[1 - i])))
    .join(" against ");
}

/** Where the sides come closest, from `from` up to `to`, and their values there. Undefined if they never both exist. */
export function closestCall(
  formula: TermComparison,
  { trace, binding }: Omit<Scene, "at">,
  from: number,
  to: number,
): { at: number; values: string } | undefined {
  const [left, right] = [formula.left, formula.right].map((side) => termSeries(side, trace, binding, to));
  let at = -1;
  for (let i = from, least = Infinity; i < to; i++) {
    const gap = Math.abs(left[i] - right[i]);
    if (gap < least) [at, least] = [i, gap];
  }
  if (at < 0) return undefined;
  const bound = formula.right.kind === "number" ? "" : ` against ${beside(right[at], left[at])}`;
  return { at, values: `${beside(left[at], right[at])}${bound}` };
}
