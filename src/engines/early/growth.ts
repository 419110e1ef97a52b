// Beam search for one clause. A step adds a literal or a threshold, about this state or about one after the clause so far.
import { Beam } from "../../beam.ts";
import { binary, type TimeWindow } from "../../logic/formula.ts";
import { applyBinary } from "../../logic/span-operators.ts";
import { guardLevels } from "../../thresholds/guard-levels.ts";
import { EARLY, SIGNAL_TERMS, THRESHOLDS } from "../../tuning.ts";
import { type Axis, axisOf, boundOf } from "./axis.ts";
import { type Clause, conjunctionOf, emptyClause, sizeWith, under, withoutPart, withPart, wrapped } from "./clause.ts";
import type { Figures, Judge, Rated } from "./judge.ts";
import type { Quantity, Scope } from "./scope.ts";

export const lower = (a: Rated, b: Rated): Rated => (b.loss < a.loss ? b : a);

const signalsIn = ({ quantities }: Scope): Quantity[] => quantities.filter(({ term }) => term.kind === "signal");

function fitted(judge: Judge, clause: Clause, axis: Axis): Rated {
  return judge.rate(withPart(clause, boundOf(axis, judge.threshold(clause, axis))));
}

/** Round thresholds that the axis passes in given shares of the states, judged by one state of each case. */
function levelsOf(axis: Axis, { cases }: Scope): number[] {
  const values = Float64Array.from(cases, (each, i) => axis.sign * axis.valuesIn(each)[i % each.trace.length]);
  return [...new Set(guardLevels(values).map((level) => Number(level.toPrecision(3))))];
}

/** With its newest threshold eased, as suits a clause whose false alarms one more part is to remove. */
function loosened(judge: Judge, clause: Clause): Clause {
  const part = clause.parts.findLast(({ axis }) => axis);
  if (!part?.axis) return clause;
  const rest = withoutPart(clause, part);
  return withPart(rest, boundOf(part.axis, judge.threshold(rest, part.axis, THRESHOLDS.tilt)));
}

/** Drops each part that does not pay, and sets each threshold anew beside the other parts. */
export function refitted(judge: Judge, start: Rated): Rated {
  let best = start;
  for (const part of start.clause.parts) {
    const rest = withoutPart(best.clause, part);
    if (part.axis) best = lower(best, fitted(judge, rest, part.axis));
    if (rest.parts.length > 0) best = lower(best, judge.rate(rest));
  }
  return best;
}

/** The clauses of one step: the best, and those whose contrast promises most with further parts. */
class Level {
  readonly best = new Beam<Rated>(EARLY.width);
  readonly hopeful = new Beam<Rated>(EARLY.width);

  consider(figures: Figures, clause: () => Clause): void {
    const { cost, loss, contrast, operators } = figures;
    const doubt = EARLY.contrastAnOperator * operators - contrast;
    if (loss + doubt === Infinity || (loss >= this.best.bar() && doubt >= this.hopeful.bar())) return;
    // Clauses that differ only in their price say the same.
    const key = `${cost.toFixed(6)} ${contrast.toFixed(6)}`;
    if (loss >= this.best.bar(key) && doubt >= this.hopeful.bar(key)) return;
    const rated = { ...figures, clause: clause() };
    this.best.consider(rated, loss, key);
    this.hopeful.consider(rated, doubt, key);
  }

  /** From each beam in turn, with a better one in place of the best. */
  members(leader: Rated): Rated[] {
    return [...new Set(this.best.items.with(0, leader).flatMap((rated, i) => [rated, this.hopeful.items[i] ?? rated]))];
  }
}

export class Growth {
  private level = new Level();

  /** The windows are those that past operators may have. */
  constructor(
    private readonly judge: Judge,
    private readonly windows: readonly TimeWindow[],
  ) {}

  /** The best clause of each step. Thresholds are given up if two do not bring the loss below `bar`. */
  async run(scopes: readonly Scope[], bar: number): Promise<Rated[]> {
    const { meter } = this.judge.setup;
    for (const scope of scopes) {
      this.extend(emptyClause(scope), scope.openers);
      await meter.pause();
    }
    const leaders: Rated[] = [];
    for (let idle = 0; this.level.best.items.length > 0; ) {
      const leader = this.leader();
      idle = leaders.every(({ loss }) => leader.loss < loss) ? 0 : idle + 1;
      leaders.push(leader);
      const hasThreshold = leader.clause.parts.some(({ axis }) => axis);
      if (hasThreshold && leaders.length > 1 && leaders.every(({ loss }) => loss >= bar)) return [];
      if (leaders.length === EARLY.mostParts || (hasThreshold && idle > 0)) break;
      const members = this.level.members(leader);
      this.level = new Level();
      // Pairs take as long as all the rest, so only a warning's first clause gets them.
      if (leaders.length === 1 && this.judge.others.length === 0) scopes.forEach(this.pair, this);
      const limit = meter.spent + EARLY.work.step;
      for (const { clause } of members) {
        if (meter.spent < limit) this.grow(clause, clause === leader.clause, limit);
        await meter.pause();
      }
    }
    return leaders.length > 0 ? [...leaders, this.exchanged(leaders.reduce(lower))] : [];
  }

  /** Two signals may tell nothing apart, so each is also tried where another is beyond one of its usual levels. */
  private pair(scope: Scope): void {
    const { judge } = this;
    const signals = signalsIn(scope);
    if (signals.length < 2 || signals.length > SIGNAL_TERMS.pairedSignals) return;
    const axes = signals.flatMap((quantity) => [1, -1].map((sign) => axisOf(quantity, sign)));
    const shortlist = new Beam<readonly [Clause, Axis]>(EARLY.shortlist);
    for (const [i, first] of axes.entries()) {
      if (!scope.openers.quantities.includes(first.quantity)) continue;
      for (const level of levelsOf(first, scope)) {
        const guard = withPart(emptyClause(scope), boundOf(first, level));
        for (const [j, axis] of axes.entries()) {
          if (axis.quantity === first.quantity || judge.price(scope, sizeWith(guard, axis.size)) === Infinity) continue;
          shortlist.consider([guard, axis], judge.screen(guard, axis), `${i} ${j}`);
        }
      }
    }
    for (const [guard, axis] of shortlist.items) this.consider(refitted(judge, fitted(judge, guard, axis)).clause);
  }

  /** With one part chosen again beside the others, if that is better. */
  private exchanged(rated: Rated): Rated {
    const { clause } = rated;
    if (clause.parts.length < 2) return rated;
    this.level = new Level();
    const choices = { literals: clause.scope.literals, quantities: signalsIn(clause.scope) };
    for (const part of clause.parts) this.extend(withoutPart(clause, part), choices);
    return this.level.best.items.length > 0 ? lower(rated, this.leader()) : rated;
  }

  private leader(): Rated {
    const contenders = this.level.best.items.slice(0, EARLY.refits);
    return contenders
      .map((rated) => (rated.clause.parts.length > 1 ? refitted(this.judge, rated) : rated))
      .reduce(lower);
  }

  private grow(clause: Clause, isLeader: boolean, limit: number): void {
    const { scope } = clause;
    const { meter } = this.judge.setup;
    // Terms are many, and are tried beside the leader alone.
    const quantities = isLeader ? scope.quantities : signalsIn(scope);
    const isNumeric = clause.parts.every(({ axis }) => axis);
    this.extend(loosened(this.judge, clause), { literals: isNumeric && !isLeader ? [] : scope.literals, quantities });
    if (!isNumeric) {
      for (const window of this.windows) this.consider(under("H", clause, window));
    }
    if (scope.literals.length === 0 || (isNumeric && !isLeader)) return;
    // Thresholds take too long to place after each of these.
    const rarer = { literals: scope.literals, quantities: [] };
    this.extend(under("O", clause), rarer);
    if (meter.spent > limit || isNumeric) return;
    this.extend(under("Y", clause), rarer);
    for (const window of this.windows.slice(1, 3)) this.extend(under("O", clause, window), rarer);
    for (const { formula, size, spansIn } of scope.literals) {
      if (size.operators > 2 || formula.kind !== "unary" || formula.operator !== "!") continue;
      const since = binary("S", formula, conjunctionOf(clause));
      this.consider(
        wrapped(clause, since, (match) => applyBinary("S", spansIn(match.in), match.spans, match.in.trace)),
      );
    }
  }

  private consider(clause: Clause): void {
    // Building it took longer than rating it does.
    this.judge.setup.meter.spend(4 * EARLY.work.match * clause.matches.length);
    this.level.consider(this.judge.figures(clause), () => clause);
  }

  private extend(clause: Clause, { literals, quantities }: Scope["openers"]): void {
    const { judge } = this;
    const priceWith = (size: Clause["size"]): number => judge.price(clause.scope, sizeWith(clause, size));
    for (const literal of literals) {
      if (priceWith(literal.size) === Infinity || clause.parts.includes(literal)) continue;
      this.level.consider(judge.figures(clause, literal), () => withPart(clause, literal));
    }
    // Pairs and changes of the right signals would crowd out the signals themselves.
    const [plain, others] = [0, 1].map(() => new Beam<Axis>(EARLY.shortlist));
    const screen = (axis: Axis): number => {
      const price = priceWith(axis.size);
      if (price === Infinity) return price;
      const cost = judge.screen(clause, axis);
      const shortlist = axis.quantity.term.kind === "signal" ? plain : others;
      shortlist.consider(axis, price + cost, `${quantities.indexOf(axis.quantity)} ${axis.sign}`);
      return cost;
    };
    for (const quantity of quantities) {
      const mayLieBack = clause.parts.length > 0 && quantity.term.kind === "signal";
      for (const sign of [1, -1]) {
        screen(axisOf(quantity, sign));
        if (mayLieBack) screen(axisOf(quantity, sign, { operator: "O" }));
      }
    }
    // A comparison may have to last. Beside other parts, longer windows are tried only while they help.
    for (const { quantity, sign } of [...plain.items.slice(0, 2), ...others.items.slice(0, 1)]) {
      const atOnce = screen(axisOf(quantity, sign));
      for (const [i, window] of this.windows.entries()) {
        const helps = screen(axisOf(quantity, sign, { operator: "H", window })) < atOnce;
        if (!helps && i > 0 && clause.parts.length > 0) break;
      }
    }
    for (const axis of [...plain.items, ...others.items]) this.consider(fitted(judge, clause, axis).clause);
  }
}
