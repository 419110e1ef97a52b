// Syntactic redundancies prevention. Each clause removes only formulas that have an equivalent among the given operators
// which is smaller, or as large and earlier in a fixed order. So the optimum up to any size stays. That order prefers
// fewer leaves, then less below negations, fewer arrows, more below arrows, then one order of each commuting pair.
import { OPERATORS, type Operator, operatorsWhere, PROPERTIES } from "../../logic/operators.ts";
import type { ClauseSink } from "../../sat/wcnf.ts";
import { allOf, type Blank, NO, YES } from "./blank.ts";
import { compareChains } from "./chain.ts";
import { chainsAt, type Place, placesOf } from "./overlay.ts";
import { operandsOf, type Syntax } from "./syntax.ts";

/** An operator over its operands (`_` is any formula), and the operators that its simpler form needs besides. */
type Pattern = readonly [operator: Operator, operands: readonly (Operator | "true" | "_")[], needs?: Operator];

const SIMPLIFIABLE: readonly Pattern[] = [
  ...(["!", "F", "G", "O", "H"] as const).map((operator): Pattern => [operator, [operator]]),
  ...(["F", "G", "O", "H", "WX"] as const).map((operator): Pattern => [operator, ["true"]]),
  ...(["&", "|", "<->", "R"] as const).map((operator): Pattern => [operator, ["true", "_"]]),
  ...(["&", "|", "->", "<->", "U", "R", "S"] as const).map((operator): Pattern => [operator, ["_", "true"]]),
  ["->", ["true", "_"]],
  ["U", ["true", "_"], "F"],
  ["S", ["true", "_"], "O"],
  ["U", ["_", "F"]],
  ["|", ["!", "_"], "->"],
  ["|", ["_", "!"], "->"],
  ["->", ["!", "_"], "|"],
  ["&", ["!", "!"], "|"],
  ...OPERATORS.flatMap(
    (inner) => PROPERTIES[inner].distributes?.map((outer): Pattern => [outer, [inner, inner]]) ?? [],
  ),
  ["U", ["X", "X"]],
  // The outer operator adds nothing, or the left operand of the inner one does not matter.
  ["F", ["H"]],
  ["G", ["O"]],
  ["O", ["G"]],
  ["H", ["F"]],
  ["F", ["U"]],
  ["O", ["S"]],
  // Never true.
  ["H", ["Y"], "!"],
  // Both orders of these pairs mean the same.
  ["H", ["O"]],
  ["F", ["X"]],
  ["O", ["Y"]],
  ["O", ["F"]],
  ["H", ["G"]],
  // A negation moves inwards: !F f is G !f, and !(f & g) is f -> !g.
  ["!", ["F"], "G"],
  ["!", ["G"], "F"],
  ["!", ["O"], "H"],
  ["!", ["H"], "O"],
  ["!", ["->"], "&"],
  ["!", ["&"], "->"],
  // Premises gather on the left of one arrow, and alternatives on its right.
  ["->", ["_", "->"], "&"],
  ["|", ["->", "_"]],
  ["|", ["_", "->"]],
];
/** Where every trace has a last state, G X f is never true, and G F f is F G f. */
const SIMPLIFIABLE_IF_FINITE: readonly Pattern[] = [...SIMPLIFIABLE, ["G", ["X"], "!"], ["G", ["F"]]];
const COMMUTATIVE = operatorsWhere(({ commutative }) => commutative);
const WHOLE_PAST = operatorsWhere(({ looks, oneStep }) => looks === "behind" && !oneStep);
const POINTWISE = operatorsWhere(({ looks }) => !looks);

function matches(syntax: Syntax, place: Place, label: Operator | "true"): number {
  return label === "true" ? syntax.blankAt(place).is[0] : syntax.is(place, label);
}

function forbidSimplifiable(sink: ClauseSink, syntax: Syntax, place: Place): void {
  const given = syntax.connectives.map(({ operator }) => operator);
  const patterns = syntax.choices.hasLoops ? SIMPLIFIABLE : SIMPLIFIABLE_IF_FINITE;
  for (const { connective, chosen } of syntax.connectivesAt(place)) {
    const below = operandsOf(place, connective);
    for (const [operator, operands, needs = operator] of patterns) {
      if (operator !== connective.operator || !given.includes(needs)) continue;
      sink.add([-chosen, ...operands.flatMap((label, i) => (label === "_" ? [] : -matches(syntax, below[i], label)))]);
    }
  }
}

/** Unless one of `excuses` holds, the second blank takes a later option than the first, or with `gap` 0 the same one. */
function order(sink: ClauseSink, excuses: readonly number[], first: Blank, second: Blank, gap: number): void {
  for (const [option, chosen] of first.is.entries()) {
    if (chosen !== NO) sink.add([...excuses, -first.from[option], second.from[option + gap]]);
  }
}

/** Under `condition`, the first place has the larger chain, or the same chain and the earlier filling. */
function sortPair(sink: ClauseSink, syntax: Syntax, condition: number, first: Place, second: Place): void {
  if (condition === NO) return;
  for (const earlier of chainsAt(first)) {
    for (const later of chainsAt(second).filter((chain) => compareChains(earlier, chain) <= 0)) {
      const excuses = [-condition, -syntax.hasChain(first, earlier), -syntax.hasChain(second, later)];
      if (earlier !== later) sink.add(excuses);
      else order(sink, excuses, syntax.blankAt(first), syntax.blankAt(second), later === "0" ? 1 : 0);
    }
  }
}

/** A run of one commutative operator is nested to the left, with its operands sorted, the largest chain first. */
function sortOperands(sink: ClauseSink, syntax: Syntax, place: Place): void {
  const [left, right] = place.below;
  for (const operator of COMMUTATIVE) {
    const chosen = syntax.is(place, operator);
    sink.add([-chosen, -syntax.is(right, operator)]);
    sortPair(sink, syntax, chosen, left, right);
    sortPair(sink, syntax, allOf(sink, [chosen, syntax.is(left, operator)]), left.below[1], right);
  }
  const joinsAtoms = syntax.hasChain(place, "200");
  for (const atom of syntax.choices.atoms.keys()) {
    sink.add([-joinsAtoms, -syntax.blankAt(left).is[atom], -syntax.blankAt(right).is[atom]]);
  }
}

/** Below pointwise operators alone a node is read at position 0, which has no past. `Y true` may stand for false. */
function forbidPastAtStart(sink: ClauseSink, syntax: Syntax, place: Place, atStart: number): void {
  if (place.below.length === 0) return;
  for (const operator of WHOLE_PAST) sink.add([-atStart, -syntax.is(place, operator)]);
  sink.add([-atStart, -syntax.is(place, "Y"), matches(syntax, place.below[0], "true")]);
  const staysAtStart = allOf(sink, [atStart, syntax.holds(place, ({ operator }) => POINTWISE.includes(operator))]);
  for (const operand of place.below) forbidPastAtStart(sink, syntax, operand, staysAtStart);
}

export function preventRedundancies(sink: ClauseSink, syntax: Syntax): void {
  for (const place of placesOf(syntax.root)) {
    forbidSimplifiable(sink, syntax, place);
    if (place.below.length === 2) sortOperands(sink, syntax, place);
  }
  forbidPastAtStart(sink, syntax, syntax.root, YES);
}

/** Variable visibility: a body that leaves a variable out belongs to a cell with fewer quantifiers. */
export function enforceVariableVisibility(sink: ClauseSink, syntax: Syntax): void {
  const blanks = placesOf(syntax.root).map((place) => syntax.blankAt(place));
  for (const atoms of syntax.choices.mentions)
    sink.add([NO, ...blanks.flatMap(({ is }) => atoms.map((atom) => is[atom]))]);
}
