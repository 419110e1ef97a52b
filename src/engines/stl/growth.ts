import { bestOf } from "../../beam.ts";
import { cached } from "../../cached.ts";
import { type Binder, binary, type Formula } from "../../logic/formula.ts";
import { operatorCount } from "../../logic/structure.ts";
import { DIRECTIONS } from "../../logic/threshold.ts";
import { totalOf } from "../../thresholds/cuts.ts";
import { BITS, STL } from "../../tuning.ts";
import { leastBits } from "./bits.ts";
import type { Fitted, Fitter } from "./fitter.ts";
import { allAtOnce, innerGrowths, type Move, swap, vacancies } from "./moves.ts";
import { bestAfter, fitAll, polish } from "./polish.ts";
import { Scanner, type Suggestion } from "./scan.ts";
import { clausesIn, keyOf, replaced, type Source } from "./shapes.ts";
import type { Table } from "./table.ts";

/** The best first. Of formulas that differ only in thresholds and bounds of windows, one is kept. */
function leadersOf(candidates: readonly Fitted[], count: number): Fitted[] {
  return bestOf(candidates, count, ({ formula }) => keyOf(formula, () => ""));
}

/**
 * A few formulas that grow by one part at each step. Unlike in the shared `grow`, each step refits numbers, revises
 * earlier clauses and pauses for Ctrl-C.
 */
export class Growth {
  private readonly scans = new Map<string, Suggestion[]>();
  private readonly scanner: Scanner;
  private members: Formula[] = [];

  constructor(
    private readonly fitter: Fitter,
    private readonly table: Table,
  ) {
    this.scanner = new Scanner(fitter.setup, table.rankings, table.columns);
  }

  /** The best formulas of the next step, the best first. */
  async step(): Promise<Fitted[]> {
    const isFirst = this.members.length === 0;
    const grown = isFirst ? await this.start() : await this.grow();
    const polished: Fitted[] = [];
    for (const candidate of leadersOf(grown, STL.width)) {
      if (
        polished.some(
          ({ cost, loss }) => cost === 0 && loss < leastBits(candidate.formula, this.fitter.setup) + BITS.slimMargin,
        )
      )
        continue;
      polished.push(await polish(this.fitter, candidate));
    }
    const leaders = leadersOf(polished, STL.width);
    this.members = leaders.map(({ formula }) => formula);
    if (isFirst || !leaders[0]) this.members.push(...this.openers());
    if (leaders[0]) this.members.push(...this.openers(leaders[0].formula));
    return leaders;
  }

  private start(): Promise<Fitted[]> {
    const blank: Formula = { kind: "constant", value: true };
    const bySize = [0, 1, 2].flatMap((size) => this.fillings(blank, blank, size));
    const { setup } = this.fitter;
    const together = setup.scopes.flatMap((binders) => allAtOnce(binders, this.table.sourcesOver(binders), setup));
    return fitAll(this.fitter, [...this.fillings(blank, blank), ...bySize, ...together]);
  }

  /**
   * With one more clause that is poor as it stands, but good to build on: the first conjunct of a new disjunct, which
   * keeps the positives even if it lets many negatives through, or the reverse.
   */
  private openers(base?: Formula): Formula[] {
    const { setup } = this.fitter;
    return DIRECTIONS.flatMap((side) => {
      const blank: Formula = { kind: "constant", value: true };
      const formula = base ? binary(side > 0 ? "|" : "&", base, blank) : blank;
      const open = this.fitter.openingOf(formula, blank).weights;
      const [own, other] = [side, -side].map((sign) => totalOf(open, sign));
      if (own === 0 || other === 0 || setup.meter.isSpent) return [];
      const weights = open.map(
        (weight) => ((weight * setup.size) / (STL.tilt + 1)) * (weight * side > 0 ? STL.tilt / own : 1 / other),
      );
      const filled = (clause: Formula): Formula => replaced(formula, blank, clause);
      const suggestions = this.scanner.scan({ weights, settledCost: 0 }, base ? 1 : 2, (clause) =>
        setup.allows(filled(clause)),
      );
      return suggestions.map(({ clause }) => filled(clause()));
    });
  }

  private async grow(): Promise<Fitted[]> {
    const { fitter, members } = this;
    const innerSources = (binders: readonly Binder[]): readonly Source[] => {
      const { steps } = binders.length > 0 ? fitter.setup.scopeOf(binders) : fitter.setup;
      return this.table.sourcesOver(binders).slice(0, Math.max(STL.inner.sources, STL.inner.steps / steps));
    };
    const grown: Fitted[] = [];
    for (const [rank, member] of members.entries()) {
      for (const { formula, changed } of vacancies(member))
        grown.push(...(await fitAll(fitter, this.fillings(formula, changed))));
      if (rank < STL.inner.members)
        grown.push(...(await fitAll(fitter, innerGrowths(member, innerSources, fitter.setup))));
    }
    const revised: Fitted[] = [];
    for (const candidate of leadersOf(grown, 2 * STL.width)) revised.push(await this.revise(candidate));
    return revised;
  }

  /** Each clause was chosen before the later ones, so it is chosen again beside them. */
  private async revise(start: Fitted): Promise<Fitted> {
    let current = start;
    for (const index of clausesIn(start.formula).keys()) {
      const moves = this.fillings(current.formula, clausesIn(current.formula)[index]);
      current = await bestAfter(this.fitter, current, moves);
    }
    return current;
  }

  /** The formula with each of the best clauses, of at most `size` operators, in the place of `old`. */
  private fillings(formula: Formula, old: Formula, size = Infinity): Move[] {
    const { setup } = this.fitter;
    if (setup.meter.isSpent) return [];
    const opening = this.fitter.openingOf(formula, old);
    const mask = Buffer.from(Uint8Array.from(opening.weights, (weight) => +(weight !== 0))).toString("latin1");
    const key = `${size} ${operatorCount(formula) - operatorCount(old)} ${opening.settledCost} ${mask}`;
    const admits = (clause: Formula): boolean =>
      operatorCount(clause) <= size && setup.allows(replaced(formula, old, clause));
    const suggestions = cached(this.scans, key, () =>
      this.scanner.scan(opening, size < Infinity ? 1 : STL.suggestions, admits),
    );
    return suggestions.map(({ clause }) => swap(formula, old, clause()));
  }
}
