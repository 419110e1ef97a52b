// The literals that only a promising event gets: rarer tenses, and `exists w. a & b & c` in which any part may speak of
// the event's objects, of another time, or of yet another object.
import { type Formula, junction, quantified, unary } from "../../logic/formula.ts";
import { objectsOf } from "../../logic/trace.ts";
import { NESTED_RULES } from "../../tuning.ts";
import { Budget, TERM_WORK } from "../plans/budget.ts";
import type { Condition } from "../plans/conditions.ts";
import type { Sort } from "../plans/sorts.ts";
import { TENSES, type Tense } from "../plans/tenses.ts";
import { Layout, WITNESS } from "./layout.ts";
import { type Literal, LiteralSet } from "./literals.ts";
import { type EventTable, fits, weightOf } from "./table.ts";

const { NOW, NEXT, PREVIOUS, EVENTUALLY, ALWAYS, ONCE, SO_FAR, LATER, EARLIER, FROM_NEXT_ON } = TENSES;
const RARE_TENSES = [ALWAYS, ONCE, SO_FAR, LATER, EARLIER, FROM_NEXT_ON];
const INNER_TENSES = [NOW, NEXT, PREVIOUS, EVENTUALLY, ALWAYS, ONCE];

/** Words are combined so much faster than steps are looked at. */
const WORDS_A_STEP = 16;

/** The objects of one type as witnesses: the event's steps once for each of them. */
class Witnesses {
  /** What may be said of a witness, the lightest first. */
  readonly parts: readonly Literal[];
  readonly #layout: Layout;
  /** For each word here, that of the same steps in the table. */
  readonly #targets: Int32Array;
  readonly #column: Int32Array;

  constructor(
    private readonly table: EventTable,
    private readonly type: string,
    private readonly sort: Sort,
    budget: Budget,
  ) {
    const { survey, conditions, hasEquality } = table.stock;
    const blocks = survey.traces.flatMap((each, trace) => objectsOf(each, type).map((witness) => ({ trace, witness })));
    const layout = new Layout(survey, table.event.steps, blocks);
    this.#layout = layout;
    this.#targets = new Int32Array(layout.all.length);
    for (const [b, { trace }] of blocks.entries()) {
      let target = table.layout.offsets[trace];
      for (let word = layout.offsets[b]; word < layout.offsets[b + 1]; word++) this.#targets[word] = target++;
    }
    this.#column = new Int32Array(table.layout.all.length);
    const parts = new LiteralSet(layout.all);
    for (const place of table.types.keys()) {
      if (!hasEquality || !table.fits(place, sort)) continue;
      const formula = ([left, right]: readonly string[]): Formula => ({
        kind: "equality",
        left: { kind: "variable", name: left },
        right: { kind: "variable", name: right },
      });
      parts.add(layout.whereWitnessIs(place), { places: [WITNESS, place], weight: 0, formula });
    }
    const tenses = table.allowed(INNER_TENSES);
    for (const condition of conditions) {
      if (budget.isSpent) break;
      this.#addParts(condition, condition.family && condition.changes ? tenses : [NOW], parts, budget);
    }
    this.parts = parts.list().sort((a, b) => a.weight - b.weight);
  }

  #placingsOf({ sorts, family }: Condition): number[][] {
    const { table, type, sort } = this;
    const takesWitness = (k: number): boolean => fits(table.stock.survey, type, sort, sorts[k]);
    if (sorts.length === 1) return takesWitness(0) ? [[WITNESS]] : [];
    if (sorts.length === 0 || !family) return [];
    return [...table.types.keys()].flatMap((place) => [
      ...(takesWitness(0) && table.fits(place, sorts[1]) ? [[WITNESS, place]] : []),
      ...(takesWitness(1) && table.fits(place, sorts[0]) ? [[place, WITNESS]] : []),
    ]);
  }

  #addParts(condition: Condition, tenses: readonly Tense[], parts: LiteralSet, budget: Budget): void {
    for (const places of budget.affords(TERM_WORK) ? this.#placingsOf(condition) : []) {
      if (!budget.affords(this.#layout.bitCount / 2)) return;
      const columns = this.#layout.read(condition.timelines, places, tenses);
      // An action mostly stands for an equality or a fact, which read better.
      const weight = 2 * weightOf(condition, this.table.stock.survey) + (condition.hasAction ? 0.25 : 0);
      for (const [i, tense] of tenses.entries()) {
        const formula = (variables: readonly string[]): Formula => tense.formula(condition.formula(variables));
        parts.add(columns[i], { places, weight: weight + tense.complexity, formula });
      }
    }
  }

  /** Adds that some witness has all the parts, of which there are two or three. */
  join(parts: readonly Literal[], literals: LiteralSet, budget: Budget): void {
    const [targets, column] = [this.#targets, this.#column];
    if (!budget.affords((targets.length + 4 * column.length) / WORDS_A_STEP + TERM_WORK)) return;
    const places = [...new Set(parts.flatMap((part) => part.places))].filter((place) => place !== WITNESS);
    if (places.length > 2 || (this.table.event.isStart && places.length < this.table.types.length)) return;
    const [a, b, c] = [parts[0].bits, parts[1].bits, parts[parts.length - 1].bits];
    column.fill(0);
    for (let word = 0; word < targets.length; word++) column[targets[word]] |= a[word] & b[word] & c[word];
    const weight = parts.reduce((sum, part) => sum + part.weight, NESTED_RULES.conditionPrice + parts.length - 2);
    literals.add(column, { places, weight, formula: (variables) => this.#formulaOf(parts, places, variables) });
  }

  #formulaOf(parts: readonly Literal[], places: readonly number[], variables: readonly string[]): Formula {
    const [witness, ...unused] = variables.slice(places.length);
    const nameOf = (place: number): string => (place === WITNESS ? witness : variables[places.indexOf(place)]);
    const conjuncts = parts
      .toSorted((a, b) => +a.negated - +b.negated)
      .map((part) => {
        const formula = part.formula([...part.places.map(nameOf), ...unused]);
        return part.negated ? unary("!", formula) : formula;
      });
    return quantified("exists", witness, this.type, junction("&", conjuncts));
  }
}

/** The first part is a plain fact, which keeps the witness from being just any object. */
function* groupsOf(parts: readonly Literal[], size: 2 | 3): Generator<Literal[]> {
  const plain = parts.filter(({ weight }) => weight === 0);
  const anchors = plain.filter(({ negated }) => !negated);
  const isNew = (anchor: Literal, other: Literal): boolean => anchors.indexOf(other, anchors.indexOf(anchor)) < 0;
  for (const [i, second] of (size === 2 ? parts : plain).entries()) {
    for (const first of anchors.filter((anchor) => isNew(anchor, second))) {
      if (size === 2) yield [first, second];
      else for (const third of plain.slice(i + 1)) if (third !== first) yield [first, second, third];
    }
  }
}

/** The table's literals, and the further ones. */
export function furtherLiterals(table: EventTable): Literal[] {
  const { survey, conditions } = table.stock;
  const { furtherWork } = NESTED_RULES;
  const literals = new LiteralSet(table.layout.all, table.literals);
  const [tenses, forTenses] = [table.allowed(RARE_TENSES), new Budget(furtherWork / 4)];
  for (const condition of conditions) if (!forTenses.isSpent) table.add(condition, forTenses, literals, tenses);
  const types = survey.sorts.distinctTypes();
  const { starts } = table.event.steps;
  for (const [type, sort] of types) {
    const share = furtherWork / types.length;
    const size = survey.traces.reduce(
      (sum, trace, t) => sum + objectsOf(trace, type).length * (1 + starts[t + 1] - starts[t]),
      0,
    );
    if (size > share / 2) continue;
    const witnesses = new Witnesses(table, type, sort, new Budget(share));
    for (const count of [2, 3] as const) {
      const budget = new Budget(share / 2);
      for (const parts of groupsOf(witnesses.parts, count)) {
        if (budget.isSpent) break;
        witnesses.join(parts, literals, budget);
      }
    }
  }
  return literals.list();
}
