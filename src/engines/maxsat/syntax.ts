import { cached } from "../../cached.ts";
import { assert } from "../../errors.ts";
import {
  type BinaryOperator,
  binary,
  type Formula,
  type Leaf,
  type TimeWindow,
  type UnaryOperator,
  unary,
} from "../../logic/formula.ts";
import { type Operator, PROPERTIES, withWindows } from "../../logic/operators.ts";
import type { ClauseSink, Model } from "../../sat/wcnf.ts";
import type { Prefix } from "../../space/prefixes.ts";
import type { Language } from "../../task/task.ts";
import { anyOf, type Blank, chosenIn, isAmong, NO, newBlank, YES } from "./blank.ts";
import type { Chain, ChainNode } from "./chain.ts";
import { isMirrored, overlay, type Place, placesOf } from "./overlay.ts";

/** What may fill an operator's blank. Each window of `F[]` and `G[]` is a connective of its own. */
export interface Connective {
  readonly operator: Operator;
  readonly window?: TimeWindow;
  /** It reads the places below it in reverse. */
  readonly mirrored?: boolean;
}

/** A connective that a place may hold, and the literal that says it does. */
interface OpenConnective {
  readonly connective: Connective;
  readonly chosen: number;
}

/** What the blanks of a cell's chains are filled from. */
export interface Choices {
  readonly atoms: readonly Leaf[];
  /** For each variable that a body must use, the atoms that use it. */
  readonly mentions: readonly (readonly number[])[];
  /** By number of operands. */
  readonly connectives: readonly (readonly Connective[])[];
  readonly prefixes: readonly Prefix[];
  /** Some example is a lasso. */
  readonly hasLoops?: boolean;
}

export function listConnectives({ operators, windows }: Language): Connective[][] {
  const all = withWindows(operators, windows);
  return [0, 1, 2].map((arity) => all.filter(({ operator }) => PROPERTIES[operator].arity === arity));
}

/** A commutative operator takes its larger operand first, so it is never mirrored. */
function withMirrored(connectives: Choices["connectives"]): Connective[] {
  const ordered = connectives[2].filter(({ operator }) => !PROPERTIES[operator].commutative);
  return [...connectives.flat(), ...ordered.map((connective) => ({ ...connective, mirrored: true }))];
}

export function operandsOf({ below }: Place, { operator, mirrored }: Connective): readonly Place[] {
  return mirrored ? below.toReversed() : below.slice(0, PROPERTIES[operator].arity);
}

/** Syntactic constraints: they choose one of some chains, a prefix, and exactly one filling for each blank. */
export class Syntax {
  readonly root: Place;
  readonly choices: Choices;
  readonly prefix: Blank;
  /** The options of a place's blank are the atoms, and then these. */
  readonly connectives: readonly Connective[];
  readonly #sink: ClauseSink;
  readonly #chain: Blank;
  readonly #blanks = new Map<Place, Blank>();
  readonly #connectives = new Map<Place, readonly OpenConnective[]>();
  readonly #disjunctions = new Map<string, number>();
  readonly #chainGroups = new Map<string, number>();

  constructor(sink: ClauseSink, chains: readonly ChainNode[], choices: Choices) {
    assert(sink.newVariable() === YES, "the constant true is variable 1");
    sink.add([YES]);
    this.#sink = sink;
    this.root = overlay(chains);
    this.choices = choices;
    this.connectives = withMirrored(choices.connectives);
    this.prefix = newBlank(sink, choices.prefixes);
    this.#chain = newBlank(sink, chains);
    for (const place of placesOf(this.root)) this.#addBlank(place);
  }

  blankAt(place: Place): Blank {
    return this.#blanks.get(place) as Blank;
  }

  connectivesAt(place: Place): readonly OpenConnective[] {
    return this.#connectives.get(place) as OpenConnective[];
  }

  /** The literal that says the place holds an atom. One that the chosen chain does not reach holds `true`. */
  isLeaf(place: Place): number {
    return -this.blankAt(place).from[this.choices.atoms.length];
  }

  /** The literal that says the place holds a connective that passes the test. */
  holds(place: Place, test: (connective: Connective) => unknown): number {
    const passing: number[] = [];
    for (const { connective, chosen } of this.connectivesAt(place)) if (test(connective)) passing.push(chosen);
    if (passing.length <= 1) return passing[0] ?? NO;
    return cached(this.#disjunctions, passing.join(), () => anyOf(this.#sink, passing));
  }

  is(place: Place, operator: Operator): number {
    return this.holds(place, (connective) => connective.operator === operator);
  }

  /** The literal that says this part of a chain hangs from the place. */
  hasChain({ nodes }: Place, chain: Chain): number {
    return this.#isChainAmong(nodes.map((node) => node?.chain === chain));
  }

  body(model: Model, place = this.root): Formula {
    const { atoms } = this.choices;
    const option = chosenIn(model, this.blankAt(place));
    if (option < atoms.length) return atoms[option];
    const connective = this.connectives[option - atoms.length];
    const [first, second] = operandsOf(place, connective).map((operand) => this.body(model, operand));
    if (second) return binary(connective.operator as BinaryOperator, first, second);
    return unary(connective.operator.replace("[]", "") as UnaryOperator, first, connective.window);
  }

  #isChainAmong(passing: readonly boolean[]): number {
    return cached(this.#chainGroups, passing.join(), () => isAmong(this.#sink, this.#chain, (chain) => passing[chain]));
  }

  /** A chain settles the form of the filling: an atom, or a connective of one operand, of two, or of two mirrored. */
  #addBlank(place: Place): void {
    const sink = this.#sink;
    const wanted = place.nodes.map((node) => (node ? node.operands.length + Number(isMirrored(node)) : 0));
    const forms = [
      ...this.choices.atoms.map(() => 0),
      ...this.connectives.map(({ operator, mirrored }) => PROPERTIES[operator].arity + (mirrored ? 1 : 0)),
    ];
    const blank = newBlank(sink, forms, (form) => wanted.includes(form));
    this.#blanks.set(place, blank);
    const all = this.connectives.map((connective, k) => ({
      connective,
      chosen: blank.is[this.choices.atoms.length + k],
    }));
    this.#connectives.set(
      place,
      all.filter(({ chosen }) => chosen !== NO),
    );
    for (const form of new Set(wanted)) {
      const asked = this.#isChainAmong(wanted.map((each) => each === form));
      const start = forms.indexOf(form);
      const [fromStart, beyond] = start < 0 ? [NO, NO] : [blank.from[start], blank.from[forms.lastIndexOf(form) + 1]];
      sink.add([-asked, fromStart]);
      sink.add([-asked, -beyond]);
      sink.add([asked, -fromStart, beyond]);
    }
    // `true` is atom 0, as `listAtoms` asserts.
    sink.add([this.#isChainAmong(place.nodes.map(Boolean)), blank.is[0]]);
  }
}
